// Package reruns lets organisers plan, start, follow and publish a rerun. Package schedule drives it in between.
package reruns

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Service is safe for concurrent use.
type Service struct {
	db      *store.Store
	catalog *catalog.Catalog
	jobs    *queue.Queue
}

// New returns the service.
func New(db *store.Store, contests *catalog.Catalog, jobs *queue.Queue) *Service {
	return &Service{db: db, catalog: contests, jobs: jobs}
}

// Start answers at once; the scheduler does the rest. While the same request is open, that rerun is returned.
func (s *Service) Start(ctx context.Context, actor *identity.User, c contest.Contest, request contest.RerunRequest) (rerun contest.Rerun, err error) {
	defer problem.Doing(&err, "start a rerun of %s", c.Slug)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return rerun, err
	}
	request, err = checkRequest(c, request)
	if err != nil {
		return rerun, err
	}
	// The plan's refusal counts only if this is not the second of a double click.
	_, refusal := s.Plan(ctx, actor, c, request)
	err = s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		earlier, err := tx.RerunsOf(ctx, c.ID)
		if err != nil {
			return err
		}
		if len(earlier) > 0 && earlier[0].ClosedAt == nil {
			rerun = earlier[0]
			if describe(rerun.Request) == describe(request) {
				return nil
			}
			return problem.New(problem.Conflict, "rerun %d is still open: publish, discard or cancel it first", rerun.ID)
		}
		if refusal != nil {
			return refusal
		}
		rerun, err = tx.CreateRerun(ctx, c.ID, request)
		if err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "rerun.start", auditSubject(rerun), describe(request)); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Rerun.Of(rerun.ID))
	})
	return rerun, err
}

// describe words all of a request, for the audit log.
func describe(request contest.RerunRequest) string {
	parts := []string{"divisions: " + strings.Join(request.Divisions, ", ")}
	add := func(applies bool, name string, value any) {
		if applies {
			parts = append(parts, fmt.Sprint(name, ": ", value))
		}
	}
	if request.AsOf != nil {
		add(true, "as of", request.AsOf.UTC().Format(time.DateTime+".999999 MST"))
	}
	add(true, "format", request.Format)
	add(request.SeedsPerPair != 0, "seeds per pair", request.SeedsPerPair)
	add(request.DoubleElimination, "double elimination", true)
	add(request.SeededFrom != 0, "seeded from run", request.SeededFrom)
	add(request.Budget != 0, "budget", request.Budget)
	add(request.ReuseSeeds, "reuse seeds", true)
	add(request.Rebuild, "rebuild", true)
	add(request.Everyone, "everyone", true)
	add(request.WithoutHouse, "house bots", false)
	return strings.Join(parts, "; ")
}

func auditSubject(rerun contest.Rerun) string { return fmt.Sprint("rerun ", rerun.ID) }

// List lists a contest's reruns, newest first.
func (s *Service) List(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Rerun, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	return s.db.RerunsOf(ctx, c.ID)
}

// Progress is a rerun and how far it has come. topic.Rerun tells when it has moved on.
type Progress struct {
	contest.Rerun
	Contest contest.Contest
	// Runs is empty until the entrants are fixed.
	Runs []contest.Run
	// Played and Total count matches.
	Played, Total int64
	// Remaining is about how long it will still take. It is 0 unless it is playing and there is a live worker.
	Remaining time.Duration
	// ReferenceGamesLeft counts the games against reference bots that it still waits for.
	ReferenceGamesLeft int64
	// Waiting counts the submissions or rebuilds that it waits for.
	Waiting int
	// Awaited names those, and whatever keeps its matches from being played.
	Awaited []contest.Awaited
}

// Progress finds a rerun.
func (s *Service) Progress(ctx context.Context, actor *identity.User, id int64) (progress Progress, err error) {
	defer problem.Doing(&err, "read rerun %d", id)
	if err := s.catalog.RequireOrganiser(ctx, actor, "reruns", fmt.Sprint(id)); err != nil {
		return progress, err
	}
	progress.Rerun, err = s.db.RerunByID(ctx, id)
	if err != nil {
		return progress, err
	}
	progress.Contest, err = s.catalog.ContestByID(ctx, progress.ContestID)
	if err != nil {
		return progress, err
	}
	runs, err := s.db.RunsOfRerun(ctx, id)
	if err != nil {
		return progress, err
	}
	for _, run := range runs {
		total := matchesOf(progress.Contest, run)
		progress.Runs = append(progress.Runs, run.Run)
		progress.Played += min(run.Played, total)
		progress.Total += total
	}
	if progress.Status == contest.RerunPlaying && !progress.Contest.GameMissing && !progress.Contest.GamePaused {
		progress.Remaining, err = s.estimateRest(ctx, progress.Contest, id)
		if err != nil {
			return progress, err
		}
	}
	return progress, s.findAwaited(ctx, &progress)
}

// Field returns a rerun's entrants and those whom it leaves out: as they were fixed or, until then, as they stand.
func (s *Service) Field(ctx context.Context, progress Progress) (_ []contest.Entrant, _ []contest.Omission, err error) {
	defer problem.Doing(&err, "read the entrants of rerun %d", progress.ID)
	var all []contest.Entrant
	if len(progress.Runs) == 0 {
		field, err := entrants.Find(ctx, s.db.Queries, progress.Contest, progress.Request, progress.EntrantsAsOf)
		for _, league := range field.Leagues {
			all = slices.Concat(all, league.Entrants)
		}
		return all, field.Omissions, err
	}
	for _, run := range progress.Runs {
		fixed, err := s.db.EntrantsOf(ctx, run.ID)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, fixed...)
	}
	omissions, err := s.db.Omissions(ctx, progress.ID)
	return all, omissions, err
}
