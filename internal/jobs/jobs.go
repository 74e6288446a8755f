// Package jobs runs a worker on River: it takes jobs from its pool's queues, hands them to package
// work, and keeps the heartbeat by which a dead worker's jobs are found. It knows no rule of a contest.
package jobs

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
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/contest/work"
	"github.com/botarena/botarena/internal/store"
)

const (
	fetchesAtOnce = 4
	// gamesAtOnce bounds the games against people. Their bots are stopped while the people think.
	gamesAtOnce = 32
	// forever turns off a limit of River's that is given as a duration.
	forever = -1
)

// Config describes one worker.
type Config struct {
	// Slots is the number of rated matches that it plays at once.
	Slots int
	// Languages, unless empty, are the only ones that it offers.
	Languages []string
	// Drain is how long running jobs may take to end once the worker is told to stop.
	Drain time.Duration
}

// Worker is a running worker.
type Worker struct {
	work    *work.Worker
	client  *river.Client[pgx.Tx]
	self    store.Worker
	running running
	stopped chan struct{}
}

// Start registers a worker and lets it take jobs. When the context ends it drains; Wait returns after that.
func Start(ctx context.Context, doer *work.Worker, config Config) (*Worker, error) {
	w := &Worker{work: doer, self: describe(doer, config), stopped: make(chan struct{})}
	if len(w.self.Languages) == 0 {
		return nil, errors.New("this worker has no language to offer; `botarena doctor` says what to install")
	}
	if err := w.checkArchitecture(ctx); err != nil {
		return nil, err
	}
	var err error
	if w.client, err = river.NewClient(riverpgxv5.New(doer.Store.Pool), w.riverConfig(ctx, config)); err != nil {
		return nil, err
	}
	if err := w.beat(ctx, true); err != nil {
		return nil, fmt.Errorf("register the worker: %w", err)
	}
	if err := w.client.Start(ctx); err != nil {
		return nil, fmt.Errorf("start the worker: %w", err)
	}
	go w.keepAlive(context.WithoutCancel(ctx))
	return w, nil
}

// Wait returns once the worker has stopped.
func (w *Worker) Wait() { <-w.stopped }

// Languages names what the worker offers.
func (w *Worker) Languages() []string { return names(w.self.Languages) }

func names(runtimes []store.Runtime) []string {
	var languages []string
	for _, runtime := range runtimes {
		languages = append(languages, runtime.Name)
	}
	return languages
}

func describe(doer *work.Worker, config Config) store.Worker {
	host, _ := os.Hostname() // only a label
	offered := slices.DeleteFunc(slices.Clone(doer.Runtimes), func(r store.Runtime) bool {
		return len(config.Languages) > 0 && !slices.Contains(config.Languages, r.Name)
	})
	return store.Worker{
		ID: fmt.Sprintf("%.60s_%s", host, strings.ToLower(rand.Text()[:10])), Host: host, Architecture: runtime.GOARCH,
		Pool: queue.PoolName(names(offered)), Languages: offered, Slots: config.Slots,
	}
}

func (w *Worker) checkArchitecture(ctx context.Context) error {
	others, err := w.work.Store.LiveWorkers(ctx)
	for _, other := range others {
		if other.Architecture != w.self.Architecture {
			return fmt.Errorf("the worker on %s is %s and this machine is %s: workers share built programs, so all need the same architecture",
				other.Host, other.Architecture, w.self.Architecture)
		}
	}
	return err
}

// quietPoll spares an idle server. A new job announces itself, and polling finds only those that are tried again.
const quietPoll = 3 * time.Second

func (w *Worker) riverConfig(ctx context.Context, config Config) *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, &fetchWorker{work: w.work})
	river.AddWorker(workers, &buildWorker{work: w.work})
	river.AddWorker(workers, &playWorker{work: w.work, draining: ctx})
	return &river.Config{
		ID: w.self.ID,
		Queues: map[string]river.QueueConfig{
			queue.FetchQueue:                {MaxWorkers: fetchesAtOnce, FetchPollInterval: quietPoll},
			queue.BuildLane.In(w.self.Pool): {MaxWorkers: config.Slots, FetchPollInterval: quietPoll},
			queue.TrialLane.In(w.self.Pool): {MaxWorkers: config.Slots},
			// One more than can play keeps the slots busy while results are stored.
			queue.MatchLane.In(w.self.Pool): {MaxWorkers: config.Slots + 1},
			queue.HumanLane.In(w.self.Pool): {MaxWorkers: gamesAtOnce, FetchPollInterval: quietPoll},
		},
		Workers:       workers,
		Middleware:    []rivertype.Middleware{river.WorkerMiddlewareFunc(w.supervise)},
		FetchCooldown: queue.Cooldown,
		MaxAttempts:   queue.MaxAttempts,
		RetryPolicy:   quickRetries{},
		// Builds and matches have their own limits, and heartbeats find the jobs of dead workers.
		JobTimeout:                  forever,
		RescueStuckJobsAfter:        24 * time.Hour,
		SoftStopTimeout:             config.Drain,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: forever,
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

// running is the set of jobs that this worker has in hand. A job may be in it twice.
type running struct {
	mu  sync.Mutex
	ids []int64
}

func (r *running) add(id int64) (remove func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ids = append(r.ids, id)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		i := slices.Index(r.ids, id)
		r.ids = slices.Delete(r.ids, i, i+1)
	}
}

func (r *running) list() []int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.ids)
}
