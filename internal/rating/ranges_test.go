package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestALargeFieldsRangesAreThoseOfComparingEveryPair(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		field := Field{Players: 2 * mostExactPlayers, Anchor: []int{-1, 0, 1, 500}[seed]}
		var shown []int
		for a := range field.Players {
			if a%7 != 1 { // so one anchor is not shown
				shown = append(shown, a)
			}
			for range random.IntN(1 << random.IntN(9)) {
				b := random.IntN(field.Players)
				if random.IntN(10) == 0 {
					b = max(field.Anchor, 0)
				}
				duel := Duel{A: int32(a), B: int32(b), Seed: random.Int64()}
				if random.Float64() < 1/(1+math.Exp(float64(b-a)/200)) {
					duel.Score = 1
				}
				field.Games = append(field.Games, duel)
			}
		}
		r := Fit(field)
		places, narrowed := r.Rank(shown), 0
		for _, place := range places {
			best, worst := 1, len(places)
			for _, other := range shown {
				lead := r.strength[other] - r.strength[place.Player]
				if margin := zSure * math.Sqrt(r.gapVariance(other, place.Player)); other != place.Player && lead > margin {
					best++
				} else if other != place.Player && -lead > margin {
					worst--
				}
			}
			if place.Best != best || place.Worst != worst {
				t.Fatalf("seed %d: %+v, want the range %d to %d", seed, place, best, worst)
			}
			if best > 1 && worst < len(places) {
				narrowed++
			}
		}
		if narrowed < len(places)/4 {
			t.Errorf("seed %d: only %d ranges are narrowed at both ends", seed, narrowed)
		}
	}
}
