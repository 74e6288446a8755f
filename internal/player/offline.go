package player

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"github.com/botarena/botarena/internal/bundle"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/assets"
)

//go:embed offline.html
var offlinePage string

// replayTag opens the replay's JSON form in an offline file. Saved files depend on it: never change it.
const replayTag = `<script type="application/json" id="botarena-replay">`

// WriteHTML writes a replay with its player as one file that needs no network. Its arguments are Document's.
func WriteHTML(w io.Writer, g *game.Game, r *match.Replay, stderr []match.Log, language locale.Language) error {
	data, err := Document(g, r, stderr)
	if err != nil {
		return err
	}
	if err := embedViewer(g, data); err != nil {
		return err
	}
	var viewerFiles fs.FS
	if !r.Recorded() {
		viewerFiles = g.Files
	}
	script, err := offlineScript(viewerFiles)
	if err != nil {
		return err
	}
	styles, err := offlineStyles(viewerFiles)
	if err != nil {
		return err
	}
	page, err := template.New("offline").Parse(offlinePage)
	if err != nil {
		return err
	}
	var names []string
	for _, seat := range data.Seats {
		names = append(names, seat.Name)
	}
	return page.Execute(w, map[string]any{
		"Language":     language,
		"Translations": template.JS(language.Script()),
		"Title":        strings.Join(names, locale.New(" vs ").In(language)),
		"Caption":      locale.Sprintf("%s · seed %d", gameOf(g, r).Title, r.Setup.Seed).In(language),
		"NoScript":     locale.New("This replay needs JavaScript.").In(language),
		"Styles":       template.CSS(styles),
		"Script":       template.JS(script),
		"Replay":       r,
		"Data":         data,
	})
}

// ReadHTML returns the replay in a file that WriteHTML wrote.
func ReadHTML(file []byte) (*match.Replay, error) {
	_, rest, opened := bytes.Cut(file, []byte(replayTag))
	replay, _, closed := bytes.Cut(rest, []byte("</script>"))
	if !opened || !closed {
		return nil, problem.New(problem.Invalid, "this page holds no replay; use the file that a match page's download link gives")
	}
	return match.Decode(bytes.TrimSpace(replay))
}

// offlineScript joins the shell and a built-in game's viewer. An installed game has no viewer's files
// here: the site's own viewer of installed games draws it.
func offlineScript(viewerFiles fs.FS) (string, error) {
	const viewerFolder = "viewer/"
	viewer := "static/js/player/installed.js"
	if viewerFiles != nil {
		viewer = viewerFolder + "viewer.js"
	}
	source := `import { createViewer } from "./` + viewer + `";
		import { mountPlayer } from "./static/js/player/player.js";
		mountPlayer(document.getElementById("player"), JSON.parse(document.getElementById("player-data").textContent), createViewer);`
	built, err := bundle.Build(source, "", func(name string) ([]byte, error) {
		if within, isViewers := strings.CutPrefix(name, viewerFolder); isViewers {
			return fs.ReadFile(viewerFiles, within)
		}
		return assets.Files.ReadFile(name)
	})
	if err != nil {
		return "", fmt.Errorf("bundle the offline player: %w", err)
	}
	return built.Script, nil
}

func offlineStyles(viewerFiles fs.FS) (string, error) {
	var styles []byte
	for _, name := range []string{"tokens", "player", "theatre"} {
		sheet, err := assets.Read(assets.Files, "static/css/"+name+".css")
		if err != nil {
			return "", fmt.Errorf("read the player's styles: %w", err)
		}
		styles = append(styles, sheet...)
	}
	if viewerFiles == nil {
		return string(styles), nil
	}
	viewer, err := assets.Read(viewerFiles, "viewer.css")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("read the viewer's styles: %w", err)
	}
	return string(styles) + string(viewer), nil
}
