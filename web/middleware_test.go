package web

import (
	"bytes"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/store/storetest"
	"github.com/botarena/botarena/web/assets"
	"github.com/botarena/botarena/web/ui"
)

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	s := &site{Config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")}}}
	for _, c := range []struct{ peer, forwarded, address, origin string }{
		{"203.0.113.5:1", "198.51.100.1", "203.0.113.5", "http://example.com"},
		{"192.0.2.1:1", "198.51.100.1, 203.0.113.5, 192.0.2.2", "203.0.113.5", "https://example.com"},
		{"192.0.2.1:1", "nonsense", "192.0.2.1", "https://example.com"},
	} {
		r := httptest.NewRequest(http.MethodGet, "/", nil)
		r.RemoteAddr, r.Header = c.peer, http.Header{"X-Forwarded-For": {c.forwarded}, "X-Forwarded-Proto": {"https"}}
		if address, origin := s.clientAddress(r).String(), s.origin(r); address != c.address || origin != c.origin {
			t.Errorf("%+v gives %s at %s", c, address, origin)
		}
	}
}

func TestAnInternalErrorShowsOnlyItsReference(t *testing.T) {
	files, err := assets.NewServer(nil)
	if err != nil {
		t.Fatal(err)
	}
	contests := services.New(storetest.New(t), nil, nil, nil, 0)
	const detail = "a detail for the log"
	for name, handler := range map[string]ui.Handler{
		"an error": func(http.ResponseWriter, *http.Request) error { return errors.New(detail) },
		"a panic":  func(http.ResponseWriter, *http.Request) error { panic(detail) },
	} {
		var log bytes.Buffer
		s := &site{Config: Config{Contests: contests, Logger: slog.New(slog.NewTextHandler(&log, nil)), PublicURL: "https://example.com"}, assets: files}
		page := httptest.NewRecorder()
		s.secure(s.visit(handler)).ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/?lang=en", nil))
		reference := regexp.MustCompile(`log as (\w{8})`).FindStringSubmatch(page.Body.String())
		if page.Code != 500 || strings.Contains(page.Body.String(), detail) || reference == nil ||
			!strings.Contains(log.String(), reference[1]) || !strings.Contains(log.String(), detail) {
			t.Errorf("%s gives %d %s\nand logs %s", name, page.Code, page.Body, &log)
		}
		if cookie := page.Header().Get("Set-Cookie"); !strings.Contains(cookie, "Secure") {
			t.Errorf("behind HTTPS, a cookie is set as %s", cookie)
		}
	}
}
