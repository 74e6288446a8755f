// Package evidence judges a comparison by its matches so far, for the worker that has played one and the owner who stops it.
package evidence

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// Weigh brings a comparison up to date with its matches, and ends it if it has a verdict or is to stop.
func Weigh(ctx context.Context, tx *store.Tx, id int64, stop bool) (err error) {
	defer problem.Doing(&err, "weigh comparison %d", id)
	comparison, err := tx.LockComparison(ctx, id)
	if err != nil || comparison.Done {
		return err
	}
	matches, err := tx.ComparisonMatches(ctx, id)
	if err != nil {
		return err
	}
	var pairs []rating.Pair
	var unplayed []int64
	for games := range slices.Chunk(matches, 2) {
		// Only seeds that follow on without a gap count, or quick games would count sooner than slow ones.
		if games[0].Status.Unplayed() || games[1].Status.Unplayed() {
			unplayed = append(unplayed, games[0].ID, games[1].ID)
		} else if len(unplayed) == 0 && games[0].Status == contest.MatchDone && games[1].Status == contest.MatchDone {
			pairs = append(pairs, rating.Pair{New: meanScore(games, comparison.NewID), Old: meanScore(games, comparison.OldID)})
		}
	}
	comparison.Result = rating.Compare(pairs, comparison.Budget)
	spent := comparison.Planned >= comparison.Budget && len(unplayed) == 0
	if !comparison.Result.Done() && (stop || spent) {
		comparison.Result.Verdict = rating.Undecided
	}
	comparison.Done = comparison.Result.Done()
	if comparison.Done {
		if err := tx.CancelMatches(ctx, unplayed); err != nil {
			return err
		}
	}
	return tx.SaveComparison(ctx, comparison)
}

// meanScore is what a version earned against each opponent, from 0 to 1, in those of the games that it played.
func meanScore(games []store.Match, version int64) float64 {
	var sum, played float64
	for _, m := range games {
		if seat := slices.Index(m.Seats, version); seat >= 0 {
			sum += m.Share(seat)
			played++
		}
	}
	return sum / played
}
