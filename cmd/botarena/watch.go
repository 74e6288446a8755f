package main

import (
	"context"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/remote"
)

type watchCmd struct {
	Path     string   `arg:"" name:"file" help:"A source file, or a folder."`
	Contest  string   `help:"The contest (default: the only one that fits)." env:"BOTARENA_CONTEST" short:"c" placeholder:"NAME"`
	Bot      string   `help:"The bot's name (default: the one that you last edited or submitted)." placeholder:"NAME"`
	Role     string   `help:"The bot's side, in a game whose sides differ." placeholder:"NAME"`
	Language string   `help:"Override the detected language." aliases:"lang" placeholder:"L"`
	Entry    string   `help:"Override the detected entry point." placeholder:"FILE"`
	Include  []string `help:"Put back a file, a folder or a pattern such as 'nets/*.png' that is left out. Repeatable." sep:"none" placeholder:"PATH"`
	serverFlags
}

func (*watchCmd) Help() string {
	return `Each save replaces the bot's working copy and plays an unrated match, with the opponent, seed and seat that you
chose in the workshop. An open workshop shows both at once. Nothing is submitted. Ctrl-C stops it.

Examples:

	botarena watch bot.py --contest pacman
	botarena watch mybot/ --contest yard --role police`
}

func (c *watchCmd) Run(ctx context.Context) error {
	session, err := c.connect()
	if err != nil {
		return err
	}
	return session.Watch(ctx, games.All(), remote.Watched{
		Path: c.Path, Contest: c.Contest,
		WorkingCopyRequest: wire.WorkingCopyRequest{
			WorkshopBotRequest: wire.WorkshopBotRequest{Bot: c.Bot, Role: c.Role}, Language: c.Language, Entry: c.Entry, Include: c.Include,
		},
	})
}
