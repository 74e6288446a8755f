package lifecycle

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Nominate asks for a trial under the rules of the league above, which decides a version's promotion.
func Nominate(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, division string, games int) error {
	s.TrialDivision = division
	return tx.SaveSubmission(ctx, s, contest.Note("Confidently above the boss after %d games; a trial under the rules of %s follows",
		games, c.DivisionTitle(division)))
}

// ConcludeTrial passes a version unless it faulted in every match. Passing lets a new version play, and
// promotes the bot of one that plays already. A trial of no matches, for want of an opponent, is passed.
func ConcludeTrial(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, matches []store.Match) error {
	division := s.TrialDivision
	if division == "" {
		return nil
	}
	s.TrialDivision = ""
	var faults []locale.Text
	for _, m := range matches {
		if result := m.Players[slices.Index(m.Seats, s.ID)]; result.Faulted() {
			faults = append(faults, locale.Sprintf("%s in match %d, %s", result.Status, m.ID, result.Fault))
		}
	}
	if err := reportWarning(ctx, tx, s, matches); err != nil {
		return err
	}
	passed := len(faults) == 0 || len(faults) < len(matches)
	if passed && len(faults) > 0 {
		warning := contest.Warn("It faulted in %d of %d trial matches. First: %s", len(faults), len(matches), faults[0])
		if err := tx.AddSteps(ctx, s.ID, warning); err != nil {
			return err
		}
	}
	forEntry := s.Status == contest.OnTrial
	switch {
	case forEntry && passed:
		return Enter(ctx, tx, c, s)
	case forEntry:
		return Fail(ctx, tx, c, s, locale.Sprintf("It faulted in all %d trial matches. First: %s", len(matches), faults[0]))
	case passed:
		return promote(ctx, tx, c, s, division)
	}
	return tx.SaveSubmission(ctx, s, contest.Warn("Not promoted: under the rules of %s it faulted in all %d trial matches. First: %s",
		c.DivisionTitle(division), len(matches), faults[0]))
}

// reportWarning adds a step for the first trial match in which a version earned a warning.
func reportWarning(ctx context.Context, tx *store.Tx, s store.Submission, matches []store.Match) error {
	for _, m := range matches {
		if warning := m.Players[slices.Index(m.Seats, s.ID)].Warning; !warning.IsZero() {
			return tx.AddSteps(ctx, s.ID, contest.Warn("In trial match %d, %s", m.ID, warning))
		}
	}
	return nil
}

// CallOffTrial ends a trial that can never be played.
func CallOffTrial(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, reason locale.Text) error {
	if s.Status.Pending() {
		return Fail(ctx, tx, c, s, reason)
	}
	s.TrialDivision = ""
	return tx.SaveSubmission(ctx, s, contest.LogLine{Level: contest.Warning, Text: reason})
}

func promote(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, division string) error {
	bot, err := tx.BotByID(ctx, s.BotID)
	if err != nil {
		return err
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	final, err := HasFinal(ctx, tx.Queries, c, division)
	if err != nil {
		return err
	}
	extended, err := tx.HasExtension(ctx, c.ID, bot.OwnerID)
	if err != nil {
		return err
	}
	if final || c.Closed(now) && !extended || bot.Disqualification != "" || c.Higher(bot.Division, division) == bot.Division {
		return tx.SaveSubmission(ctx, s, contest.Note("The promotion no longer applies"))
	}
	if err := tx.AddDivisionMove(ctx, bot.ID, division, now, division); err != nil {
		return err
	}
	if err := tx.SaveSubmission(ctx, s, contest.Note("Promoted to %s", c.DivisionTitle(division))); err != nil {
		return err
	}
	if err := tx.AddEvent(ctx, contest.BotPromoted, s.Summary, division); err != nil {
		return err
	}
	return Refresh(ctx, tx, c, division, bot.ID)
}

// HasFinal reports whether a division's leaderboard is a final, which takes nobody new.
func HasFinal(ctx context.Context, q store.Queries, c contest.Contest, division string) (bool, error) {
	found, err := c.Game.Division(division)
	if err != nil {
		return false, err
	}
	run, err := q.CurrentRun(ctx, c.ID, found.League)
	if problem.Is(err, problem.NotFound) {
		return false, nil
	}
	return run.Final, err
}
