// Package lifecycle moves a submission from status to status, and does what each move brings with it.
// contest.SubmissionStatus says which moves there are; no other package makes one.
//
// Every function works inside its caller's transaction, which holds the owner's lock, and checks no rights.
package lifecycle

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
)

// StartFetching records that a worker has taken up a URL.
func StartFetching(ctx context.Context, tx *store.Tx, s store.Submission) error {
	if s.Status == contest.Fetching {
		return nil
	}
	return tx.AdvanceSubmission(ctx, s, contest.Fetching, contest.Note("Fetching %s", s.URL))
}

// StartBuilding records that a worker has taken up a source.
func StartBuilding(ctx context.Context, tx *store.Tx, s store.Submission) error {
	step := contest.Note("Building##a step of the log")
	if s.Status == contest.Building {
		return tx.AddSteps(ctx, s.ID, step)
	}
	return tx.AdvanceSubmission(ctx, s, contest.Building, step)
}

// FinishBuilding ends a draft, and sends any other submission on to its trial.
func FinishBuilding(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission) error {
	if s.IsDraft() {
		return tx.AdvanceSubmission(ctx, s, contest.Built)
	}
	if s.OwnerID == identity.HouseID {
		return Enter(ctx, tx, c, s) // trials are played against the house
	}
	bot, err := tx.BotByID(ctx, s.BotID)
	if err != nil {
		return err
	}
	s.Division = c.DivisionFor(bot, s.Division)
	s.TrialDivision = s.Division
	return tx.AdvanceSubmission(ctx, s, contest.OnTrial, contest.Note("Playing a trial of unrated matches"))
}

// Enter lets a version play. It becomes its bot's active one unless its owner has since asked for something else.
func Enter(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission) error {
	bot, err := tx.BotByID(ctx, s.BotID)
	if err != nil {
		return err
	}
	// Every version records its division, so the entrants at any time can be told whatever the order of trials.
	if err := tx.AddDivisionMove(ctx, bot.ID, s.Division, s.AcceptedAt, c.DivisionFor(bot, s.Division)); err != nil {
		return err
	}
	s.TrialDivision = ""
	step := contest.Note("Playing rated matches in %s", c.DivisionTitle(s.Division))
	if err := tx.AdvanceSubmission(ctx, s, contest.Playing, step); err != nil {
		return err
	}
	if err := tx.UpdateActive(ctx, bot.ID); err != nil {
		return err
	}
	return Refresh(ctx, tx, c, s.Division, bot.ID)
}

// Rank ends the way of a version that has played, or that has no leaderboard to play on.
func Rank(ctx context.Context, tx *store.Tx, id int64, step contest.LogLine) error {
	s, err := tx.LockSubmission(ctx, id)
	if err != nil || s.Status != contest.Playing {
		return err
	}
	return tx.AdvanceSubmission(ctx, s, contest.Ranked, step)
}

// Fail ends a pending submission. The bot's active version stays.
func Fail(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, reason locale.Text) error {
	s.Failure, s.TrialDivision = reason, ""
	if err := tx.AdvanceSubmission(ctx, s, contest.Failed, contest.LogLine{Level: contest.Error, Text: reason}); err != nil {
		return err
	}
	if s.IsDraft() {
		return nil
	}
	if err := tx.AddEvent(ctx, contest.BotFailed, s.Summary, s.Division); err != nil {
		return err
	}
	// A promotion may have been put off for this version.
	return Refresh(ctx, tx, c, s.Division, s.BotID)
}

// Activate records that a bot is to play with a version from some time on, or with 0 that it is withdrawn.
func Activate(ctx context.Context, tx *store.Tx, c contest.Contest, bot contest.Bot, submissionID int64, from time.Time) error {
	if err := tx.AddActivation(ctx, bot.ID, submissionID, from); err != nil {
		return err
	}
	return Refresh(ctx, tx, c, bot.Division, bot.ID)
}

// Refresh asks for fresh standings in a division, and wherever a bot has played.
func Refresh(ctx context.Context, tx *store.Tx, c contest.Contest, division string, botID int64) error {
	found, _ := c.Game.Division(division) // one that the game has dropped has no leaderboard to refresh
	return tx.StaleRuns(ctx, c.ID, found.League, botID)
}
