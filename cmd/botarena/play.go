package main

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/workbench"
)

type playCmd struct {
	benchFlags
	Bots   []string `arg:"" name:"bot" help:"One BOT for each seat, in order."`
	Games  int      `help:"Play this many games, on consecutive seeds." default:"1" short:"n" placeholder:"N"`
	Replay string   `help:"Save the replay: as an offline page if FILE ends in .html, or else as JSON." placeholder:"FILE"`
	Stderr bool     `help:"Show what the bots wrote to stderr, turn by turn."`
}

func (*playCmd) Help() string {
	return `A BOT is a source file, a folder, a zip, house:NAME, "exec:COMMAND ARGS" or human.
In yard the first BOT is Mr. X. Pacman takes two BOTs, or four.
bot.py@DEPTH=3,GREED=0.5 gives one BOT parameters, which it reads as environment variables.

Examples:

	botarena play pacman bot.cpp house:silver --replay out.html
	botarena play pacman bot.py house:wood2 --league wood2 --games 100
	botarena play pacman mybot/ house:gold --entry src/v2.cpp --seed 7 --stderr
	botarena play yard human house:heuristic
	botarena play ./mygame bot.py house:random --trace`
}

func (c *playCmd) Validate() error {
	return errors.Join(c.benchFlags.Validate(), checkCount("--games", c.Games, 1))
}

func (c *playCmd) Run(ctx context.Context) error {
	return c.withBench(ctx, len(c.Bots), func(bench *workbench.Bench) error {
		return bench.Play(ctx, workbench.Series{Bots: c.Bots, Games: c.Games, ReplayFile: c.Replay, ShowStderr: c.Stderr})
	})
}
