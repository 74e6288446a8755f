package rating

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// pairWeight discounts the pairs that one finishing order is broken into, since they are not independent.
// Without it, "95%" intervals cover the truth only 78% of the time at eight seats.
func pairWeight(seats int) float64 { return 3 / float64(max(seats, 2)+1) }

// AppendMatch breaks a match into a Duel for each pair of seats. Players and ranks are by seat, and the lower rank wins.
func AppendMatch(games []Duel, players, ranks []int, seed int64) []Duel {
	for a := range players {
		for b := a + 1; b < len(players); b++ {
			score := float32(1+cmp.Compare(ranks[b], ranks[a])) / 2
			games = append(games, Duel{A: int32(players[a]), B: int32(players[b]), Score: score, Seed: seed})
		}
	}
	return games
}

// FillTable adds opponents for the first of the seated players until the table has the given size.
// Nobody sits with a player whom mayMeet rules out; nil rules out no one. When candidates run short, the
// opponents are seated again. It returns nil if there is no opponent at all.
func (r *Ratings) FillTable(seated []int, size int, candidates []int, mayMeet func(a, b int) bool, random *rand.Rand) []int {
	table := slices.Clone(seated)
	for len(table) < size {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(candidate int) bool {
			return slices.ContainsFunc(table, func(player int) bool {
				return player == candidate || mayMeet != nil && !mayMeet(player, candidate)
			})
		})
		opponent := r.Opponent(table[0], candidates, random)
		if opponent < 0 {
			break
		}
		table = append(table, opponent)
	}
	if len(table) < 2 {
		return nil
	}
	for next := 1; len(table) < size; next++ {
		table = append(table, table[next])
	}
	return table
}

// PlannedTable is Planned for every pair at a table.
func (r *Ratings) PlannedTable(table []int) {
	for i, a := range table {
		for _, b := range table[i+1:] {
			if a != b {
				r.Planned(a, b)
			}
		}
	}
}

// Rotations returns the seatings of one deal: everyone takes each seat once.
func Rotations[T any](table []T) [][]T {
	seatings := make([][]T, len(table))
	for shift := range table {
		seatings[shift] = slices.Concat(table[shift:], table[:shift])
	}
	return seatings
}
