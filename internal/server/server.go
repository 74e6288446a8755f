// Package server puts the parts together into the two kinds of process: one that serves the site and
// schedules, and one that only works. It knows no flags, and no rule of a contest.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/api"
	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/schedule"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/slots"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/web"
)

// Site is how the site presents itself.
type Site struct {
	PublicURL      string
	TrustedProxies []netip.Prefix
	GitHub         account.GitHubApp
	School         *account.School
}

// Config is what every process works with.
type Config struct {
	DB        *store.Store
	Games     game.Catalog
	Languages *toolchain.Languages
	// Quota bounds the bytes of each user's stored sources and programs; 0 means lifecycle.DefaultQuota.
	Quota int64
}

// Process is one running botarena.
type Process struct {
	Contests *services.Services
	Accounts *account.Service
	// MetricsToken, unless empty, is the bearer token that /metrics asks for.
	MetricsToken string

	config  Config
	queue   *queue.Queue
	metrics *metrics
	readers slots.Readers
	// servesSite means that /healthz speaks for the whole installation.
	servesSite bool
	group      *errgroup.Group
	// running ends when the process is told to stop, or a part of it fails.
	running      context.Context
	closeLookups func()
}

// New returns a process that listens to the database, and does nothing else until it is given parts.
// It stops when the context ends.
func New(ctx context.Context, config Config) (*Process, error) {
	db, closeLookups, err := config.DB.WithLookups(ctx)
	if err != nil {
		return nil, err
	}
	config.DB = db
	jobs, err := queue.New(config.DB)
	if err != nil {
		closeLookups()
		return nil, err
	}
	config.Quota = cmp.Or(config.Quota, lifecycle.DefaultQuota)
	contests := services.New(config.DB, jobs, config.Games, config.Languages, config.Quota)
	p := &Process{Contests: contests, Accounts: account.New(config.DB), config: config, queue: jobs, metrics: newMetrics(), closeLookups: closeLookups}
	p.Accounts.OnLeave = contests.Submissions.Leave
	p.group, p.running = errgroup.WithContext(ctx)
	p.spawn(contests.Live.Run)
	return p, nil
}

func (p *Process) spawn(part func(context.Context)) {
	p.group.Go(func() error {
		part(p.running)
		return nil
	})
}

// Wait returns once all parts have stopped, with the error of one that failed.
func (p *Process) Wait() error {
	defer p.closeLookups()
	return p.group.Wait()
}

// Schedule makes the process a candidate for scheduler. Its arguments bound the stored stderr, and the replays of installed games.
func (p *Process) Schedule(keptLogBytes, keptReplayBytes int64) {
	config := schedule.Config{
		DB: p.config.DB, Catalog: p.Contests.Catalog, Queue: p.queue, Live: p.Contests.Live, KeptLogBytes: keptLogBytes, KeptReplayBytes: keptReplayBytes,
		Refreshed: func(took time.Duration) { p.metrics.refreshes.Observe(took.Seconds()) },
		Crowding:  func() int { return p.readers.Cores() / match.Cores() },
	}
	p.spawn(func(ctx context.Context) { schedule.Run(ctx, config) })
	p.spawn(p.queue.ReindexDaily)
}

// BackUp writes backups on a schedule. Call it before ServeSite.
func (p *Process) BackUp(schedule backup.Schedule) {
	p.Contests.Health.Host.BackupEvery = schedule.Every
	p.spawn(func(ctx context.Context) { schedule.Run(ctx, p.config.DB) })
}

// ServeSite answers pages, the API, /healthz and /metrics.
func (p *Process) ServeSite(listener net.Listener, site Site) error {
	queueUI, err := p.queue.Pages(p.running, web.QueueUIPath)
	if err != nil {
		return err
	}
	p.Accounts.School = site.School
	heavyWork := limit.NewWork()
	pages, err := web.New(web.Config{
		Accounts: p.Accounts, Contests: p.Contests, QueueUI: queueUI, Work: heavyWork,
		API:       api.New(api.Config{Accounts: p.Accounts, Contests: p.Contests, Work: heavyWork}),
		PublicURL: site.PublicURL, TrustedProxies: site.TrustedProxies, GitHub: site.GitHub,
	})
	if err != nil {
		return err
	}
	p.metrics.registry.MustRegister(queueCollector{store: p.config.DB, queue: p.queue, open: p.MetricsToken == ""})
	p.servesSite = true
	p.serve(listener, p.metrics.measure(pages, p.readers.Served))
	return nil
}

// ServeHealth answers only /healthz and /metrics.
func (p *Process) ServeHealth(listener net.Listener) { p.serve(listener, http.NotFoundHandler()) }

const (
	headerTimeout = 10 * time.Second
	// bodyTimeout lets the largest upload, or a large export, through a slow line.
	bodyTimeout = 5 * time.Minute
	idleTimeout = 2 * time.Minute
	// farewell is how long requests may take to end once the process is told to stop.
	farewell = 3 * time.Second
)

func (p *Process) serve(listener net.Listener, rest http.Handler) {
	metrics := p.metrics.handler(p.MetricsToken)
	server := &http.Server{
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, WriteTimeout: bodyTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: 64 << 10,
		ErrorLog:       slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == "/healthz":
				p.health(w, r)
			case r.URL.Path == "/metrics":
				metrics.ServeHTTP(w, r)
			case isStream(r):
				// A stream never ends by itself.
				ctx, cancel := context.WithCancel(r.Context())
				defer cancel()
				defer context.AfterFunc(p.running, cancel)()
				rest.ServeHTTP(w, r.WithContext(ctx))
			default:
				rest.ServeHTTP(w, r)
			}
		}),
	}
	p.group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	p.spawn(func(ctx context.Context) {
		<-ctx.Done()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
		defer cancel()
		if server.Shutdown(ctx) != nil {
			_ = server.Close() // only connections that outstayed the farewell are left
		}
	})
}

func isStream(r *http.Request) bool { return r.Header.Get("Accept") == "text/event-stream" }
