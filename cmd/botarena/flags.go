package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/workbench"
)

// jsonFlag is for every command that prints a result.
type jsonFlag struct {
	JSON bool `help:"Print results as JSON, one value a line." name:"json"`
}

// toolchainFlags say where languages are defined and builds are kept.
type toolchainFlags struct {
	LanguageDir string `help:"A folder of language definitions to add or override." env:"BOTARENA_LANGUAGE_DIR" placeholder:"DIR"`
	Cache       string `help:"The folder for builds (default: botarena in the XDG cache folder)." env:"BOTARENA_CACHE" placeholder:"DIR"`
}

func (f toolchainFlags) folders() workbench.Folders {
	return workbench.Folders{LanguageDir: f.LanguageDir, CacheDir: f.Cache}
}

// findGame takes a built-in game's name, a folder, an archive or a GitHub URL.
func (f toolchainFlags) findGame(ctx context.Context, name string) (*game.Game, error) {
	return gameFinder(f).Find(ctx, name)
}

func gameFinder(f toolchainFlags) workbench.GameFinder {
	return workbench.GameFinder{
		BuiltIn: games.All(), LanguageDir: f.LanguageDir,
		GitHubAPI: cmp.Or(os.Getenv("BOTARENA_GITHUB_API_URL"), "https://api.github.com"), GitHubToken: os.Getenv("BOTARENA_GITHUB_TOKEN"),
	}
}

// sdkFlags are for a game of CodinGame's SDK whose libraries Maven cannot all get.
type sdkFlags struct {
	Jar []string `help:"For a game of CodinGame's SDK: a jar that Maven cannot get, or a folder of them. Repeatable." sep:"none" placeholder:"PATH"`
	SDK string   `help:"For such a game: build it with this version of the SDK, in place of its own." name:"sdk" placeholder:"VERSION"`
}

func (f sdkFlags) supplies() workbench.SDKSupplies {
	return workbench.SDKSupplies{Jars: f.Jar, Version: f.SDK}
}

func (f sdkFlags) finder(tools toolchainFlags) workbench.GameFinder {
	finder := gameFinder(tools)
	finder.SDK = f.supplies()
	return finder
}

func gameNames() string {
	var names []string
	for _, g := range games.All() {
		names = append(names, g.Name)
	}
	return strings.Join(append(names, folders.Names()...), ", ")
}
