package schedule

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
)

// allRuns asks for a refresh of every live run.
const allRuns = 0

const (
	// A run rests between refreshes for restFactor times as long as the last one took, and at least shortestRest.
	restFactor   = 5
	shortestRest = 300 * time.Millisecond
	// An unpublished round robin steers no pairing, and its standings only show progress.
	roundRobinRest = time.Second
)

// refresher fits the runs that have changed, one at a time and beside the planning.
type refresher struct {
	Config
	wake signal
	done signal
	// memories are those of the runs that take matches.
	memories map[int64]*ranking.Memory

	mu    sync.Mutex
	stale map[int64]bool
	fresh map[int64]*board
}

func newRefresher(config Config, done signal) *refresher {
	return &refresher{
		Config: config, wake: newSignal(), done: done,
		memories: map[int64]*ranking.Memory{}, stale: map[int64]bool{}, fresh: map[int64]*board{},
	}
}

func (r *refresher) request(runID int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stale[runID] = true
	r.wake.send()
}

// collect hands over the boards that were fitted since the last call. A run that is no longer live has nil.
func (r *refresher) collect() map[int64]*board {
	r.mu.Lock()
	defer r.mu.Unlock()
	fresh := maps.Clone(r.fresh)
	clear(r.fresh)
	return fresh
}

func (r *refresher) run(ctx context.Context) {
	restsUntil := map[int64]time.Time{}
	alarm := time.AfterFunc(0, r.wake.send)
	defer alarm.Stop()
	for r.wake.wait(ctx) {
		runID, wait, found := r.takeNext(restsUntil)
		if !found {
			continue
		}
		if wait > 0 {
			alarm.Reset(wait)
			continue
		}
		rest := retryPause
		ok := attempt(ctx, "refresh the ratings", func(ctx context.Context) (err error) {
			rest, err = r.refresh(ctx, runID)
			return err
		})
		if !ok {
			rest = retryPause
			r.request(runID)
		}
		restsUntil[runID] = time.Now().Add(rest)
		r.wake.send()
	}
}

// takeNext finds the stale run whose rest ends first, and takes it off the list unless there is a wait.
func (r *refresher) takeNext(restsUntil map[int64]time.Time) (runID int64, wait time.Duration, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id := range r.stale {
		if !found || restsUntil[id].Before(restsUntil[runID]) {
			runID, found = id, true
		}
	}
	wait = time.Until(restsUntil[runID])
	if wait <= 0 {
		delete(r.stale, runID)
	}
	return runID, wait, found
}

func (r *refresher) refresh(ctx context.Context, runID int64) (rest time.Duration, err error) {
	if runID == allRuns {
		ids, err := r.DB.LiveRunIDs(ctx)
		for _, id := range ids {
			r.request(id)
		}
		return retryPause, err
	}
	started := time.Now()
	b, err := r.refreshRun(ctx, runID)
	if err != nil {
		return 0, err
	}
	if b == nil {
		delete(r.memories, runID)
	}
	took := time.Since(started)
	if r.Refreshed != nil {
		r.Refreshed(took)
	}
	rest = max(shortestRest, restFactor*took)
	if b != nil && b.Run.State == contest.RunUnpublished && b.Run.Format == contest.RoundRobin {
		rest = max(rest, roundRobinRest)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fresh[runID] = b
	r.done.send()
	return rest, nil
}
