package main

import (
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type initCmd struct {
	Game string `arg:"" help:"The game: ${games}."`
	Path string `arg:"" help:"The file to write, or a folder for bot.EXT." default:"."`
	Lang string `help:"The language, such as cpp, python, java, go or rust (default: that of PATH's extension, or cpp)." aliases:"language" placeholder:"L"`
	jsonFlag
}

func (*initCmd) Help() string {
	return `It never overwrites a file.

Examples:

	botarena init pacman --lang python
	botarena init yard --lang rust mybot/`
}

func (c *initCmd) Run() error {
	g, err := games.All().Find(c.Game)
	if err != nil {
		return err
	}
	if c.Lang, err = workbench.StarterLanguage(c.Lang, c.Path); err != nil {
		return err
	}
	path, err := workbench.WriteStarter(g, c.Lang, c.Path)
	if err != nil {
		return err
	}
	console := terminal.Standard()
	if c.JSON {
		return console.JSON(map[string]string{"path": path, "language": c.Lang})
	}
	console.Printf("%s", path)
	console.Notef("Try it: botarena play %s %s house:%s", g.Name, terminal.Word(path), g.HouseBots[0].Name)
	return console.Err()
}
