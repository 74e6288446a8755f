package game

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/stub"
)

// stubFile describes a game's input, for the languages in which it has no starter of its own.
const stubFile = "stub.txt"

// Starter is a small legal bot to begin from. It plays every role.
type Starter struct {
	Language  string
	Extension string
	Source    []byte
}

// Starter returns the starter in a language: the game's own, or else one generated from its stub.
func (g *Game) Starter(language string) (Starter, error) {
	own, err := g.ownStarters()
	if err != nil {
		return Starter{}, err
	}
	if file, found := own[language]; found {
		source, err := fs.ReadFile(g.Files, file)
		// A Go starter is stored as go.go.txt, or it would be compiled into the platform.
		return Starter{Language: language, Extension: path.Ext(strings.TrimSuffix(file, ".txt")), Source: source}, err
	}
	languages := slices.Collect(maps.Keys(own))
	text, err := fs.ReadFile(g.Files, stubFile)
	if err == nil { // a game folder has none here, as its starters are generated when it is loaded
		languages = append(languages, stub.Languages()...)
	}
	if len(languages) == 0 {
		return Starter{}, problem.New(problem.NotFound, "%s has no starter bots", g.Title)
	}
	slices.Sort(languages)
	if _, err := find(slices.Compact(languages), language, locale.New("starter language"), itself); err != nil {
		return Starter{}, err
	}
	parsed, err := stub.Parse(text)
	if err != nil {
		return Starter{}, fmt.Errorf("the stub of %s: %w", g.Name, err)
	}
	name, source, err := parsed.Starter(language)
	return Starter{Language: language, Extension: path.Ext(name), Source: source}, err
}

// ownStarters maps a language to its file.
func (g *Game) ownStarters() (map[string]string, error) {
	entries, err := fs.ReadDir(g.Files, "starters")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("starters of %s: %w", g.Name, err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		language, _, _ := strings.Cut(entry.Name(), ".")
		files[language] = path.Join("starters", entry.Name())
	}
	return files, nil
}
