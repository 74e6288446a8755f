package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// shownLogLines is how much of a log a finding shows. The first lines name the cause.
const shownLogLines = 8

// starterTrial proves a toolchain by using it: one that reports a version may still fail in the sandbox.
type starterTrial struct {
	game      *game.Game
	languages *toolchain.Languages
	builder   *toolchain.Builder
	runner    *match.Runner
}

// run builds a starter afresh and plays it in every seat, under the game's limits.
func (t starterTrial) run(ctx context.Context, starter game.Starter) error {
	var programs []sandbox.Program
	built := map[string]sandbox.Program{} // by key: a game may wrap the starter differently for each role
	for seat := range t.game.SeatCounts[0] {
		plan, err := detect.Plan(t.languages, detect.Request{
			Game: t.game, Role: t.game.RoleOf(seat).Name, Language: starter.Language, Files: source.Files{"bot" + starter.Extension: starter.Source},
		})
		if err != nil {
			return err
		}
		key := t.builder.Key(plan)
		if _, done := built[key]; !done {
			built[key], err = t.build(ctx, plan)
		}
		if err != nil {
			return err
		}
		programs = append(programs, built[key])
	}
	replay, logs, err := t.play(ctx, programs)
	if err != nil {
		return fmt.Errorf("the starter could not be played: %w", err)
	}
	for seat, player := range replay.Players {
		if player.Status != match.OK {
			return fmt.Errorf("the starter builds, but ends a game of %s with %q\n%s", t.game.Name, player.Status, slices.Concat(logs[seat]...))
		}
	}
	return nil
}

func (t starterTrial) build(ctx context.Context, plan *toolchain.Plan) (sandbox.Program, error) {
	artifact, err := t.builder.Rebuild(ctx, plan)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return sandbox.Program{}, fmt.Errorf("the starter does not build: %w\n%s", err, failure.Log)
	}
	if err != nil {
		return sandbox.Program{}, err
	}
	return t.builder.Program(ctx, artifact.Key, t.game.Limits.MemoryBytes, func(context.Context) ([]byte, error) { return artifact.Archive, nil })
}

func (t starterTrial) play(ctx context.Context, programs []sandbox.Program) (replay *match.Replay, logs []match.Log, err error) {
	for range attempts {
		replay, logs, err = t.runner.Run(ctx, t.game, game.Setup{Seed: 1}, t.game.Limits, programs)
		if !errors.Is(err, match.ErrStalled) {
			break
		}
	}
	return replay, logs, err
}

func firstLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[:min(len(lines), 1+shownLogLines)], "\n")
}
