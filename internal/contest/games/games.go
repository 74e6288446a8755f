// Package games lets admins install games, and see and mend what goes wrong with their referees.
// It stores a game's files and runs none of them: a worker checks them.
package games

import (
	"context"
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use. All of it is for admins only.
type Service struct {
	db      *store.Store
	jobs    *queue.Queue
	builtIn game.Catalog
}

// New returns the service.
func New(db *store.Store, jobs *queue.Queue, builtIn game.Catalog) *Service {
	return &Service{db: db, jobs: jobs, builtIn: builtIn}
}

// Request names a game to install in one of three ways.
type Request struct {
	// Files are those of its folder, or one archive, under the names that their sender gave.
	Files source.Files
	// URL is that of a GitHub repository, or of a folder in one.
	URL string
	// Shipped is one of Shipped's names.
	Shipped string
}

// Shipped names the game folders that come with botarena.
func Shipped() []string { return folders.Names() }

// Install queues a game's check, and returns the id of its version. topic.GameVersion tells when that has moved on.
// A mistake in the game itself is not an error here: it fails the version, whose log names it.
func (s *Service) Install(ctx context.Context, actor *identity.User, request Request) (id int64, err error) {
	defer problem.Doing(&err, "install a game")
	if err := identity.RequireAdmin(actor); err != nil {
		return 0, err
	}
	request.URL = strings.TrimSpace(request.URL)
	folder, err := request.folder()
	if err != nil {
		return 0, problem.AsInvalid(err)
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		id, err = tx.CreateInstallation(ctx, contest.Storable(request.URL), folder)
		if err != nil {
			return err
		}
		if err := s.jobs.AddInstall(ctx, tx, id); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "game.install", auditSubject(id), contest.Storable(request.URL+request.Shipped))
	})
	return id, err
}

func auditSubject(id int64) string { return fmt.Sprint("game version ", id) }

// folder returns the packed files, or nil for a URL.
func (r Request) folder() ([]byte, error) {
	given := 0
	for _, isGiven := range []bool{len(r.Files) > 0, r.URL != "", r.Shipped != ""} {
		if isGiven {
			given++
		}
	}
	if given != 1 {
		return nil, problem.New(problem.Invalid, "give either the game's files or its GitHub URL")
	}
	if r.URL != "" {
		_, err := source.ParseURL(r.URL)
		return nil, err
	}
	files, err := r.files()
	if err != nil {
		return nil, err
	}
	return files.Pack()
}

func (r Request) files() (source.Files, error) {
	if r.Shipped != "" {
		return folders.Files(r.Shipped)
	}
	return source.FromFolderUpload(r.Files)
}

// Version returns one version of an installed game.
func (s *Service) Version(ctx context.Context, actor *identity.User, id int64) (contest.Installation, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return contest.Installation{}, err
	}
	return s.db.Installation(ctx, id)
}

// Versions lists the versions of all installed games, newest first.
func (s *Service) Versions(ctx context.Context, actor *identity.User) ([]contest.Installation, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.db.Installations(ctx)
}

// Failures lists the latest matches that a version's referee could not finish, newest first.
func (s *Service) Failures(ctx context.Context, actor *identity.User, id int64) ([]contest.RefereeFailure, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.db.RefereeFailures(ctx, id, 0)
}

// Resume lets a paused version be played again. The deals that it failed in stay parked.
func (s *Service) Resume(ctx context.Context, actor *identity.User, id int64) (err error) {
	defer problem.Doing(&err, "resume game version %d", id)
	if _, err := s.Version(ctx, actor, id); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		resumed, err := tx.ResumeGame(ctx, id)
		if err != nil || !resumed {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "game.resume", auditSubject(id), ""); err != nil {
			return err
		}
		return tx.NotifyOfPause(ctx, id)
	})
}
