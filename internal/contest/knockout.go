package contest

import (
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/identity"
)

// DefaultTieSeeds is how many seeds a knockout's tie is played on, unless the organiser says otherwise.
const DefaultTieSeeds = 3

// KnockoutRules are those that a request for a knockout asks for.
func (r RerunRequest) KnockoutRules(c Contest) bracket.Rules {
	return bracket.Rules{Seats: c.Seats, Seeds: r.SeedsPerPair, Double: r.DoubleElimination}
}

// Contender is a name in a bracket or on a podium: one bot or, in a knockout of two roles, an owner's bot for each.
type Contender struct {
	Versions     []Occupant
	Disqualified bool
}

// Name is its bot's, or both of them.
func (c Contender) Name() string {
	var names []string
	for _, version := range c.Versions {
		names = append(names, version.Bot)
	}
	return strings.Join(slices.Compact(names), " + ")
}

// Owner names whose it is.
func (c Contender) Owner() string { return c.Versions[0].Owner }

// IsHouse reports whether it ships with the game.
func (c Contender) IsHouse() bool { return c.Versions[0].OwnerID == identity.HouseID }

// Bracket is a knockout with its entrants' names.
type Bracket struct {
	bracket.Bracket
	// Contenders is by entrant, and so in the order of the seeds.
	Contenders []Contender
}

// Placings lists those who are not disqualified, best first.
func (b Bracket) Placings() []Placing {
	var placings []Placing
	for entrant, rank := range b.Ranks(func(entrant int) bool { return b.Contenders[entrant].Disqualified }) {
		if rank > 0 {
			placings = append(placings, Placing{Contender: b.Contenders[entrant], Rank: rank})
		}
	}
	slices.SortStableFunc(placings, func(x, y Placing) int { return x.Rank - y.Rank })
	return placings
}
