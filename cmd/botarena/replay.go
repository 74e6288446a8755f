package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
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
	Game   string `help:"The folder of a recorded replay's game, to verify it and to draw with its pictures and viewer." placeholder:"FOLDER"`
	toolchainFlags
	sdkFlags
	serverFlags
}

func (*replayCmd) Help() string {
	return `It runs the rules again, and fails unless they give the recorded result.
The replay of a game's folder is a recording, which is shown as it is unless --game is given.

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
	console := terminal.Standard()
	g, err := c.gameOf(ctx, console, replay)
	if err != nil {
		return err
	}
	return workbench.Review{Seat: c.Seat, Output: c.Output, JSON: c.JSON}.Show(console, g, replay)
}

// gameOf verifies a recorded replay against the game that --game names, and without one returns nil for it.
func (c *replayCmd) gameOf(ctx context.Context, console *terminal.Console, replay *match.Replay) (*game.Game, error) {
	if !replay.Recorded() {
		return games.All().Find(replay.Game)
	}
	if c.Game == "" {
		return nil, nil //nolint:nilnil // a recording needs no game
	}
	g, err := c.finder(c.toolchainFlags).Find(ctx, c.Game)
	if err != nil {
		return nil, err
	}
	if g.BuiltIn() {
		return nil, fmt.Errorf("this replay is of a game's folder, and %s is built in: write ./%[1]s for a folder of that name", c.Game)
	}
	bench, err := workbench.Open(ctx, workbench.Settings{Game: g, Folders: c.folders()}, console)
	if err != nil {
		return nil, err
	}
	return bench.Game, errors.Join(bench.Verify(ctx, replay), bench.Close())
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
