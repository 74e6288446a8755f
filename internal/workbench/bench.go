// Package workbench is what a contestant does on their own machine: start a bot, play it, compare
// versions, rate several, and read a replay. It builds and plays with the same packages as a
// worker, so its results are the server's. It knows no database, no server and no particular game.
package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Settings are what all commands that play have in common. A zero value means the default.
type Settings struct {
	Game *game.Game
	// Setup is the same for every game, but for its seed.
	Setup game.Setup
	// FirstSeed is drawn at random when nil.
	FirstSeed *int64
	Limits    game.Limits
	// Jobs is the number of games at once; the default is one for each core.
	Jobs int

	// Languages and Entries override detection, for the contestant's own bots in their order.
	Languages, Entries []string
	// Include names files that must not be left out, in whichever of those bots has them.
	Include []string
	// Parameters go to every bot but the house's, unless it has its own value.
	Parameters Parameters
	Folders
	NoSandbox bool

	// JSON asks for results that a program reads.
	JSON bool
	// Trace prints the exchange with an installed game's referee, and so plays one game at a time.
	Trace bool
}

// Folders hold an organiser's language definitions, and the builds. Either may be empty.
type Folders struct {
	LanguageDir, CacheDir string
}

func (f Folders) open(box *sandbox.Sandbox) (*toolchain.Languages, *toolchain.Builder, error) {
	languages, err := toolchain.LoadLanguages(f.LanguageDir)
	if err != nil {
		return nil, nil, err
	}
	cache, err := f.cacheDir()
	if err != nil {
		return nil, nil, err
	}
	builder, err := toolchain.NewBuilder(box, languages, cache)
	return languages, builder, err
}

func (f Folders) cacheDir() (string, error) {
	if f.CacheDir == "" {
		return toolchain.DefaultCacheDir()
	}
	return f.CacheDir, nil
}

// Bench builds bots and plays them.
type Bench struct {
	Settings
	console   *terminal.Console
	box       *sandbox.Sandbox
	runner    *match.Runner
	languages *toolchain.Languages
	builder   *toolchain.Builder
	host      *referee.Host
}

// Open checks the settings and that this machine can run bots, and builds the referee of a game that
// is not built in. The caller must close the bench.
func Open(ctx context.Context, settings Settings, console *terminal.Console) (*Bench, error) {
	b := &Bench{Settings: settings, console: console}
	var err error
	b.Setup, err = b.Game.Complete(b.Setup)
	if err != nil {
		return nil, err
	}
	b.Setup.Seed = rand.Int64N(1e9) // short enough to type again
	if b.FirstSeed != nil {
		b.Setup.Seed = *b.FirstSeed
	}
	b.Limits = cmp.Or(b.Limits, b.Game.Limits)
	b.Jobs = cmp.Or(b.Jobs, match.Cores())
	if b.Trace && b.Game.BuiltIn() {
		return nil, fmt.Errorf("--trace prints the exchange with a game folder's referee, and %s is built in", b.Game.Name)
	}

	b.box, err = openSandbox(b.NoSandbox)
	if err != nil {
		return nil, err
	}
	b.languages, b.builder, err = b.open(b.box)
	if err != nil {
		return nil, err
	}
	b.host = referee.NewHost(b.box, b.languages, b.builder)
	if b.Trace {
		b.Jobs, b.host.Trace = 1, printTrace
	}
	b.runner = match.NewRunner(b.box, b.Jobs)
	if b.Game.BuiltIn() {
		return b, nil
	}
	if b.Game.Referee.SDK != "" {
		b.Game, err = b.buildSDKGame(ctx)
		if err != nil {
			return nil, err
		}
	}
	defer console.StartWaiting("Building the referee...")()
	attached, err := b.host.Attach(ctx, b.Game)
	if err != nil {
		return nil, b.withRefereeStderr(err)
	}
	b.Game = attached
	return b, nil
}

// Close ends the referees that wait for another game.
func (b *Bench) Close() error { return b.host.Close() }

func openSandbox(unsafe bool) (*sandbox.Sandbox, error) {
	if unsafe && runtime.GOOS == "linux" { // elsewhere, New says where to find Linux
		return sandbox.Unsafe(), nil
	}
	return sandbox.New()
}

