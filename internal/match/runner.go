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
	box         *sandbox.Sandbox
	slots       chan struct{}
	supervision Supervision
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

// Supervised returns a Runner with the same slots, for one match that is followed or may be paused.
func (r *Runner) Supervised(s Supervision) *Runner {
	return &Runner{box: r.box, slots: r.slots, supervision: s}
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
		replay.Players[seat].Warning, replay.Players[seat].WallTime = bot.Warning(), bot.wallTime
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

func (r *Runner) play(ctx context.Context, g *game.Game, setup game.Setup, bots []*Bot, c *Continuation) (*Replay, error) {
	held := &place{slots: r.slots}
	defer held.leave()
	if err := held.take(ctx); err != nil {
		return nil, err
	}
	seats := make([]Seat, len(bots))
	for i, bot := range bots {
		seats[i] = bot
	}
	if c != nil {
		seats = c.wrap(seats)
	}
	with := showing(g, len(seats), r.supervision.Show)
	if r.supervision.MustPause != nil {
		with.beforeAsk = func(referee game.Referee) error { return r.pauseIfWanted(ctx, held, bots, referee) }
	}
	return play(ctx, g, setup, seats, with)
}

// pauseIfWanted goes on where there is a free core, which need not be the one that the match had.
func (r *Runner) pauseIfWanted(ctx context.Context, held *place, bots []*Bot, referee game.Referee) error {
	wanted, err := r.supervision.MustPause()
	if err != nil || !wanted {
		return err
	}
	held.leave()
	if err := r.supervision.Pause(ctx); err != nil {
		return err
	}
	if err := held.take(ctx); err != nil {
		return err
	}
	for _, bot := range bots {
		if !bot.closed {
			bot.process.MoveHere()
		}
	}
	if process, ok := referee.(interface{ MoveHere() }); ok {
		process.MoveHere()
	}
	return nil
}

// place is the slot and the core of a match.
type place struct {
	slots chan struct{}
	// releaseCore is nil while it has neither.
	releaseCore func()
}

func (p *place) take(ctx context.Context) error {
	select {
	case p.slots <- struct{}{}:
		p.releaseCore = sandbox.HoldCore()
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *place) leave() {
	if p.releaseCore != nil {
		p.releaseCore()
		p.releaseCore = nil
		<-p.slots
	}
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
