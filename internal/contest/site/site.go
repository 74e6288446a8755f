// Package site keeps the site's own settings: its name, logo and front-page text, and who may register.
// It knows no contest.
package site

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

const (
	maxNameLength = 60
	// readTimeout bounds how long pages wait for the settings before they go on with the last known.
	readTimeout = 2 * time.Second
)

// Service is safe for concurrent use.
type Service struct {
	db *store.Store
	// changes counts what may have made the kept settings stale.
	changes atomic.Int64

	mutex  sync.Mutex
	kept   contest.Site
	keptAt int64
}

// New returns the service, which follows the hub from now on.
func New(db *store.Store, hub *live.Hub) *Service {
	s := &Service{db: db, kept: contest.Site{Registration: contest.OpenRegistration}, keptAt: -1}
	hub.Observe(func(name string) {
		if name == topic.Site || name == live.Everything {
			s.changes.Add(1)
		}
	})
	return s
}

// Present returns what every page shows of the site. It asks the database only after a change, and cannot fail:
// an error page needs it too. After a failure it shows the last known for a while.
func (s *Service) Present(ctx context.Context) contest.Site {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	changes := s.changes.Load()
	if changes == s.keptAt {
		return s.kept
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), readTimeout)
	defer cancel()
	s.keptAt = changes
	settings, err := s.db.Site(ctx)
	if err != nil {
		slog.Warn("could not read the site's settings", "error", err)
		time.AfterFunc(5*readTimeout, func() { s.changes.Add(1) })
		return s.kept
	}
	s.kept = settings.Site
	return s.kept
}

// Settings returns the settings, with the invite code for an admin only.
func (s *Service) Settings(ctx context.Context, actor *identity.User) (contest.SiteSettings, error) {
	settings, err := s.db.Site(ctx)
	if !identity.IsAdmin(actor) {
		settings.InviteCode = ""
	}
	return settings, problem.While(err, "read the site's settings")
}

// Update lets an admin's edit change the present settings.
func (s *Service) Update(ctx context.Context, actor *identity.User, edit func(*contest.SiteSettings) error) (err error) {
	defer problem.Doing(&err, "change the site's settings")
	if err := identity.RequireAdmin(actor); err != nil {
		return err
	}
	defer s.changes.Add(1) // the page that follows must not wait for the notification
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockSite(ctx); err != nil {
			return err
		}
		settings, err := tx.Site(ctx)
		if err != nil {
			return err
		}
		if err := edit(&settings); err != nil {
			return err
		}
		if err := cmp.Or(clean(&settings), checkLogo(ctx, tx, settings.Logo)); err != nil {
			return err
		}
		if err := tx.UpdateSite(ctx, settings); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "site.update", "site", fmt.Sprintf("name: %s; registration: %s", settings.Name, settings.Registration)); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Site)
	})
}

func clean(settings *contest.SiteSettings) error {
	var nameErr, textErr, codeErr error
	settings.Name, nameErr = contest.CleanText(settings.Name, locale.New("site's name"), maxNameLength)
	settings.FrontText, textErr = contest.CleanText(settings.FrontText, locale.New("front-page text"), contest.MaxText)
	settings.InviteCode, codeErr = contest.CleanText(settings.InviteCode, locale.New("invite code"), contest.MaxLine)
	if !slices.Contains([]contest.Registration{contest.OpenRegistration, contest.ByInvitation, contest.ClosedRegistration}, settings.Registration) {
		return problem.New(problem.Invalid, "registration is open, invitation or closed, not %.40q", settings.Registration)
	}
	if settings.Registration == contest.ByInvitation {
		settings.InviteCode = cmp.Or(settings.InviteCode, rand.Text())
	}
	return cmp.Or(nameErr, textErr, codeErr)
}

func checkLogo(ctx context.Context, tx *store.Tx, name string) error {
	if name == "" {
		return nil
	}
	_, err := tx.PictureData(ctx, 0, name)
	return problem.AsInvalid(err)
}