// printTrace does not go through the console, which belongs to another goroutine.
func printTrace(direction, line string) { fmt.Fprintln(os.Stderr, direction, terminal.Line(line)) }

// withRefereeStderr adds to a referee's failure what its author needs to mend it.
func (b *Bench) withRefereeStderr(err error) error {
	failure, ok := errors.AsType[*game.RefereeError](err)
	if !ok {
		return err
	}
	var more string
	if stderr := strings.TrimRight(failure.Stderr, "\n"); stderr != "" && !b.Trace || failure.Unbuilt {
		more = "\n" + stderr
	}
	if !failure.Unbuilt && !b.Trace && !b.Game.BuiltIn() {
		more += fmt.Sprintf("\nTo see the whole exchange, play again with --seed=%d --trace.", failure.Seed)
	}
	return fmt.Errorf("%w%s", failure, more)
}

// fixture is one game to play.
type fixture struct {
	// round counts seeds from the first.
	round int
	seats []*bot
}

// played is a finished game.
type played struct {
	fixture
	replay *match.Replay
	stderr []match.Log
}

const (
	// attempts bounds the tries of a game that fails through no bot's fault, as when the host stalls.
	attempts = 3
	// lookahead is how many games a core may finish beyond a slow one that is still awaited.
	lookahead = 8
)

// playAll plays count fixtures on all cores, and visits the results in order until visit says
// that it has had enough. No bot is running when it returns.
func (b *Bench) playAll(ctx context.Context, count int, fixtureAt func(index int) fixture, visit func(played) (enough bool, err error)) error {
	if err := b.checkSeeds(fixtureAt(count - 1).round); err != nil {
		return err
	}
	defer b.console.StartProgress(count)()
	return b.playEach(ctx, count, fixtureAt, visit)
}

func (b *Bench) checkSeeds(lastRound int) error {
	if b.Setup.Seed > math.MaxInt64-int64(lastRound) {
		return fmt.Errorf("the seeds would pass %d, the largest; choose a smaller --seed", int64(math.MaxInt64))
	}
	return nil
}

// playEach is playAll for a caller that has checked the seeds and started the progress bar.
func (b *Bench) playEach(ctx context.Context, count int, fixtureAt func(index int) fixture, visit func(played) (enough bool, err error)) error {
	type outcome struct {
		played
		err error
	}
	ctx, cancel := context.WithCancel(ctx)
	pending := make(chan chan outcome, lookahead*b.Jobs)
	go func() {
		defer close(pending)
		slots := make(chan struct{}, 2*b.Jobs) // the next games set up while the runner plays Jobs of them
		for index := 0; index < count && ctx.Err() == nil; index++ {
			done := make(chan outcome, 1)
			pending <- done
			slots <- struct{}{}
			go func() {
				result, err := b.playOne(ctx, fixtureAt(index))
				<-slots
				done <- outcome{result, err}
			}()
		}
	}()
	defer func() {
		cancel()
		for done := range pending {
			<-done
		}
	}()

	for done := range pending {
		result := <-done
		if result.err != nil {
			return result.err
		}
		if enough, err := visit(result.played); enough || err != nil {
			return err
		}
		b.console.Advance()
	}
	return ctx.Err()
}

func (b *Bench) playOne(ctx context.Context, f fixture) (played, error) {
	setup := b.Setup
	setup.Seed += int64(f.round)
	var programs []sandbox.Program
	for _, seated := range f.seats {
		program, err := b.programOf(ctx, seated)
		if err != nil {
			return played{}, err
		}
		programs = append(programs, program)
	}
	for attempt := 1; ; attempt++ {
		replay, stderr, err := b.runner.Run(ctx, b.Game, setup, b.Limits, programs)
		if err == nil {
			return f.finished(replay, stderr), nil
		}
		if _, byReferee := errors.AsType[*game.RefereeError](err); byReferee {
			return played{}, b.withRefereeStderr(err)
		}
		if attempt == attempts || ctx.Err() != nil {
			return played{}, fmt.Errorf("the game on seed %d could not be played: %w", setup.Seed, err)
		}
	}
}

func (f fixture) finished(replay *match.Replay, stderr []match.Log) played {
	for seat, seated := range f.seats {
		replay.Players[seat].Name = seated.name
	}
	return played{fixture: f, replay: replay, stderr: stderr}
}
