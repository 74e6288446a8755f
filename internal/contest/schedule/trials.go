package schedule

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// trialMatches is how many a trial has at most. It ends at its first sound one.
const trialMatches = 3

// planTrials queues the trials that are due, one at a time for each user.
func (s *scheduler) planTrials(ctx context.Context) error {
	due, err := s.DB.TrialsDue(ctx)
	for _, submission := range due {
		err = errors.Join(err, s.DB.InTx(ctx, func(tx *store.Tx) error { return s.planTrial(ctx, tx, submission.ID) }))
	}
	return err
}

// planTrial sets a submission against the anchor of its division, once that is built.
// Where there is no house bot it plays itself, and if the roles rule that out it passes unplayed.
func (s *scheduler) planTrial(ctx context.Context, tx *store.Tx, id int64) (err error) {
	defer problem.Doing(&err, "plan the trial of submission %d", id)
	submission, held, err := holdSubmission(ctx, tx, id)
	if err != nil || !held || submission.TrialDivision == "" {
		return err
	}
	c, err := s.Catalog.ContestIn(ctx, tx.Queries, submission.ContestID)
	if problem.From(err) != nil || c.GameMissing || c.GamePaused {
		return nil // it waits until its game is back, or an organiser rejects it
	}
	if err != nil {
		return err
	}
	division, err := c.Game.Division(submission.TrialDivision)
	if err != nil {
		return lifecycle.CallOffTrial(ctx, tx, c, submission, locale.Sprintf(
			"The game no longer has the division %s", submission.TrialDivision))
	}
	house, err := lifecycle.HouseOpponents(ctx, tx.Queries, c, division)
	if err != nil {
		return err
	}
	opponent := submission
	switch {
	case len(house) == 0 && !c.Game.Symmetric():
		return lifecycle.ConcludeTrial(ctx, tx, c, submission, nil)
	case len(house) > 0 && house[0] == 0:
		return nil
	case len(house) > 0:
		opponent, err = tx.SubmissionByID(ctx, house[0])
		if err != nil {
			return err
		}
	}
	deal := queue.Deal{Languages: c.WithReferee(submission.Language, opponent.Language), Lane: queue.TrialLane, Priority: queue.Urgent}
	seatings := rating.Rotations(c.Seating(submission.Role, submission.ID, opponent.ID))[:c.MatchesPerDeal()]
	for i := range trialMatches {
		m := store.NewMatch(c, contest.TrialMatch, division.League, contest.NewSeed(), seatings[i%len(seatings)]...)
		m.SubjectID = submission.ID
		deal.Matches = append(deal.Matches, m)
	}
	return s.Queue.AddDeals(ctx, tx, deal)
}
