package main

import (
	"context"

	"github.com/botarena/botarena/internal/remote"
)

type leaderboardCmd struct {
	Contest  string `arg:"" optional:"" help:"The contest (default: all)."`
	Division string `arg:"" optional:"" help:"A league or a role (default: all)."`
	Top      uint16 `help:"Only the first N rows of each leaderboard." short:"n" placeholder:"N"`
	Search   string `help:"Only bots with this in their name or their owner's." placeholder:"TEXT"`
	Language string `help:"Only bots in this language." aliases:"lang" placeholder:"L"`
	serverFlags
}

func (*leaderboardCmd) Help() string {
	return `It needs no login.

Examples:

	botarena leaderboard pacman silver --top 10
	botarena leaderboard yard --server https://arena.example --json`
}

func (c *leaderboardCmd) Run(ctx context.Context) error {
	session, err := c.connect()
	if err != nil {
		return err
	}
	return session.Leaderboard(ctx, remote.Board{Contest: c.Contest, Division: c.Division, Search: c.Search, Language: c.Language, Top: int(c.Top)})
}
