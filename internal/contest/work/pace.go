package work

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
)

const (
	// Of the rated deals whose matches take under quickMillis, and about as long as expected, one in quickSample is noted, which spares the database.
	quickMillis = 200
	quickSample = 8
)

// splitTime gives each seat the milliseconds that its answers took, and an equal part of the rest of the match.
func splitTime(replay *match.Replay, took time.Duration) []int {
	rest := took
	for _, player := range replay.Players {
		rest -= player.WallTime
	}
	parts := make([]int, len(replay.Players))
	for seat, player := range replay.Players {
		part := player.WallTime + rest/time.Duration(len(parts))
		parts[seat] = max(1, int(part.Round(time.Millisecond).Milliseconds()))
	}
	return parts
}

// notePaces tells the scheduler and the estimates how long a deal's bots really take.
func notePaces(ctx context.Context, tx *store.Tx, d deal, results []store.Result) error {
	first := d.matches[0]
	isRoutine := first.RunID != 0 && results[0].Millis < quickMillis && !d.hasSurprise(results[0])
	if first.Kind == contest.HumanMatch || first.Continuation != nil || isRoutine && rand.IntN(quickSample) != 0 {
		return nil
	}
	var ids []int64
	var millis []int
	for i, result := range results {
		ids, millis = append(ids, d.matches[i].Seats...), append(millis, result.SeatMillis...)
	}
	return tx.NoteMatchMillis(ctx, ids, millis)
}

// hasSurprise reports whether a seat of the first match took under half or over twice its expected time.
func (d deal) hasSurprise(first store.Result) bool {
	for seat, id := range d.matches[0].Seats {
		expected, took := d.seated[id].MatchMillis, first.SeatMillis[seat]
		if took > 2*expected || expected > 2*took {
			return true
		}
	}
	return false
}
