package work

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// refereeFailed records a failure for the organiser, and returns the error that parks its deal at once.
// Only trials and rated deals count towards a pause, and not the matches that users ask for.
func (w *Executor) refereeFailed(ctx context.Context, d deal, m store.Match, failure *game.RefereeError) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	hopeless := &queue.HopelessError{Cause: fmt.Errorf("match %d: %w\n%s", m.ID, failure, contest.Storable(failure.Stderr))}
	if d.contest.Game.BuiltIn() {
		return hopeless
	}
	err := w.DB.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.AddRefereeFailure(ctx, m, failure); err != nil {
			return err
		}
		if m.Kind == contest.TrialMatch {
			step := contest.Warn("The game's referee failed in a trial match. That is not held against the bot, and the trial waits for the organiser")
			if err := tx.AddSteps(ctx, m.SubjectID, step); err != nil {
				return err
			}
		}
		if m.Kind != contest.TrialMatch && m.RunID == 0 {
			return nil
		}
		paused, err := tx.CountFailedDeal(ctx, m)
		if err != nil || !paused {
			return err
		}
		return tx.NotifyOfPause(ctx, m.GameVersionID)
	})
	if err != nil {
		return err
	}
	return hopeless
}
