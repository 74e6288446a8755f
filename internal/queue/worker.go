package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

const (
	fetchesAtOnce = 4
	// GamesAtOnce bounds one worker's games against people. Their bots are stopped while the people think.
	GamesAtOnce = 32
	// noLimit is how River is told that a timeout or a retention period never ends. Zero would mean its default.
	noLimit = -1
)

// WorkerConfig describes one worker.
type WorkerConfig struct {
	// Slots is the number of matches that it plays at once.
	Slots int
	// Languages, unless empty, are the only ones that it offers.
	Languages []string
	// Drain is how long running jobs may take to end once the worker is told to stop.
	Drain time.Duration
	// GitHubCredential is recorded with the worker, for the admin's page.
	GitHubCredential string
	// Cache is the folder whose disk it reports on.
	Cache string
}

// Consumer is a running worker.
type Consumer struct {
	queue   *Queue
	client  *river.Client[pgx.Tx]
	self    contest.Worker
	cache   string
	running running
	stopped chan struct{}
	// heart carries only heartbeats. Behind the pages of a busy site, they would come too late.
	heart *store.Store
}

// Work registers a worker that has some runtimes, and lets it take jobs. When the context ends it drains; Wait returns after that.
func (q *Queue) Work(ctx context.Context, handlers Handlers, runtimes []contest.Runtime, config WorkerConfig) (*Consumer, error) {
	w := &Consumer{queue: q, self: describe(runtimes, config), cache: config.Cache, stopped: make(chan struct{})}
	if len(w.self.Languages) == 0 {
		return nil, errors.New("this worker has no language to offer; `botarena doctor` says what to install")
	}
	if err := w.checkArchitecture(ctx); err != nil {
		return nil, err
	}
	client, err := river.NewClient(riverpgxv5.New(q.db.Pool), w.riverConfig(ctx, handlers, config))
	if err != nil {
		return nil, fmt.Errorf("configure the worker: %w", err)
	}
	w.client = client
	w.heart, err = q.db.Apart(ctx)
	if err != nil {
		return nil, err
	}
	if err := w.start(ctx); err != nil {
		w.heart.Pool.Close()
		return nil, err
	}
	go w.keepAlive(context.WithoutCancel(ctx))
	return w, nil
}

func (w *Consumer) start(ctx context.Context) error {
	if err := w.beat(ctx, true); err != nil {
		return fmt.Errorf("register the worker: %w", err)
	}
	if err := w.client.Start(ctx); err != nil {
		return fmt.Errorf("start the worker: %w", err)
	}
	return nil
}

// Wait returns once the worker has stopped.
func (w *Consumer) Wait() { <-w.stopped }

// Languages names what the worker offers.
func (w *Consumer) Languages() []string { return names(w.self.Languages) }

func names(runtimes []contest.Runtime) []string {
	var languages []string
	for _, runtime := range runtimes {
		languages = append(languages, runtime.Name)
	}
	return languages
}

func describe(runtimes []contest.Runtime, config WorkerConfig) contest.Worker {
	host, _ := os.Hostname() // only a label
	offered := slices.DeleteFunc(slices.Clone(runtimes), func(r contest.Runtime) bool {
		return len(config.Languages) > 0 && !slices.Contains(config.Languages, r.Name)
	})
	return contest.Worker{
		ID: fmt.Sprintf("%.60s_%s", host, strings.ToLower(rand.Text()[:10])), Host: host, Architecture: runtime.GOARCH,
		Pool: poolName(names(offered)), Languages: offered, Slots: config.Slots, GitHubCredential: config.GitHubCredential,
	}
}

func (w *Consumer) checkArchitecture(ctx context.Context) error {
	others, err := w.queue.db.LiveWorkers(ctx)
	for _, other := range others {
		if other.Architecture != w.self.Architecture {
			return fmt.Errorf("the worker on %s is %s and this machine is %s: workers share built programs, so all need the same architecture",
				other.Host, other.Architecture, w.self.Architecture)
		}
	}
	return err
}

func (w *Consumer) riverConfig(ctx context.Context, handlers Handlers, config WorkerConfig) *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, &fetchWorker{handlers: handlers})
	river.AddWorker(workers, &buildWorker{handlers: handlers})
	river.AddWorker(workers, &installWorker{handlers: handlers})
	river.AddWorker(workers, &assessWorker{handlers: handlers, draining: ctx})
	river.AddWorker(workers, &playWorker{handlers: handlers, draining: ctx})
	return &river.Config{
		ID:            w.self.ID,
		Queues:        queuesOf(w.self.Pool, config.Slots),
		Workers:       workers,
		Middleware:    []rivertype.Middleware{river.WorkerMiddlewareFunc(w.supervise)},
		FetchCooldown: cooldown,
		MaxAttempts:   MaxAttempts,
		RetryPolicy:   quickRetries{},
		// Builds and matches have their own limits, and heartbeats find the jobs of dead workers.
		JobTimeout:                  noLimit,
		RescueStuckJobsAfter:        24 * time.Hour,
		SoftStopTimeout:             config.Drain,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: noLimit,
		CancelledJobRetentionPeriod: noLimit,
		ReindexerSchedule:           river.NeverSchedule(), // it takes the table's owner: see ReindexDaily
		Logger:                      slog.New(atLeast{slog.Default().Handler(), slog.LevelWarn}),
	}
}

// atLeast keeps River's routine messages out of the log.
type atLeast struct {
	slog.Handler
	level slog.Level
}

func (h atLeast) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= h.level && h.Handler.Enabled(ctx, level)
}
