package workbench

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// GameFinder resolves the GAME of a command line.
type GameFinder struct {
	BuiltIn                game.Catalog
	LanguageDir            string
	GitHubAPI, GitHubToken string
	SDK                    SDKSupplies
}

// Find takes a built-in game's name first, so a folder of the same name is written ./NAME.
func (f GameFinder) Find(ctx context.Context, name string) (*game.Game, error) {
	if g, err := f.BuiltIn.Find(name); err == nil {
		return g, nil
	}
	files, err := f.Files(ctx, name)
	if err != nil {
		return nil, err
	}
	languages, err := toolchain.LoadLanguages(f.LanguageDir)
	if err != nil {
		return nil, err
	}
	g, err := gamefolder.Load(files, languages)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return g, nil
}

// Files returns a game that is not built in: a folder, its manifest, an archive, a GitHub URL, or the
// name of a folder that ships with botarena.
func (f GameFinder) Files(ctx context.Context, name string) (source.Files, error) {
	files, err := f.read(ctx, name)
	if err != nil {
		return nil, err
	}
	return f.SDK.addTo(files)
}

func (f GameFinder) read(ctx context.Context, name string) (source.Files, error) {
	info, err := os.Stat(name)
	switch {
	case err == nil && !info.IsDir() && slices.Contains([]string{gamefolder.ManifestName, "pom.xml"}, filepath.Base(name)):
		return source.FromPath(filepath.Dir(name))
	case err == nil:
		return source.FromPath(name)
	case IsURL(name):
		github, err := source.NewGitHub(f.GitHubAPI, f.GitHubToken)
		if err != nil {
			return nil, err
		}
		return gamefolder.Fetch(ctx, github, name)
	case slices.Contains(folders.Names(), name):
		return folders.Files(name)
	case strings.ContainsAny(name, `/\.`):
		return source.FromPath(name)
	}
	_, err = f.BuiltIn.Find(name)
	if err == nil {
		return nil, fmt.Errorf("%s is built in: give a game's folder, an archive or a GitHub URL", name)
	}
	return nil, fmt.Errorf("%w, %s, or give a game's folder", err, strings.Join(folders.Names(), ", "))
}

// IsURL reports whether a GAME that is not on the disk is an address.
func IsURL(name string) bool {
	return strings.Contains(name, "://") || strings.HasPrefix(name, "github.com/") || strings.HasPrefix(name, "git@")
}
