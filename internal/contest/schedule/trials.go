package schedule

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/store"
)

const trialMatches = 3

// planTrials queues the trials that are due, one at a time for each user.
func (s *scheduler) planTrials(ctx context.Context) error {
	due, err := s.Store.TrialsDue(ctx)
	for _, submission := range due {
		err = errors.Join(err, s.Store.InTx(ctx, func(tx *store.Tx) error { return s.planTrial(ctx, tx, submission) }))
	}
	return err
}

// planTrial sets a submission against the anchor of its division, once that is built.
func (s *scheduler) planTrial(ctx context.Context, tx *store.Tx, submission store.Submission) error {
	c, err := s.ContestIn(ctx, tx.Queries, submission.ContestID)
	if err != nil {
		return err
	}
	division, err := c.Rules.Division(submission.TrialDivision)
	if err != nil {
		return err
	}
	house, err := c.HouseOpponents(ctx, tx.Queries, division)
	if err != nil || house[0] == 0 {
		return err
	}
	anchor, err := tx.SubmissionByID(ctx, house[0])
	if err != nil {
		return err
	}
	deal := queue.Deal{Languages: []string{submission.Language, anchor.Language}, Lane: queue.TrialLane, Priority: queue.Urgent}
	for i := range trialMatches {
		seats := c.Seats(submission.Role, submission.ID, anchor.ID)
		if c.Rules.Symmetric() && i%2 == 1 {
			seats[0], seats[1] = seats[1], seats[0]
		}
		m := c.NewMatch(store.TrialMatch, division.League, contest.NewSeed(), seats...)
		m.SubjectID = submission.ID
		deal.Matches = append(deal.Matches, m)
	}
	return s.Queue.AddDeals(ctx, tx, deal)
}
