package schedule

import (
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/store"
)

// board is a run's table as of its last refresh, and what has been planned in it since.
type board struct {
	*ranking.Table
	// players are numbered as the table's.
	players []player
	// finalAbove means that the league above has its final, and takes nobody new.
	finalAbove bool

	plannedSince []store.Match
	// owed lists the players that may still need ladder games, and opponents those whom they may meet.
	owed, opponents []int
}

type player struct {
	*ranking.Player
	// games counts those that are planned too, and target is how many the ladder gives.
	games, target int
}

func newBoard(table *ranking.Table) *board {
	b := &board{Table: table, players: make([]player, len(table.Players))}
	for number := range table.Players {
		b.players[number] = player{Player: &table.Players[number], games: table.Players[number].Standing.Games}
	}
	for _, seated := range table.Unplayed {
		b.plan(seated)
	}
	return b
}

// count takes note of a match that is planned and not yet in the fit.
func (b *board) count(m store.Match) {
	b.plan(b.numbersOf(m))
	b.strikeOff(m)
}

func (b *board) numbersOf(m store.Match) []int {
	seated := make([]int, len(m.Seats))
	for seat, id := range m.Seats {
		seated[seat] = b.Numbers[id]
	}
	return seated
}

// millisOf is how long a match of some players is expected to take.
func (b *board) millisOf(seated []int) int {
	millis := 0
	for _, number := range seated {
		millis += b.players[number].MatchMillis
	}
	return millis
}

func (b *board) plan(seated []int) {
	for _, number := range seated {
		b.players[number].games++
	}
	b.Ratings.PlannedTable(seated)
}

func (b *board) languagesOf(seated []int) []string {
	languages := make([]string, len(seated))
	for seat, number := range seated {
		languages[seat] = b.players[number].Language
	}
	return b.Contest.WithReferee(languages...)
}
