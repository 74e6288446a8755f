package player

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/bundle"
	"github.com/botarena/botarena/internal/game"
)

// Scene is what the site's viewer of installed games needs beside the frames.
type Scene struct {
	// Pictures maps a path in the game's folder to a data URL.
	Pictures map[string]string `json:"pictures"`
	// Viewer is the game's own. It travels as data, and runs only in a sandboxed frame.
	Viewer *bundle.Bundle `json:"viewer,omitempty"`
}

// InstalledScene gathers a game's own viewer, and the pictures that the frames name: all of them if
// frames is nil, as for a match that is not over. The game may be nil.
func InstalledScene(g *game.Game, frames []json.RawMessage) (Scene, error) {
	scene := Scene{Pictures: map[string]string{}}
	if g == nil || g.BuiltIn() {
		return scene, nil
	}
	var err error
	scene.Pictures, err = picturesIn(g, frames)
	if err != nil {
		return Scene{}, fmt.Errorf("read the pictures of %s: %w", g.Name, err)
	}
	if !g.OwnViewer {
		return scene, nil
	}
	script, scriptErr := fs.ReadFile(g.Files, game.ViewerScript)
	style, styleErr := fs.ReadFile(g.Files, game.ViewerStyle)
	if err := errors.Join(scriptErr, styleErr); err != nil {
		return Scene{}, fmt.Errorf("read the viewer of %s: %w", g.Name, err)
	}
	scene.Viewer = &bundle.Bundle{Script: string(script), Style: string(style)}
	return scene, nil
}

func picturesIn(g *game.Game, frames []json.RawMessage) (map[string]string, error) {
	pictures := map[string]string{}
	err := fs.WalkDir(g.Files, game.AuthorsFolder, func(name string, entry fs.DirEntry, err error) error {
		within, mediaType := strings.TrimPrefix(name, game.AuthorsFolder+"/"), game.PictureType(name)
		if err != nil || entry.IsDir() || mediaType == "" || frames != nil && !isNamed(within, frames) {
			return err
		}
		content, err := fs.ReadFile(g.Files, name)
		pictures[within] = "data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content)
		return err
	})
	return pictures, err
}

// isNamed errs towards yes. JSON may escape a slash or any unusual letter, so it goes by the plain end of the name.
func isNamed(name string, frames []json.RawMessage) bool {
	tail := []byte(name[len(strings.TrimRightFunc(name, isPlain)):])
	return slices.ContainsFunc(frames, func(frame json.RawMessage) bool { return bytes.Contains(frame, tail) })
}

func isPlain(r rune) bool { return r >= ' ' && r <= '~' && !strings.ContainsRune(`/"\<>&'=+`, r) }
