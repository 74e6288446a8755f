// Package bracket is the rules of a knockout: who meets whom, which games a tie needs, and who goes on.
// A bracket follows from its entrants and the games played so far, so it can be worked out again at any time.
// It knows no database and no game. Entrants are numbered from 0, the best seed first.
package bracket

import "slices"

const (
	// ExtraSeeds is how many more seeds a level tie gets, one at a time, before the better seed goes on.
	ExtraSeeds = 5
	// MaxSeeds bounds Rules.Seeds.
	MaxSeeds = 100
	// Unknown stands for an entrant who has yet to come out of an earlier tie.
	Unknown = -1
)

// Rules is what an organiser chooses.
type Rules struct {
	// Seats is the number of bots in a match. With more than two, a tie is a table.
	Seats int `json:"seats"`
	// Seeds is how many seeds a tie is played on. On each, every entrant takes every seat.
	Seeds int `json:"seeds"`
	// Double means that an entrant is out after two lost ties. It needs two seats.
	Double bool `json:"double,omitempty"`
}

// Stage is a part of a bracket.
type Stage string

// The stages.
const (
	Main Stage = "main"
	// Losers is for those who have lost once in a double elimination.
	Losers     Stage = "losers"
	ThirdPlace Stage = "third_place"
	Final      Stage = "final"
	// Decider is played if the final was the first tie that its loser lost.
	Decider Stage = "decider"
)

// Decision is how a tie was settled.
type Decision string

// The decisions. A tie that is not settled has none.
const (
	OnPoints     Decision = "points"
	OnExtraSeeds Decision = "extra_seeds"
	OnSeeding    Decision = "seeding"
	Walkover     Decision = "walkover"
	NotNeeded    Decision = "not_needed"
)

// Source is where an entrant of a tie comes from: a place, from 0, in an earlier tie or in the seeding.
type Source struct {
	Tie   int `json:"tie"`
	Place int `json:"place"`
}

// Seeding is the Tie of a Source that is a place in the seeding.
const Seeding = -1

// Pairing is what is known of a tie before anything is played.
type Pairing struct {
	Stage Stage `json:"stage"`
	// Round counts from 1 within the stage. The tie is at Slot among its Slots, of which byes leave some empty.
	Round   int      `json:"round"`
	Slot    int      `json:"slot"`
	Slots   int      `json:"slots"`
	Sources []Source `json:"sources"`
	// Advance is how many win the tie. It is 0 at a final table, which decides the podium.
	Advance int `json:"advance"`
}

// Tie is one meeting, over several games.
type Tie struct {
	Pairing
	// Entrants and HalfPoints follow Sources. A win against one opponent is two half points, and a draw one.
	Entrants   []int  `json:"entrants"`
	HalfPoints []int  `json:"half_points"`
	Games      []Game `json:"games,omitempty"`
	// Order lists the entrants, best first, once there is a Decision.
	Order    []int    `json:"order,omitempty"`
	Decision Decision `json:"decision,omitempty"`
}

// Won reports whether an entrant won a settled tie.
func (t Tie) Won(entrant int) bool {
	place := slices.Index(t.Order, entrant)
	return place >= 0 && place < max(t.Advance, 1)
}

// CountedMatches lists the matches of its games that are not void.
func (t Tie) CountedMatches() []int64 {
	ids := []int64{}
	for _, game := range t.Games {
		if !game.Void {
			ids = append(ids, game.MatchID)
		}
	}
	return ids
}

// Fixture is a game that a tie needs.
type Fixture struct {
	// Deal numbers its seed, uniquely in the bracket.
	Deal int64 `json:"deal"`
	// Seats holds an entrant for each seat.
	Seats []int `json:"seats"`
}

// Result is what has become of a fixture. One that is neither void nor ranked is still being played.
type Result struct {
	MatchID int64 `json:"match_id"`
	// Ranks is by seat.
	Ranks []int `json:"ranks,omitempty"`
	// Void means that the game gives nobody points, and is not waited for.
	Void bool `json:"void,omitempty"`
}

// Game is a fixture that is over.
type Game struct {
	Fixture
	Result
}

// Bracket is a knockout as far as it has been played.
type Bracket struct {
	Rules Rules `json:"rules"`
	// Ties come after those that feed them, in the order in which a show reveals them.
	Ties []Tie `json:"ties"`
	// Exits is by entrant: the smaller, the further it came. It is 0 for one who is still in.
	Exits []int `json:"exits"`
}

// Settled reports whether every tie is.
func (b Bracket) Settled() bool {
	return !slices.ContainsFunc(b.Ties, func(t Tie) bool { return t.Decision == "" })
}

// Ranks gives each entrant its rank, and 0 to those who are struck out. Those who left in the same round share one.
func (b Bracket) Ranks(struckOut func(entrant int) bool) []int {
	var exits []int
	for entrant, exit := range b.Exits {
		if !struckOut(entrant) {
			exits = append(exits, exit)
		}
	}
	slices.Sort(exits)
	ranks := make([]int, len(b.Exits))
	for entrant, exit := range b.Exits {
		if !struckOut(entrant) {
			ahead, _ := slices.BinarySearch(exits, exit)
			ranks[entrant] = ahead + 1
		}
	}
	return ranks
}

// Revealed returns the bracket as it stood when only its first ties were settled. It is built up from nothing,
// so that no later result can be left in it, and it names no match.
func (b Bracket) Revealed(ties int) Bracket {
	seen := Bracket{Rules: b.Rules, Exits: make([]int, len(b.Exits))}
	for number, tie := range b.Ties {
		shown := seen.open(tie.Pairing)
		if number < ties {
			shown.HalfPoints, shown.Order, shown.Decision = tie.HalfPoints, tie.Order, tie.Decision
		}
		seen.Ties = append(seen.Ties, shown)
	}
	return seen
}

// open starts a tie with the entrants that are known.
func (b Bracket) open(pairing Pairing) Tie {
	tie := Tie{Pairing: pairing, HalfPoints: make([]int, len(pairing.Sources))}
	for _, source := range pairing.Sources {
		tie.Entrants = append(tie.Entrants, b.entrantAt(source))
	}
	return tie
}

func (b Bracket) entrantAt(source Source) int {
	if source.Tie == Seeding {
		return source.Place
	}
	if order := b.Ties[source.Tie].Order; order != nil {
		return order[source.Place]
	}
	return Unknown
}
