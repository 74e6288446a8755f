package rating

import (
	"cmp"
	"slices"
)

// links has one entry for all that two players, a < b, did against each other. It is kept by column, since the
// fit's inner loop reads only b, and a large field's links do not fit in the processor's cache.
type links struct {
	// Those of player a are from first[a] up to first[a+1].
	first []int
	b     []int32
	// observations counts their seeds, and score sums a's mean score on each.
	observations, score []float32
}

// each visits every link with its index.
func (l *links) each(visit func(i, a, b int)) {
	for a := range len(l.first) - 1 {
		for i := l.first[a]; i < l.first[a+1]; i++ {
			visit(i, a, int(l.b[i]))
		}
	}
}

// result is a Game as the lower-numbered player saw it.
type result struct {
	opponent int32
	score    float32
	seed     int64
}

// tally merges games into links, in an order that does not depend on theirs. It also returns the
// sum of s(1-s) over the observations' scores, which is zero when every one was decisive.
func tally(field Field) (l links, indecision float64) {
	byPlayer := groupResults(field)
	pairs := 0
	for _, results := range byPlayer {
		pairs += sortResults(results)
	}
	l = links{first: make([]int, field.Players+1), b: make([]int32, 0, pairs), observations: make([]float32, pairs), score: make([]float32, pairs)}
	for player, results := range byPlayer {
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

			if n := len(l.b); n == l.first[player] || l.b[n-1] != first.opponent {
				l.b = append(l.b, first.opponent)
			}
			l.observations[len(l.b)-1]++
			l.score[len(l.b)-1] += score
		}
		l.first[player+1] = len(l.b)
	}
	return l, indecision
}

// sortResults orders one player's results by opponent and seed, and counts the opponents.
func sortResults(results []result) (opponents int) {
	slices.SortFunc(results, func(x, y result) int {
		if x.opponent != y.opponent {
			return int(x.opponent - y.opponent)
		}
		return cmp.Compare(x.seed, y.seed)
	})
	for i, r := range results {
		if i == 0 || r.opponent != results[i-1].opponent {
			opponents++
		}
	}
	return opponents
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
