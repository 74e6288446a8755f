package rating

import (
	"cmp"
	"slices"
)

// link is all that two players, a < b, did against each other.
type link struct {
	a, b int32
	// observations counts their seeds, and score sums a's mean score on each.
	observations, score float32
}

// result is a Game as the lower-numbered player saw it.
type result struct {
	opponent int32
	score    float32
	seed     int64
}

// tally merges games into links, in an order that does not depend on theirs. It also returns the
// sum of s(1-s) over the observations' scores, which is zero when every one was decisive.
func tally(field Field) (links []link, indecision float64) {
	byPlayer := groupResults(field)
	links = make([]link, 0, min(len(field.Games), field.Players*field.Players/2))
	for player, results := range byPlayer {
		slices.SortFunc(results, func(x, y result) int {
			if x.opponent != y.opponent {
				return int(x.opponent - y.opponent)
			}
			return cmp.Compare(x.seed, y.seed)
		})
		for len(results) > 0 {
			first, games := results[0], 0
			var score float32
			for games < len(results) && results[games].opponent == first.opponent && results[games].seed == first.seed {
				score += results[games].score
				games++
			}
			results = results[games:]
			score /= float32(games)
			indecision += float64(score * (1 - score))

			if n := len(links); n == 0 || links[n-1].a != int32(player) || links[n-1].b != first.opponent {
				links = append(links, link{a: int32(player), b: first.opponent})
			}
			links[len(links)-1].observations++
			links[len(links)-1].score += score
		}
	}
	return links, indecision
}

// groupResults files each game under its lower-numbered player. A game against oneself says nothing.
func groupResults(field Field) [][]result {
	counts := make([]int, field.Players)
	for _, g := range field.Games {
		counts[min(g.A, g.B)]++
	}
	byPlayer := make([][]result, field.Players)
	for player, count := range counts {
		byPlayer[player] = make([]result, 0, count)
	}
	for _, g := range field.Games {
		switch {
		case g.A < g.B:
			byPlayer[g.A] = append(byPlayer[g.A], result{opponent: g.B, score: g.Score, seed: g.Seed})
		case g.B < g.A:
			byPlayer[g.B] = append(byPlayer[g.B], result{opponent: g.A, score: 1 - g.Score, seed: g.Seed})
		}
	}
	return byPlayer
}
