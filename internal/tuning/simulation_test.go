package tuning

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

var simulatedBots = flag.Int("bots", 4, "how many synthetic bots of each kind to tune")

// searchedPairs is what `botarena tune --games 5000` leaves for the search.
const searchedPairs = 2000

// kind is a family of synthetic bots with five parameters.
type kind struct {
	name string
	// loss is 0 at the best values. Offsets are from those, as shares of each range.
	loss func(offsets []float64) float64
	// gain is the Elo from the start to the best values, and top the best values' lead over the opponent.
	gain, top float64
	// startAtBound starts every parameter at its low bound, and bestAtBound puts two of the best values at a bound.
	startAtBound, bestAtBound bool
	// least is the mean share of the gain that must be found.
	least float64
}

func sumOf(each func(i int, offset float64) float64) func([]float64) float64 {
	return func(offsets []float64) (sum float64) {
		for i, offset := range offsets {
			sum += each(i, offset)
		}
		return sum
	}
}

var bowl = sumOf(func(_ int, x float64) float64 { return x * x })

var kinds = []kind{
	{name: "bowl", loss: bowl, gain: 200, top: 100, least: 0.9},
	{name: "shallow bowl", loss: bowl, gain: 80, top: 40, least: 0.85},
	{name: "steep bowl", loss: bowl, gain: 800, top: 0, least: 0.9},
	{name: "weak opponent", loss: bowl, gain: 300, top: 500, least: 0.9},
	{name: "strong opponent", loss: bowl, gain: 300, top: -200, least: 0.9},
	{name: "start at a bound", loss: bowl, gain: 300, top: 150, startAtBound: true, least: 0.9},
	{name: "best at a bound", loss: bowl, gain: 200, top: 100, bestAtBound: true, least: 0.9},
	{name: "unequal, two idle", loss: sumOf(func(i int, x float64) float64 { return []float64{10, 0, 3, 1, 0}[i] * x * x }), gain: 200, top: 100, least: 0.9},
	{name: "lopsided", loss: sumOf(func(_ int, x float64) float64 { return math.Exp(4*x) - 4*x - 1 }), gain: 200, top: 100, least: 0.9},
	{name: "slanted valley", loss: func(x []float64) float64 {
		return bowl(x) + 3*(x[0]+x[1])*(x[0]+x[1]) + 3*(x[2]-x[3])*(x[2]-x[3])
	}, gain: 200, top: 100, least: 0.9},
	{name: "hill on a plain", loss: func(x []float64) float64 { return 1 - math.Exp(-bowl(x)/0.2) }, gain: 250, top: 150, least: 0.9},
	{name: "five hills", loss: sumOf(func(_ int, x float64) float64 { return 1 - math.Exp(-x*x/0.06) }), gain: 300, top: 150, least: 0.9},
	{name: "cliffs", loss: sumOf(func(i int, x float64) float64 {
		if i < 2 && x > 0.1 {
			return x*x + 0.2
		}
		return x * x
	}), gain: 300, top: 150, least: 0.9},
	{name: "sharp peak", loss: sumOf(func(_ int, x float64) float64 { return math.Abs(x) }), gain: 400, top: 200, least: 0.85},
}

// shareFound tunes one bot, whose games are won or lost independently of each other.
func (k kind) shareFound(t *testing.T, seed uint64) float64 {
	random := rand.New(rand.NewPCG(seed, 7))
	var parameters []Parameter
	var best, start []float64
	for i, text := range []string{"0..100", "-1.0..1.0", "1..12", "0.0..0.001", "-50000..2000000"} {
		p := mustParse(t, text)
		position := 0.5 + (0.1+0.3*random.Float64())*float64(1-2*random.IntN(2))
		if k.bestAtBound && i < 2 {
			position = math.Round(position)
		}
		if k.startAtBound {
			p.Start = p.Low
		}
		parameters, best, start = append(parameters, p), append(best, p.valueAt(position)), append(start, p.Start)
	}
	lossAt := func(values []float64) float64 {
		offsets := make([]float64, len(values))
		for i, p := range parameters {
			offsets[i] = (values[i] - best[i]) / (p.High - p.Low)
		}
		return k.loss(offsets)
	}
	startLoss := lossAt(start)
	search := NewSearch(parameters, int64(seed))
	for left := searchedPairs; left > 0; {
		round := search.Propose(left)
		scores := make([]float64, len(round))
		for i, values := range round {
			lead := k.top - k.gain*lossAt(values)/startLoss
			if random.Float64() < 1/(1+math.Pow(10, -lead/400)) {
				scores[i] = 1
			}
		}
		search.Learn(scores)
		left -= len(round) / 2
	}
	return 1 - lossAt(search.Best())/startLoss
}

func TestSearchFindsMostOfTheGain(t *testing.T) {
	for _, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			t.Parallel()
			var shares []float64
			for seed := range uint64(*simulatedBots) {
				shares = append(shares, k.shareFound(t, seed))
			}
			slices.Sort(shares)
			short, _ := slices.BinarySearch(shares, 0.9)
			mean := stat.Mean(shares, nil)
			t.Logf("%s: mean %.1f%%, least %.1f%%, %d of %d under 90%%", k.name, 100*mean, 100*shares[0], short, len(shares))
			if mean < k.least {
				t.Errorf("wanted a mean of %.0f%% of the gain", 100*k.least)
			}
		})
	}
}
