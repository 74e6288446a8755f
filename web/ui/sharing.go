package ui

import (
	"context"
	"net/http"

	"github.com/botarena/botarena/internal/identity"
)

// themeCookie is written by js/theme.js.
const themeCookie = "botarena_theme"

// ChooseTheme returns "light" or "dark" if the reader has used the switch, and otherwise "", which follows their device.
func ChooseTheme(r *http.Request) string { return KnownTheme(Cookie(r, themeCookie)) }

// KnownTheme returns a theme's name as it is, and "" for anything else.
func KnownTheme(name string) string {
	if name == "light" || name == "dark" {
		return name
	}
	return ""
}

// Preview is how a link to a page unfolds in a chat or a social network.
type Preview struct {
	Description string
	// Picture is the path of a PNG that anyone may fetch.
	Picture string
}

// SetPreview gives one to the page that is about to be rendered.
func SetPreview(ctx context.Context, preview Preview) { VisitOf(ctx).preview = preview }

// ForVisitors makes a handler answer everyone as it answers a visitor, whoever is logged in.
// It is for what leaves the site: a link's picture, or a page that others embed.
func ForVisitors(handle Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		VisitOf(r.Context()).User = nil
		return handle(w, r.WithContext(identity.WithReader(r.Context(), &identity.Reader{})))
	}
}
