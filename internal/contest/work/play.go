package work

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/sandbox"
)

const (
	// buildPoll is how soon a match looks again for a draft that is being built.
	buildPoll = 300 * time.Millisecond
	// queryTimeout frees a slot from a connection that has silently died.
	queryTimeout = 30 * time.Second
)

// slots bounds the matches that are played at once.
type slots struct {
	runner *match.Runner
	taken  chan struct{}
}

func newSlots(box *sandbox.Sandbox, count int) *slots {
	return &slots{runner: match.NewRunner(box, count), taken: make(chan struct{}, count)}
}

// deal is the matches of one job that are still to be played, with all that playing them needs.
type deal struct {
	contest  contest.Contest
	matches  []store.Match
	programs map[int64]sandbox.Program
}

// Play plays matches, and stores their results in one transaction.
func (w *Worker) Play(ctx context.Context, ids []int64) error {
	d, err := w.prepare(ctx, ids)
	if err != nil || len(d.matches) == 0 {
		return err
	}
	var results []store.Result
	for _, m := range d.matches {
		play := w.playBots
		if m.Kind == store.HumanMatch {
			play = w.playPerson
		}
		result, err := play(ctx, d, m)
		if errors.Is(err, errCalledOff) {
			return nil
		} else if err != nil {
			return err
		}
		results = append(results, result)
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	return w.Store.InTx(ctx, func(tx *store.Tx) error { return finish(ctx, tx, d, results) })
}

func (w *Worker) prepare(ctx context.Context, ids []int64) (d deal, err error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	if d.matches, err = w.Store.MatchesByID(ctx, ids); err != nil {
		return d, err
	}
	if d.matches = slices.DeleteFunc(d.matches, func(m store.Match) bool { return !m.Status.Unplayed() }); len(d.matches) == 0 {
		return d, nil
	}
	if d.contest, err = w.ContestByID(ctx, d.matches[0].ContestID); err != nil {
		return d, err
	}
	var seats []int64
	for _, m := range d.matches {
		seats = append(seats, m.Seats...)
	}
	seated, err := w.Store.SubmissionsByID(ctx, seats)
	if err != nil {
		return d, err
	}
	if ready, err := w.awaitBuilds(ctx, d.matches[0], seated); !ready {
		return deal{}, err
	}
	d.programs = map[int64]sandbox.Program{}
	for id, submission := range seated {
		load := func(ctx context.Context) ([]byte, error) { return w.Store.Artifact(ctx, submission.ArtifactKey) }
		if d.programs[id], err = w.builder.Program(ctx, submission.ArtifactKey, d.contest.Limits.MemoryBytes, load); err != nil {
			return d, err
		}
	}
	return d, nil
}

// awaitBuilds deals with a match that was asked for before its seats were built.
func (w *Worker) awaitBuilds(ctx context.Context, m store.Match, seated map[int64]store.Submission) (ready bool, err error) {
	if m.Kind != store.TryMatch {
		return true, nil
	}
	var languages []string
	for _, submission := range seated {
		switch {
		case submission.ArtifactKey == "" && submission.Status.Pending():
			return false, &NotYetError{After: buildPoll, Cause: errors.New("a seat is not built yet")}
		case submission.ArtifactKey == "":
			return false, w.Store.CancelMatches(ctx, []int64{m.ID})
		}
		languages = append(languages, submission.Language)
	}
	if !queue.CanRun(store.Worker{Languages: w.Runtimes}, languages...) {
		return false, errors.Join(&NotYetError{Cause: errors.New("it needs another worker")}, w.Store.UnrouteJob(ctx, m.JobID, languages))
	}
	return true, nil
}

func (w *Worker) playBots(ctx context.Context, d deal, m store.Match) (store.Result, error) {
	lane := w.rated
	if m.Kind == store.TrialMatch || m.Kind == store.TryMatch {
		lane = w.unrated
	}
	select {
	case lane.taken <- struct{}{}:
	case <-ctx.Done():
		return store.Result{}, ctx.Err()
	}
	var programs []sandbox.Program
	for _, id := range m.Seats {
		programs = append(programs, d.programs[id])
	}
	started := time.Now()
	replay, logs, err := lane.runner.Run(ctx, d.contest.Rules, m.Setup(), d.contest.Limits, programs)
	took := time.Since(started)
	<-lane.taken
	if err != nil {
		return store.Result{}, err
	}
	if w.Played != nil {
		w.Played(m.Kind, took)
	}
	return resultOf(m, replay, logs, took)
}

func resultOf(m store.Match, replay *match.Replay, logs []match.Log, took time.Duration) (result store.Result, err error) {
	result = store.Result{MatchID: m.ID, Millis: int(took.Milliseconds())}
	for seat, player := range replay.Players {
		summary := store.SeatResult{Score: player.Score, Rank: player.Rank, Status: string(player.Status)}
		if player.Fault != nil {
			summary.FaultTurn, summary.Fault = player.Fault.Turn, player.Fault.Text()
		}
		if replies := replay.Replies[seat]; len(replies) > 1 {
			for _, reply := range replies[1:] {
				summary.MeanMicros += reply.Time.Microseconds()
				summary.MaxMicros = max(summary.MaxMicros, reply.Time.Microseconds())
			}
			summary.MeanMicros /= int64(len(replies) - 1)
		}
		result.Players = append(result.Players, summary)
		if slices.ContainsFunc(logs[seat], func(turn []byte) bool { return len(turn) > 0 }) {
			result.Logs = append(result.Logs, store.SeatLog{Seat: seat, Data: logs[seat].Encode()})
		}
	}
	result.Replay, err = replay.Encode()
	return result, err
}

// finish stores results and what follows from them. Of two workers that played the same job, the first counts.
func finish(ctx context.Context, tx *store.Tx, d deal, results []store.Result) error {
	first := d.matches[0]
	if first.RunID != 0 {
		if err := tx.CommitWithoutWaiting(ctx); err != nil {
			return err
		}
	}
	if first.ComparisonID != 0 {
		// Stopping a comparison locks it and then its matches, so this must too.
		if _, err := tx.LockComparison(ctx, first.ComparisonID); err != nil {
			return err
		}
	}
	var topics []string
	for i, result := range results {
		stored, err := tx.FinishMatch(ctx, result)
		if err != nil {
			return err
		}
		if d.matches[i].Players, d.matches[i].Millis = result.Players, result.Millis; stored {
			topics = append(topics, store.MatchChanged.Of(result.MatchID))
		}
	}
	switch {
	case first.RunID != 0:
		return tx.Notify(ctx, store.StaleRun.Of(first.RunID))
	case len(topics) == 0:
		return nil
	case first.Kind == store.CompareMatch:
		return contest.Weigh(ctx, tx, first.ComparisonID, false)
	case first.Kind == store.TrialMatch:
		if err := concludeTrial(ctx, tx, d.contest, d.matches); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, topics...)
}
