package bracket_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/botarena/botarena/internal/bracket"
)

// hall plays a knockout, and keeps its games as a database would.
type hall struct {
	rules    bracket.Rules
	entrants int
	// rank is an entrant's rank in one game.
	rank     func(entrant int) int
	forfeits map[int]bool
	results  map[string]bracket.Result
}

func newHall(rules bracket.Rules, entrants int, rank func(int) int) *hall {
	return &hall{rules: rules, entrants: entrants, rank: rank, forfeits: map[int]bool{}, results: map[string]bracket.Result{}}
}

func bySeed(entrant int) int { return entrant + 1 }
func nobody(int) bool        { return false }

func (h *hall) look() (bracket.Bracket, []bracket.Fixture) {
	return bracket.Play(h.rules, bracket.Field{
		Entrants: h.entrants,
		Forfeits: func(entrant int) bool { return h.forfeits[entrant] },
		Result: func(f bracket.Fixture) (bracket.Result, bool) {
			result, found := h.results[fmt.Sprint(f)]
			return result, found
		},
	})
}

func (h *hall) finish(t *testing.T) bracket.Bracket {
	t.Helper()
	for {
		b, due := h.look()
		if b.Settled() != (len(due) == 0) {
			t.Fatalf("settled is %v with %d games due", b.Settled(), len(due))
		}
		if b.Settled() {
			return b
		}
		for _, f := range due {
			if _, twice := h.results[fmt.Sprint(f)]; twice {
				t.Fatalf("%v is asked for twice", f)
			}
			result := bracket.Result{MatchID: int64(len(h.results) + 1)}
			for _, entrant := range f.Seats {
				result.Ranks = append(result.Ranks, h.rank(entrant))
			}
			h.results[fmt.Sprint(f)] = result
		}
	}
}

var (
	single = bracket.Rules{Seats: 2, Seeds: 2}
	double = bracket.Rules{Seats: 2, Seeds: 2, Double: true}
	fours  = bracket.Rules{Seats: 4, Seeds: 1}
)

func TestRanksWhenTheBetterSeedAlwaysWins(t *testing.T) {
	for _, test := range []struct {
		rules bracket.Rules
		want  []int
	}{
		{single, []int{}},
		{single, []int{1}},
		{single, []int{1, 2}},
		{single, []int{1, 2, 3}},
		{single, []int{1, 2, 3, 4, 5}},
		{single, []int{1, 2, 3, 4, 5, 5, 5, 5, 9}},
		{double, []int{1}},
		{double, []int{1, 2}},
		{double, []int{1, 2, 3}},
		{double, []int{1, 2, 3, 4, 5}},
		{double, []int{1, 2, 3, 4, 5, 5, 7, 7}},
		{fours, []int{1, 2}},
		{fours, []int{1, 2, 3}},
		{fours, []int{1, 2, 3, 4, 5}},
		{fours, []int{1, 2, 3, 4, 5, 5, 5, 5}},
	} {
		h := newHall(test.rules, len(test.want), bySeed)
		if got := h.finish(t).Ranks(nobody); !slices.Equal(got, test.want) {
			t.Errorf("%+v: ranks %v, want %v", test.rules, got, test.want)
		}
		if expected := bracket.ExpectedGames(test.rules, len(test.want)); int(expected) != len(h.results) {
			t.Errorf("%+v with %d entrants: %d games expected, %d played", test.rules, len(test.want), expected, len(h.results))
		}
	}
}

func TestByesGoToTheBestSeeds(t *testing.T) {
	b, _ := newHall(single, 5, bySeed).look()
	if first := b.Ties[0]; !slices.Equal(first.Entrants, []int{3, 4}) || b.Ties[1].Round != 2 {
		t.Errorf("the first round is not the fourth seed against the fifth alone: %+v", b.Ties)
	}
}

func TestRandomKnockouts(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 1))
	for _, entrants := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 16, 17, 26, 33, 500} {
		for _, rules := range []bracket.Rules{single, double, {Seats: 3, Seeds: 1}, fours, {Seats: 5, Seeds: 1}, {Seats: 8, Seeds: 1}} {
			t.Run(fmt.Sprintf("%d entrants, %+v", entrants, rules), func(t *testing.T) {
				b := newHall(rules, entrants, func(int) int { return 1 + random.IntN(3) }).finish(t)
				checkExits(t, b)
				for _, tie := range b.Ties {
					checkSeats(t, rules, tie)
				}
			})
		}
	}
}

