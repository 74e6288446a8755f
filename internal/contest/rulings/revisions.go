package rulings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// RevisesAFinal reports whether a bot is an entrant of a present final, which disqualifying or reinstating it would revise.
func (s *Service) RevisesAFinal(ctx context.Context, bot contest.Bot) (_ bool, err error) {
	defer problem.Doing(&err, "find the finals of bot %d", bot.ID)
	runs, err := s.db.RunsOf(ctx, bot.ContestID)
	if err != nil {
		return false, err
	}
	for _, run := range runs {
		if !run.Final || run.State != contest.RunCurrent {
			continue
		}
		entries, err := s.db.Entries(ctx, run.ID)
		if err != nil {
			return false, err
		}
		if slices.ContainsFunc(entries, func(entry store.Entry) bool { return entry.BotID == bot.ID }) {
			return true, nil
		}
	}
	return false, nil
}
