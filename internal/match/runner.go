package match

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

// Runner plays matches between programs, a fixed number at a time. It is safe for concurrent use.
type Runner struct {
	box   *sandbox.Sandbox
	slots chan struct{}
}

var cores = runtime.GOMAXPROCS(0)

// Cores is how many cores this process may use, which is the usual number of slots.
func Cores() int { return cores }

// NewRunner returns a Runner with at least one slot. With more slots than cores, matches share cores.
// It raises GOMAXPROCS, as a match keeps one of Go's processors while it waits for a bot.
func NewRunner(box *sandbox.Sandbox, slots int) *Runner {
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), cores+slots))
	return &Runner{box: box, slots: make(chan struct{}, max(1, slots))}
}

// Run plays a match on one core, each program in a new sandbox. It returns the replay and each seat's
// stderr. An error means that the match is void, and is a *game.RefereeError if that is the game's fault.
//
// Only play itself takes a slot. Making and removing sandboxes is partly waiting for the kernel, so
// quick matches go fastest when there are twice as many calls at once as slots.
func (r *Runner) Run(ctx context.Context, g *game.Game, setup game.Setup, l game.Limits, programs []sandbox.Program) (*Replay, []Log, error) {
	return r.run(ctx, g, setup, l, programs, nil)
}

// Continue is Run for a continuation, with a program for each seat of its original.
func (r *Runner) Continue(ctx context.Context, g *game.Game, c Continuation, l game.Limits, programs []sandbox.Program) (*Replay, []Log, error) {
	return r.run(ctx, g, c.Original.Setup, l, programs, &c)
}

func (r *Runner) run(ctx context.Context, g *game.Game, setup game.Setup, l game.Limits, programs []sandbox.Program, c *Continuation) (replay *Replay, logs []Log, err error) {
	setup, err = complete(g, setup, len(programs))
	if err != nil {
		return nil, nil, err
	}
	bots, err := r.start(ctx, programs, l)
	// Deferred, so that not even a panic leaves a bot behind.
	defer func() {
		closeErr := closeAll(bots)
		if closeErr != nil {
			replay, logs, err = nil, nil, errors.Join(err, closeErr)
		}
	}()
	if err != nil {
		return nil, nil, err
	}
	replay, err = r.play(ctx, g, setup, bots, c)
	if err != nil {
		return nil, nil, err
	}
	for seat, bot := range bots {
		logs = append(logs, bot.Stderr())
		replay.Players[seat].Warning = bot.Warning()
	}
	return replay, logs, nil
}

func closeAll(bots []*Bot) error {
	var closing errgroup.Group
	for _, bot := range bots {
		closing.Go(bot.Close)
	}
	return closing.Wait()
}

func (r *Runner) play(ctx context.Context, g *game.Game, setup game.Setup, bots []*Bot, c *Continuation) (replay *Replay, err error) {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	seats := make([]Seat, len(bots))
	for i, bot := range bots {
		seats[i] = bot
	}
	if c != nil {
		seats = c.wrap(seats)
	}
	sandbox.OnOneCore(func() { replay, err = Play(ctx, g, setup, seats) })
	return replay, err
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
