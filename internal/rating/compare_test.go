package rating

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
)

// A deal draws one seed's result for a new version that leads by some Elo.
type deal func(lead float64, random *rand.Rand) Pair

func wins(elo, luck float64) float64 {
	if luck < logistic(elo/eloPerLogit) {
		return 1
	}
	return 0
}

// swappedSeats plays the versions against each other twice. Half of the seeds give the same
// seat the luck both times.
func swappedSeats(lead float64, random *rand.Rand) Pair {
	first, second := random.Float64(), random.Float64()
	if random.IntN(2) == 0 {
		second = 1 - first
	}
	score := (wins(lead, first) + wins(lead, second)) / 2
	return Pair{New: score, Old: 1 - score}
}

// commonOpponent plays both versions against one that is 200 Elo weaker. Half of the deals
// give both the same luck.
func commonOpponent(lead float64, random *rand.Rand) Pair {
	first, second := random.Float64(), random.Float64()
	if random.IntN(2) == 0 {
		second = first
	}
	return Pair{New: wins(200+lead, first), Old: wins(200, second)}
}

// checkErrorRates runs many comparisons, with a budget so large that only the test stops them.
func checkErrorRates(tb testing.TB, runs int, play deal) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, lead := range []float64{-DefaultMargin, 0, DefaultMargin, 50, 100, 200} {
		share := map[Verdict]float64{}
		var pairs, covered float64
		for range runs {
			s := NewSequence(DefaultMargin, 100_000)
			for !s.Done() {
				s.Add(play(lead, random))
			}
			share[s.Verdict] += 1 / float64(runs)
			pairs += float64(s.Pairs) / float64(runs)
			if s.Low <= lead && lead <= s.High {
				covered += 1 / float64(runs)
			}
		}
		tb.Logf("%+4.0f Elo: better %5.1f%%, worse %5.1f%%, similar %5.1f%%, after %4.0f seeds; the interval covers %.1f%%",
			lead, 100*share[Better], 100*share[Worse], 100*share[Similar], pairs, 100*covered)
		right, allowed := Better, MissRate
		switch {
		case lead < 0:
			right = Worse
		case lead == 0:
			right, allowed = Similar, FalseAlarmRate
		}
		if wrong := 1 - share[right]; wrong > allowed || covered < 0.9 {
			tb.Errorf("%+.0f Elo: %.3f of the verdicts are wrong, and %.3f of the intervals cover", lead, wrong, covered)
		}
	}
}

func TestComparisonsErrAtTheStatedRates(t *testing.T) {
	checkErrorRates(t, 1500, swappedSeats)
	checkErrorRates(t, 1500, commonOpponent)
}

func BenchmarkSimulationOfComparisons(b *testing.B) {
	for name, play := range map[string]deal{"swapped seats": swappedSeats, "common opponent": commonOpponent} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				checkErrorRates(b, 10_000, play)
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	win, loss, split, bothWin := Pair{1, 0}, Pair{0, 1}, Pair{0.5, 0.5}, Pair{1, 1}
	for name, c := range map[string]struct {
		pairs     []Pair
		want      Verdict
		mostPairs int
	}{
		"no games yet":                {nil, Running, 0},
		"a lucky start":               {slices.Repeat([]Pair{win}, 5), Running, 5},
		"every game won":              {slices.Repeat([]Pair{win}, 100), Better, 20},
		"later games are ignored":     {slices.Concat(slices.Repeat([]Pair{loss}, 20), slices.Repeat([]Pair{win}, 80)), Worse, 20},
		"identical versions":          {slices.Repeat([]Pair{split}, 100), Similar, 50},
		"too noisy for the budget":    {slices.Repeat([]Pair{win, loss}, 60), Undecided, 100},
		"an opponent that both crush": {slices.Repeat([]Pair{bothWin}, 100), Undecided, 100},
	} {
		got := Compare(c.pairs, 100)
		if _, err := json.Marshal(got); err != nil || got.Verdict != c.want || got.Pairs > c.mostPairs || got.Low > got.Elo || got.Elo > got.High {
			t.Errorf("%s: %+v (%v), want %s within %d pairs", name, got, err, c.want, c.mostPairs)
		}
	}
}
