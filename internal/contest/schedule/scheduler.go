// Package schedule decides which matches come next, keeps the standings fresh, promotes bots and
// drives reruns. One process at a time does so. All it holds in memory is derived from the database,
// so another can take over at any moment. It never runs a bot.
package schedule

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

const (
	// planningPause lets finished matches add up, so that their successors are planned together.
	planningPause = 40 * time.Millisecond
	retryPause    = time.Second
	// stepTimeout frees the scheduler from a connection that has silently died.
	stepTimeout  = 2 * time.Minute
	tidyInterval = 5 * time.Second
	trimInterval = 10 * time.Minute
)

// Config is what a scheduler works with.
type Config struct {
	DB      *store.Store
	Catalog *catalog.Catalog
	Queue   *queue.Queue
	Live    *live.Hub
	// KeptLogBytes bounds the stored stderr of all matches; the oldest goes first.
	KeptLogBytes int64
	// KeptReplayBytes bounds the replays of installed games in the same way, but for those of finals.
	KeptReplayBytes int64
	// Refreshed, unless nil, is told how long each ratings refresh took.
	Refreshed func(time.Duration)
	// Crowding, unless nil, is how many times over the site in this process needs all of its cores.
	Crowding func() int
}

// Run waits for its turn to be the scheduler, and is it until the context ends.
func Run(ctx context.Context, config Config) {
	for {
		err := config.DB.AsScheduler(ctx, func(ctx context.Context) { newScheduler(config).run(ctx) })
		report(ctx, "hold the scheduler's lock", err)
		if !sleep(ctx, retryPause) {
			return
		}
	}
}

type scheduler struct {
	Config
	refresher *refresher
	wake      signal
	// awaitsExtension has the next tidying wake the planner, since nothing announces the end of an extension.
	awaitsExtension atomic.Bool

	// The rest belongs to the planning goroutine.
	boards map[int64]*board
	shares shares
	// rerunLead is how many milliseconds the reruns are ahead of their share.
	rerunLead float64
	random    *rand.Rand
}

func newScheduler(config Config) *scheduler {
	s := &scheduler{
		Config: config, wake: newSignal(), boards: map[int64]*board{},
		shares: shares{used: map[int64]float64{}}, random: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	}
	s.refresher = newRefresher(config, s.wake)
	return s
}

func (s *scheduler) run(ctx context.Context) {
	hear := func(heard string) {
		if subject, id := topic.Parse(heard); subject == topic.StaleRun {
			s.refresher.request(id)
		} else if heard == live.Everything {
			s.refresher.request(allRuns)
		}
		s.wake.send()
	}
	defer s.Live.Observe(hear)()
	hear(live.Everything)

	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() { s.refresher.run(ctx) })
	running.Go(func() { every(ctx, tidyInterval, "tidy the queue", s.tidy) })
	running.Go(func() {
		every(ctx, trimInterval, "trim the kept stderr and replays", func(ctx context.Context) error {
			return errors.Join(s.DB.TrimMatchLogs(ctx, s.KeptLogBytes), s.DB.TrimRecordedReplays(ctx, s.KeptReplayBytes),
				s.DB.DeleteOldQuestions(ctx), s.DB.DeleteOldLiveFrames(ctx))
		})
	})
	for s.wake.wait(ctx) {
		pause := planningPause
		if !attempt(ctx, "plan matches", s.plan) {
			// What was planned in memory may not have been stored.
			s.refresher.request(allRuns)
			s.wake.send()
			pause = retryPause
		}
		sleep(ctx, pause)
	}
}

func (s *scheduler) plan(ctx context.Context) error {
	s.adopt(s.refresher.collect())
	buildsErr := s.releaseBuilds(ctx)
	trialsErr := errors.Join(s.planTrials(ctx), s.countSlowTrials(ctx))
	reruns, rerunsErr := s.advanceReruns(ctx)
	return errors.Join(buildsErr, trialsErr, rerunsErr, s.fill(ctx, reruns))
}

// adopt takes up fresh boards; nil ends a run. What was planned while one was fitted is counted in again.
func (s *scheduler) adopt(fresh map[int64]*board) {
	for id, b := range fresh {
		old := s.boards[id]
		if b == nil {
			delete(s.boards, id)
			continue
		}
		s.boards[id] = b
		if old == nil {
			continue
		}
		for _, m := range old.plannedSince {
			if m.ID > b.NewestMatch {
				b.count(m)
				b.plannedSince = append(b.plannedSince, m)
			}
		}
	}
}

func (s *scheduler) tidy(ctx context.Context) error {
	changed, err := s.Queue.ParkMatches(ctx)
	awaited := s.awaitsExtension.Swap(false)
	held, heldErr := s.DB.BuildsBehindOthers(ctx) // nothing announces that the build before one was parked
	if changed || awaited || len(held) > 0 {
		s.wake.send()
	}
	return errors.Join(err, heldErr, s.DB.ExpireGames(ctx, contest.GameLifetime), s.DB.ExpireArrivals(ctx, contest.ArrivalLifetime), s.dropHopelessMatches(ctx))
}

// signal wakes one goroutine; signals that it has not yet seen merge.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) wait(ctx context.Context) bool {
	select {
	case <-s:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func every(ctx context.Context, interval time.Duration, what string, step func(context.Context) error) {
	for sleep(ctx, interval) {
		attempt(ctx, what, step)
	}
}

func attempt(ctx context.Context, what string, step func(context.Context) error) bool {
	bounded, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	err := recovering(bounded, step)
	report(ctx, what, err)
	return err == nil
}

// recovering turns a panic into an error, so that one contest's fault cannot take the site down.
func recovering(ctx context.Context, step func(context.Context) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return step(ctx)
}

func report(ctx context.Context, what string, err error) {
	if err != nil && ctx.Err() == nil && !errors.Is(err, errBeingDeleted) {
		slog.Error("could not "+what+"; trying again", "error", err)
	}
}
