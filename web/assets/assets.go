// Package assets embeds the site's styles, scripts and pictures, and serves them with the games' viewers.
package assets

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Files holds the folders static/css and static/js, and static/editor if `make editor` ran before the build.
//
//go:embed static
var Files embed.FS

// Prefix is the path under which a Server must be mounted.
const Prefix = "/static/"

// Editor names the bundle of CodeMirror, which a plain `go build` lacks.
const Editor = "editor/editor.js"

// framePolicy is that of frame.html and of the game's viewer inside it: no origin, no network, and only the site may frame it.
const framePolicy = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data: blob:; " +
	"style-src 'unsafe-inline'; img-src data: blob:; font-src data:; connect-src data: blob:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'self'"

// Server serves the assets under a path that changes with their content, so browsers keep them for ever.
type Server struct {
	version string
	files   map[string][]byte
}

// NewServer gathers the site's files, and each game's viewer as games/NAME/viewer.js and viewer.css.
func NewServer(games game.Catalog) (*Server, error) { return NewServerOf(Files, games) }

// NewServerOf is NewServer with other files in place of Files.
func NewServerOf(files fs.FS, games game.Catalog) (*Server, error) {
	server := &Server{files: map[string][]byte{}}
	sum := sha256.New()
	add := func(from fs.FS, pattern, folder string) error {
		names, err := fs.Glob(from, pattern)
		for _, name := range names {
			content, err := Read(from, name)
			if err != nil {
				return err
			}
			server.files[folder+strings.TrimPrefix(name, "static/")] = content
			sum.Write(content)
		}
		return err
	}
	for _, pattern := range []string{"static/*.svg", "static/frame.html", "static/css/*.css", "static/js/*.js", "static/js/*/*.js", "static/editor/*"} {
		if err := add(files, pattern, ""); err != nil {
			return nil, err
		}
	}
	for _, g := range games {
		folder := "games/" + g.Name + "/"
		server.files[folder+"viewer.css"] = nil // A viewer need not have styles.
		if err := add(g.Files, "viewer*.*s", folder); err != nil {
			return nil, err
		}
	}
	for _, language := range locale.Languages() {
		script := []byte(language.Script())
		server.files[Translations(language)] = script
		sum.Write(script)
	}
	server.version = fmt.Sprintf("%.5x", sum.Sum(nil))
	return server, nil
}

// Translations names the script that gives the others their texts in a language.
func Translations(language locale.Language) string { return "translations/" + string(language) + ".js" }

// URL returns the path of a file such as "css/site.css".
func (s *Server) URL(name string) string { return Prefix + s.version + "/" + name }

// Has reports whether there is a file of a name.
func (s *Server) Has(name string) bool {
	_, found := s.files[name]
	return found
}

// ServeHTTP also answers for another version, uncached, so that a page opened before an upgrade still works.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	content, found := s.files[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	if version == s.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if name == "frame.html" {
		w.Header().Set("Content-Security-Policy", framePolicy)
		// Where a browser knows this header, it also stops what the policy leaves out, such as WebRTC.
		w.Header().Set("Connection-Allowlist", "()")
	}
	// The host's own table of types may be wrong, and browsers refuse a module of the wrong type.
	w.Header().Set("Content-Type", map[string]string{
		".css":  "text/css; charset=utf-8",
		".html": "text/html; charset=utf-8",
		".js":   "text/javascript; charset=utf-8",
		".svg":  "image/svg+xml",
		".txt":  "text/plain; charset=utf-8",
	}[path.Ext(name)])
	_, _ = w.Write(content)
}
