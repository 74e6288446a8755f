// Package sdktest has two small games of our own that are written with CodinGame's SDK, for tests and benchmarks.
//
// Tug is for an old SDK: two seats, static state, two leagues and the entity module. Relay is for a newer one: three
// seats, requests for no line and for several, and a viewer in TypeScript.
package sdktest

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/botarena/botarena/internal/source"
)

//go:embed testdata
var games embed.FS

// Files returns the repository of "tug" or "relay", for the caller to change.
func Files(name string) source.Files {
	files, folder := source.Files{}, "testdata/"+name
	// The files are embedded, so reading cannot fail, and an unknown name gives none.
	_ = fs.WalkDir(games, folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, folder+"/")], err = games.ReadFile(path)
		}
		return err
	})
	return files
}
