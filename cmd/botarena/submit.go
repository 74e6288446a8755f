package main

import (
	"context"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/remote"
)

type submitCmd struct {
	Origin     string       `arg:"" name:"path-or-url" help:"A source file, a folder, a zip or a GitHub URL."`
	Contest    string       `help:"The contest (default: the only one that fits)." env:"BOTARENA_CONTEST" short:"c" placeholder:"NAME"`
	Division   []string     `help:"A league, or one or more roles (default: where the bot plays, or the lowest league)." aliases:"league,role" short:"d" placeholder:"NAME"`
	Bot        string       `help:"The bot's name (default: that of the file, folder or repository)." placeholder:"NAME"`
	Language   string       `help:"Override the detected language." aliases:"lang" placeholder:"L"`
	Entry      string       `help:"Override the detected entry point." placeholder:"FILE"`
	Include    []string     `help:"Put back a file, a folder or a pattern such as 'nets/*.png' that is left out. Repeatable." sep:"none" placeholder:"PATH"`
	Public     bool         `help:"Publish the source." aliases:"publish-source"`
	InviteCode string       `help:"The contest's invite code, needed once." placeholder:"CODE"`
	Until      remote.Stage `help:"Follow it until it is accepted, ranked (its first rank) or placed (no longer provisional)." enum:"accepted,ranked,placed" default:"ranked"`
	serverFlags
}

func (*submitCmd) Help() string {
	return `It shows each step as it happens, and exits with 1 if the submission fails. Ctrl-C only stops watching.
Of a folder, only the bot's own files are sent.

Examples:

	botarena submit bot.cpp --contest pacman --division silver
	botarena submit mybot/ --division mrx,police --public
	botarena submit https://github.com/ada/pacbot --contest pacman --until placed`
}

func (c *submitCmd) Run(ctx context.Context) error {
	session, err := c.connect()
	if err != nil {
		return err
	}
	return session.Submit(ctx, games.All(), remote.Upload{
		Origin: c.Origin, Contest: c.Contest, Divisions: c.Division, Until: c.Until,
		SubmissionRequest: wire.SubmissionRequest{
			Bot: c.Bot, Language: c.Language, Entry: c.Entry, Include: c.Include, PublishSource: c.Public, InviteCode: c.InviteCode,
		},
	})
}
