package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/tuning"
	"github.com/botarena/botarena/internal/workbench"
)

type tuneCmd struct {
	benchFlags
	seatsFlag
	Bot     string   `arg:"" help:"The bot to tune, a BOT as in play."`
	Against []string `help:"An opponent (default: the bot with its starting values). Repeat it for more." sep:"none" placeholder:"BOT"`
	Start   []string `help:"A parameter's starting value (default: the middle of its range). Repeatable." sep:"none" placeholder:"NAME=VALUE"`
	Games   int      `help:"The budget, of which a fifth goes to the final test." default:"5000" short:"n" placeholder:"N"`
	Restart bool     `help:"Begin again, although the same tuning was stopped part of the way."`
}

func (*tuneCmd) Help() string {
	return `Searches all ranges given as --param NAME=LOW..HIGH at once. The bot reads each value from
the environment variable NAME. 1..20 takes whole numbers, and 0.0..1.0 any number.
The best values are then tested against the starting ones on fresh seeds.
Ctrl-C stops it, and the same command goes on from there.

Examples:

	botarena tune pacman bot.cpp --param DEPTH=1..12 --param GREED=0.0..2.0 --against house:gold
	botarena tune reversi bot.py --param CORNER=0..200 --start CORNER=25 --games 2000 --json`
}

func (c *tuneCmd) Validate() error {
	if err := errors.Join(c.benchFlags.Validate(), checkCount("--games", c.Games, workbench.LeastTuningGames)); err != nil {
		return err
	}
	_, _, err := c.parameters()
	return err
}

// parameters sorts --param into the ranges to search, and the settings that are fixed.
func (c *tuneCmd) parameters() (searched []tuning.Parameter, fixed []string, err error) {
	for _, setting := range c.Param {
		name, value, _ := strings.Cut(setting, "=")
		if !strings.Contains(value, "..") {
			fixed = append(fixed, setting)
			continue
		}
		p, err := tuning.ParseRange(name, value)
		if err != nil {
			return nil, nil, err
		}
		searched = append(searched, p)
	}
	if len(searched) == 0 || len(searched) > tuning.MaxParameters {
		return nil, nil, fmt.Errorf("give from 1 to %d ranges to search, each as --param NAME=LOW..HIGH", tuning.MaxParameters)
	}
	starts, err := workbench.ParseParameters(c.Start)
	if err != nil {
		return nil, nil, fmt.Errorf("--start: %w", err)
	}
	for name, value := range starts {
		i := slices.IndexFunc(searched, func(p tuning.Parameter) bool { return p.Name == name })
		if i < 0 {
			return nil, nil, fmt.Errorf("--start names %s, which has no range: add --param %s=LOW..HIGH", name, name)
		}
		if err := searched[i].SetStart(value); err != nil {
			return nil, nil, err
		}
	}
	return searched, fixed, nil
}

func (c *tuneCmd) Run(ctx context.Context) error {
	searched, fixed, err := c.parameters()
	if err != nil {
		return err
	}
	c.Param = fixed
	return c.withBench(ctx, c.Seats, func(bench *workbench.Bench) error {
		return bench.Tune(ctx, workbench.Tuning{Bot: c.Bot, Parameters: searched, Against: c.Against, Games: c.Games, Restart: c.Restart})
	})
}
