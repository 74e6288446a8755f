package sdkgame

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/bundle"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/source"
)

var (
	//go:embed frame/viewer.js
	viewerScript []byte
	//go:embed frame/files.js
	filesScript []byte
	//go:embed frame/viewer.css
	viewerStyle []byte
)

// assetsURL is where the viewer believes its pictures to be. No request leaves the frame: frame/files.js answers them.
const assetsURL = "https://assets.invalid/"

func (l *loader) addViewer() {
	script, err := l.bundleViewer()
	if err != nil {
		l.omit("The game's viewer cannot be used, so replays show no picture: %v", err)
		return
	}
	l.game.OwnViewer = true
	l.put(game.ViewerScript, script)
	l.put(game.ViewerStyle, viewerStyle)
}

// bundleViewer joins PIXI, the SDK's drawer, the game's modules and its pictures into one script.
func (l *loader) bundleViewer() ([]byte, error) {
	pixi, found := l.Files[PixiFile]
	if !found {
		return nil, errors.New("the SDK's runner has no PIXI")
	}
	resources := Under(l.Files, ResourcesFolder)
	maps.DeleteFunc(resources, func(name string, content []byte) bool { return source.CheckData(name, content) != nil })
	if err := transpile(resources); err != nil {
		return nil, err
	}
	view := Under(l.Files, ViewFolder)
	maps.Copy(view, Under(resources, "view/"))
	pictures := Under(view, "assets/")
	maps.DeleteFunc(pictures, func(name string, _ []byte) bool { return assetType(name) == "" })
	index, indexErr := json.Marshal(listAssets(pictures))
	addresses, addressesErr := json.Marshal(dataURLs(pictures))
	if err := errors.Join(indexErr, addressesErr); err != nil {
		return nil, err
	}
	view["assets.js"] = fmt.Appendf(nil, "export const assets = %s;", index)
	view["demo.js"] = []byte("export const demo = null;") // The original is a title replay, with pictures from other sites.

	const entry = `import "./files.js";
		import { Drawer } from "./view/core/Drawer.js";
		import { ErrorLog } from "./view/core/ErrorLog.js";
		import { viewerOf } from "./viewer.js";
		export const createViewer = viewerOf(Drawer, ErrorLog);`
	ours := source.Files{"viewer.js": viewerScript, "files.js": filesScript}
	built, err := bundle.Build(entry, "gameViewer", func(name string) ([]byte, error) {
		if within, isGames := strings.CutPrefix(name, "view/"); isGames && view[within] != nil {
			return text(view, within), nil
		}
		if content, found := ours[name]; found {
			return content, nil
		}
		return nil, fs.ErrNotExist
	})
	if err != nil {
		return nil, err
	}
	// PIXI is a classic script, and the modules are strict.
	return fmt.Appendf(nil, "var gameFiles = {base: %q, addresses: %s};\n%s\n;var gameViewer = (() => {\n%s\nreturn gameViewer;\n})();",
		assetsURL, addresses, pixi, built.Script), nil
}

var outDir = regexp.MustCompile(`"outDir"\s*:\s*"([^"]*)"`)

// transpile adds what tsc would write for each tsconfig.json, unless that is committed.
func transpile(resources source.Files) error {
	for _, config := range resources.Names() {
		if path.Base(config) != "tsconfig.json" {
			continue
		}
		folder := strings.TrimSuffix(config, "tsconfig.json")
		sources := slices.DeleteFunc(Under(resources, folder).Names(), func(name string) bool {
			return path.Ext(name) != ".ts" || strings.HasSuffix(name, ".d.ts")
		})
		root := commonFolder(sources)
		out := root
		if named := outDir.FindSubmatch(text(resources, config)); named != nil {
			out = string(named[1])
		}
		for _, name := range sources {
			target := path.Join(folder, out, strings.TrimSuffix(strings.TrimPrefix(name, root), ".ts")+".js")
			if resources[target] != nil {
				continue
			}
			script, err := bundle.Transpile(folder+name, text(resources, folder+name))
			if err != nil {
				return err
			}
			resources[target] = append(script, '\n')
		}
	}
	return nil
}

// commonFolder returns the deepest folder that holds all of the files, with its slash, as tsc's rootDir is by default.
func commonFolder(names []string) string {
	if len(names) == 0 {
		return ""
	}
	folder, _ := path.Split(names[0])
	for _, name := range names {
		for !strings.HasPrefix(name, folder) {
			folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
		}
	}
	return folder
}

// assetType returns "" for what no browser can use, such as an artist's originals.
func assetType(name string) string {
	switch strings.ToLower(path.Ext(name)) {
	case ".json":
		return "application/json"
	case ".fnt", ".xml":
		return "text/xml"
	case ".atlas", ".txt", ".frag", ".vert", ".glsl":
		return "text/plain"
	case ".bmp":
		return "image/bmp"
	default:
		return game.PictureType(name)
	}
}

func dataURLs(files source.Files) map[string]string {
	addresses := map[string]string{}
	for name, content := range files {
		addresses[name] = "data:" + assetType(name) + ";base64," + base64.StdEncoding.EncodeToString(content)
	}
	return addresses
}

// assets is what the SDK's drawer loads before it starts.
type assets struct {
	BaseURL string            `json:"baseUrl"`
	Images  map[string]string `json:"images"`
	Sprites []string          `json:"sprites"`
	Fonts   []string          `json:"fonts"`
}

var (
	sheetsPicture = regexp.MustCompile(`"image"\s*:\s*"([^"]+)"`)
	fontsPicture  = regexp.MustCompile(`\bfile="([^"]+)"`)
)

// listAssets leaves out the pictures that a sprite sheet or a font loads by itself, as PIXI refuses to load one twice.
func listAssets(files source.Files) assets {
	list := assets{BaseURL: assetsURL, Images: map[string]string{}, Sprites: []string{}, Fonts: []string{}}
	var loaded []string
	notePictures := func(name string, pattern *regexp.Regexp) {
		for _, found := range pattern.FindAllSubmatch(files[name], -1) {
			loaded = append(loaded, path.Join(path.Dir(name), string(bytes.TrimSpace(found[1]))))
		}
	}
	for _, name := range files.Names() {
		switch strings.ToLower(path.Ext(name)) {
		case ".json":
			list.Sprites = append(list.Sprites, name)
			notePictures(name, sheetsPicture)
		case ".fnt":
			list.Fonts = append(list.Fonts, name)
			notePictures(name, fontsPicture)
		default:
			list.Images[name] = name
		}
	}
	for _, name := range loaded {
		delete(list.Images, name)
	}
	return list
}
