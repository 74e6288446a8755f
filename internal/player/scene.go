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
	Viewer *Viewer `json:"viewer,omitempty"`
}

// Viewer is a game's own viewer.
type Viewer struct {
	bundle.Bundle
	// Address, unless empty, is where the site serves the script, which is then left out. That of an SDK
	// game holds megabytes of pictures, which a browser should fetch once and not with every replay.
	Address string `json:"address,omitempty"`
}

// ViewerPath is where the site serves the viewer of an SDK game, followed by the hash of its folder.
const ViewerPath = "/viewers/"

// embedViewer puts the script into a scene that only has its address.
func embedViewer(g *game.Game, data *Data) error {
	scene, isInstalled := data.Scene.(Scene)
	if !isInstalled || scene.Viewer == nil || scene.Viewer.Address == "" {
		return nil
	}
	script, err := fs.ReadFile(g.Files, game.ViewerScript)
	scene.Viewer.Script, scene.Viewer.Address = string(script), ""
	return err
}

// InstalledScene gathers a game's own viewer, and the pictures that the frames name: all of them if
// frames is nil, as for a match that is not over. The game may be nil.
func InstalledScene(g *game.Game, frames []json.RawMessage) (Scene, error) {
	scene := Scene{Pictures: map[string]string{}}
	if g == nil || g.BuiltIn() {
		return scene, nil
	}
	var err error
	if g.Referee.SDK == "" { // An SDK game's viewer holds its own.
		scene.Pictures, err = picturesIn(g, frames)
	}
	if err != nil {
		return Scene{}, fmt.Errorf("read the pictures of %s: %w", g.Name, err)
	}
	if !g.OwnViewer {
		return scene, nil
	}
	scene.Viewer = &Viewer{}
	var script []byte
	var scriptErr error
	if g.Referee.SDK == "" {
		script, scriptErr = fs.ReadFile(g.Files, game.ViewerScript)
	} else {
		scene.Viewer.Address = ViewerPath + g.Referee.FolderHash
	}
	style, styleErr := fs.ReadFile(g.Files, game.ViewerStyle)
	if err := errors.Join(scriptErr, styleErr); err != nil {
		return Scene{}, fmt.Errorf("read the viewer of %s: %w", g.Name, err)
	}
	scene.Viewer.Bundle = bundle.Bundle{Script: string(script), Style: string(style)}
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
