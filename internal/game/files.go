package game

import (
	"io/fs"
	"path"
	"strings"
)

// What an installed game's Files hold beyond a built-in game's.
const (
	// AuthorsFolder is the game's folder as its author wrote it.
	AuthorsFolder = "game"
	// ViewerScript and ViewerStyle are its own viewer, bundled. They must never run in the site's origin.
	ViewerScript = "framed/script.js"
	ViewerStyle  = "framed/style.css"
)

// pictureTypes does not come from package mime, whose answers depend on the host.
var pictureTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml",
}

// PictureType returns the media type of a picture by its file name, or "" for any other file.
func PictureType(name string) string { return pictureTypes[strings.ToLower(path.Ext(name))] }

// AuthorsFiles returns an installed game's folder, by path.
func (g *Game) AuthorsFiles() (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(g.Files, AuthorsFolder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[strings.TrimPrefix(name, AuthorsFolder+"/")], err = fs.ReadFile(g.Files, name)
		return err
	})
	return files, err
}
