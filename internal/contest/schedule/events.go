package schedule

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

// recordEvents tells owners what a leaderboard's stored table now says of their bots. A sealed table gets no more
// games, so its ranks count however few they rest on.
func (r *refresher) recordEvents(ctx context.Context, c contest.Contest, run store.Run) error {
	if run.State != contest.RunCurrent {
		return nil
	}
	leastGames := min(contest.ProvisionalGames, c.LadderGames)
	if run.SealedAt != nil {
		leastGames = 0
	}
	if err := r.DB.AddPassings(ctx, run.ID, leastGames); err != nil {
		return err
	}
	return r.DB.AddFaultings(ctx, run.ID)
}
