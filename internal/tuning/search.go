// Package tuning finds good values for a bot's parameters from nothing but the results of games.
// It is mathematics only: its caller plays the games.
//
// The search goes in rounds. Each tries values scattered round a centre, in mirrored pairs that share a seed as in SPSA.
// It then fits the chance of winning to all games near the centre, as in Rémi Coulom's CLOP, and moves the centre and the
// scatter to where that fit is high. A fit uses every game again, so there is no learning rate to choose.
package tuning

import (
	"math"
	"math/rand/v2"
)

// Version changes whenever the same results would lead to other values, so that a saved search is not misread.
const Version = 1

const (
	// A round has at least leastPairs pairs of games, and adds a growth-th to the games so far.
	leastPairs = 24
	growth     = 6
	// widestSpread scatters games over most of a range.
	widestSpread = 0.28
	// fastestChange bounds the factor by which a round changes a spread, so that one lucky fit cannot close in on the wrong place.
	fastestChange = 1.2
	// exploration sets how much each parameter's scatter may cost, in log-odds, once divided by the root of the games so far.
	// Too little, and the differences drown in noise; too much, and the fit is about values that do not matter.
	exploration = 8.0
	// The centre, and then the best values, are a mean of the places that the fit puts within about this share of that cost of its top.
	centreTolerance, bestTolerance = 0.4, 0.1
)

// Search is one tuning in progress. The same seed and scores always give the same values.
type Search struct {
	parameters []Parameter
	random     *rand.Rand
	region     region
	games      []game
	// proposed holds the positions of the round that is being played.
	proposed [][]float64
	best     []float64
}

// game is the positions that were tried, and the score from 0 to 1 that they earned.
type game struct {
	positions []float64
	score     float64
}

// region is where values are tried: a normal distribution for each parameter's position.
type region struct{ centre, spread []float64 }

// NewSearch starts a search.
func NewSearch(parameters []Parameter, seed int64) *Search {
	s := &Search{parameters: parameters, random: rand.New(rand.NewPCG(uint64(seed), Version))}
	for _, p := range parameters {
		// Halfway to the middle, or a start at a bound would leave the far end untried.
		s.region.centre = append(s.region.centre, (p.positionOf(p.Start)+0.5)/2)
		s.region.spread = append(s.region.spread, widestSpread)
		s.best = append(s.best, p.Start)
	}
	return s
}

// Propose returns the values for each game of the next round, of at most some pairs of games.
// The two games of a pair follow each other, and should have the same seed, seat and opponent.
func (s *Search) Propose(mostPairs int) [][]float64 {
	pairs := min(mostPairs, max(leastPairs, len(s.games)/2/growth))
	values := make([][]float64, 2*pairs)
	s.proposed = make([][]float64, 2*pairs)
	for pair := range pairs {
		for i, p := range s.parameters {
			offset := s.region.spread[i] * s.random.NormFloat64()
			for side, position := range [2]float64{s.region.centre[i] + offset, s.region.centre[i] - offset} {
				index, value := 2*pair+side, p.valueAt(position)
				values[index] = append(values[index], value)
				s.proposed[index] = append(s.proposed[index], p.positionOf(value))
			}
		}
	}
	return values
}

// Learn takes a score from 0 to 1 for each game of the round that was last proposed.
func (s *Search) Learn(scores []float64) {
	for i, positions := range s.proposed {
		s.games = append(s.games, game{positions, scores[i]})
	}
	fitted := fit(s.games, s.region)
	// The more games there are, the smaller the differences that can be seen.
	affordable := exploration / math.Sqrt(float64(len(s.games)))
	top := fitted.highGround(s.parameters, bestTolerance*affordable)
	next := region{centre: fitted.highGround(s.parameters, centreTolerance*affordable)}
	s.best = nil
	for i, p := range s.parameters {
		s.best = append(s.best, p.valueAt(top[i]))
		// The cost of a scatter grows with its square.
		change := min(max(math.Sqrt(affordable/max(0, fitted.scatterCost(i))), 1/fastestChange), fastestChange)
		// A whole number's neighbours must go on being tried.
		next.spread = append(next.spread, max(min(change*s.region.spread[i], widestSpread), p.step()/2))
	}
	s.region = next
}

// Best returns the values that the games so far favour, in the order of the parameters.
func (s *Search) Best() []float64 { return s.best }
