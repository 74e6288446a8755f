// Package rulings is an organiser's decisions about bots, submissions and matches. Each has a reason and is audited.
// A ruling never changes a published table: on a final it makes a new revision, and otherwise it counts on the ladder.
package rulings

import (
	"cmp"
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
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

// rule lets an organiser make a ruling on something, named as for catalog.ContestIDOf, in one transaction,
// and audits it under the subject that decide returns.
func (s *Service) rule(ctx context.Context, actor *identity.User, collection string, id int64, action, reason string,
	decide func(tx *store.Tx, reason string) (string, error),
) (err error) {
	defer problem.Doing(&err, "%s", action)
	if err := s.catalog.RequireOrganiser(ctx, actor, collection, fmt.Sprint(id)); err != nil {
		return err
	}
	reason, err = contest.CleanReason(reason)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		subject, err := decide(tx, reason)
		if err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, action, subject, reason)
	})
}

func (s *Service) lockContest(ctx context.Context, tx *store.Tx, id int64) (contest.Contest, error) {
	if err := tx.LockContest(ctx, id); err != nil {
		return contest.Contest{}, err
	}
	c, err := s.catalog.ContestIn(ctx, tx.Queries, id)
	return c, cmp.Or(err, c.CheckNotArchived())
}

// Disqualified lists the bots that an organiser has taken out of a contest, which anyone may know.
func (s *Service) Disqualified(ctx context.Context, c contest.Contest) ([]contest.Bot, error) {
	return s.db.DisqualifiedBots(ctx, c.ID)
}

// Disqualify takes a bot off its leaderboard, and its matches out of everyone's ratings. The reason is public.
func (s *Service) Disqualify(ctx context.Context, actor *identity.User, botID int64, reason string) error {
	return s.rule(ctx, actor, "bots", botID, "bot.disqualify", reason, func(tx *store.Tx, reason string) (string, error) {
		// A revision names the bot by its number, since its name goes when its owner's account is deleted.
		return s.judge(ctx, tx, actor, botID, reason, locale.Sprintf("Bot %d was disqualified: %s", botID, reason))
	})
}

// Reinstate undoes Disqualify.
func (s *Service) Reinstate(ctx context.Context, actor *identity.User, botID int64, reason string) error {
	return s.rule(ctx, actor, "bots", botID, "bot.reinstate", reason, func(tx *store.Tx, reason string) (string, error) {
		return s.judge(ctx, tx, actor, botID, "", locale.Sprintf("Bot %d was reinstated: %s", botID, reason))
	})
}

func (s *Service) judge(ctx context.Context, tx *store.Tx, actor *identity.User, botID int64, disqualification string, revision locale.Text) (string, error) {
	bot, err := tx.BotByID(ctx, botID)
	if err != nil {
		return "", err
	}
	if err := bot.CheckChangeable(actor); err != nil {
		return "", err
	}
	c, err := s.lockContest(ctx, tx, bot.ContestID)
	if err != nil {
		return "", err
	}
	if err := tx.LockOwner(ctx, bot.OwnerID); err != nil {
		return "", err
	}
	if err := tx.SetDisqualification(ctx, botID, disqualification); err != nil {
		return "", err
	}
	runs, err := tx.RunsOf(ctx, c.ID)
	if err != nil {
		return "", err
	}
	for _, run := range runs {
		if run.Final && run.State == contest.RunCurrent {
			if err := ranking.ReviseForDisqualifications(ctx, tx, c, run, contest.Ruling{Reason: revision, RuledBotID: botID}); err != nil {
				return "", err
			}
		}
	}
	return bot.AuditSubject(), lifecycle.Refresh(ctx, tx, c, bot.Division, botID)
}

// Reject fails a submission that has yet to pass its trial, so that nothing waits for it. Its owner reads the reason.
func (s *Service) Reject(ctx context.Context, actor *identity.User, id int64, reason string) error {
	return s.rule(ctx, actor, "submissions", id, "submission.reject", reason, func(tx *store.Tx, reason string) (string, error) {
		submission, err := tx.LockSubmission(ctx, id)
		if err != nil {
			return "", err
		}
		if !submission.Status.Pending() {
			return "", problem.New(problem.Conflict, "only a submission that is still being checked can be rejected; to take a bot out, disqualify it")
		}
		c, err := s.catalog.ContestIn(ctx, tx.Queries, submission.ContestID)
		if err != nil {
			return "", err
		}
		if err := s.jobs.Forget(ctx, tx, id); err != nil {
			return "", err
		}
		if err := tx.CancelTrial(ctx, id); err != nil {
			return "", err
		}
		why := locale.Sprintf("The organiser rejected it: %s", reason)
		return fmt.Sprint("submission ", id), lifecycle.Fail(ctx, tx, c, submission, why)
	})
}
