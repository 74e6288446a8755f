// Package settings opens contests and changes what their organisers choose: settings, announcements and who may join.
// It also archives, copies and deletes them.
package settings

import (
	"context"
	"regexp"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/topic"
)

// Service is safe for concurrent use.
type Service struct {
	db        *store.Store
	catalog   *catalog.Catalog
	jobs      *queue.Queue
	languages *toolchain.Languages

	guessesByUser, guessesByAddress *limit.Rate
}

// New returns the service.
func New(db *store.Store, contests *catalog.Catalog, jobs *queue.Queue, languages *toolchain.Languages) *Service {
	const period = 10 * time.Minute
	return &Service{
		db: db, catalog: contests, jobs: jobs, languages: languages,
		guessesByUser: limit.NewRate(guessesOfAUser, period), guessesByAddress: limit.NewRate(guessesOfAnAddress, period),
	}
}

var slugPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`)

// Create opens a contest, with its leaderboards and house bots.
func (s *Service) Create(ctx context.Context, actor *identity.User, slug, gameName string, settings contest.AllSettings) (contest.Contest, error) {
	g, versionID, gameErr := s.catalog.Game(ctx, gameName)
	return s.open(ctx, actor, slug, "contest.create", gameName, func(tx *store.Tx) (contest.Contest, error) {
		if gameErr != nil {
			return contest.Contest{}, problem.AsInvalid(gameErr)
		}
		return s.create(ctx, tx, slug, g, versionID, settings)
	})
}

// open lets an admin add the contest that create stores, gives it its leaderboards and house bots, and audits that.
func (s *Service) open(ctx context.Context, actor *identity.User, slug, action, detail string,
	create func(*store.Tx) (contest.Contest, error),
) (created contest.Contest, err error) {
	defer problem.Doing(&err, "create the contest %s", slug)
	if err := identity.RequireAdmin(actor); err != nil {
		return created, err
	}
	if !slugPattern.MatchString(slug) {
		return created, problem.New(problem.Invalid, "a contest's address has 1 to 40 lower-case letters, digits and hyphens, unlike %q", slug)
	}
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		created, err = create(tx)
		if err != nil {
			return err
		}
		if err := s.addRunsAndHouseBots(ctx, tx, created); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, action, slug, detail)
	})
	if store.IsDuplicate(err) {
		err = problem.New(problem.Conflict, "there is already a contest %q; choose another address", slug)
	}
	return created, err
}

// create takes the version's id as Catalog.Game gives it.
func (s *Service) create(ctx context.Context, tx *store.Tx, slug string, g *game.Game, versionID int64, settings contest.AllSettings) (contest.Contest, error) {
	settings, err := s.check(g, settings)
	if err != nil {
		return contest.Contest{}, err
	}
	if g.BuiltIn() {
		versionID, err = tx.PutGameVersion(ctx, g.Description)
		if err != nil {
			return contest.Contest{}, err
		}
	}
	id, err := tx.CreateContest(ctx, slug, versionID, settings)
	if err != nil {
		return contest.Contest{}, err
	}
	return s.catalog.ContestIn(ctx, tx.Queries, id)
}

// All returns a contest's settings with those that only organisers may read.
func (s *Service) All(ctx context.Context, actor *identity.User, c contest.Contest) (contest.AllSettings, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return contest.AllSettings{}, err
	}
	return s.db.AllSettings(ctx, c.ID)
}

// Visible is All for an organiser, and for others the contest's public settings alone.
func (s *Service) Visible(ctx context.Context, actor *identity.User, c contest.Contest) (contest.AllSettings, error) {
	if identity.Organises(actor, c.ID) {
		return s.All(ctx, actor, c)
	}
	return contest.AllSettings{Settings: c.Settings}, nil
}

// Update lets edit change a contest's present settings, while nobody else can. If edit returns another Revision than it
// was given, as from a form that was loaded earlier, nothing is changed. Matches that were played stay as they are.
func (s *Service) Update(ctx context.Context, actor *identity.User, c contest.Contest, edit func(contest.AllSettings) (contest.AllSettings, error)) error {
	return s.Change(ctx, actor, c, "contest.update", func(tx *store.Tx) (string, error) {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return "", err
		}
		present, err := tx.AllSettings(ctx, c.ID)
		if err != nil {
			return "", err
		}
		// Read before edit runs, as it may write through the settings' maps and pointers.
		before := describe(present)
		edited, err := edit(present)
		if err != nil {
			return "", err
		}
		if err := checkChange(present, edited); err != nil {
			return "", err
		}
		edited, err = s.check(c.WholeGame, edited)
		if err != nil {
			return "", err
		}
		for _, league := range c.Game.Leagues() {
			if err := tx.StaleRuns(ctx, c.ID, league, 0); err != nil {
				return "", err
			}
		}
		if edited.Visibility != present.Visibility {
			if err := tx.Notify(ctx, topic.Access); err != nil {
				return "", err
			}
		}
		err = tx.UpdateContest(ctx, c.ID, edited)
		if err == nil && edited.League != present.League {
			err = s.changeLeagues(ctx, tx, c.WholeGame.InLeague(present.League), c.ID)
		}
		return changes(before, describe(edited)), err
	})
}

// Change lets an organiser do something to a contest, records the detail that it returns, and tells open pages.
func (s *Service) Change(ctx context.Context, actor *identity.User, c contest.Contest, action string, do func(*store.Tx) (string, error)) (err error) {
	defer problem.Doing(&err, "%s in %s", action, c.Slug)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		detail, err := do(tx)
		if err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, action, c.Slug, detail); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Contest.Of(c.ID))
	})
}
