package submissions

import (
	"context"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// SetPublic publishes a version's source, or takes it back. Only its author may publish it.
func (s *Service) SetPublic(ctx context.Context, actor *identity.User, id int64, public bool) (err error) {
	defer problem.Doing(&err, "publish or hide submission %d", id)
	return s.changeVersion(ctx, actor, id, func(tx *store.Tx, c contest.Contest, bot contest.Bot, version store.Submission) error {
		if public && !identity.Owns(actor, bot.OwnerID) {
			return problem.New(problem.Forbidden, "only its author may publish a source")
		}
		if public && c.PublishingBarred {
			return problem.New(problem.Forbidden, "no source may be published before this contest ends")
		}
		if err := auditOnBehalf(ctx, tx, actor, bot, "source.hide", fmt.Sprint("version ", version.Version)); err != nil {
			return err
		}
		version.Published = public
		if err := tx.SaveSubmission(ctx, version); err != nil {
			return err
		}
		return tx.Notify(ctx, topic.Labels.Of(c.ID))
	})
}

// Reactivate makes an earlier version the one that plays, with the record that it has in its bot's division.
func (s *Service) Reactivate(ctx context.Context, actor *identity.User, id int64) (err error) {
	defer problem.Doing(&err, "activate submission %d", id)
	asked := time.Now()
	return s.changeVersion(ctx, actor, id, func(tx *store.Tx, c contest.Contest, bot contest.Bot, version store.Submission) error {
		if !version.Status.Passed() {
			return problem.New(problem.Conflict, "only a version that has passed its trial can play")
		}
		if err := checkStillEntered(ctx, tx, actor, c, bot); err != nil {
			return err
		}
		if err := activate(ctx, tx, actor, c, bot, version.ID, asked); err != nil {
			return err
		}
		if err := checkMayPlay(ctx, tx, c, bot); err != nil {
			return err
		}
		if err := auditOnBehalf(ctx, tx, actor, bot, "bot.reactivate", fmt.Sprint("version ", version.Version)); err != nil {
			return err
		}
		return tx.AddSteps(ctx, version.ID, contest.Note("Made the active version again"))
	})
}

// checkStillEntered keeps a bot from coming back beside its owner's team, or after its owner was removed from the contest.
func checkStillEntered(ctx context.Context, tx *store.Tx, actor *identity.User, c contest.Contest, bot contest.Bot) error {
	owner, err := tx.UserByID(ctx, bot.OwnerID)
	switch {
	case err != nil:
		return err
	case identity.OwnerIn(owner, c.ID) != owner.ID:
		return problem.New(problem.Conflict, "%s is in a team, so only the team's bots play; submit this source for the team", owner.Name)
	case owner.IsTeam || identity.Participates(owner, c.ID) || identity.Organises(actor, c.ID):
		return nil
	case !c.OpenToAll():
		return problem.New(problem.Forbidden, "you no longer take part in this contest")
	}
	return tx.AddParticipant(ctx, c.ID, owner.ID)
}

// Withdraw takes a bot off its leaderboard. Its matches still count for its opponents.
func (s *Service) Withdraw(ctx context.Context, actor *identity.User, botID int64) (err error) {
	defer problem.Doing(&err, "withdraw bot %d", botID)
	asked := time.Now()
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		c, bot, err := s.lockManagedBot(ctx, tx, actor, botID)
		if err != nil {
			return err
		}
		if err := activate(ctx, tx, actor, c, bot, 0, asked); err != nil {
			return err
		}
		return auditOnBehalf(ctx, tx, actor, bot, "bot.withdraw", "")
	})
}

// activate counts from when it was asked for, so that waiting for the owner's lock cannot make it late.
func activate(ctx context.Context, tx *store.Tx, actor *identity.User, c contest.Contest, bot contest.Bot, submissionID int64, asked time.Time) error {
	waited := time.Since(asked)
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	if err := c.CheckOpen(actor, now.Add(-waited)); err != nil {
		return err
	}
	return lifecycle.Activate(ctx, tx, c, bot, submissionID, now.Add(-waited))
}

func (s *Service) changeVersion(ctx context.Context, actor *identity.User, id int64,
	change func(*store.Tx, contest.Contest, contest.Bot, store.Submission) error,
) error {
	found, err := s.find(ctx, id)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		c, bot, err := s.lockManagedBot(ctx, tx, actor, found.BotID)
		if err != nil {
			return err
		}
		version, err := tx.SubmissionByID(ctx, found.ID)
		if err != nil {
			return err
		}
		return change(tx, c, bot, version)
	})
}

// lockManagedBot locks a bot that the actor may change.
func (s *Service) lockManagedBot(ctx context.Context, tx *store.Tx, actor *identity.User, id int64) (contest.Contest, contest.Bot, error) {
	bot, err := tx.BotByID(ctx, id)
	if err != nil {
		return contest.Contest{}, bot, err
	}
	if err := bot.CheckChangeable(actor); err != nil {
		return contest.Contest{}, bot, err
	}
	if err := tx.LockOwner(ctx, bot.OwnerID); err != nil {
		return contest.Contest{}, bot, err
	}
	bot, err = tx.BotByID(ctx, id)
	if err != nil {
		return contest.Contest{}, bot, err
	}
	c, err := s.catalog.ContestIn(ctx, tx.Queries, bot.ContestID)
	return c, bot, err
}

// Leave withdraws all bots of a user who was suspended or deleted. A deleted user's source becomes private, and
// their bots lose their names, which are often the user's own. They also leave their contests and teams, where their real
// name is forgotten. It is the account service's OnLeave.
func (s *Service) Leave(ctx context.Context, tx *store.Tx, userID int64, deleted bool) (err error) {
	defer problem.Doing(&err, "withdraw the bots of user %d", userID)
	if err := tx.LockOwner(ctx, userID); err != nil {
		return err
	}
	bots, err := tx.BotsOf(identity.WithoutReader(ctx), userID) // with those in contests that the user was taken out of
	if err != nil {
		return err
	}
	if err := lifecycle.WithdrawAll(ctx, tx, bots); err != nil || !deleted {
		return err
	}
	user, err := tx.UserByID(ctx, userID)
	if err != nil {
		return err
	}
	for _, contestID := range user.ParticipantOf {
		if err := lifecycle.RemoveParticipant(ctx, tx, contestID, userID); err != nil {
			return err
		}
	}
	if err := tx.DeleteWorkingCopies(ctx, userID); err != nil {
		return err
	}
	if err := tx.RemoveStars(ctx, userID); err != nil {
		return err
	}
	return tx.AnonymiseBots(ctx, userID)
}
