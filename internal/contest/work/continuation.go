package work

import (
	"cmp"
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/sandbox"
)

// run plays a match from its start, or as the continuation of another.
func (w *Executor) run(ctx context.Context, runner *match.Runner, d deal, m store.Match, programs []sandbox.Program) (*match.Replay, []match.Log, error) {
	from := m.Continuation
	if from == nil {
		return runner.Run(ctx, d.contest.Game, m.Setup(), d.contest.Limits, programs)
	}
	stored, err := w.DB.Replay(ctx, from.MatchID)
	if problem.Is(err, problem.NotFound) { // deleted meanwhile, to make room
		return nil, nil, cmp.Or(w.DB.CancelMatches(ctx, []int64{m.ID}), errCalledOff)
	}
	if err != nil {
		return nil, nil, err
	}
	original, err := match.Decode(stored)
	if err != nil {
		return nil, nil, fmt.Errorf("decode the replay of match %d: %w", from.MatchID, err)
	}
	return runner.Continue(ctx, d.contest.Game, match.Continuation{Original: original, Seat: from.Seat, Turn: from.Turn}, d.contest.Limits, programs)
}
