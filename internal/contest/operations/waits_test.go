package operations

import (
	"maps"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

func inSeconds(waits map[int64]time.Duration) map[int64]int {
	seconds := map[int64]int{}
	for id, wait := range waits {
		seconds[id] = int(wait.Round(time.Second).Seconds())
	}
	return seconds
}

func TestANewcomerDoesNotWaitForAnothersLaterBuilds(t *testing.T) {
	waits := forecast(2, []store.ExpectedSubmission{
		{ID: 1, OwnerID: 1, BuildMillis: 10_000}, {ID: 2, OwnerID: 1, BuildMillis: 10_000}, {ID: 3, OwnerID: 1, BuildMillis: 10_000, Draft: true},
		{ID: 4, OwnerID: 2, BuildMillis: 1000},
	}, nil)
	if got, want := inSeconds(waits.Submissions), map[int64]int{1: 12, 2: 22, 3: 30, 4: 3}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSlowMatchesWaitInLine(t *testing.T) {
	slow := func(id int64, kind contest.MatchKind, lane queue.Lane, inHand time.Duration) placedDeal {
		deal := store.ExpectedDeal{FirstMatchID: id, Kind: kind, Matches: 1, SlowMillis: 18_000}
		if kind == contest.TrialMatch {
			deal.SubjectID, deal.Matches = id, 3
		}
		return placedDeal{deal, queue.Place{Lane: lane, InHand: inHand}}
	}
	waits := forecast(1, []store.ExpectedSubmission{{ID: 6, Status: contest.OnTrial, MatchMillis: 9000}}, []placedDeal{
		slow(1, contest.TryMatch, queue.TryLane, 9*time.Second), slow(2, contest.TryMatch, queue.WatchLane, 0),
		slow(3, contest.TrialMatch, queue.SlowLane, 0), slow(4, contest.TrialMatch, queue.SlowLane, 0),
		slow(5, contest.TrialMatch, queue.TrialLane, 0),
	})
	if got, want := inSeconds(waits.Submissions), map[int64]int{3: 50, 4: 70, 5: 2, 6: 80}; !maps.Equal(got, want) {
		t.Errorf("the submissions wait %v, want %v", got, want)
	}
	if got, want := inSeconds(waits.Tries), map[int64]int{2: 10}; !maps.Equal(got, want) {
		t.Errorf("the try-outs wait %v, want %v", got, want)
	}
}
