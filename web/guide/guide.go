// Package guide shows contestants their part of the manual, from the files that the repository's readers see.
// It knows no contest and no user.
package guide

import (
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/docs"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/ui"
)

const (
	root      = "/guide"
	firstPage = "competing"
)

// pageNames are the pages of docs.Guide, in the order in which they are listed.
var pageNames = []string{firstPage, "workshop", "improving", "debug-drawing", "ratings", "sources", "languages", "cli", "limits"}

type page struct {
	markdown.ManualPage
	path string
	// language is English where the page has no translation.
	language locale.Language
}

// Routes adds the pages to a router.
func Routes(router chi.Router) {
	ui.Routes{
		"GET /guide":                  func(w http.ResponseWriter, r *http.Request) error { return show(w, r, firstPage) },
		"GET /guide/{page}":           func(w http.ResponseWriter, r *http.Request) error { return show(w, r, ui.PathText(r, "page")) },
		"GET /guide/images/{picture}": picture,
	}.AddTo(router)
}

func show(w http.ResponseWriter, r *http.Request, name string) error {
	index := slices.Index(pageNames, name)
	if index < 0 {
		return ui.NoSuchPage()
	}
	byLanguage, err := rendered()
	if err != nil {
		return err
	}
	pages := byLanguage[ui.VisitOf(r.Context()).Language]
	return ui.Render(w, r, guidePage(pages[index], pages))
}

func picture(w http.ResponseWriter, r *http.Request) error {
	name := "images/" + ui.PathText(r, "picture")
	if file, err := fs.Stat(docs.Guide, name); err != nil || file.IsDir() {
		return ui.NoSuchPage()
	}
	w.Header().Set("Cache-Control", "public, max-age=3600")
	http.ServeFileFS(w, r, docs.Guide, name)
	return nil
}

// rendered returns every page for each language's readers. The work is done once, for the first reader.
var rendered = sync.OnceValues(func() (map[locale.Language][]page, error) {
	byLanguage := map[locale.Language][]page{}
	for _, language := range locale.Languages() {
		for _, name := range pageNames {
			p, err := render(name, language)
			if err != nil {
				return nil, fmt.Errorf("prepare the guide's page %s: %w", name, err)
			}
			byLanguage[language] = append(byLanguage[language], p)
		}
	}
	return byLanguage, nil
})

func render(name string, language locale.Language) (page, error) {
	source, err := docs.Guide.ReadFile(name + "." + string(language) + ".md")
	if err != nil {
		language = locale.English
		source, err = docs.Guide.ReadFile(name + ".md")
	}
	if err != nil {
		return page{}, err
	}
	content, err := markdown.RenderManual(source, onTheSite)
	return page{content, pathOf(name), language}, err
}

func pathOf(name string) string {
	if name == firstPage {
		return root
	}
	return root + "/" + name
}

// onTheSite turns an address in the repository into the site's, or into "" for a file that the site does not show.
func onTheSite(address string) string {
	file, _, _ := strings.Cut(address, "#")
	name := strings.TrimSuffix(file, ".md")
	switch {
	case file == "" || strings.HasPrefix(file, "https://"):
		return address
	case strings.HasPrefix(file, "images/"):
		return root + "/" + file
	case slices.Contains(pageNames, name):
		return pathOf(name) + strings.TrimPrefix(address, file)
	}
	return ""
}
