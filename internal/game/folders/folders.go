// Package folders holds the game folders that are built into the binary: games that an admin can install as they
// are, and the templates of `botarena game init`. It only hands out their files.
package folders

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/stub"
)

//go:embed shipped templates
var embedded embed.FS

// Names lists the games that ship with botarena as folders.
func Names() []string { return []string{"reversi", "lightcycles", "liars-dice"} }

// Files returns the folder of a shipped game.
func Files(name string) (source.Files, error) {
	if !slices.Contains(Names(), name) {
		refusal := problem.New(problem.NotFound, "no game called %q ships with botarena", name)
		refusal.Choices = Names()
		return nil, refusal
	}
	return read("shipped/" + name)
}

// TemplateLanguages lists the languages that a new game can begin in, the default first.
func TemplateLanguages() []string { return []string{"python", "cpp", "go", "java", "javascript"} }

// programs holds the paths of each template's referee and house bot.
var programs = map[string]struct{ referee, house string }{
	"python":     {"referee.py", "house/greedy.py"},
	"cpp":        {"referee", "house/greedy.cpp"},
	"go":         {"referee", "house/greedy.go"},
	"java":       {"referee", "house/Greedy.java"},
	"javascript": {"referee.js", "house/greedy.js"},
}

// Template returns a small whole game in a language, under a name that is valid in a manifest.
func Template(language, name string) (source.Files, error) {
	paths, known := programs[language]
	if !known {
		refusal := problem.New(problem.Invalid, "there is no game template in %q; a referee may still be written in any language", language)
		refusal.Choices = TemplateLanguages()
		return nil, refusal
	}
	files, err := read("templates/common")
	if err != nil {
		return nil, err
	}
	own, err := read("templates/" + language)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, own)
	fill := strings.NewReplacer("GAME_NAME", name, "REFEREE_PATH", paths.referee, "HOUSE_PATH", paths.house)
	files["game.toml"] = []byte(fill.Replace(string(files["game.toml"])))
	if language == "cpp" {
		files["referee/json.h"], err = embedded.ReadFile("shipped/lightcycles/referee/json.h")
		if err != nil {
			return nil, fmt.Errorf("read the template's JSON library: %w", err)
		}
	}
	return files, addStarter(files, language)
}

// addStarter adds a bot to try the game with. It stays out of starters/, where it would outlive a change to the stub.
func addStarter(files source.Files, language string) error {
	parsed, err := stub.Parse(files["stub.txt"])
	if err != nil {
		return fmt.Errorf("read the template's stub: %w", err)
	}
	name, text, err := parsed.Starter(language)
	if err != nil {
		return err
	}
	files["starter"+path.Ext(name)] = text
	return nil
}

func read(folder string) (source.Files, error) {
	files := source.Files{}
	err := fs.WalkDir(embedded, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[strings.TrimPrefix(name, folder+"/")], err = embedded.ReadFile(name)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("read the built-in folder %s: %w", folder, err)
	}
	return files, nil
}
