package shows

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

func contender(number int) contest.Contender {
	return contest.Contender{Versions: []contest.Occupant{{SubmissionID: int64(number), OwnerID: identity.HouseID + 1}}}
}

func tableOf(ranks ...int) *act {
	table := &act{duels: []int64{1}}
	for i, rank := range ranks {
		table.placings = append(table.placings, contest.Placing{Contender: contender(i), Rank: rank})
	}
	return table
}

// knockoutOf has the better seed win every game.
func knockoutOf(rules bracket.Rules, entrants int) *act {
	played, _ := bracket.Play(rules, bracket.Field{
		Entrants: entrants,
		Forfeits: func(int) bool { return false },
		Result: func(f bracket.Fixture) (bracket.Result, bool) {
			return bracket.Result{MatchID: 1, Ranks: f.Seats}, true
		},
	})
	named := contest.Bracket{Bracket: played}
	for i := range entrants {
		named.Contenders = append(named.Contenders, contender(i))
	}
	return &act{bracket: &named, placings: named.Placings()}
}

// outline gives each step as its kind's initial, and how much has been revealed.
func outline(a *act, top int) string {
	var steps []string
	for _, cue := range script([]*act{a}, top) {
		steps = append(steps, fmt.Sprintf("%.1s%d", cue.kind, cue.revealed))
	}
	return strings.Join(steps, " ")
}

func TestScripts(t *testing.T) {
	single, double := bracket.Rules{Seats: 2, Seeds: 1}, bracket.Rules{Seats: 2, Seeds: 1, Double: true}
	var many []int
	for rank := range 25 {
		many = append(many, rank+1)
	}
	for name, test := range map[string]struct {
		act  *act
		top  int
		want string
	}{
		"a table of one":              {tableOf(1), 16, "t0 t1 p0"},
		"a table of three":            {tableOf(1, 2, 3), 16, "t0 t1 g1 t2 t3 p0"},
		"shared ranks come together":  {tableOf(1, 2, 2, 4), 16, "t0 t1 t3 t4 p0"},
		"ten at a time below the top": {tableOf(many...), 3, "t0 t10 t20 t22 t23 g23 t24 t25 p0"},
		"a knockout of one":           {knockoutOf(single, 1), 16, "b0 p0"},
		"a knockout of three":         {knockoutOf(single, 3), 16, "b0 g0 b1 g1 b2 p0"},
		"no step for a spare decider": {knockoutOf(double, 2), 16, "b0 g0 b1 g1 b3 p0"},
		"early rounds come whole":     {knockoutOf(single, 500), 2, "b0 b244 b372 b436 b468 b484 b492 b496 b498 g498 b499 g499 b500 p0"},
	} {
		if got := outline(test.act, test.top); got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}

func TestATableSceneHoldsOnlyItsBottom(t *testing.T) {
	scene := script([]*act{tableOf(1, 2, 3, 4)}, 16)[2].scene()
	if len(scene.Placings) != 2 || scene.Placings[0].Rank != 3 || scene.Hidden != 2 || scene.Fresh != 1 || scene.Podium.Places != nil {
		t.Errorf("%+v", scene)
	}
}

func TestThePodiumIsForContestants(t *testing.T) {
	placings := tableOf(1, 2, 3, 3, 5).placings
	placings[0].Versions[0].OwnerID = identity.HouseID
	podium := contest.PodiumOf(placings)
	var places []int
	for _, placing := range podium.Places {
		places = append(places, placing.Rank)
	}
	if !slices.Equal(places, []int{1, 2, 2}) || !podium.BehindHouse {
		t.Errorf("%+v", podium)
	}
}
