// Package ui is what all pages share: the visit, the layout, components, forms and error pages.
// It knows no particular page and makes no decision about who may see what.
package ui

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/assets"
)

// Cookies that every page reads. Cookies ignore the port, so the names say whose they are.
const (
	LoginCookie    = "botarena_login"
	languageCookie = "botarena_language"
	noticeCookie   = "botarena_notice"
)

// Visit is what every page knows about the request that it answers.
type Visit struct {
	// User is nil for a visitor.
	User     *identity.User
	Language locale.Language
	// Theme is "light", "dark", or empty for the device's.
	Theme string
	// Origin is the site's public address without a path, for links that leave the browser.
	Origin string
	// Here is the page to come back to: this one, or the one whose form was sent.
	Here   url.URL
	Assets *assets.Server
	Logger *slog.Logger
	Work   *limit.Work
	// Streams counts the open ones by address.
	Streams *limit.Quota
	// Identify makes whoever is logged in the reader of a request's context. A stream asks again, as a login may end.
	Identify func(*http.Request) (*identity.User, error)
	// Received is when the request reached the site, before anything was looked up for it.
	Received time.Time
	Site     contest.Site
	// Request is the one that is being answered.
	Request *http.Request

	notice  string
	preview Preview
}

// Cookie returns what SetCookie stored, or "".
func (v *Visit) Cookie(name string) string {
	if v.Request == nil {
		return ""
	}
	return Cookie(v.Request, name)
}

type visitKey struct{}

// WithVisit returns a context that pages can be rendered in.
func WithVisit(ctx context.Context, visit *Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, visit)
}

// VisitOf returns the visit that WithVisit stored.
func VisitOf(ctx context.Context) *Visit { return ctx.Value(visitKey{}).(*Visit) }

// User returns who is logged in, or nil.
func User(ctx context.Context) *identity.User { return VisitOf(ctx).User }

// IsAdmin reports whether the reader is an admin.
func IsAdmin(ctx context.Context) bool { return User(ctx) != nil && User(ctx).IsAdmin }

// Organises reports whether the reader is one of a contest's organisers, or an admin.
func Organises(ctx context.Context, contestID int64) bool {
	return identity.Organises(User(ctx), contestID)
}

// UserID returns the id of who is logged in, or 0.
func UserID(ctx context.Context) int64 {
	if user := User(ctx); user != nil {
		return user.ID
	}
	return 0
}

// Owns reports whether an owner of bots is the reader, or one of their teams.
func Owns(ctx context.Context, ownerID int64) bool { return identity.Owns(User(ctx), ownerID) }

// Tr translates a text into the reader's language, and formats it as locale.Sprintf does.
func Tr(ctx context.Context, english string, args ...any) string {
	return VisitOf(ctx).Language.Format(english, args...)
}

// T picks one of two given texts. With arguments, it formats it.
//
// Deprecated: Tr takes its translations from the catalogues. T stays for programs built on the first release.
func T(ctx context.Context, en, ja string, args ...any) string {
	chosen := In(ctx, locale.Text{EN: en, JA: ja})
	if len(args) == 0 {
		return chosen
	}
	resolved := make([]any, len(args))
	for i, arg := range args {
		resolved[i] = arg
		if text, ok := arg.(locale.Text); ok {
			resolved[i] = In(ctx, text)
		}
	}
	return fmt.Sprintf(chosen, resolved...)
}

// In returns a Text in the reader's language.
func In(ctx context.Context, text locale.Text) string { return text.In(VisitOf(ctx).Language) }

// Asset returns the path of a static file such as "css/site.css".
func Asset(ctx context.Context, name string) string { return VisitOf(ctx).Assets.URL(name) }

// ChooseLanguage follows the switch (?lang=ja), which it remembers, and otherwise the browser's wishes.
func ChooseLanguage(w http.ResponseWriter, r *http.Request) locale.Language {
	if chosen := locale.Language(r.URL.Query().Get("lang")); chosen.Known() {
		SetCookie(w, r, languageCookie, string(chosen), year)
		return chosen
	}
	if remembered := locale.Language(Cookie(r, languageCookie)); remembered.Known() {
		return remembered
	}
	return locale.Preferred(r.Header.Get("Accept-Language"))
}

// HereOf returns what Visit.Here should be for a request.
func HereOf(r *http.Request) url.URL {
	here := r.URL
	if r.Method == http.MethodPost {
		var err error
		here, err = url.Parse(r.Referer())
		if err != nil {
			return url.URL{Path: "/"}
		}
	}
	query := here.Query()
	query.Del("lang")
	if LocalPath(here.EscapedPath()) == "/" {
		return url.URL{Path: "/", RawQuery: query.Encode()}
	}
	return url.URL{Path: here.Path, RawPath: here.RawPath, RawQuery: query.Encode()}
}

// With returns the current page's path with some query fields changed, given as name, value pairs.
// An empty value removes the field.
func With(ctx context.Context, fields ...string) string {
	here := VisitOf(ctx).Here
	query := here.Query()
	for i := 0; i < len(fields); i += 2 {
		query.Set(fields[i], fields[i+1])
		if fields[i+1] == "" {
			query.Del(fields[i])
		}
	}
	here.RawQuery = query.Encode()
	return here.String()
}

// LocalPath returns path if a browser that follows it stays on this site, and "/" otherwise.
func LocalPath(path string) string {
	_, err := url.Parse(path) // Refuses tabs and line ends, which browsers would drop.
	if err != nil || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		return "/"
	}
	return path
}

// LoginPath is a login or registration page that leads back to the current page.
func LoginPath(ctx context.Context, page string) string {
	here := VisitOf(ctx).Here
	next := here.String()
	if here.Path == "/login" || here.Path == "/register" {
		next = here.Query().Get("next")
	}
	query := url.Values{}
	if next := LocalPath(next); next != "/" {
		query.Set("next", next)
	}
	if invite := here.Query().Get("invite"); invite != "" {
		query.Set("invite", invite)
	}
	return strings.TrimSuffix(page+"?"+query.Encode(), "?")
}
