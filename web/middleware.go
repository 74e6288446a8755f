package web

import (
	"fmt"
	"net/http"
	"net/netip"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
	"github.com/botarena/botarena/web/workshop"
)

// secure sets the headers of every answer, and makes its reader a visitor until identify knows better.
func (s *site) secure(next http.Handler) http.Handler {
	policy := "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; frame-src 'self'; " +
		"base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
	if s.GitHub.Enabled() {
		policy += " " + s.GitHub.Site()
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")
		if strings.HasPrefix(s.PublicURL, "https:") {
			header.Set("Strict-Transport-Security", "max-age=31536000")
		}
		ctx := identity.WithReader(limit.WithAddress(r.Context(), s.clientAddress(r)), &identity.Reader{})
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// riverPolicy is looser, for River's pages: their components style themselves, and zod compiles its validators.
func riverPolicy(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy",
			"default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'self'; frame-ancestors 'none'")
		next.ServeHTTP(w, r)
	})
}

func (s *site) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(address.Unmap()) })
}

// parseAddress reads an address with or without a port. Anything else gives the zero Addr.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr()
	}
	address, _ := netip.ParseAddr(text)
	return address
}

// clientAddress believes X-Forwarded-For from the right, for as long as a trusted proxy wrote it.
func (s *site) clientAddress(r *http.Request) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		forwarded := parseAddress(hop)
		if !s.trusts(address) || !forwarded.IsValid() {
			break
		}
		address = forwarded
	}
	return address
}

func (s *site) origin(r *http.Request) string {
	if s.PublicURL != "" {
		return s.PublicURL
	}
	if r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https" && s.trusts(parseAddress(r.RemoteAddr)) {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// visit finds out who is reading and in which language, and turns a panic into an error page.
func (s *site) visit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visit := &ui.Visit{Origin: s.origin(r), Here: ui.HereOf(r), Assets: s.assets, Logger: s.Logger, Work: s.Work, Received: time.Now()}
		visit.Streams, visit.Identify = s.streams, s.identify
		visit.Site, visit.Request = s.Contests.Site.Present(r.Context()), r
		r = r.WithContext(ui.WithVisit(r.Context(), visit))
		visit.Language, visit.Theme = ui.ChooseLanguage(w, r), ui.ChooseTheme(r)
		defer func() {
			if cause := recover(); cause != nil {
				ui.Fail(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		user, err := s.identify(r)
		if err != nil {
			ui.Fail(w, r, err)
			return
		}
		visit.User = user
		next.ServeHTTP(w, r)
	})
}

// identify returns who is logged in, or nil, and makes them the request's reader.
func (s *site) identify(r *http.Request) (*identity.User, error) {
	secret := ui.Cookie(r, ui.LoginCookie)
	if secret == "" || ui.IsSharedRefresh(r) {
		return nil, nil
	}
	user, err := s.Accounts.UserByLogin(r.Context(), secret)
	if problem.Is(err, problem.Unauthorized) {
		return nil, nil
	}
	identity.ReaderOf(r.Context()).User = user
	return user, err
}

// sameOrigin refuses forms sent from other sites. That is enough because no GET changes anything.
func (s *site) sameOrigin() (func(http.Handler) http.Handler, error) {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(ui.Handler(func(http.ResponseWriter, *http.Request) error {
		return problem.New(problem.Forbidden, "this form was sent from another site; open it here and send it again")
	}))
	if s.PublicURL == "" {
		return protection.Handler, nil
	}
	return protection.Handler, protection.AddTrustedOrigin(s.PublicURL)
}

// subjectOf returns what a request's address begins by naming, as Catalog.ContestIDOf takes it. It reads the route's
// own parameter, so that no spelling of a path can name one thing here and another in the handler.
func subjectOf(r *http.Request) (collection, key string) {
	parts := strings.Split(strings.TrimPrefix(chi.RouteContext(r.Context()).RoutePattern(), "/admin"), "/") // such as "", "bots", "{id}"
	if len(parts) < 3 {
		return "", ""
	}
	return parts[1], ui.PathText(r, strings.Trim(parts[2], "{}"))
}

// findSubject answers a form about something that does not exist for its sender, before any handler sees it.
func (s *site) findSubject(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The workshop answers 404 too, but gives back what was typed by someone whose session has ended.
		if r.Method == http.MethodPost && !strings.HasPrefix(chi.RouteContext(r.Context()).RoutePattern(), workshop.Pattern) {
			collection, key := subjectOf(r)
			if _, err := s.Contests.Catalog.ContestIDOf(r.Context(), collection, key); err != nil {
				ui.Fail(w, r, err)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// organisersOnly guards all below /admin. An address that names a contest, or something in one, is for that contest's
// organisers, and any other is for admins.
func (s *site) organisersOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		collection, key := subjectOf(r)
		if err := s.Contests.Catalog.RequireOrganiser(r.Context(), ui.User(r.Context()), collection, key); err != nil {
			ui.Fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}
