package schedule

import (
	"context"
	"fmt"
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
	// A newcomer needs two refreshes, one to be paired and one to be ranked. In a large run the rests would take longer
	// than all else, so every newcomerPoll a resting run is asked whether one waits.
	newcomerPoll = 200 * time.Millisecond
	// Reading a large run for the first time takes two cores, so it makes pauses for a crowd of readers, up to a total.
	readersPause, mostReadersPauses = 30 * time.Millisecond, 15 * time.Second
)

// refresher fits the runs that have changed, one at a time and beside the planning.
type refresher struct {
	Config
	wake signal
	done signal
	// memories are those of the runs that take matches.
	memories map[int64]*ranking.Memory
	// paused is how long the present refresh has given way to readers.
	paused time.Duration
	// firstReading is how long it has spent reading a run's every match, which says nothing of the next refresh's time.
	firstReading time.Duration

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

// rest is the time after a run's refresh.
type rest struct {
	until time.Time
	// A newcomer in one of the divisions can end it, from nextPoll on. Only a ladder has divisions here.
	nextPoll  time.Time
	divisions []string
}

func restFor(d time.Duration) rest { return rest{until: time.Now().Add(d)} }

// due is when the run is next looked at.
func (r rest) due() time.Time {
	if r.divisions != nil && r.nextPoll.Before(r.until) {
		return r.nextPoll
	}
	return r.until
}

func (r *refresher) run(ctx context.Context) {
	rests := map[int64]rest{}
	alarm := time.AfterFunc(0, r.wake.send)
	defer alarm.Stop()
	for r.wake.wait(ctx) {
		runID, wait, found := r.takeNext(rests)
		if !found {
			continue
		}
		if wait > 0 {
			alarm.Reset(wait)
			continue
		}
		ok := attempt(ctx, "refresh the ratings", func(ctx context.Context) (err error) {
			rests[runID], err = r.refreshUnlessResting(ctx, runID, rests[runID])
			return err
		})
		if !ok {
			rests[runID] = restFor(retryPause)
			r.request(runID)
		}
		r.wake.send()
	}
}

// takeNext finds the stale run that is due first, and takes it off the list unless there is a wait.
func (r *refresher) takeNext(rests map[int64]rest) (runID int64, wait time.Duration, found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id := range r.stale {
		if !found || rests[id].due().Before(rests[runID].due()) {
			runID, found = id, true
		}
	}
	wait = time.Until(rests[runID].due())
	if wait <= 0 {
		delete(r.stale, runID)
	}
	return runID, wait, found
}

// refreshUnlessResting returns the run's next rest, or what is left of its present one.
func (r *refresher) refreshUnlessResting(ctx context.Context, runID int64, present rest) (rest, error) {
	if time.Now().After(present.until) {
		return r.refresh(ctx, runID)
	}
	waits, err := r.DB.NewcomerAwaitsRefresh(ctx, runID, present.divisions)
	if err != nil {
		return rest{}, fmt.Errorf("look for a newcomer in run %d: %w", runID, err)
	}
	if waits {
		return r.refresh(ctx, runID)
	}
	r.request(runID)
	present.nextPoll = time.Now().Add(newcomerPoll)
	return present, nil
}

func (r *refresher) refresh(ctx context.Context, runID int64) (rest, error) {
	if runID == allRuns {
		ids, err := r.DB.LiveRunIDs(ctx)
		for _, id := range ids {
			r.request(id)
		}
		return restFor(retryPause), err
	}
	started := time.Now()
	r.paused, r.firstReading = 0, 0
	b, err := r.refreshRun(ctx, runID)
	if err != nil {
		return rest{}, err
	}
	if b == nil {
		delete(r.memories, runID)
	}
	took := time.Since(started) - r.paused
	if r.Refreshed != nil {
		r.Refreshed(took)
	}
	next := restAfter(b, took-r.firstReading)
	if r.firstReading > 0 {
		next.nextPoll = time.Now().Add(shortestRest) // newcomers have waited long enough
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fresh[runID] = b
	r.done.send()
	return next, nil
}

func (r *refresher) giveWay() {
	if r.Crowding == nil {
		return
	}
	pause := min(time.Duration(r.Crowding())*readersPause, mostReadersPauses-r.paused)
	time.Sleep(pause)
	r.paused += pause
}

// restAfter is the rest after a refresh that gave a board, or nil.
func restAfter(b *board, took time.Duration) rest {
	length := max(shortestRest, restFactor*took)
	if b != nil && b.Run.State == contest.RunUnpublished && b.Run.Format == contest.RoundRobin {
		length = max(length, roundRobinRest)
	}
	next := restFor(length)
	if b != nil && b.Run.State == contest.RunCurrent {
		// Even a stream of newcomers leaves a core to others for a third of the time.
		next.nextPoll, next.divisions = time.Now().Add(max(shortestRest, took/2)), b.Contest.DivisionNames(b.Run.League)
	}
	return next
}
