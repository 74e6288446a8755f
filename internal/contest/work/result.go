package work

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/comparisons/evidence"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

func resultOf(m store.Match, replay *match.Replay, logs []match.Log, took time.Duration) (result store.Result, err error) {
	result = store.Result{MatchID: m.ID, Recorded: replay.Recorded(), Millis: int(took.Milliseconds()), SeatMillis: splitTime(replay, took)}
	if replay.Recorded() {
		result.Tags = replay.Recording.Tags
	}
	for seat, player := range replay.Players {
		summary := contest.SeatResult{Score: player.Score, Rank: player.Rank, Status: string(player.Status), MaxTurn: player.SlowestTurn}
		if player.Fault != nil {
			summary.FaultTurn, summary.Fault = player.Fault.Turn, player.Fault.Text()
		}
		if m.Kind == contest.TrialMatch {
			summary.Warning = player.Warning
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
			log := logs[seat]
			if m.RunID != 0 || m.ComparisonID != 0 {
				log = log.LimitDrawing(match.RatedDrawingBytes)
			}
			result.Logs = append(result.Logs, store.SeatLog{Seat: seat, Data: log.Encode()})
		}
	}
	result.Replay, err = replay.Encode()
	return result, err
}

// finish stores results and what follows from them. Of two workers that played the same job, the first counts.
func finish(ctx context.Context, tx *store.Tx, d deal, results []store.Result) error {
	if err := storeResults(ctx, tx, d, results); err != nil {
		return err
	}
	// Last, because it locks submissions without their owners, and must not wait for anything after that.
	return notePaces(ctx, tx, d, results)
}

func storeResults(ctx context.Context, tx *store.Tx, d deal, results []store.Result) error {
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
		d.matches[i].Players, d.matches[i].Millis = result.Players, result.Millis
		if stored {
			topics = append(topics, topic.Match.Of(result.MatchID))
		}
	}
	switch {
	case first.RunID != 0:
		return tx.Notify(ctx, topic.StaleRun.Of(first.RunID))
	case len(topics) == 0:
		return nil
	case first.Kind == contest.CompareMatch:
		return evidence.Weigh(ctx, tx, first.ComparisonID, false)
	case first.Kind == contest.TrialMatch:
		if err := concludeTrial(ctx, tx, d.contest, d.matches[:len(results)]); err != nil {
			return err
		}
	case first.Kind == contest.TryMatch:
		if err := tx.DeleteLiveFrames(ctx, first.ID); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, topics...)
}

// concludeTrial calls off the matches that the trial did not need.
func concludeTrial(ctx context.Context, tx *store.Tx, c contest.Contest, played []store.Match) error {
	subject, err := tx.LockSubmission(ctx, played[0].SubjectID)
	if err != nil {
		return err
	}
	if err := tx.CancelTrial(ctx, subject.ID); err != nil {
		return err
	}
	return lifecycle.ConcludeTrial(ctx, tx, c, subject, played)
}
