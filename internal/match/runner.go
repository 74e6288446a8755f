package match

import (
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

// Runner plays matches between programs, a fixed number at a time. It is safe for concurrent use.
type Runner struct {
	box   *sandbox.Sandbox
	slots chan struct{}
}

// NewRunner returns a Runner with at least one slot. With more slots than cores, matches share cores.
func NewRunner(box *sandbox.Sandbox, slots int) *Runner {
	return &Runner{box: box, slots: make(chan struct{}, max(1, slots))}
}

// Run waits for a free slot and plays a match on one core, each program in a new sandbox. It returns
// the replay and each seat's stderr. An error means that the match is void.
func (r *Runner) Run(ctx context.Context, g *game.Game, setup game.Setup, l game.Limits, programs []sandbox.Program) (replay *Replay, logs []Log, err error) {
	if setup, err = complete(g, setup, len(programs)); err != nil {
		return nil, nil, err
	}
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	sandbox.OnOneCore(func() {
		var bots []*Bot
		defer func() {
			for _, bot := range bots {
				err = errors.Join(err, bot.Close())
				logs = append(logs, bot.Stderr())
			}
		}()
		if bots, err = r.start(ctx, programs, l); err != nil {
			return
		}
		seats := make([]Seat, len(bots))
		for i, bot := range bots {
			seats[i], bot.table = bot, bots
		}
		replay, err = Play(ctx, g, setup, seats)
	})
	if err != nil {
		return nil, nil, err
	}
	return replay, logs, nil
}

// start returns the bots that it started, even with an error.
func (r *Runner) start(ctx context.Context, programs []sandbox.Program, l game.Limits) ([]*Bot, error) {
	var bots []*Bot
	for seat, program := range programs {
		bot, err := StartBot(ctx, r.box, program, l)
		if err != nil {
			return bots, fmt.Errorf("start the bot in seat %d: %w", seat+1, err)
		}
		bots = append(bots, bot)
	}
	return bots, nil
}
