package ranking

import (
	"cmp"
	"maps"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/rating"
)

// rank fills in the standings, each division by itself.
func (t *Table) rank() {
	shown := make([][]int, len(t.Divisions))
	for _, number := range t.chooseShown() {
		side := t.Players[number].Side
		shown[side] = append(shown[side], number)
	}
	for number := range t.Players {
		if t.Players[number].Standing.Games > 0 {
			t.rate(number)
		}
	}
	for _, numbers := range shown {
		places := t.Ratings.Rank(numbers)
		if t.Run.ByWins {
			t.orderByWins(places)
		}
		for _, place := range places {
			standing := &t.Players[place.Player].Standing
			standing.Shown, standing.Rank = true, place.Rank
			standing.BestRank, standing.WorstRank = min(place.Best, place.Rank), max(place.Worst, place.Rank)
		}
	}
}

// rate rounds to tenths, which are finer than any page shows, and coarse enough that a refresh leaves distant rows unwritten.
func (t *Table) rate(number int) {
	standing, estimate := &t.Players[number].Standing, t.Ratings.Of(number)
	standing.Rating, standing.Low, standing.High = rounded(estimate.Rating, 10), rounded(estimate.Low, 10), rounded(estimate.High, 10)
}

// chooseShown picks the version that stands for each bot. On a ladder, until a new one has played, that is the one before.
// A rerun and a final show their entrants, whatever those have done since.
func (t *Table) chooseShown() []int {
	fixedField := t.Run.State == contest.RunUnpublished || t.Run.Final
	byBot := map[int64]int{}
	for number, p := range t.Players {
		eligible := p.Present && (p.Active || p.Shown)
		if fixedField {
			eligible = p.Entrant
		}
		if _, taken := byBot[p.BotID]; eligible && !p.Disqualified && p.Standing.Games > 0 && (p.Active || !taken) {
			byBot[p.BotID] = number
		}
	}
	return slices.Collect(maps.Values(byBot))
}

// orderByWins ranks by games won and then drawn. Equal records share a rank.
func (t *Table) orderByWins(places []rating.Place) {
	better := func(x, y rating.Place) int {
		first, second := t.Players[x.Player].Standing, t.Players[y.Player].Standing
		return cmp.Or(cmp.Compare(second.Wins, first.Wins), cmp.Compare(second.Draws, first.Draws))
	}
	slices.SortStableFunc(places, better)
	for i := range places {
		places[i].Rank = i + 1
		if i > 0 && better(places[i-1], places[i]) == 0 {
			places[i].Rank = places[i-1].Rank
		}
	}
}
