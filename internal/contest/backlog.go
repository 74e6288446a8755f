package contest

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/store"
)

// Backlog is what the workers have before them. store.QueueChanged tells when it has moved on.
type Backlog struct {
	// Submissions await their build or trial, in the order in which they are expected to be served.
	Submissions []Submission
	// Matches counts those that are queued or being played.
	Matches int
	// Workers and Slots count live workers and the matches that they play at once.
	Workers, Slots int
}

// Backlog returns the state of the queue.
func (s *Service) Backlog(ctx context.Context, actor *store.User) (backlog Backlog, err error) {
	pending, err := s.Store.PendingSubmissions(ctx)
	if err != nil {
		return backlog, err
	}
	// Every user's first submission goes before anyone's second.
	round, count := map[int64]int{}, map[int64]int{}
	for _, submission := range pending {
		round[submission.ID] = min(1, count[submission.OwnerID])
		count[submission.OwnerID]++
		backlog.Submissions = append(backlog.Submissions, Redact(actor, submission))
	}
	slices.SortStableFunc(backlog.Submissions, func(a, b Submission) int { return cmp.Compare(round[a.ID], round[b.ID]) })

	matches, err := s.Store.UnplayedMatches(ctx)
	if err != nil {
		return backlog, err
	}
	backlog.Matches = len(matches)
	workers, err := s.Store.LiveWorkers(ctx)
	backlog.Workers = len(workers)
	for _, worker := range workers {
		backlog.Slots += worker.Slots
	}
	return backlog, err
}

// Workers lists the live workers for an admin.
func (s *Service) Workers(ctx context.Context, actor *store.User) ([]store.Worker, error) {
	if err := account.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.Store.LiveWorkers(ctx)
}
