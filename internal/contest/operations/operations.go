// Package operations shows what the workers have before them, and lets admins look after workers and jobs.
package operations

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use.
type Service struct {
	db          *store.Store
	submissions *submissions.Service
	jobs        *queue.Queue
}

// New returns the service.
func New(db *store.Store, versions *submissions.Service, jobs *queue.Queue) *Service {
	return &Service{db: db, submissions: versions, jobs: jobs}
}

// Backlog is what the workers have before them. topic.Queue tells when it has moved on.
type Backlog struct {
	// Submissions await their build or trial, in the order in which they are expected to be served.
	Submissions []contest.Submission
	// Matches counts those that are queued or being played.
	Matches int
	// Workers and Slots count live workers and the matches that they play at once.
	Workers, Slots int
	Waits          Waits
}

// Backlog returns the state of the queue.
func (s *Service) Backlog(ctx context.Context, actor *identity.User) (_ Backlog, err error) {
	defer problem.Doing(&err, "read the backlog")
	pending, err := s.submissions.Pending(ctx, actor)
	if err != nil {
		return Backlog{}, err
	}
	waits, err := s.Waits(ctx)
	if err != nil {
		return Backlog{}, err
	}
	inTurns(pending, func(p contest.Submission) (int64, int64) { return p.ID, p.OwnerID })
	slices.SortStableFunc(pending, func(a, b contest.Submission) int {
		return cmp.Compare(cmp.Or(waits.Submissions[a.ID], math.MaxInt64), cmp.Or(waits.Submissions[b.ID], math.MaxInt64))
	})

	matches, err := s.db.UnplayedMatches(ctx)
	if err != nil {
		return Backlog{}, err
	}
	workers, err := s.db.LiveWorkers(ctx)
	return Backlog{Submissions: pending, Matches: len(matches), Workers: len(workers), Slots: contest.TotalSlots(workers), Waits: waits}, err
}

// Workers lists the live workers for an admin.
func (s *Service) Workers(ctx context.Context, actor *identity.User) ([]contest.Worker, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.db.LiveWorkers(ctx)
}

// GitHubBudgets tells an admin how many API calls the workers have left, and whether their token is refused.
func (s *Service) GitHubBudgets(ctx context.Context, actor *identity.User) ([]contest.GitHubBudget, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.db.GitHubBudgets(ctx)
}

// JobCounts counts the jobs that are not completed, for an admin.
func (s *Service) JobCounts(ctx context.Context, actor *identity.User) ([]contest.JobCount, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.jobs.Counts(ctx)
}

// ParkedJobs lists the newest jobs that kept failing, for an admin.
func (s *Service) ParkedJobs(ctx context.Context, actor *identity.User, limit int) ([]contest.ParkedJob, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.jobs.Parked(ctx, limit)
}

// RetryJob gives a parked job another attempt.
func (s *Service) RetryJob(ctx context.Context, actor *identity.User, id int64) error {
	if err := identity.RequireAdmin(actor); err != nil {
		return err
	}
	return s.retry(ctx, actor, id)
}

func (s *Service) retry(ctx context.Context, actor *identity.User, id int64) error {
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := s.jobs.Retry(ctx, tx, id); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "job.retry", fmt.Sprint("job ", id), "")
	})
}
