package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

type gameCmd struct {
	Init    gameInitCmd    `cmd:"" help:"Write a small whole game to start from."`
	Check   gameCheckCmd   `cmd:"" help:"Build a game and try it out, as a server does when it is installed."`
	Install gameInstallCmd `cmd:"" help:"Install a game, or a new version of it, on the server that you are logged in to."`
}

func (*gameCmd) Help() string {
	return `A game is a folder with a game.toml, a referee in any language, rules and house bots.

Examples:

	botarena game init mygame --lang python
	botarena game check mygame
	botarena game install mygame`
}

type gameInitCmd struct {
	Dir  string `arg:"" help:"The folder to write the game in. It also names the game."`
	Lang string `help:"The referee's language: python, cpp, go, java or javascript." aliases:"language" default:"python" placeholder:"L"`
	jsonFlag
}

func (*gameInitCmd) Help() string {
	return `It never overwrites a file.

Examples:

	botarena game init mygame
	botarena game init mygame --lang cpp`
}

func (c *gameInitCmd) Run() error {
	paths, err := workbench.WriteGame(c.Dir, c.Lang)
	if err != nil {
		return err
	}
	console := terminal.Standard()
	if c.JSON {
		return console.JSON(map[string][]string{"paths": paths})
	}
	for _, path := range paths {
		console.Printf("%s", path)
	}
	// As a path, the name cannot be taken for a built-in game's.
	folder := filepath.Clean(c.Dir)
	if filepath.IsLocal(folder) && folder != "." {
		folder = "./" + folder
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return strings.HasPrefix(filepath.Base(path), "starter.") }); i >= 0 {
		console.Notef("Try it: botarena play %s %s house:greedy --replay out.html", terminal.Word(folder), terminal.Word(paths[i]))
	}
	return console.Err()
}

type gameCheckCmd struct {
	Game string `arg:"" help:"The game: a folder, an archive or a GitHub URL."`
	toolchainFlags
	sdkFlags
	UnsafeNoSandbox bool `help:"Run the referee and the bots as yourself, with no isolation."`
	jsonFlag
}

func (*gameCheckCmd) Help() string {
	return `It builds everything, plays the house bots, repeats a seed, and tries bots that are silent,
crash and babble. It exits with 1 if the game cannot be hosted; warnings do not count.

Examples:

	botarena game check mygame
	botarena game check https://github.com/ada/reversi`
}

func (c *gameCheckCmd) Run(ctx context.Context) error {
	files, err := c.finder(c.toolchainFlags).Files(ctx, c.Game)
	if err != nil {
		return err
	}
	return workbench.GameCheck{Folders: c.folders(), NoSandbox: c.UnsafeNoSandbox, JSON: c.JSON}.Run(ctx, terminal.Standard(), files)
}

type gameInstallCmd struct {
	Game string `arg:"" help:"The game: a folder, an archive, a GitHub URL, or the name of one that ships with botarena."`

	AcceptLicences bool              `help:"For a game of CodinGame's SDK: do not ask whether you may host it." aliases:"accept-licenses,yes"`
	Name           string            `help:"For an SDK game: its name here (default: the repository's)." placeholder:"NAME"`
	Title          string            `help:"For an SDK game: its title (default: that of its config.ini)." placeholder:"TITLE"`
	Levels         []int             `help:"For an SDK game: the levels that become leagues (default: the top one)." placeholder:"1,2"`
	Boss           map[string]string `help:"For an SDK game: your own boss for a level, or for all. Repeatable." mapsep:"none" placeholder:"2=FILE|all=FILE"`
	sdkFlags
	serverFlags
}

func (*gameInstallCmd) Help() string {
	return `It needs an admin's login. The server checks the game, and this prints its findings as they come.
Contests stay on their version of the game until they are moved.

Examples:

	botarena game install mygame
	botarena game install reversi
	botarena game install https://github.com/CodinGame/game-tictactoe --levels 1,2`
}

func (c *gameInstallCmd) Run(ctx context.Context) error {
	session, err := c.connect()
	if err != nil {
		return err
	}
	answer, err := c.answer()
	if err != nil {
		return err
	}
	if _, err := os.Stat(c.Game); err != nil && workbench.IsURL(c.Game) {
		return session.Install(ctx, wire.InstallRequest{URL: c.Game}, answer)
	}
	files, err := gameFinder(toolchainFlags{}).Files(ctx, c.Game)
	if err != nil {
		return err
	}
	files, err = gamefolder.Root(files)
	if err != nil {
		return err
	}
	return session.Install(ctx, wire.InstallRequest{Files: files}, answer)
}

// answer is for what a game of CodinGame's SDK asks.
func (c *gameInstallCmd) answer() (wire.GameConfirmation, error) {
	files, err := c.supplies().ReadJars()
	if err != nil {
		return wire.GameConfirmation{}, err
	}
	for level, boss := range c.Boss {
		files["boss"+strings.TrimPrefix(level, "all")+filepath.Ext(boss)], err = os.ReadFile(boss)
		if err != nil {
			return wire.GameConfirmation{}, err
		}
	}
	choices := wire.GameChoices{Name: c.Name, Title: c.Title, Levels: c.Levels, SDK: c.SDK}
	return wire.GameConfirmation{AcceptLicences: c.AcceptLicences, GameChoices: choices, Files: files}, nil
}
