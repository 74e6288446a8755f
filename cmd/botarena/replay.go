package main

import (
	"context"

	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/remote"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type replayCmd struct {
	Match  string `arg:"" help:"A replay file (JSON or HTML), a match's id, or the address of its page."`
	Seat   string `help:"Print the exact input of this seat: a number from 0, or a role." placeholder:"SEAT"`
	Output string `help:"Save the replay: as an offline page if FILE ends in .html, or else as JSON." short:"o" placeholder:"FILE"`
	serverFlags
}

func (*replayCmd) Help() string {
	return `It runs the rules again, and fails unless they give the recorded result.

Examples:

	botarena replay 1234 --output lost.html
	botarena replay https://arena.example/matches/1234 --seat 1 | python3 bot.py
	botarena replay out.json --seat police > input.txt`
}

func (c *replayCmd) Run(ctx context.Context) error {
	replay, err := c.load(ctx)
	if err != nil {
		return err
	}
	return workbench.Review{Seat: c.Seat, Output: c.Output, JSON: c.JSON}.Show(terminal.Standard(), games.All(), replay)
}

func (c *replayCmd) load(ctx context.Context) (*match.Replay, error) {
	server, id, onServer := remote.ParseMatch(c.Match)
	if !onServer {
		return workbench.ReadReplay(c.Match)
	}
	session, err := c.connect()
	if server != "" && (err != nil || !session.Serves(server)) {
		// BOTARENA_TOKEN is not for whichever site a link leads to.
		session, err = remote.Open(remote.Settings{Server: server}, terminal.Standard())
	}
	if err != nil {
		return nil, err
	}
	return session.Replay(ctx, id)
}
