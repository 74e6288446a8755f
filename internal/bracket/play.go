package bracket

import (
	"cmp"
	"slices"
)

// dealsPerTie spaces the numbers of two ties' seeds. Stored matches are found by their seed, so it must not change.
const dealsPerTie = 1000

// podiumPlaces is how many places a final table must tell apart.
const podiumPlaces = 3

// Field is who takes part, and what has been played.
type Field struct {
	Entrants int
	// Forfeits reports whether an entrant loses every tie without playing.
	Forfeits func(entrant int) bool
	// Result finds a fixture's game, and reports false if there is none yet.
	Result func(Fixture) (Result, bool)
}

// Draw returns a bracket in which nothing has been played.
func Draw(rules Rules, entrants int) Bracket {
	b := Bracket{Rules: rules, Exits: make([]int, entrants)}
	for _, pairing := range newDraw(rules, entrants).pairings {
		b.Ties = append(b.Ties, b.open(pairing))
	}
	return b
}

// Play works out a bracket, and returns the games that can be started now.
func Play(rules Rules, field Field) (Bracket, []Fixture) {
	d := newDraw(rules, field.Entrants)
	b := Bracket{Rules: rules, Exits: make([]int, field.Entrants)}
	var due []Fixture
	for number, pairing := range d.pairings {
		tie := b.open(pairing)
		switch {
		case slices.Contains(tie.Entrants, Unknown):
		case tie.Stage == Decider && tie.Entrants[0] == b.Ties[number-1].Entrants[0]:
			tie.Order, tie.Decision = tie.Entrants, NotNeeded
		default:
			due = append(due, tie.play(number, rules, field)...)
		}
		b.Ties = append(b.Ties, tie)
	}
	for i, together := range d.exits {
		for _, source := range together {
			if entrant := b.entrantAt(source); entrant != Unknown {
				b.Exits[entrant] = len(d.exits) - i
			}
		}
	}
	return b, due
}

// play settles a tie if its games allow, and otherwise returns those that it lacks.
func (t *Tie) play(number int, rules Rules, field Field) []Fixture {
	players := slices.DeleteFunc(slices.Clone(t.Entrants), field.Forfeits)
	if len(players) <= max(t.Advance, 1) {
		t.Order, t.Decision = t.standing(field), Walkover
		return nil
	}
	deals := rules.Seeds
	for played := 0; ; played, deals = deals, deals+1 {
		var fixtures []Fixture
		for deal := played; deal < deals; deal++ {
			fixtures = append(fixtures, rotations(players, rules.Seats, int64(number*dealsPerTie+deal))...)
		}
		due, over := t.count(fixtures, field)
		if !over {
			return due
		}
		order := t.standing(field)
		switch level := t.level(order[:len(players)]); {
		case !level && deals == rules.Seeds:
			t.Decision = OnPoints
		case !level:
			t.Decision = OnExtraSeeds
		case deals == rules.Seeds+ExtraSeeds:
			t.Decision = OnSeeding
		default:
			continue
		}
		t.Order = order
		return nil
	}
}

// rotations puts each player in each seat once. Too few players for the table take several seats each.
func rotations(players []int, seats int, deal int64) []Fixture {
	fixtures := make([]Fixture, len(players))
	for turn := range fixtures {
		fixtures[turn].Deal = deal
		for seat := range seats {
			fixtures[turn].Seats = append(fixtures[turn].Seats, players[(seat+turn)%len(players)])
		}
	}
	return fixtures
}

// count adds the games of some fixtures to the tie. It returns those that have none, and whether all are over.
func (t *Tie) count(fixtures []Fixture, field Field) (due []Fixture, over bool) {
	over = true
	for _, fixture := range fixtures {
		result, exists := field.Result(fixture)
		if !exists {
			due = append(due, fixture)
		}
		if result.Ranks == nil && !result.Void {
			over = false
			continue
		}
		t.Games = append(t.Games, Game{fixture, result})
		if !result.Void {
			t.award(fixture.Seats, result.Ranks)
		}
	}
	return due, over
}

func (t *Tie) award(seats, ranks []int) {
	for seat, entrant := range seats {
		for otherSeat, other := range seats {
			if other != entrant {
				t.HalfPoints[slices.Index(t.Entrants, entrant)] += 1 + cmp.Compare(ranks[otherSeat], ranks[seat])
			}
		}
	}
}

// HalfPointsOf is what one of the tie's entrants has earned in it.
func (t Tie) HalfPointsOf(entrant int) int { return t.HalfPoints[slices.Index(t.Entrants, entrant)] }

// standing orders the entrants by points and then by seed, with those who forfeit last.
func (t *Tie) standing(field Field) []int {
	points := func(entrant int) int {
		if field.Forfeits(entrant) {
			return -1
		}
		return t.HalfPointsOf(entrant)
	}
	return slices.SortedFunc(slices.Values(t.Entrants), func(a, b int) int { return cmp.Or(cmp.Compare(points(b), points(a)), cmp.Compare(a, b)) })
}

// level reports whether points leave open who goes on or, at a final table, who stands where on the podium.
func (t *Tie) level(order []int) bool {
	for place := 1; place < len(order); place++ {
		matters := place == t.Advance || t.Advance == 0 && place <= podiumPlaces
		if matters && t.HalfPointsOf(order[place-1]) == t.HalfPointsOf(order[place]) {
			return true
		}
	}
	return false
}