// checkExits wants one champion, and everyone else out after as many lost ties as the rules allow.
func checkExits(t *testing.T, b bracket.Bracket) {
	t.Helper()
	lives := 1
	if b.Rules.Double {
		lives = 2
	}
	lost := make([]int, len(b.Exits))
	for _, tie := range b.Ties {
		if tie.Decision == bracket.NotNeeded || tie.Stage == bracket.ThirdPlace {
			continue
		}
		for _, entrant := range tie.Entrants {
			if lost[entrant] == lives {
				t.Errorf("entrant %d plays on after it is out", entrant)
			}
			if !tie.Won(entrant) {
				lost[entrant]++
			}
		}
	}
	ranks := b.Ranks(nobody)
	for entrant, rank := range ranks {
		if (rank == 1) != (lost[entrant] < lives) || b.Exits[entrant] == 0 {
			t.Errorf("entrant %d has rank %d after %d lost ties", entrant, rank, lost[entrant])
		}
	}
	slices.Sort(ranks)
	if podium := ranks[:min(3, len(ranks))]; !slices.Equal(podium, []int{1, 2, 3}[:len(podium)]) {
		t.Errorf("the podium is %v", podium)
	}
}

// checkSeats wants each entrant in each seat once on each seed.
func checkSeats(t *testing.T, rules bracket.Rules, tie bracket.Tie) {
	t.Helper()
	if tie.Decision == bracket.NotNeeded {
		return
	}
	deals, taken := map[int64]bool{}, map[[3]int]bool{}
	for _, game := range tie.Games {
		deals[game.Deal] = true
		for seat, entrant := range game.Seats {
			taken[[3]int{int(game.Deal), seat, entrant}] = true
		}
	}
	games := len(deals) * len(tie.Entrants)
	if len(deals) < rules.Seeds || len(tie.Games) != games || len(taken) != games*rules.Seats {
		t.Errorf("seats are not shared fairly: %+v", tie)
	}
}

func TestATieThatStaysLevelGoesToTheBetterSeed(t *testing.T) {
	for _, rules := range []bracket.Rules{single, fours} {
		tie := newHall(rules, rules.Seats, func(int) int { return 1 }).finish(t).Ties[0]
		if tie.Decision != bracket.OnSeeding || !slices.IsSorted(tie.Order) || len(tie.Games) != rules.Seats*(rules.Seeds+bracket.ExtraSeeds) {
			t.Errorf("%+v", tie)
		}
	}
}

func TestAnExtraSeedSettlesALevelTie(t *testing.T) {
	var h *hall
	h = newHall(single, 2, func(entrant int) int {
		if len(h.results) < 6 {
			return 1
		}
		return 2 - entrant
	})
	if tie := h.finish(t).Ties[0]; tie.Decision != bracket.OnExtraSeeds || tie.Order[0] != 1 || len(tie.Games) != 8 {
		t.Errorf("%+v", tie)
	}
}

func TestTheUnbeatenMustLoseTwice(t *testing.T) {
	var h *hall
	h = newHall(double, 2, func(entrant int) int {
		if len(h.results) < 4 {
			return bySeed(entrant)
		}
		return 2 - entrant
	})
	b := h.finish(t)
	if decider := b.Ties[2]; decider.Decision != bracket.OnPoints || !slices.Equal(b.Ranks(nobody), []int{2, 1}) {
		t.Errorf("%+v", b)
	}
}

func TestAForfeitIsPlayedRoundAndCanBeUndone(t *testing.T) {
	for _, rules := range []bracket.Rules{single, double, fours} {
		h := newHall(rules, 8, bySeed)
		before := h.finish(t)
		h.forfeits[0] = true
		after := h.finish(t)
		if ranks := after.Ranks(func(entrant int) bool { return entrant == 0 }); ranks[0] != 0 || ranks[1] != 1 {
			t.Errorf("%+v: ranks %v without the best seed", rules, ranks)
		}
		for _, tie := range after.Ties {
			if slices.ContainsFunc(tie.Games, func(g bracket.Game) bool { return slices.Contains(g.Seats, 0) }) {
				t.Errorf("%+v: a game of one who forfeits counts", rules)
			}
		}
		clear(h.forfeits)
		if again, _ := h.look(); !reflect.DeepEqual(again, before) {
			t.Errorf("%+v: the bracket is not as before", rules)
		}
	}
}

func TestVoidGamesGiveNoPoints(t *testing.T) {
	h := newHall(single, 2, bySeed)
	for _, game := range h.finish(t).Ties[0].Games {
		game.Void = true
		h.results[fmt.Sprint(game.Fixture)] = game.Result
	}
	if tie := h.finish(t).Ties[0]; tie.Decision != bracket.OnExtraSeeds || !slices.Equal(tie.HalfPoints, []int{4, 0}) {
		t.Errorf("%+v", tie)
	}
}

func TestWhatIsRevealedDoesNotDependOnTheRest(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 2))
	for _, rules := range []bracket.Rules{single, double, fours} {
		h := newHall(rules, 11, func(int) int { return 1 + random.IntN(3) })
		b := h.finish(t)
		for revealed := range slices.Backward(b.Ties) {
			clear(h.results)
			for _, tie := range b.Ties[:revealed] {
				for _, game := range tie.Games {
					h.results[fmt.Sprint(game.Fixture)] = game.Result
				}
			}
			if other := h.finish(t); !reflect.DeepEqual(b.Revealed(revealed), other.Revealed(revealed)) {
				t.Fatalf("%+v: the first %d ties tell of later ones", rules, revealed)
			}
		}
	}
}
