package server

import (
	"context"
	"log/slog"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/work"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// WorkerParts is what a process needs to build and play.
type WorkerParts struct {
	queue.WorkerConfig
	Sandbox *sandbox.Sandbox
	Builder *toolchain.Builder
	GitHub  *source.GitHub
}

// Work makes the process a worker, and returns the languages that it offers.
func (p *Process) Work(config WorkerParts) ([]string, error) {
	config.GitHub = config.GitHub.Sharing(store.GitHubLedger{DB: p.config.DB})
	config.GitHubCredential = config.GitHub.Credential()
	doer := work.New(work.Config{
		DB: p.config.DB, Catalog: p.Contests.Catalog, Queue: p.queue, Live: p.Contests.Live, Languages: p.config.Languages,
		Sandbox: config.Sandbox, Builder: config.Builder, GitHub: config.GitHub, Slots: config.Slots, Quota: p.config.Quota,
		Offered: config.Languages, Readers: &p.readers,
		Played: func(kind contest.MatchKind, took time.Duration) {
			p.metrics.matches.WithLabelValues(string(kind)).Observe(took.Seconds())
		},
	})
	p.metrics.countPauses(doer.Pauses)
	worker, err := p.queue.Work(p.running, doer.Handlers(), doer.Runtimes(), config.WorkerConfig)
	if err != nil {
		return nil, err
	}
	p.group.Go(func() error {
		worker.Wait()
		return doer.Close()
	})
	p.spawn(func(ctx context.Context) {
		if err := config.GitHub.CheckToken(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("could not learn what GitHub allows this worker", "error", err)
		}
	})
	return worker.Languages(), nil
}

// Warm fills some languages' caches in the background, so that the first builds are quick.
func (p *Process) Warm(builder *toolchain.Builder, languages []string) {
	p.spawn(func(ctx context.Context) {
		if err := builder.Warm(ctx, languages...); err != nil && ctx.Err() == nil {
			slog.Warn("could not warm the compilers' caches, so builds are slower", "error", err)
		}
	})
}
