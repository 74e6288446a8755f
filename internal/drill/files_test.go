//go:build linux && (drill || containers)

package drill

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// filesOf reads a folder of the checkout, as the API takes a game.
func filesOf(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	folder, files := os.DirFS(filepath.Join(checkout, dir)), map[string][]byte{}
	check(t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[path], err = fs.ReadFile(folder, path)
		return err
	}))
	return files
}
