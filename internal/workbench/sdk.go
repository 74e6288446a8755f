package workbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// SDKSupplies stand in for what Maven cannot get for a game of CodinGame's SDK.
type SDKSupplies struct {
	// Jars are files, or folders of them.
	Jars []string
	// Version, unless empty, takes the place of the SDK that the game names.
	Version string
}

// ReadJars returns the jars by file name.
func (s SDKSupplies) ReadJars() (source.Files, error) {
	jars := source.Files{}
	for _, given := range s.Jars {
		paths := []string{given}
		if entries, err := os.ReadDir(given); err == nil {
			paths = nil
			for _, entry := range entries {
				if filepath.Ext(entry.Name()) == ".jar" {
					paths = append(paths, filepath.Join(given, entry.Name()))
				}
			}
		}
		if len(paths) == 0 {
			return nil, fmt.Errorf("there is no jar in %s", given)
		}
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			if err := sdkgame.CheckJar(filepath.Base(path), content); err != nil {
				return nil, err
			}
			jars[filepath.Base(path)] = content
		}
	}
	return jars, nil
}

// addTo returns a game's files with the supplies among them.
func (s SDKSupplies) addTo(files source.Files) (source.Files, error) {
	if len(s.Jars) == 0 && s.Version == "" {
		return files, nil
	}
	if !gamefolder.IsSDK(files) {
		return nil, errors.New("--jar and --sdk are for a game of CodinGame's SDK, and this is not one")
	}
	files, err := sdkgame.Root(files)
	if err != nil {
		return nil, err
	}
	jars, err := s.ReadJars()
	for name, content := range jars {
		files[sdkgame.JarsFolder+name] = content
	}
	if s.Version != "" {
		files[sdkgame.VersionFile] = []byte(s.Version)
	}
	return files, err
}

// buildSDKGame returns the bench's game ready to be played. It leaves the check of the bosses to `game check`.
func (b *Bench) buildSDKGame(ctx context.Context) (*game.Game, error) {
	files, err := b.Game.AuthorsFiles()
	if err != nil {
		return nil, err
	}
	project, err := sdkgame.Read(files)
	if err != nil {
		return nil, err
	}
	for _, licence := range project.Licences() {
		b.console.Notef("%s", licence.Text)
	}
	if warning := project.Substitution(); !warning.IsZero() {
		b.console.Notef("%s", warning)
	}
	defer b.console.StartWaiting("Getting the SDK and compiling the game...")()
	files, err = sdkbuild.Build(ctx, b.builder, project, func(locale.Text) {})
	if missing, ok := errors.AsType[*sdkbuild.MissingError](err); ok {
		return nil, fmt.Errorf("%w\n%s", missing, missing.Log)
	}
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return nil, fmt.Errorf("%w\n%s", failure, failure.Log)
	}
	if err != nil {
		return nil, err
	}
	g, err := gamefolder.Load(files, b.languages)
	if err == nil && !g.OwnViewer {
		b.console.Notef("The game's viewer cannot be used, so replays show no picture; `botarena game check` says why.")
	}
	return g, err
}

// loadToCheck reads a game, and first prepares one of CodinGame's SDK as a server would. It returns nil
// after a Failed finding.
func loadToCheck(ctx context.Context, tools gamecheck.Tools, files source.Files, report func(gamecheck.Finding)) (*game.Game, error) {
	files, err := gamefolder.Root(files)
	if err != nil {
		return nil, err
	}
	if !gamefolder.IsSDK(files) {
		return gamefolder.Load(files, tools.Languages)
	}
	project, err := sdkgame.Read(files)
	if err != nil {
		return nil, err
	}
	files, err = gamecheck.PrepareSDK(ctx, tools, project, sdkgame.Choices{}, report)
	if _, isReported := errors.AsType[*sdkbuild.MissingError](err); isReported {
		return nil, nil
	}
	if files == nil {
		return nil, err
	}
	return gamefolder.Load(files, tools.Languages)
}
