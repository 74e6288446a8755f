package work

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
)

// concludeTrial lets a version in, or its bot up, unless it faulted in every match.
func concludeTrial(ctx context.Context, tx *store.Tx, c contest.Contest, matches []store.Match) error {
	s, err := tx.LockSubmission(ctx, matches[0].SubjectID)
	if err != nil || s.TrialDivision == "" {
		return err
	}
	division := s.TrialDivision
	s.TrialDivision, s.MatchMillis = "", 0
	var faults []locale.Text
	for _, m := range matches {
		s.MatchMillis += m.Millis / len(matches)
		if result := m.Players[slices.Index(m.Seats, s.ID)]; result.Faulted() {
			faults = append(faults, locale.Sprintf("%s in match %d, %s", "対戦 %[2]d の%[3]s", result.Status, m.ID, result.Fault))
		}
	}
	survived := len(faults) < len(matches)
	if survived && len(faults) > 0 {
		warning := store.Warn("It faulted in %d of %d trial matches. First: %s",
			"試験対戦 %[2]d 回のうち %[1]d 回で失敗しました。最初の失敗: %[3]s", len(faults), len(matches), faults[0])
		if err := tx.AddSteps(ctx, s.ID, warning); err != nil {
			return err
		}
	}
	switch {
	case s.Status != store.OnTrial && survived:
		return promote(ctx, tx, c, s, division)
	case s.Status != store.OnTrial:
		return tx.SaveSubmission(ctx, s, store.Warn("Not promoted: under the rules of %s it faulted in all %d trial matches. First: %s",
			"昇格できませんでした。%sのルールでの試験対戦 %d 回すべてで失敗しました。最初の失敗: %s", titleOf(c, division), len(matches), faults[0]))
	case survived:
		return enter(ctx, tx, c, s)
	}
	return fail(ctx, tx, c, s, locale.Sprintf("It faulted in all %d trial matches. First: %s",
		"試験対戦 %d 回すべてで失敗しました。最初の失敗: %s", len(matches), faults[0]))
}

func titleOf(c contest.Contest, division string) locale.Text {
	found, _ := c.Rules.Division(division) // its matches were just played
	return found.Title
}

// enter makes a version its bot's active one as of when it was accepted, so a newer one that was quicker stays.
func enter(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission) error {
	bot, err := tx.BotByID(ctx, s.BotID)
	if err != nil {
		return err
	}
	// Every version records its division, so the entrants at any time can be told whatever the order of trials.
	if c.Higher(bot.Division, s.Division) == s.Division {
		if err := tx.MoveBot(ctx, bot.ID, s.Division, s.AcceptedAt); err != nil {
			return err
		}
	}
	if err := tx.Activate(ctx, bot.ID, s.ID, s.AcceptedAt); err != nil {
		return err
	}
	s.Status = store.Playing
	if err := tx.SaveSubmission(ctx, s, store.Note("Playing rated matches in %s", "%sでレーティング対戦を行っています", titleOf(c, s.Division))); err != nil {
		return err
	}
	return c.Refresh(ctx, tx, s.Division, bot.ID)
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
	if c.Closed(now) || bot.Disqualification != "" || c.Higher(bot.Division, division) == bot.Division {
		return tx.SaveSubmission(ctx, s, store.Note("The promotion no longer applies", "この昇格は対象外になりました"))
	}
	if err := tx.MoveBot(ctx, bot.ID, division, now); err != nil {
		return err
	}
	if err := tx.SaveSubmission(ctx, s, store.Note("Promoted to %s", "%sに昇格しました", titleOf(c, division))); err != nil {
		return err
	}
	return c.Refresh(ctx, tx, division, bot.ID)
}
