package contest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/botarena/botarena/internal/contest"
)

// The worst case is that the deal alone decides, so that both games of a seed end alike.
func TestTheIntervalOfAWinRateHoldsTheTruth(t *testing.T) {
	const trials, seeds = 2000, 50
	random := rand.New(rand.NewPCG(1, 2))
	for _, truth := range []float64{0.1, 0.5, 0.8} {
		held := 0
		for range trials {
			score := contest.ReferenceScore{SeedsPlayed: seeds}
			for range seeds {
				ranks := []contest.SeatResult{{Rank: 2, Status: "ok"}, {Rank: 1, Status: "ok"}}
				if random.Float64() < truth {
					ranks[0].Rank, ranks[1].Rank = 1, 2
				}
				score = score.With(ranks, 0).With(ranks, 0)
			}
			if _, low, high := score.WinRate(); low <= truth && truth <= high {
				held++
			}
		}
		if held < trials*92/100 || held > trials*99/100 {
			t.Errorf("a 95%% interval held %v in %d of %d trials", truth, held, trials)
		}
	}
}

func TestAtFourSeatsAGameCountsForEachOpponent(t *testing.T) {
	players := []contest.SeatResult{{Rank: 1, Status: "ok"}, {Rank: 2, Status: "ok"}, {Rank: 2, Status: "ok"}, {Rank: 4, Status: "crash"}}
	want := contest.ReferenceScore{Games: 1, Wins: 1, Draws: 1, Losses: 1, ReferenceFaults: 1}
	if got := (contest.ReferenceScore{}).With(players, 1); got != want {
		t.Errorf("got %+v", got)
	}
}
