package contest

import (
	"context"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Submission is a version as one reader may see it.
type Submission struct {
	store.Submission
	// Managed means that the reader is its owner or an admin. Others get no Steps, BuildLog or Failure,
	// and unless the source is public nothing that tells of it: no URL, Commit, Entry or Candidates.
	Managed bool
	Steps   []store.Step
}

// Redact returns a version without what the actor may not see, and without steps.
func Redact(actor *store.User, stored store.Submission) Submission {
	seen := Submission{Submission: stored, Managed: Manages(actor, stored.OwnerID)}
	if !seen.Managed {
		seen.BuildLog, seen.Failure, seen.Candidates = "", locale.Text{}, nil
	}
	if !seen.Managed && !seen.Public {
		seen.URL, seen.Commit, seen.Entry, seen.SourceHash, seen.ArtifactKey = "", "", "", "", ""
	}
	return seen
}

// Submission finds a version. For a URL that held a source the bot already had, it is that earlier version.
func (s *Service) Submission(ctx context.Context, actor *store.User, id int64) (Submission, error) {
	stored, err := s.Store.SubmissionByID(ctx, id)
	if err == nil && stored.SameAs != 0 {
		stored, err = s.Store.SubmissionByID(ctx, stored.SameAs)
	}
	if err != nil {
		return Submission{}, err
	}
	seen := Redact(actor, stored)
	if seen.Managed {
		seen.Steps, err = s.Store.Steps(ctx, stored.ID)
	}
	return seen, err
}

// Versions lists a bot's versions, newest first, without steps and build logs.
func (s *Service) Versions(ctx context.Context, actor *store.User, botID int64) ([]Submission, error) {
	stored, err := s.Store.Versions(ctx, botID)
	versions := make([]Submission, len(stored))
	for i, version := range stored {
		versions[i] = Redact(actor, version)
	}
	return versions, err
}

// Source returns a version's files in their original bytes; source.Clean makes text of them.
func (s *Service) Source(ctx context.Context, actor *store.User, id int64) (source.Files, error) {
	submission, err := s.Submission(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	if !submission.Managed && !submission.Public {
		return nil, problem.New(problem.Forbidden, "its author has not published this source", "このソースコードは公開されていません")
	}
	return s.filesOf(ctx, submission.Submission)
}

// SetPublic publishes a version's source, or takes it back. Only its author may publish it.
func (s *Service) SetPublic(ctx context.Context, actor *store.User, id int64, public bool) error {
	return s.changeVersion(ctx, actor, id, func(tx *store.Tx, _ Contest, bot store.Bot, version store.Submission) error {
		if public && actor.ID != bot.OwnerID {
			return problem.New(problem.Forbidden, "only its author may publish a source", "ソースコードを公開できるのは作者だけです")
		}
		version.Public = public
		if err := auditOnBehalf(ctx, tx, actor, bot, "source.hide", fmt.Sprint("version ", version.Version)); err != nil {
			return err
		}
		return tx.SaveSubmission(ctx, version)
	})
}

// Reactivate makes an earlier version the one that plays, with the record that it has in its bot's division.
func (s *Service) Reactivate(ctx context.Context, actor *store.User, id int64) error {
	return s.changeVersion(ctx, actor, id, func(tx *store.Tx, c Contest, bot store.Bot, version store.Submission) error {
		if !version.Status.Passed() || version.SameAs != 0 {
			return problem.New(problem.Conflict, "only a version that has passed its trial can play", "有効にできるのは、試験対戦に合格したバージョンだけです")
		}
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		if err := c.checkOpen(actor, now); err != nil {
			return err
		}
		if err := c.checkMayPlay(ctx, tx, bot); err != nil {
			return err
		}
		if err := auditOnBehalf(ctx, tx, actor, bot, "bot.reactivate", fmt.Sprint("version ", version.Version)); err != nil {
			return err
		}
		if err := tx.AddSteps(ctx, id, store.Note("Made the active version again", "再び有効なバージョンになりました")); err != nil {
			return err
		}
		return c.activate(ctx, tx, bot, id, now)
	})
}

func (s *Service) changeVersion(ctx context.Context, actor *store.User, id int64, change func(*store.Tx, Contest, store.Bot, store.Submission) error) error {
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		version, err := tx.LockSubmission(ctx, id)
		if err != nil {
			return err
		}
		c, bot, err := s.managedBot(ctx, tx, actor, version.BotID)
		if err != nil {
			return err
		}
		return change(tx, c, bot, version)
	})
}

// managedBot locks a bot that the actor may change. The house's bots are nobody's to change.
func (s *Service) managedBot(ctx context.Context, tx *store.Tx, actor *store.User, id int64) (Contest, store.Bot, error) {
	bot, err := tx.BotByID(ctx, id)
	if err != nil {
		return Contest{}, bot, err
	}
	if err := requireManager(actor, bot.OwnerID); err != nil {
		return Contest{}, bot, err
	}
	if bot.OwnerID == store.HouseUserID {
		return Contest{}, bot, problem.New(problem.Forbidden, "house bots anchor the ratings, and cannot be changed",
			"ハウスボットはレーティングの基準なので変更できません")
	}
	if err := tx.LockOwner(ctx, bot.OwnerID); err != nil {
		return Contest{}, bot, err
	}
	if bot, err = tx.BotByID(ctx, id); err != nil {
		return Contest{}, bot, err
	}
	c, err := s.ContestIn(ctx, tx.Queries, bot.ContestID)
	return c, bot, err
}

// Withdraw takes a bot off its leaderboard. Its matches still count for its opponents.
func (s *Service) Withdraw(ctx context.Context, actor *store.User, botID int64) error {
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		c, bot, err := s.managedBot(ctx, tx, actor, botID)
		if err != nil {
			return err
		}
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		if err := c.checkOpen(actor, now); err != nil {
			return err
		}
		if err := auditOnBehalf(ctx, tx, actor, bot, "bot.withdraw", ""); err != nil {
			return err
		}
		return c.activate(ctx, tx, bot, 0, now)
	})
}

// Leave withdraws all bots of a user who was suspended or deleted; a deleted user's source becomes private.
// It is the account service's OnLeave.
func (s *Service) Leave(ctx context.Context, tx *store.Tx, userID int64, deleted bool) error {
	bots, err := tx.BotsOf(ctx, userID)
	if err != nil {
		return err
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	for _, bot := range bots {
		c, err := s.ContestIn(ctx, tx.Queries, bot.ContestID)
		if err != nil {
			return err
		}
		if err := c.activate(ctx, tx, bot, 0, now); err != nil {
			return err
		}
	}
	if deleted {
		return tx.Unpublish(ctx, userID)
	}
	return nil
}

func (c Contest) activate(ctx context.Context, tx *store.Tx, bot store.Bot, submissionID int64, from time.Time) error {
	if err := tx.Activate(ctx, bot.ID, submissionID, from); err != nil {
		return err
	}
	return c.Refresh(ctx, tx, bot.Division, bot.ID)
}

// Refresh asks for fresh standings in a division, and wherever a bot has played.
func (c Contest) Refresh(ctx context.Context, tx *store.Tx, division string, botID int64) error {
	found, err := c.Rules.Division(division)
	if err != nil {
		return err
	}
	return tx.StaleRuns(ctx, c.ID, found.League, botID)
}
