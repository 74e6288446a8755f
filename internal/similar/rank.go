package similar

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/problem"
)

// The limits of one comparison. Its pairs grow with the square of its programs.
const (
	MaxPrograms = 5000
	MaxBytes    = 128 << 20
)

// Pair is two programs by their index, A before B.
type Pair struct {
	A, B int
	// Score is from 0 to 1: about how much of the smaller one's own work is in the other.
	Score float64
}

// leastEvidence is the weight of about ten lines of code. A program with less cannot get the full score.
const leastEvidence = 120

// CheckSize refuses more programs, or more bytes of source, than one comparison takes.
func CheckSize(programs, bytes int) error {
	if bytes > MaxBytes {
		return problem.New(problem.TooLarge, "the bots have more than %d MiB of source, which is the limit of one comparison", MaxBytes>>20)
	}
	if programs > MaxPrograms {
		return problem.New(problem.TooLarge, "there are %d bots to compare, and the limit is %d", programs, MaxPrograms)
	}
	return nil
}

// Rank returns all pairs, the likeliest copies first. Callers use CheckSize as they read the programs.
func (c *Comparer) Rank(ctx context.Context, programs []Program) ([]Pair, error) {
	sets := make([][]trait, len(programs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, program := range programs {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			sets[i] = c.traitsOf(program)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return rankSets(sets, func(shared, smaller, larger float64) float64 {
		// Padding makes a copy larger, so the smaller one counts most. The larger counts a little, since a large
		// program has much of any small one by chance.
		return shared / max(leastEvidence, math.Pow(smaller, 0.85)*math.Pow(larger, 0.15))
	}), nil
}

// rarity is the weight of something that some of all programs have: 1 for two of them, and next to nothing for all.
func rarity(holders, all int) float64 {
	if holders <= 2 {
		return 1
	}
	return math.Pow(1-math.Log(float64(holders-1))/math.Log(float64(all+1)), 2)
}

// trait is one thing that a bot has.
type trait struct {
	hash uint64
	// set is the index of the bot, which rankSets fills in.
	set int32
	use use
}

// use is whether the code that has a trait is ever run. Of several, the greatest holds.
type use uint8

const (
	useUnknown use = iota
	neverCalled
	called
)

// paddingWeight is the share that is left of a trait which no bot is known to run, and some bot never does.
const paddingWeight = 0.1

// rankSets scores each pair of sets by the weight that they share and the weights that they have.
func rankSets(sets [][]trait, score func(shared, smaller, larger float64) float64) []Pair {
	for i, set := range sets {
		for j := range set {
			set[j].set = int32(i)
		}
	}
	members := slices.Concat(sets...)
	slices.SortFunc(members, func(x, y trait) int {
		if x.hash != y.hash {
			return cmp.Compare(x.hash, y.hash)
		}
		return cmp.Compare(x.set, y.set)
	})

	// shared[b][a] is for a <= b, so the diagonal has each set's own weight.
	shared := make([][]float64, len(sets))
	for b := range shared {
		shared[b] = make([]float64, b+1)
	}
	for len(members) > 0 {
		count := 1
		for count < len(members) && members[count].hash == members[0].hash {
			count++
		}
		weight := rarity(count, len(sets))
		if slices.MaxFunc(members[:count], func(x, y trait) int { return cmp.Compare(x.use, y.use) }).use == neverCalled {
			weight *= paddingWeight
		}
		for i, later := range members[:count] {
			row := shared[later.set]
			for _, earlier := range members[:i+1] {
				row[earlier.set] += weight
			}
		}
		members = members[count:]
	}

	pairs := make([]Pair, 0, len(sets)*(len(sets)-1)/2)
	for a := range sets {
		for b := a + 1; b < len(sets); b++ {
			exact := score(shared[b][a], min(shared[a][a], shared[b][b]), max(shared[a][a], shared[b][b]))
			pairs = append(pairs, Pair{a, b, math.Round(exact*1e4) / 1e4})
		}
	}
	slices.SortFunc(pairs, func(x, y Pair) int { return cmp.Or(cmp.Compare(y.Score, x.Score), x.A-y.A, x.B-y.B) })
	return pairs
}
