// Package gamefolder reads a game that comes as files: its game.toml and all that this names; see
// docs/game-folders.md. It hands a project of CodinGame's SDK to package sdkgame. It runs and builds nothing, so a process with no sandbox can use it.
package gamefolder

import (
	"path"
	"strings"
	"testing/fstest"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// ManifestName is the file that makes a folder a game.
const ManifestName = "game.toml"

// The limits on a game's folder.
const (
	MaxFiles = 2000
	MaxBytes = 32 << 20
)

// loader turns an author's folder into a game, whose files are laid out as a built-in game's are.
type loader struct {
	top       *table
	files     source.Files
	languages *toolchain.Languages
	game      *game.Game
	// layout becomes the game's Files. MapFS is the standard library's only file system in memory.
	layout fstest.MapFS
}

// Load reads a game. Its folder may lie inside the files, as it does in an archive. Every mistake of the
// author's is a Problem that says where it is.
func Load(files source.Files, languages *toolchain.Languages) (*game.Game, error) {
	var err error
	if !IsSDK(files) || !sdkgame.IsBuilt(files) {
		files, err = Root(files)
	}
	if err != nil {
		return nil, err
	}
	if IsSDK(files) {
		g, _, err := sdkgame.Load(files, languages)
		return g, err
	}
	top, err := parseManifest(files[ManifestName])
	if err != nil {
		return nil, err
	}
	l := &loader{top: top, files: files, languages: languages, layout: fstest.MapFS{}}
	l.game = &game.Game{Description: describeGame(top), Files: l.layout}
	for name, content := range files {
		l.put(path.Join(game.AuthorsFolder, name), content)
	}
	for _, read := range []func(){l.readReferee, l.readHouseBots, l.readDivisions, l.readRules, l.readStub, l.readStarters, l.readViewer} {
		if top.mistake == nil {
			read()
		}
	}
	if top.mistake != nil {
		return nil, top.mistake
	}
	return l.game, nil
}

func (l *loader) put(name string, content []byte) { l.layout[name] = &fstest.MapFile{Data: content} }

func (l *loader) readDivisions() { readDivisions(l.top, &l.game.Description) }

// IsSDK reports whether the files are a game of CodinGame's SDK, which has a pom.xml and no manifest.
func IsSDK(files source.Files) bool {
	for name := range files {
		if path.Base(name) == ManifestName {
			return false
		}
	}
	return sdkgame.Is(files)
}

// Root returns the game's own folder: the one nearest the top that has a manifest.
func Root(files source.Files) (source.Files, error) {
	if IsSDK(files) {
		return sdkgame.Root(files)
	}
	var nearest []string
	for _, name := range files.Names() {
		switch {
		case path.Base(name) != ManifestName:
		case len(nearest) == 0 || depth(name) < depth(nearest[0]):
			nearest = []string{name}
		case depth(name) == depth(nearest[0]):
			nearest = append(nearest, name)
		}
	}
	if len(nearest) == 0 {
		return nil, noManifest(files)
	}
	if len(nearest) > 1 {
		return nil, problem.New(problem.Invalid, "there are several games here (%s and %s): give the folder of one", nearest[0], nearest[1])
	}
	root := source.Files{}
	for name, content := range files {
		if within, inside := strings.CutPrefix(name, strings.TrimSuffix(nearest[0], ManifestName)); inside {
			root[within] = content
		}
	}
	if len(root) > MaxFiles || root.Size() > MaxBytes {
		return nil, problem.New(problem.TooLarge, "the game's folder has %d files of %d bytes, and the limits are %d files and %d MiB",
			len(root), root.Size(), MaxFiles, MaxBytes>>20)
	}
	return root, nil
}

func depth(name string) int { return strings.Count(name, "/") }

func noManifest(files source.Files) error {
	for _, name := range files.Names() {
		if strings.HasPrefix(strings.ToLower(path.Base(name)), ManifestName) {
			return problem.New(problem.Invalid, "there is no %s: rename %s", ManifestName, name)
		}
	}
	return problem.New(problem.Invalid, "there is no %s here, so this is not a game; `botarena game init` writes one", ManifestName)
}

// pathAt reads a key that names a file or a folder of the game. It returns "" if the key is absent.
func (l *loader) pathAt(t *table, key string) string {
	if !t.has(key) {
		return ""
	}
	return l.existing(t, key, t.string(key))
}

// existing returns the clean form of a path, or "" after refusing it.
func (l *loader) existing(t *table, key, typed string) string {
	name := path.Clean(strings.ReplaceAll(source.Composed(typed), `\`, "/"))
	if path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") {
		t.refuse(key, "%q names %q, which is outside the game's folder", key, typed)
		return ""
	}
	if content, isFile := l.files[name]; isFile {
		if err := source.CheckData(name, content); err != nil {
			t.pass(key, err)
			return ""
		}
		return name
	}
	if name == "." || len(l.within(name)) > 0 {
		return name
	}
	for _, other := range l.files.Names() {
		if strings.EqualFold(path.Base(other), path.Base(name)) {
			t.refuse(key, "%q names %q, which is not in the game's folder; %q is", key, typed, other)
		}
	}
	t.refuse(key, "%q names %q, which is not in the game's folder", key, typed)
	return ""
}

// within lists the files in a folder, at any depth.
func (l *loader) within(folder string) []string {
	var names []string
	for _, name := range l.files.Names() {
		if strings.HasPrefix(name, folder+"/") {
			names = append(names, name)
		}
	}
	return names
}

// text returns a file as clean text, or refuses the key that names it.
func (l *loader) text(key, name string) []byte {
	content, isFile := l.files[name]
	if !isFile || !source.IsText(content) {
		l.top.refuse(key, "%q must name a text file, and %q is not one", key, name)
		return nil
	}
	text, _ := source.CleanFile(name, content)
	return text
}

// pass records another package's refusal of what a key names.
func (t *table) pass(key string, err error) {
	if refusal := problem.From(err); refusal != nil {
		t.refuse(key, "%q: %s", key, refusal.Message)
	} else if t.mistake == nil {
		t.mistake = err
	}
}
