package operations

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
)

// ParkedIn lists a contest's jobs that kept failing, newest first, for its organisers.
func (s *Service) ParkedIn(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.ParkedJob, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	return s.jobs.ParkedIn(ctx, c.ID)
}

// RetryIn gives some of a contest's parked jobs another attempt.
func (s *Service) RetryIn(ctx context.Context, actor *identity.User, c contest.Contest, ids ...int64) error {
	parked, err := s.ParkedIn(ctx, actor, c)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if !slices.ContainsFunc(parked, func(job contest.ParkedJob) bool { return job.ID == id }) {
			return problem.New(problem.NotFound, "there is no such job")
		}
		if err := s.retry(ctx, actor, id); err != nil {
			return err
		}
	}
	return nil
}
