package rating

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAMatchIsBrokenIntoPairs(t *testing.T) {
	got := AppendMatch(nil, []int{7, 8, 9}, []int{2, 1, 2}, 5)
	want := []Duel{{A: 7, B: 8, Score: 0, Seed: 5}, {A: 7, B: 9, Score: 0.5, Seed: 5}, {A: 8, B: 9, Score: 1, Seed: 5}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFillTable(t *testing.T) {
	ratings, random := Fit(Field{Players: 6, Seats: 4}), rand.New(rand.NewPCG(1, 2))
	differentOwners := func(a, b int) bool { return a/2 != b/2 }
	for range 50 {
		table := ratings.FillTable([]int{0}, 3, []int{0, 1, 2, 3, 4, 5}, differentOwners, random)
		if owners := []int{table[0] / 2, table[1] / 2, table[2] / 2}; !slices.Equal(slices.Sorted(slices.Values(owners)), []int{0, 1, 2}) {
			t.Fatalf("the table %v seats one owner twice", table)
		}
	}
	if table := ratings.FillTable([]int{0}, 4, []int{0, 3}, nil, random); !slices.Equal(table, []int{0, 3, 3, 3}) {
		t.Errorf("with one opponent, the table is %v", table)
	}
	if table := ratings.FillTable([]int{0}, 4, []int{0}, nil, random); table != nil {
		t.Errorf("with no opponent, the table is %v", table)
	}
}

func TestEqualResultsShareARank(t *testing.T) {
	field := Field{Players: 4, Seats: 4}
	for seed := range int64(10) {
		field.Games = AppendMatch(field.Games, []int{0, 1, 2, 3}, []int{2, 4, 1, 2}, seed)
	}
	ranks := make([]int, 4)
	for _, place := range Fit(field).Rank([]int{0, 1, 2, 3}) {
		ranks[place.Player] = place.Rank
	}
	if want := []int{2, 4, 1, 2}; !slices.Equal(ranks, want) {
		t.Errorf("ranks are %v, want %v", ranks, want)
	}
}
