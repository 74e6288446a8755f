package work

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/sandbox"
)

const (
	// buildPoll is how soon a match looks again for a draft that is being built.
	buildPoll = 300 * time.Millisecond
	// queryTimeout frees a slot from a connection that has silently died.
	queryTimeout = 30 * time.Second
)

// deal is the matches of one job that are still to be played, with all that playing them needs.
type deal struct {
	contest  contest.Contest
	matches  []store.Match
	seated   map[int64]store.Submission
	programs map[int64]sandbox.Program
}

// Play plays matches, and stores their results in one transaction.
func (w *Executor) Play(ctx context.Context, job queue.Job, ids []int64) (err error) {
	defer problem.Doing(&err, "play matches %v", ids)
	d, err := w.prepare(ctx, ids)
	if err != nil || len(d.matches) == 0 {
		return err
	}
	// Not in prepare, as the first deal on a machine waits for the referee to be built.
	attached, err := w.referees.Attach(ctx, d.contest.Game)
	if failure, ok := errors.AsType[*game.RefereeError](err); ok {
		return w.refereeFailed(ctx, d, d.matches[0], failure)
	}
	if err != nil {
		return err
	}
	d.contest.Game = attached
	results, err := w.playDeal(ctx, job, d)
	if errors.Is(err, errCalledOff) {
		return nil
	}
	if failure, ok := errors.AsType[*game.RefereeError](err); ok {
		return w.refereeFailed(ctx, d, d.matches[len(results)], failure)
	}
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if !d.contest.Game.BuiltIn() {
		if err := w.DB.EndFailureStreak(ctx, d.contest.GameVersionID); err != nil {
			return err
		}
	}
	return w.DB.InTx(ctx, func(tx *store.Tx) error { return finish(ctx, tx, d, results) })
}

// playDeal returns the results of a deal's matches in order, as far as it came. A trial ends at its first sound match.
func (w *Executor) playDeal(ctx context.Context, job queue.Job, d deal) (results []store.Result, err error) {
	if first := d.matches[0]; first.Kind == contest.HumanMatch {
		result, err := w.playPerson(ctx, d, first)
		if err != nil {
			return nil, err
		}
		return []store.Result{result}, nil
	}
	held, err := w.takeSlot(ctx, job)
	if err != nil {
		return nil, err
	}
	defer held.Leave()
	if subject := d.matches[0].SubjectID; subject != 0 {
		held.provedSlow = func() { w.announceLongerWait(subject) }
	}
	for _, m := range d.matches {
		result, err := w.playBots(ctx, held, d, m)
		if err != nil {
			return results, err
		}
		results = append(results, result)
		if m.Kind == contest.TrialMatch && !result.Players[slices.Index(m.Seats, m.SubjectID)].Faulted() {
			break
		}
	}
	return results, nil
}

func (w *Executor) prepare(ctx context.Context, ids []int64) (d deal, err error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	stored, err := w.DB.MatchesByID(ctx, ids)
	d.matches = slices.DeleteFunc(stored, func(m store.Match) bool { return !m.Status.Unplayed() })
	if err != nil || len(d.matches) == 0 {
		return d, err
	}
	first := d.matches[0]
	d.contest, err = w.Catalog.ContestAt(ctx, w.DB.Queries, first.ContestID, first.GameVersionID)
	if err != nil {
		return d, err
	}
	if _, err := d.contest.Game.Complete(first.Setup()); err != nil || d.contest.GameMissing {
		return d, &queue.HopelessError{Cause: errors.Join(d.contest.CheckGamePresent(), err)}
	}
	var seats []int64
	for _, m := range d.matches {
		seats = append(seats, m.Seats...)
	}
	d.seated, err = w.readSeats(ctx, seats)
	if err != nil {
		return d, err
	}
	ready, err := w.awaitBuilds(ctx, d.contest, first, d.seated)
	if !ready {
		return deal{}, err
	}
	d.programs, err = w.loadPrograms(ctx, d.contest, first, d.seated)
	return d, err
}

// loadPrograms prefers, in a rerun, the programs that were built for it.
func (w *Executor) loadPrograms(ctx context.Context, c contest.Contest, m store.Match, seated map[int64]store.Submission) (map[int64]sandbox.Program, error) {
	var rebuilt map[int64]string
	var err error
	if m.Kind == contest.RerunMatch {
		rebuilt, err = w.DB.Rebuilt(ctx, m.RunID, m.Seats)
		if err != nil {
			return nil, err
		}
	}
	programs := map[int64]sandbox.Program{}
	for id, submission := range seated {
		key := cmp.Or(rebuilt[id], submission.ArtifactKey)
		load := func(ctx context.Context) ([]byte, error) { return w.DB.Artifact(ctx, key) }
		programs[id], err = w.Builder.Program(ctx, key, c.Limits.MemoryBytes, load)
		if err != nil {
			return nil, fmt.Errorf("load the program of submission %d: %w", id, err)
		}
	}
	return programs, nil
}

// awaitBuilds deals with a match that was asked for before its seats were built.
func (w *Executor) awaitBuilds(ctx context.Context, c contest.Contest, m store.Match, seated map[int64]store.Submission) (ready bool, err error) {
	if m.Kind != contest.TryMatch {
		return true, nil
	}
	languages := c.WithReferee()
	for _, submission := range seated {
		switch {
		case isUnbuilt(submission):
			return false, &queue.NotYetError{After: buildPoll, Cause: errors.New("a seat is not built yet")}
		case submission.ArtifactKey == "":
			return false, w.DB.CancelMatches(ctx, []int64{m.ID})
		}
		languages = append(languages, submission.Language)
	}
	if !(contest.Worker{Languages: w.Runtimes()}).CanRun(languages...) {
		return false, errors.Join(&queue.NotYetError{Cause: errors.New("it needs another worker")}, w.Queue.Unroute(ctx, m.JobID, languages))
	}
	return true, nil
}

func (w *Executor) playBots(ctx context.Context, held *slot, d deal, m store.Match) (store.Result, error) {
	var programs []sandbox.Program
	for _, id := range m.Seats {
		programs = append(programs, d.programs[id])
	}
	supervision := held.supervise()
	if m.Kind == contest.TryMatch && held.lane != queue.RematchLane {
		var stop func()
		ctx, supervision.Show, stop = w.startBroadcast(ctx, m.ID)
		defer stop()
	}
	before := held.Held()
	replay, logs, err := w.run(ctx, w.runner.Supervised(supervision), d, m, programs)
	took := held.Held() - before
	if err != nil {
		return store.Result{}, errors.Join(err, context.Cause(ctx))
	}
	if w.Played != nil {
		w.Played(m.Kind, took)
	}
	return resultOf(m, replay, logs, took)
}
