package schedule

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// newcomers lists the contestants' versions that have no game played or planned, newest first.
func (s *scheduler) newcomers() []claim {
	claims := slices.DeleteFunc(s.claims(), func(c claim) bool { return c.games > 0 || c.IsHouse() })
	slices.SortFunc(claims, func(x, y claim) int { return cmp.Compare(y.SubmissionID, x.SubmissionID) })
	return claims
}

// placeNewcomers gives them their first deal, even when the queue is full; but only one at a time for each user.
func (s *scheduler) placeNewcomers(b *batch) {
	placing := map[int64]bool{}
	for _, on := range s.boards {
		for id := range b.placing {
			if number, here := on.Numbers[id]; here && on.players[number].Standing.Games == 0 {
				placing[on.players[number].OwnerID] = true
			}
		}
	}
	for _, c := range s.newcomers() {
		if c.games == 0 && !placing[c.OwnerID] {
			placing[c.OwnerID] = s.planDeal(b, c, queue.Urgent)
		}
	}
}

// countSlowTrials lets a slow newcomer's trial match stand as its first rated game. A deal after it would double or
// triple the time until it has a rank, and that of every slow bot behind it.
func (s *scheduler) countSlowTrials(ctx context.Context) (err error) {
	for _, c := range s.newcomers() {
		if c.MatchMillis >= slowMillis {
			err = errors.Join(err, s.countTrial(ctx, c))
		}
	}
	return err
}

func (s *scheduler) countTrial(ctx context.Context, c claim) (err error) {
	defer problem.Doing(&err, "count the trial of submission %d", c.SubmissionID)
	trials, err := s.DB.UncountedTrials(ctx, c.SubmissionID)
	i := slices.IndexFunc(trials, c.board.couldHavePlanned)
	if err != nil || i < 0 {
		return err
	}
	rated := trials[i]
	rated.ID, rated.Kind, rated.RunID = 0, contest.LadderMatch, c.board.Run.ID
	err = s.DB.InTx(ctx, func(tx *store.Tx) error {
		_, open, err := holdOpenRuns(ctx, tx, []int64{rated.ContestID}, []int64{rated.RunID})
		if err != nil || len(open) == 0 {
			return err
		}
		rated.ID, err = tx.CountTrial(ctx, trials[i].ID, rated)
		if err != nil {
			return err
		}
		if err := tx.AddSteps(ctx, c.SubmissionID, contest.Note("Its matches take long, so its trial match counts as its first rated game")); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.StaleRun.Of(rated.RunID))
	})
	if problem.Is(err, problem.NotFound) {
		return nil // its replay was deleted to make room, so it gets a deal
	}
	if err != nil || rated.ID == 0 {
		return err
	}
	c.board.count(rated)
	c.board.plannedSince = append(c.board.plannedSince, rated)
	s.shares.charge(c.OwnerID, float64(c.MatchMillis)*placementPrice)
	return nil
}

// couldHavePlanned reports whether a match is by the ladder's rules, and between different players of it.
func (b *board) couldHavePlanned(m store.Match) bool {
	for seat, id := range m.Seats {
		if _, here := b.Numbers[id]; !here || slices.Index(m.Seats, id) != seat {
			return false
		}
	}
	c := b.Contest
	return m.GameVersionID == c.GameVersionID && m.League == b.Run.League && len(m.Seats) == c.Seats && maps.Equal(m.Options, c.Options)
}
