package losses

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/botarena/botarena/internal/contest"
)

// FalseAlarmRate bounds the chance that a report has any finding at all when nothing makes a difference.
const FalseAlarmRate = 0.05

// Finding is how a group compares with the other matches.
type Finding int

// The findings. Unremarkable means that chance could explain the difference.
const (
	Unremarkable Finding = iota
	Weak
	Strong
)

// Group is some matches that have something in common.
type Group struct {
	Label string
	// Opponent is set in the factor of opponents.
	Opponent contest.Occupant
	Games    int
	// Share is the part of the points that were won, and Low and High are its 95% interval.
	Share, Low, High float64
	Finding          Finding
	// Elsewhere is the share in the factor's other matches.
	Elsewhere float64

	// independent is how many unrelated matches these are worth.
	independent float64
}

func newGroup(results []result) Group {
	g := Group{Games: len(results), High: 1}
	if g.Games == 0 {
		return g
	}
	for _, r := range results {
		g.Share += r.share
	}
	g.Share /= float64(g.Games)
	g.independent = float64(g.Games) / designEffect(results, g.Share)
	g.Low, g.High = wilson(g.Share, g.independent)
	return g
}

// designEffect is how many matches it takes to tell as much as one on a seed of its own. A seed is played from
// every seat, and two like bots often get the same result each time.
func designEffect(results []result, mean float64) float64 {
	bySeed := map[int64]float64{}
	var apart, together float64
	for _, r := range results {
		bySeed[*r.Seed] += r.share - mean
		apart += (r.share - mean) * (r.share - mean)
	}
	if apart < 1e-9 {
		return float64(len(results)) / float64(len(bySeed))
	}
	for _, sum := range bySeed {
		together += sum * sum
	}
	return max(1, together/apart)
}

// wilson is the 95% score interval of a share, which also holds for few matches and near 0 and 1.
func wilson(share, count float64) (low, high float64) {
	const z = 1.959964
	centre := share + z*z/(2*count)
	reach := z * math.Sqrt(share*(1-share)/count+z*z/(4*count*count))
	return max(0, (centre-reach)/(1+z*z/count)), min(1, (centre+reach)/(1+z*z/count))
}

// markFindings tests each group against the rest of its factor. Among dozens of groups some will always look odd,
// so the false alarm rate is shared out among all of them and both directions (Bonferroni's correction).
func markFindings(factors []Factor) {
	tests := 0
	for _, f := range factors {
		tests += 2 * len(f.Groups)
	}
	for _, f := range factors {
		for i := range f.Groups {
			g := &f.Groups[i]
			others := float64(f.all.Games - g.Games)
			if others == 0 {
				continue
			}
			g.Elsewhere = min(max((f.all.Share*float64(f.all.Games)-g.Share*float64(g.Games))/others, 0), 1)
			independentOthers := others * f.all.independent / float64(f.all.Games)
			switch threshold := FalseAlarmRate / float64(tests); {
			case chanceOfSoFew(g.Share, g.independent, g.Elsewhere, independentOthers) < threshold:
				g.Finding = Weak
			case chanceOfSoFew(1-g.Share, g.independent, 1-g.Elsewhere, independentOthers) < threshold:
				g.Finding = Strong
			}
		}
	}
}

// chanceOfSoFew is Fisher's exact test: the chance that a group would have as few of the wins, if they fell at random.
func chanceOfSoFew(share, count, otherShare, otherCount float64) float64 {
	size, others := math.Round(count), math.Round(otherCount)
	wins := math.Round(share * size)
	allWins := wins + math.Round(otherShare*others)
	ways := combin.LogGeneralizedBinomial
	chance := 0.0
	for k := max(0, allWins-others); k <= wins; k++ {
		chance += math.Exp(ways(size, k) + ways(others, allWins-k) - ways(size+others, allWins))
	}
	return chance
}
