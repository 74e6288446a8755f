package rating

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// randomShare of pairings ignore the ratings. They tie distant parts of the field together,
	// and expose a bot that only does well against its neighbours.
	randomShare = 0.05
	// jitter varies a pairing's worth by up to this share, so that near-equal opponents take turns.
	jitter = 0.1
	// anchorStake favours games of the anchor, since every rating shares the doubt about it.
	anchorStake = 2
	// podium is the number of places, in each role, that finals try hardest to get right.
	podium = 10
	// outsiderStake is the interest that finals keep in a player with no chance of the podium.
	outsiderStake = 0.07
	// hope is the benefit of the doubt, in standard deviations, that finals give after a bad start.
	hope = 1
)

// Opponent chooses whom a player meets next on the ladder: mostly the candidate whose game would
// teach the most. It passes over the player itself and its own role, and returns -1 if nobody is left.
func (r *Ratings) Opponent(player int, candidates []int, random *rand.Rand) int {
	return r.choose(player, 1, candidates, random, func(i int) float64 {
		if candidates[i] == r.anchor {
			return anchorStake
		}
		return 1
	})
}

// FinalsPair chooses the next pairing of a final, spending most games on those who may reach the
// top ten of their role. With two roles, a has role 0. It returns -1, -1 if no two entrants can meet.
func (r *Ratings) FinalsPair(entrants []int, random *rand.Rand) (a, b int) {
	if len(entrants) < 2 {
		return -1, -1
	}
	stakes := r.stakes(entrants)
	first, greatestNeed := 0, 0.0
	for i, player := range entrants {
		if need := stakes[i] * r.planned[player] * (1 + jitter*random.Float64()); need > greatestNeed {
			first, greatestNeed = i, need
		}
	}
	a = entrants[first]
	b = r.choose(a, stakes[first], entrants, random, func(i int) float64 { return stakes[i] })
	switch {
	case b < 0:
		return -1, -1
	case r.roleOf(a) == 1:
		return b, a
	}
	return a, b
}

// Planned tells the pairing of a game that is not in the fit yet, so that a batch spreads out.
func (r *Ratings) Planned(a, b int) {
	information := r.information(a, b)
	r.planned[a] /= 1 + r.planned[a]*information
	r.planned[b] /= 1 + r.planned[b]*information
}

// choose picks the opponent whose game is expected to shrink the two variances most, each
// weighted by the stake in that player. Information counts twice over, because a close pair
// is also the likeliest to stand in the wrong order.
func (r *Ratings) choose(player int, stake float64, candidates []int, random *rand.Rand, stakeAt func(index int) float64) int {
	blind := random.Float64() < randomShare
	best, bestWorth := -1, -1.0
	for i, other := range candidates {
		if other == player || r.role != nil && r.role[other] == r.role[player] {
			continue
		}
		worth := random.Float64()
		if !blind {
			own, theirs, information := r.planned[player], r.planned[other], r.information(player, other)
			worth = (1 + jitter*worth) * information * information * (stake*own*own + stakeAt(i)*theirs*theirs)
		}
		if worth > bestWorth {
			best, bestWorth = other, worth
		}
	}
	return best
}

// information is what one observation of a pair adds to the precision of their difference.
func (r *Ratings) information(a, b int) float64 {
	p := r.odds[a] / (r.odds[a] + r.odds[b])
	return r.weight * p * (1 - p)
}

// stakes returns how much each entrant matters to a final: about its chance of the podium.
func (r *Ratings) stakes(entrants []int) []float64 {
	var leaders [2][]float64 // the highest strengths of each role, lowest first
	for _, player := range entrants {
		top := &leaders[r.roleOf(player)]
		if len(*top) <= podium || r.strength[player] > (*top)[0] {
			at, _ := slices.BinarySearch(*top, r.strength[player])
			*top = slices.Insert(*top, at, r.strength[player])
			*top = (*top)[max(0, len(*top)-podium-1):]
		}
	}
	stakes := make([]float64, len(entrants))
	for i, player := range entrants {
		lead := r.strength[player] - leaders[r.roleOf(player)][0]
		stakes[i] = outsiderStake + normalCDF(lead/math.Sqrt(r.variance[player])+hope)
		if player == r.anchor {
			stakes[i] = max(stakes[i], 0.5) // as for a player on the edge of the podium
		}
	}
	return stakes
}

func (r *Ratings) roleOf(player int) int {
	if r.role == nil {
		return 0
	}
	return r.role[player]
}
