package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

const (
	sdkGame = "internal/sdkgame/sdktest/testdata/tug"
	// sdkMatches are played in one JVM, twice as many as a worker lets it have, so that replacing it hides no leak.
	sdkMatches = 1000
	newJVMs    = 10
	// mostGrowth allows for the heap's own ups and downs.
	mostGrowth = 1.05
)

// pulling plays Tug of War at no cost, so that only the referee's is measured.
type pulling struct{}

func (pulling) Ask(context.Context, game.Request) (match.Reply, error) {
	return match.Reply{Line: "PULL 2"}, nil
}

// measureSDK compares a warm JVM with a new one for each match, and watches the warm one's memory.
func measureSDK(ctx context.Context, b *bench) (rows []row, err error) {
	host, g, err := b.openSDKGame(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, host.Close()) }()
	var memory []int64
	series := func(matches, perJVM int) (cost, error) {
		host.MatchesServed = perJVM
		return costOf(matches, func() error {
			for seed := range int64(matches) {
				replay, err := match.Play(ctx, g, game.Setup{Seed: seed}, []match.Seat{pulling{}, pulling{}})
				if err != nil {
					return err
				}
				if score := replay.Players[0].Score; score != 40 {
					return fmt.Errorf("match %d has the score %d, and not 40", seed, score)
				}
				if seed%10 == 0 {
					memory = append(memory, host.IdleMemory()...)
				}
			}
			return nil
		})
	}
	cold, err := series(newJVMs, 1)
	if err != nil {
		return nil, err
	}
	warm, err := series(sdkMatches, sdkMatches+1)
	if err != nil {
		return nil, err
	}
	if host.Replaced() > 0 || len(memory) != sdkMatches/10 || slices.Min(memory) <= 0 {
		return nil, errors.New("the warm JVM did not last")
	}
	// The first quarter is its warming up.
	quarter := len(memory) / 4
	early, late := slices.Max(memory[quarter:2*quarter]), slices.Max(memory[3*quarter:])
	share, growth := float64(warm.cpu)/float64(cold.cpu), float64(late)/float64(early)
	return []row{
		{what: "an SDK game's referee in a new JVM, a match", measured: cold.String()},
		{what: "  in a warm JVM", measured: warm.String()},
		{what: "  its share of the CPU time", measured: fmt.Sprintf("%.3f×", share), target: "≤ 0.25×", missed: share > 0.25},
		{
			what:     "  its memory in matches 750–1000, against 250–500",
			measured: fmt.Sprintf("%.2f× (%d MiB, %d MiB)", growth, late>>20, early>>20),
			target:   fmt.Sprintf("≤ %g×", mostGrowth),
			missed:   growth > mostGrowth,
		},
	}, nil
}

// openSDKGame returns a host, which the caller must close, and the game on it.
func (b *bench) openSDKGame(ctx context.Context) (*referee.Host, *game.Game, error) {
	box, boxErr := sandbox.New()
	languages, languagesErr := toolchain.LoadLanguages("")
	files, filesErr := source.FromPath(sdkGame)
	if err := errors.Join(boxErr, languagesErr, filesErr); err != nil {
		return nil, nil, err
	}
	builder, builderErr := toolchain.NewBuilder(box, languages, filepath.Join(b.dir, "cache"))
	project, projectErr := sdkgame.Read(files)
	if err := errors.Join(builderErr, projectErr); err != nil {
		return nil, nil, err
	}
	files, err := sdkbuild.Build(ctx, builder, project, func(locale.Text) {})
	if err != nil {
		return nil, nil, err
	}
	g, _, err := sdkgame.Load(files, languages)
	if err != nil {
		return nil, nil, err
	}
	host := referee.NewHost(box, languages, builder)
	g, err = host.Attach(ctx, g)
	return host, g, err
}
