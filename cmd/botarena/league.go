package main

import (
	"context"
	"errors"

	"github.com/botarena/botarena/internal/workbench"
)

type leagueCmd struct {
	benchFlags
	seatsFlag
	Bots  []string `arg:"" name:"bot" help:"The entrants, each a BOT as in play."`
	Seeds int      `help:"Seeds for each pair. Where seats are alike, a seed is played from both." default:"20" aliases:"games" short:"n" placeholder:"N"`
}

func (*leagueCmd) Help() string {
	return `Every pair meets on the same seeds, and is rated as on a server's leaderboard.
With more than two seats, tables are drawn anew for each seed, and every BOT has every seat.
In yard a BOT enters every role that it can play; mrx=BOT or police=BOT keeps it to one.

Examples:

	botarena league pacman v1.cpp v2.cpp v3.cpp house:silver
	botarena league yard mrx=hider.py police=seeker.cpp house:search --seeds 50`
}

func (c *leagueCmd) Validate() error {
	return errors.Join(c.benchFlags.Validate(), checkCount("--seeds", c.Seeds, 1))
}

func (c *leagueCmd) Run(ctx context.Context) error {
	return c.withBench(ctx, c.Seats, func(bench *workbench.Bench) error {
		return bench.League(ctx, c.Bots, c.Seeds)
	})
}
