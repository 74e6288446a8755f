package main

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/workbench"
)

type compareCmd struct {
	benchFlags
	seatsFlag
	New     string   `arg:"" help:"The new version, a BOT as in play."`
	Old     string   `arg:"" help:"The old version."`
	Against []string `help:"An opponent for both versions. Repeat it for more." sep:"none" placeholder:"BOT"`
	Games   int      `help:"The budget: stop after this many games." default:"2000" short:"n" placeholder:"N"`
	Margin  float64  `help:"The smallest difference worth finding." default:"${margin}" placeholder:"ELO"`
}

func (*compareCmd) Help() string {
	return `Plays two games a seed until a sequential test says better, worse or similar,
or the budget runs out. In pacman the versions meet each other from both seats.
In yard both meet the house bots on the same deals, in every role that they can play;
mrx=BOT or police=BOT keeps one to a role.

Examples:

	botarena compare pacman new.cpp old.cpp
	botarena compare pacman new.cpp old.cpp --against house:gold --margin 20
	botarena compare pacman bot.cpp@DEPTH=4 bot.cpp@DEPTH=3
	botarena compare yard police=new.py old.py --games 400`
}

func (c *compareCmd) Validate() error {
	if !(c.Margin >= 1 && c.Margin <= 400) { // this way round, so that NaN is refused
		return errors.New("--margin must be from 1 to 400 Elo")
	}
	return errors.Join(c.benchFlags.Validate(), checkCount("--games", c.Games, 2))
}

func (c *compareCmd) Run(ctx context.Context) error {
	return c.withBench(ctx, c.Seats, func(bench *workbench.Bench) error {
		return bench.Compare(ctx, workbench.Trial{New: c.New, Old: c.Old, Against: c.Against, Games: c.Games, Margin: c.Margin})
	})
}
