package player

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"errors"
	"html/template"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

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

// WriteHTML writes a replay with its player as one file that needs no network.
func WriteHTML(w io.Writer, g *game.Game, r *match.Replay, stderr []match.Log, language locale.Language) error {
	data, err := Document(g, r, stderr)
	if err != nil {
		return err
	}
	modules, err := offlineModules(g)
	if err != nil {
		return err
	}
	styles, err := offlineStyles(g)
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
		"Language": language,
		"Title":    strings.Join(names, locale.New(" vs ", " 対 ").In(language)),
		"Caption":  locale.Sprintf("%s · seed %d", "%s · シード %d", g.Title, r.Setup.Seed).In(language),
		"NoScript": locale.New("This replay needs JavaScript.", "リプレイの再生には JavaScript が必要です。").In(language),
		"Styles":   template.CSS(styles),
		"Imports":  template.HTML(modules),
		"Replay":   r,
		"Data":     data,
	})
}

// ReadHTML returns the replay in a file that WriteHTML wrote.
func ReadHTML(file []byte) (*match.Replay, error) {
	_, rest, opened := bytes.Cut(file, []byte(replayTag))
	replay, _, closed := bytes.Cut(rest, []byte("</script>"))
	if !opened || !closed {
		return nil, problem.New(problem.Invalid, "this page holds no replay; use the file that a match page's download link gives",
			"このページにはリプレイが含まれていません。対戦ページのダウンロードリンクから保存したファイルを使ってください")
	}
	return match.Decode(bytes.TrimSpace(replay))
}

// offlineModules returns an import map that carries each script in a data URL, under its file name.
func offlineModules(g *game.Game) (string, error) {
	// A data URL has no folder for a relative import to start from.
	relative := regexp.MustCompile(`from "\.\.?/`)
	var entries []string
	add := func(from fs.FS, pattern string) error {
		names, err := fs.Glob(from, pattern)
		for _, name := range names {
			source, err := fs.ReadFile(from, name)
			if err != nil {
				return err
			}
			encoded := base64.StdEncoding.EncodeToString(relative.ReplaceAll(source, []byte(`from "`)))
			entries = append(entries, `"`+path.Base(name)+`":"data:text/javascript;charset=utf-8;base64,`+encoded+`"`)
		}
		return err
	}
	err := errors.Join(add(g.Files, "viewer*.js"), add(assets.Files, "static/js/player/*.js"), add(assets.Files, "static/js/dom.js"))
	return `<script type="importmap">{"imports":{` + strings.Join(entries, ",") + `}}</script>`, err
}

func offlineStyles(g *game.Game) (string, error) {
	tokens, tokensErr := assets.Files.ReadFile("static/css/tokens.css")
	shell, shellErr := assets.Files.ReadFile("static/css/player.css")
	viewer, viewerErr := fs.ReadFile(g.Files, "viewer.css")
	if errors.Is(viewerErr, fs.ErrNotExist) {
		viewerErr = nil
	}
	return string(tokens) + string(shell) + string(viewer), errors.Join(tokensErr, shellErr, viewerErr)
}
