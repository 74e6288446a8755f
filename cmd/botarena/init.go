package main

import (
	"context"
	"os"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type initCmd struct {
	Game   string `arg:"" help:"The game: ${games}, or a game's folder."`
	Path   string `arg:"" help:"The file to write, or a folder for bot.EXT." default:"."`
	Lang   string `help:"The language, such as cpp, python, java, go or rust (default: that of PATH's extension, or cpp)." aliases:"language" placeholder:"L"`
	League string `help:"The league whose input the starter reads, where they differ (default: the one that play takes)." placeholder:"L"`
	seatsFlag
	jsonFlag
}

func (*initCmd) Help() string {
	return `It never overwrites a file.

Examples:

	botarena init pacman --lang python
	botarena init yard --lang rust mybot/`
}

func (c *initCmd) Run(ctx context.Context) error {
	g, err := toolchainFlags{LanguageDir: os.Getenv("BOTARENA_LANGUAGE_DIR")}.findGame(ctx, c.Game)
	if err != nil {
		return err
	}
	setup, err := g.Complete(game.Setup{Seats: c.Seats, League: c.League})
	if err != nil {
		return err
	}
	language, err := workbench.StarterLanguage(g, c.Lang, c.Path)
	if err != nil {
		return err
	}
	path, err := workbench.WriteStarter(g.WithLeagueFiles(setup.League), language, c.Path)
	if err != nil {
		return err
	}
	console := terminal.Standard()
	if c.JSON {
		return console.JSON(map[string]string{"path": path, "language": language})
	}
	console.Printf("%s", path)
	table := workbench.FirstTable(g, setup.Seats, path)
	if c.League != "" {
		table += " --league " + terminal.Word(setup.League)
	}
	console.Notef("Try it: botarena play %s %s", terminal.Word(c.Game), table)
	return console.Err()
}
