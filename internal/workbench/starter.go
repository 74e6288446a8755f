package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
)

// StarterLanguage returns the language that a name or an alias means. With no name, it goes by a path's extension.
func StarterLanguage(g *game.Game, name, path string) (string, error) {
	languages, err := toolchain.LoadLanguages("")
	if err != nil {
		return "", err
	}
	if language, err := languages.Find(name); err == nil {
		return language.Name, nil
	}
	for _, language := range languages.All() {
		if name == "" && language.Extensions[0] == filepath.Ext(path) {
			return language.Name, nil
		}
	}
	if _, err := g.Starter(houseLanguage); err != nil && len(g.OwnStarters) > 0 {
		return cmp.Or(name, g.OwnStarters[0]), nil
	}
	return cmp.Or(name, houseLanguage), nil
}

// FirstTable returns the BOTs of a command line that plays a new bot: against house bots, or else itself.
func FirstTable(g *game.Game, seats int, path string) string {
	bots := slices.Repeat([]string{terminal.Word(path)}, seats)
	for seat := 1; seat < seats; seat++ {
		if i := slices.IndexFunc(g.HouseBots, func(b game.HouseBot) bool { return b.Role == g.RoleOf(seat).Name }); i >= 0 {
			bots[seat] = housePrefix + g.HouseBots[i].Name
		}
	}
	return strings.Join(bots, " ")
}

// WriteStarter saves a game's starter and returns its path. A path with no extension is a folder,
// which gets bot.EXT. It never overwrites a file.
func WriteStarter(g *game.Game, language, path string) (string, error) {
	starter, err := g.Starter(language)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || filepath.Ext(path) == "" {
		path = filepath.Join(path, "bot"+starter.Extension)
	}
	if filepath.Ext(path) != starter.Extension {
		return "", fmt.Errorf("a %s bot's name ends in %s, and %s does not: change the name or --lang", language, starter.Extension, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists already, and was left alone: name another file or folder", path)
	}
	if err != nil {
		return "", err
	}
	_, err = file.Write(starter.Source)
	return path, errors.Join(err, file.Close())
}
