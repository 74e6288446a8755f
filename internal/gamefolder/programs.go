package gamefolder

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/bundle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/stub"
)

// program finds the program that a key names, with what it needs from the rest of the folder. It may return nil.
func (l *loader) program(t *table, key string) *detect.Result {
	entry := l.pathAt(t, key)
	if entry == "" {
		return nil
	}
	found, err := detect.Bot(l.languages, detect.Request{Files: l.files, Entry: entry})
	if err != nil {
		t.pass(key, err)
		return nil
	}
	return found
}

func (l *loader) readReferee() {
	l.top.require("referee", `"referee.py"`)
	if found := l.program(l.top, "referee"); found != nil {
		l.game.Referee = game.RefereeProgram{
			Entry: found.Entry, Language: found.Language, ManyMatches: l.top.bool("many_matches", false), FolderHash: l.files.Hash(),
		}
	}
}

func (l *loader) readHouseBots() {
	var allRoles []string
	for _, role := range l.game.Roles {
		allRoles = append(allRoles, role.Name)
	}
	for _, t := range l.top.tables("house") {
		roles := allRoles
		if t.has("role") {
			roles = []string{t.string("role")}
			t.among("role", roles[0], allRoles)
		}
		t.require("path", `"house/random.py"`)
		found := l.program(t, "path")
		if found == nil {
			return
		}
		for _, role := range roles {
			name := t.ownName(`"random"`, houseNames(&l.game.Description, role)...)
			l.game.HouseBots = append(l.game.HouseBots, game.HouseBot{Name: name, Role: role, Language: found.Language, Root: game.AuthorsFolder, Paths: pathsOf(found)})
		}
	}
}

// pathsOf lists a program's files in the game's layout, the entry point first.
func pathsOf(found *detect.Result) []string {
	paths := []string{path.Join(game.AuthorsFolder, found.Entry)}
	for _, name := range slices.Concat(found.Code, found.Data) {
		if name != found.Entry && name != ManifestName {
			paths = append(paths, path.Join(game.AuthorsFolder, name))
		}
	}
	return paths
}

func (l *loader) readStub() {
	name := l.pathAt(l.top, "stub")
	if _, usual := l.files["stub.txt"]; usual && name == "" {
		name = "stub.txt"
	}
	if name == "" {
		return
	}
	parsed, err := stub.Parse(l.text("stub", name))
	if err != nil && l.top.mistake == nil {
		l.top.mistake = err // it names its own file and line
	}
	if err != nil {
		return
	}
	for _, language := range stub.Languages() {
		file, text, err := parsed.Starter(language)
		if err != nil {
			l.top.pass("stub", err)
		}
		l.put("starters/"+language+path.Ext(file), text)
	}
}

// readStarters takes the author's own starters, which replace the stub's.
func (l *loader) readStarters() {
	folder := l.pathAt(l.top, "starters")
	if folder == "" {
		folder = "starters"
	}
	names := l.within(folder)
	if _, isFile := l.files[folder]; isFile {
		names = []string{folder}
	}
	chosen := map[string]string{}
	for _, name := range names {
		language := l.languageOf(name)
		if language == "" {
			continue
		}
		if other, taken := chosen[language]; taken {
			l.top.refuse("starters", "%s and %s are both starters in %s: a starter is one file, and a language has one", other, name, language)
		}
		chosen[language] = name
		l.game.OwnStarters = append(l.game.OwnStarters, language)
		for generated := range l.layout {
			if strings.HasPrefix(generated, "starters/"+language+".") {
				delete(l.layout, generated)
			}
		}
		l.put("starters/"+language+strings.ToLower(path.Ext(name)), l.text("starters", name))
	}
}

// languageOf goes by a file's extension, and returns "" for a file that is not a program.
func (l *loader) languageOf(name string) string {
	for _, language := range l.languages.All() {
		if slices.Contains(language.Extensions, strings.ToLower(path.Ext(name))) {
			return language.Name
		}
	}
	return ""
}

// readViewer bundles the game's own viewer, so that readers get what it imports and nothing else of the folder.
func (l *loader) readViewer() {
	entry := l.pathAt(l.top, "viewer")
	if entry == "" || l.text("viewer", entry) == nil {
		return
	}
	module := []string{"export { createViewer } from " + jsString("./"+entry)}
	for _, style := range []string{strings.TrimSuffix(entry, path.Ext(entry)) + ".css", path.Join(path.Dir(entry), "viewer.css")} {
		if _, found := l.files[style]; found {
			module = append(module, "import "+jsString("./"+style))
		}
	}
	built, err := bundle.Build(strings.Join(module, ";\n"), "gameViewer", l.viewerFile)
	if err != nil {
		l.top.refuse("viewer", "the viewer cannot be used: %v", err)
		return
	}
	l.game.OwnViewer = true
	l.put(game.ViewerScript, []byte(built.Script))
	l.put(game.ViewerStyle, []byte(built.Style))
}

func jsString(text string) string { return `"` + strings.ReplaceAll(text, `"`, `\"`) + `"` }

func (l *loader) viewerFile(name string) ([]byte, error) {
	content, found := l.files[source.Composed(name)]
	if !found {
		return nil, fs.ErrNotExist
	}
	if err := source.CheckData(name, content); err != nil {
		return nil, err
	}
	if game.PictureType(name) == "" {
		content, _ = source.CleanFile(name, content)
	}
	return content, nil
}
