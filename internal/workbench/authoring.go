package workbench

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
)

// WriteGame writes a small whole game into a folder, and returns the files' paths. It writes nothing if any exists.
func WriteGame(folder, language string) ([]string, error) {
	languages, err := toolchain.LoadLanguages("")
	if err != nil {
		return nil, err
	}
	if found, err := languages.Find(language); err == nil {
		language = found.Name
	}
	files, err := folders.Template(language, gameNameOf(folder))
	if refusal := problem.From(err); refusal != nil {
		return nil, fmt.Errorf("%w\nChoose --lang from %s", err, strings.Join(refusal.Choices, ", "))
	}
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range files.Names() {
		path := filepath.Join(folder, filepath.FromSlash(name))
		_, err := os.Lstat(path)
		if err == nil {
			return nil, fmt.Errorf("%s exists already, so nothing was written: name a new folder", path)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		paths = append(paths, path)
	}
	for i, name := range files.Names() {
		if err := os.MkdirAll(filepath.Dir(paths[i]), 0o777); err != nil {
			return nil, err
		}
		if err := os.WriteFile(paths[i], files[name], 0o666); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// gameNameOf makes a valid name of a folder's.
func gameNameOf(folder string) string {
	if absolute, err := filepath.Abs(folder); err == nil {
		folder = absolute
	}
	words := strings.FieldsFunc(strings.ToLower(filepath.Base(folder)), func(r rune) bool { return !gamefolder.ValidName(string(r)) })
	if name := strings.Join(words, "-"); gamefolder.ValidName(name) {
		return name
	}
	return "my-game"
}

// finding is a line of `game check --json`.
type finding struct {
	Level  gamecheck.Level `json:"level"`
	Text   string          `json:"text"`
	Detail string          `json:"detail,omitempty"`
}

// GameCheck tries out a game's folder on this machine.
type GameCheck struct {
	Folders
	NoSandbox bool
	JSON      bool
}

// Run prints each finding as it is made, and fails if the game cannot be hosted.
func (c GameCheck) Run(ctx context.Context, console *terminal.Console, files source.Files) error {
	box, err := openSandbox(c.NoSandbox)
	if err != nil {
		return err
	}
	languages, builder, err := c.open(box)
	if err != nil {
		return err
	}
	var last gamecheck.Finding
	warnings := 0
	report := func(found gamecheck.Finding) {
		last = found
		if found.Level == gamecheck.Warning {
			warnings++
		}
		c.print(console, found)
	}
	tools := gamecheck.Tools{Box: box, Languages: languages, Builder: builder}
	g, err := loadToCheck(ctx, tools, files, report)
	fit := false
	if refusal := problem.From(err); refusal != nil {
		report(gamecheck.Finding{Level: gamecheck.Failed, Text: refusal.Message})
		err = nil
	} else if g != nil {
		fit, err = gamecheck.Run(ctx, tools, g, report)
	}
	switch {
	case err != nil:
		return err
	case !fit:
		return fmt.Errorf("the game cannot be hosted: %s", last.Text)
	case warnings > 0:
		console.Notef("%s can be hosted, but see the warnings.", g.Name)
	default:
		console.Notef("%s can be hosted.", g.Name)
	}
	return console.Err()
}

func (c GameCheck) print(console *terminal.Console, found gamecheck.Finding) {
	if c.JSON {
		_ = console.JSON(finding{found.Level, found.Text.EN, found.Detail}) // The console keeps the error.
		return
	}
	style := map[gamecheck.Level]terminal.Style{gamecheck.Warning: terminal.Yellow, gamecheck.Failed: terminal.Red}[found.Level]
	console.Styledf(style, "%-8s %s", found.Level, found.Text)
	for line := range strings.Lines(found.Detail) {
		console.Printf("%8s | %s", "", strings.TrimRight(line, "\r\n"))
	}
}
