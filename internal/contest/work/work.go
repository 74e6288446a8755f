// Package work is what a worker does for a contest: fetch, build, play, and check a game. Each piece of work is safe
// to do twice, and stores its result together with whatever follows from it.
//
// An error is the platform's fault, and is never held against a bot: the work is tried again.
package work

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/slots"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Config is what a worker works with.
type Config struct {
	DB        *store.Store
	Catalog   *catalog.Catalog
	Queue     *queue.Queue
	Live      *live.Hub
	Languages *toolchain.Languages
	Sandbox   *sandbox.Sandbox
	Builder   *toolchain.Builder
	GitHub    *source.GitHub
	// Offered, unless empty, names the only languages that it looks for.
	Offered []string
	// Slots is the number of matches that it plays at once.
	Slots int
	// Readers is the load of the site in the same process.
	Readers *slots.Readers
	// Quota bounds the bytes of each user's stored sources and programs.
	Quota int64
	// Played, unless nil, is told of each match that ends.
	Played func(kind contest.MatchKind, took time.Duration)
}

// Executor is safe for concurrent use.
type Executor struct {
	Config
	runtimes []contest.Runtime
	referees *referee.Host
	runner   *match.Runner
	// gate decides which of the jobs in hand have the slots.
	gate *slots.Gate
}

// New returns a worker.
func New(config Config) *Executor {
	w := &Executor{Config: config, runner: match.NewRunner(config.Sandbox, config.Slots), gate: slots.New(config.Slots, match.Cores(), config.Readers)}
	w.referees = referee.NewHost(config.Sandbox, config.Languages, config.Builder)
	for _, installed := range config.Builder.Installed(config.Offered...) {
		w.runtimes = append(w.runtimes, contest.Runtime(installed))
	}
	return w
}

// Close ends the referees that wait for another match.
func (w *Executor) Close() error { return w.referees.Close() }

// Runtimes are the languages that it has.
func (w *Executor) Runtimes() []contest.Runtime { return w.runtimes }

// Pauses counts the matches that are paused now, and all pauses so far.
func (w *Executor) Pauses() (now int, ever int64) { return w.gate.Pauses() }

// Handlers are its work, for the queue to call.
func (w *Executor) Handlers() queue.Handlers {
	return queue.Handlers{Fetch: w.Fetch, Build: w.Build, Rebuild: w.Rebuild, Install: w.Install, Play: w.Play, Assess: w.Assess}
}

// change locks a submission and, if it is in one of the statuses, lets edit advance it.
func (w *Executor) change(ctx context.Context, id int64, edit func(*store.Tx, contest.Contest, store.Submission) error, statuses ...contest.SubmissionStatus) error {
	return w.DB.InTx(ctx, func(tx *store.Tx) error {
		submission, err := tx.LockSubmission(ctx, id)
		if err != nil || !slices.Contains(statuses, submission.Status) {
			return err
		}
		c, err := w.Catalog.ContestIn(ctx, tx.Queries, submission.ContestID)
		if err != nil {
			return err
		}
		if err := c.CheckGamePresent(); err != nil {
			return &queue.HopelessError{Cause: err}
		}
		return edit(tx, c, submission)
	})
}
