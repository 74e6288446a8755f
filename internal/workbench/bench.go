// Package workbench is what a contestant does on their own machine: start a bot, play it, compare
// versions, rate several, and read a replay. It builds and plays with the same packages as a
// worker, so its results are the server's. It knows no database, no server and no particular game.
package workbench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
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
	Folders
	NoSandbox bool

	// JSON asks for results that a program reads.
	JSON bool
}

// Folders hold an organiser's language definitions, and the builds. Either may be empty.
type Folders struct {
	LanguageDir, CacheDir string
}

func (f Folders) open(box *sandbox.Sandbox) (*toolchain.Languages, *toolchain.Builder, error) {
	languages, err := toolchain.LoadLanguages(f.LanguageDir)
	if err == nil && f.CacheDir == "" {
		f.CacheDir, err = toolchain.DefaultCacheDir()
	}
	if err != nil {
		return nil, nil, err
	}
	builder, err := toolchain.NewBuilder(box, languages, f.CacheDir)
	return languages, builder, err
}

// Bench builds bots and plays them.
type Bench struct {
	Settings
	console   *terminal.Console
	box       *sandbox.Sandbox
	runner    *match.Runner
	languages *toolchain.Languages
	builder   *toolchain.Builder
}

// Open checks the settings, and that this machine can run bots.
func Open(settings Settings, console *terminal.Console) (*Bench, error) {
	b := &Bench{Settings: settings, console: console}
	var err error
	if b.Setup, err = b.Game.Complete(b.Setup); err != nil {
		return nil, err
	}
	b.Setup.Seed = rand.Int64N(1e9) // short enough to type again
	if b.FirstSeed != nil {
		b.Setup.Seed = *b.FirstSeed
	}
	b.Limits = cmp.Or(b.Limits, b.Game.Limits)
	b.Jobs = cmp.Or(b.Jobs, match.Cores())

	if b.NoSandbox && runtime.GOOS == "linux" { // elsewhere, New says where to find Linux
		b.box = sandbox.Unsafe()
	} else if b.box, err = sandbox.New(); err != nil {
		return nil, err
	}
	b.runner = match.NewRunner(b.box, b.Jobs)
	b.languages, b.builder, err = b.open(b.box)
	return b, err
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

// score is a seat's result in a game of two: 1, 0.5 or 0.
func (p played) score(seat int) float64 {
	return float64(1+cmp.Compare(p.replay.Players[1-seat].Rank, p.replay.Players[seat].Rank)) / 2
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
	if last := fixtureAt(count - 1).round; b.Setup.Seed > math.MaxInt64-int64(last) {
		return fmt.Errorf("the seeds would pass %d, the largest; choose a smaller --seed", int64(math.MaxInt64))
	}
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

	defer b.console.StartProgress(count)()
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
