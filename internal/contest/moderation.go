package contest

import (
	"context"
	"errors"
	"fmt"

	"github.com/riverqueue/river"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

func cleanReason(reason string) (string, error) {
	return requiredText(reason, locale.New("reason", "理由"), 5*maxLine)
}

// Disqualify takes a bot off its leaderboard, and its matches out of everyone's ratings. The reason is public.
func (s *Service) Disqualify(ctx context.Context, actor *store.User, botID int64, reason string) error {
	return s.judge(ctx, actor, botID, reason, true)
}

// Reinstate undoes Disqualify.
func (s *Service) Reinstate(ctx context.Context, actor *store.User, botID int64, reason string) error {
	return s.judge(ctx, actor, botID, reason, false)
}

func (s *Service) judge(ctx context.Context, actor *store.User, botID int64, reason string, disqualify bool) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	reason, err := cleanReason(reason)
	if err != nil {
		return err
	}
	action, disqualification := "bot.reinstate", ""
	if disqualify {
		action, disqualification = "bot.disqualify", reason
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		c, bot, err := s.managedBot(ctx, tx, actor, botID)
		if err != nil {
			return err
		}
		if err := tx.SetDisqualification(ctx, botID, disqualification); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, action, botSubject(bot), reason); err != nil {
			return err
		}
		return c.Refresh(ctx, tx, bot.Division, botID)
	})
}

// VoidMatch stops a rated match from counting.
func (s *Service) VoidMatch(ctx context.Context, actor *store.User, id int64, reason string) error {
	return s.void(ctx, actor, id, "match.void", reason, func(*store.Tx, store.Match) error { return nil })
}

// ReplayMatch voids a rated match and has it played again, with the same seats and seed. It returns the new match's id.
func (s *Service) ReplayMatch(ctx context.Context, actor *store.User, id int64, reason string) (newID int64, err error) {
	err = s.void(ctx, actor, id, "match.replay", reason, func(tx *store.Tx, m store.Match) error {
		versions, err := tx.SubmissionsByID(ctx, m.Seats)
		if err != nil {
			return err
		}
		deal := queue.Deal{Matches: []store.Match{m}, Lane: queue.MatchLane, Priority: queue.Urgent}
		for _, version := range versions {
			deal.Languages = append(deal.Languages, version.Language)
		}
		if err := s.Queue.AddDeals(ctx, tx, deal); err != nil {
			return err
		}
		newID = deal.Matches[0].ID
		return tx.ReopenRun(ctx, m.RunID)
	})
	return newID, err
}

func (s *Service) void(ctx context.Context, actor *store.User, id int64, action, reason string, then func(*store.Tx, store.Match) error) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	reason, err := cleanReason(reason)
	if err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		m, err := tx.MatchByID(ctx, id)
		if err != nil {
			return err
		}
		if err := voidCounted(ctx, tx, m); err != nil {
			return err
		}
		if err := then(tx, m); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, action, fmt.Sprint("match ", id), reason); err != nil {
			return err
		}
		return tx.Notify(ctx, store.StaleRun.Of(m.RunID), store.MatchChanged.Of(id))
	})
}

// voidCounted voids a match, or refuses if it does not count in a live run.
func voidCounted(ctx context.Context, tx *store.Tx, m store.Match) error {
	refusal := problem.New(problem.Conflict, "this match does not count for a present leaderboard or an open rerun",
		"この対戦は、現在の順位表にも進行中の再実行にも数えられていません")
	if m.RunID == 0 {
		return refusal
	}
	if err := tx.LockContest(ctx, m.ContestID); err != nil {
		return err
	}
	run, err := tx.RunByID(ctx, m.RunID)
	if err != nil {
		return err
	}
	if run.State != store.RunCurrent && run.State != store.RunUnpublished {
		return refusal
	}
	voided, err := tx.VoidMatch(ctx, m.ID)
	if err == nil && !voided {
		return refusal
	}
	return err
}

// ParkedJobs lists the newest jobs that kept failing.
func (s *Service) ParkedJobs(ctx context.Context, actor *store.User, limit int) ([]store.ParkedJob, error) {
	if err := account.RequireAdmin(actor); err != nil {
		return nil, err
	}
	return s.Store.ParkedJobs(ctx, limit)
}

// RetryJob gives a parked job another attempt.
func (s *Service) RetryJob(ctx context.Context, actor *store.User, id int64) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		if _, err := s.Queue.Client.JobRetryTx(ctx, tx.Pgx, id); errors.Is(err, river.ErrNotFound) {
			return problem.New(problem.NotFound, "there is no such job", "そのジョブは見つかりません")
		} else if err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "job.retry", fmt.Sprint("job ", id), "")
	})
}
