// Package web puts the site together: its middleware, and the groups of pages in the packages below.
// Who may see and do what is decided by the services that it is given.
package web

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/accounts"
	"github.com/botarena/botarena/web/admin"
	"github.com/botarena/botarena/web/assets"
	"github.com/botarena/botarena/web/bots"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/compare"
	"github.com/botarena/botarena/web/contests"
	"github.com/botarena/botarena/web/guide"
	"github.com/botarena/botarena/web/matches"
	"github.com/botarena/botarena/web/play"
	"github.com/botarena/botarena/web/runs"
	"github.com/botarena/botarena/web/shows"
	"github.com/botarena/botarena/web/submit"
	"github.com/botarena/botarena/web/teams"
	"github.com/botarena/botarena/web/ui"
	"github.com/botarena/botarena/web/workshop"
)

// Where Config's handlers are mounted. They are given the whole path.
const (
	APIPath     = "/api"
	QueueUIPath = "/admin/river"
)

// Config is what the site is made of. Accounts and Contests are required, and the caller runs Contests.Live.
type Config struct {
	Accounts *account.Service
	Contests *services.Services
	// API, unless nil, answers below APIPath. It does its own authentication.
	API http.Handler
	// QueueUI, unless nil, answers admins below QueueUIPath.
	QueueUI http.Handler
	// PublicURL is the site's address as readers know it. When it is empty, each request's Host is used.
	PublicURL string
	// TrustedProxies are believed about a client's address and scheme.
	TrustedProxies []netip.Prefix
	GitHub         account.GitHubApp
	// Work is shared with the API of the same process. Nil means one of the site's own.
	Work *limit.Work
	// Static is the styles and scripts. Nil means assets.Files.
	Static fs.FS
	// Logger defaults to slog's.
	Logger *slog.Logger
}

type site struct {
	Config
	assets  *assets.Server
	streams *limit.Quota
	shared  *cache.Cache
}

// New returns the site.
func New(config Config) (chi.Router, error) {
	config.PublicURL = strings.TrimSuffix(config.PublicURL, "/")
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.Work = cmp.Or(config.Work, limit.NewWork())
	if config.Static == nil {
		config.Static = assets.Files
	}
	s := &site{Config: config, streams: limit.NewQuota(streamsEach, streamsTotal), shared: cache.New(config.Contests)}
	var assetsErr error
	s.assets, assetsErr = assets.NewServerOf(config.Static, config.Contests.Catalog.BuiltIn())
	sameOrigin, originErr := s.sameOrigin()
	compress, compressErr := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false),
		gzhttp.ContentTypes([]string{"text/html", "text/css", "text/javascript", "text/plain", "application/json", "image/svg+xml"}))
	if err := errors.Join(assetsErr, originErr, compressErr); err != nil {
		return nil, err
	}

	router := chi.NewRouter()
	router.Use(s.secure, middleware.GetHead, func(next http.Handler) http.Handler { return compress(next) })
	router.Get(assets.Prefix+"*", s.assets.ServeHTTP)
	router.Get("/events", s.events)
	router.Get("/robots.txt", robots)
	router.Get("/favicon.ico", http.RedirectHandler(s.assets.URL("icon.svg"), http.StatusFound).ServeHTTP)
	if s.API != nil {
		router.Handle(APIPath+"/*", s.API)
	}
	router.Group(func(router chi.Router) {
		router.Use(s.visit, sameOrigin, s.findSubject)
		s.addPages(router)
		router.NotFound(ui.Handler(noSuchPage).ServeHTTP)
		router.MethodNotAllowed(ui.Handler(wrongMethod).ServeHTTP)
	})
	return router, nil
}

func (s *site) addPages(router chi.Router) {
	shared := s.shared
	accounts.Routes(router, s.Accounts, s.GitHub)
	contests.Routes(router, s.Contests, shared)
	bots.Routes(router, s.Accounts, s.Contests, shared)
	matches.Routes(router, s.Contests, shared)
	submit.Routes(router, s.Contests, shared)
	workshop.Routes(router, s.Contests, shared)
	runs.Routes(router, s.Contests)
	shows.Routes(router, s.Contests, shared)
	play.Routes(router, s.Contests)
	teams.Routes(router, s.Contests)
	compare.Routes(router, s.Contests)
	guide.Routes(router)
	queueUIPath := ""
	if s.QueueUI != nil {
		queueUIPath = QueueUIPath
		queueUI := router.With(s.organisersOnly, riverPolicy)
		queueUI.Handle(QueueUIPath, s.QueueUI)
		queueUI.Handle(QueueUIPath+"/*", s.QueueUI)
	}
	admin.Routes(router.With(s.organisersOnly), s.Contests, s.Accounts, queueUIPath)
}

// robots keeps crawlers out of the lists that have no end. Those that only unfold a link that someone posted may read it.
func robots(w http.ResponseWriter, _ *http.Request) {
	_, _ = w.Write([]byte("User-agent: *\nDisallow: /matches/\nDisallow: /*?\n\n" +
		"User-agent: Twitterbot\nUser-agent: facebookexternalhit\nUser-agent: LinkedInBot\nUser-agent: Discordbot\nAllow: /\n"))
}

func noSuchPage(w http.ResponseWriter, r *http.Request) error {
	if path := strings.TrimRight(r.URL.EscapedPath(), "/"); path != r.URL.EscapedPath() && r.Method == http.MethodGet {
		http.Redirect(w, r, ui.LocalPath(path), http.StatusMovedPermanently)
		return nil
	}
	return ui.NoSuchPage()
}

func wrongMethod(_ http.ResponseWriter, r *http.Request) error {
	return problem.New(problem.NotFound, "this address does not answer %s requests; go back and use the page's own button or link", r.Method)
}
