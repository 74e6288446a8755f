package rulings

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// voided is a match that has just been voided, and the run that counted it.
type voided struct {
	contest contest.Contest
	match   store.Match
	run     store.Run
}

// Void stops a rated match from counting.
func (s *Service) Void(ctx context.Context, actor *identity.User, id int64, reason string) error {
	return s.rule(ctx, actor, "matches", id, "match.void", reason, func(tx *store.Tx, reason string) (string, error) {
		v, err := s.void(ctx, tx, id)
		if err == nil && v.run.Final {
			ruling := contest.Ruling{Reason: locale.Sprintf("Match %d was voided: %s", id, reason), RuledMatchID: id}
			err = ranking.Revise(ctx, tx, v.contest, v.run, ruling)
		}
		return fmt.Sprint("match ", id), err
	})
}

// PlayAgain voids a rated match and has it played again, with the same seats and seed. It returns the new match's id.
func (s *Service) PlayAgain(ctx context.Context, actor *identity.User, id int64, reason string) (newID int64, err error) {
	err = s.rule(ctx, actor, "matches", id, "match.replay", reason, func(tx *store.Tx, _ string) (string, error) {
		v, err := s.void(ctx, tx, id)
		if err != nil {
			return "", err
		}
		if v.run.Final {
			return "", problem.New(problem.Conflict, "a final takes no more matches: void this one, or publish a new rerun")
		}
		versions, err := tx.SubmissionsByID(ctx, v.match.Seats)
		if err != nil {
			return "", err
		}
		v.match.RunID = v.run.ID
		deal := queue.Deal{Matches: []store.Match{v.match}, Languages: v.contest.WithReferee(), Lane: queue.MatchLane, Priority: queue.Urgent}
		for _, version := range versions {
			deal.Languages = append(deal.Languages, version.Language)
		}
		if err := s.jobs.AddDeals(ctx, tx, deal); err != nil {
			return "", err
		}
		newID = deal.Matches[0].ID
		return fmt.Sprint("match ", id), tx.ReopenRun(ctx, v.run.ID)
	})
	return newID, err
}

// void refuses a match that counts neither for a present leaderboard nor in an open rerun.
// If that leaderboard is a published table and no final, the ladder goes on from it.
func (s *Service) void(ctx context.Context, tx *store.Tx, id int64) (v voided, err error) {
	refusal := problem.New(problem.Conflict, "this match does not count for a present leaderboard or an open rerun")
	v.match, err = tx.MatchByID(ctx, id)
	if err != nil {
		return v, err
	}
	if v.match.RunID == 0 {
		return v, refusal
	}
	v.contest, err = s.lockContest(ctx, tx, v.match.ContestID)
	if err != nil {
		return v, err
	}
	v.run, err = tx.RunByID(ctx, v.match.RunID)
	if err == nil && v.run.State != contest.RunUnpublished {
		v.run, err = tx.CurrentRun(ctx, v.contest.ID, v.run.League)
	}
	if err != nil {
		return v, err
	}
	if v.run.ID != v.match.RunID && v.run.BaseID != v.match.RunID {
		return v, refusal
	}
	counted, err := tx.VoidMatch(ctx, id)
	if err != nil {
		return v, err
	}
	if !counted {
		return v, refusal
	}
	if v.run.SealedAt != nil && !v.run.Final {
		v.run.ID, err = ranking.Continue(ctx, tx, v.run)
		if err != nil {
			return v, err
		}
	}
	return v, tx.Notify(ctx, topic.StaleRun.Of(v.run.ID), topic.Match.Of(id))
}
