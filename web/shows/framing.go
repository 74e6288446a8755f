package shows

import (
	"math"
	"slices"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/parts"
)

// What fits on a screen and can still be read from the back of a room.
const (
	// An overview has more of the bracket than the close-up in which a tie's result is told.
	overviewTies, overviewRounds = 8, 4
	closeUpTies, closeUpRounds   = 4, 2
	rowsHigh                     = 10
	// blanksHigh is how many of the places that are still hidden are drawn.
	blanksHigh = 3
)

// anchor is the tie that a scene is framed on: its own, or else the next to be played. It is contest.NoTie if there is none.
func anchor(scene contest.Scene) int {
	if scene.Tie != contest.NoTie {
		return scene.Tie
	}
	return slices.IndexFunc(scene.Bracket.Ties, func(tie bracket.Tie) bool { return tie.Decision == "" })
}

// frame picks the part of a bracket round a scene's anchor. It is nil where a list of names serves better.
func frame(scene contest.Scene) []parts.Round {
	b, number := *scene.Bracket, anchor(scene)
	isOverview := scene.Tie == contest.NoTie
	// Tables are joined by no lines, and would leave out whoever has a bye.
	if number == contest.NoTie || isOverview && (b.Ties[number].Slots > overviewTies || b.Rules.Seats > 2) {
		return nil
	}
	tie := b.Ties[number]
	stages := []bracket.Stage{bracket.Main, bracket.Final, bracket.Decider}
	switch tie.Stage {
	case bracket.Losers:
		stages[0] = bracket.Losers
	case bracket.ThirdPlace:
		stages = []bracket.Stage{bracket.ThirdPlace}
	default:
	}
	rounds := parts.RoundsOf(b, stages...)
	first := slices.IndexFunc(rounds, func(round parts.Round) bool { return round.Has(tie) })
	if b.Rules.Seats > 2 {
		return narrow(rounds[first:first+1], tie, closeUpTies)
	}
	first = max(0, min(first, len(rounds)-2))
	if isOverview {
		return narrow(rounds[first:min(len(rounds), first+overviewRounds)], tie, overviewTies)
	}
	return narrow(rounds[first:min(len(rounds), first+closeUpRounds)], tie, closeUpTies)
}

// narrow keeps the block of at most some ties that holds one of the first round, and what it feeds in the later rounds.
func narrow(rounds []parts.Round, tie bracket.Tie, height int) []parts.Round {
	if tie.Slots <= height {
		return rounds
	}
	top := tie.Slot / height * height
	for i, round := range rounds {
		start, end := top*round.Slots/tie.Slots, min(top+height, tie.Slots)*round.Slots/tie.Slots
		rounds[i].Ties = round.Ties[start:max(end, start+1)]
	}
	return rounds
}

// stillIn lists the entrants who have a tie to come, in the order of their seeds. Without any ties that is everyone.
func stillIn(b contest.Bracket) []int {
	in := make([]bool, len(b.Contenders))
	for _, tie := range b.Ties {
		for _, entrant := range tie.Entrants {
			if tie.Decision == "" && entrant != bracket.Unknown {
				in[entrant] = true
			}
		}
	}
	var entrants []int
	for entrant := range in {
		if in[entrant] || len(b.Ties) == 0 {
			entrants = append(entrants, entrant)
		}
	}
	return entrants
}

// columns splits a list so that it has about the shape of a screen.
func columns[T any](items []T) [][]T {
	height := max(rowsHigh+blanksHigh, int(math.Ceil(math.Sqrt(float64(len(items))*5))))
	count := max(1, (len(items)+height-1)/height)
	return slices.Collect(slices.Chunk(items, max(1, (len(items)+count-1)/count)))
}

// line is a row of a table on the screen. One that is still hidden has only its position.
type line struct {
	contest.Placing
	hidden, fresh bool
}

// lines are the last hidden places of a table, and the revealed ones below them.
func lines(scene contest.Scene) []line {
	var all []line
	blanks := min(scene.Hidden, max(blanksHigh, rowsHigh-len(scene.Placings)))
	for position := scene.Hidden - blanks + 1; position <= scene.Hidden; position++ {
		all = append(all, line{Placing: contest.Placing{Rank: position}, hidden: true})
	}
	for i, placing := range scene.Placings[:min(len(scene.Placings), max(scene.Fresh, rowsHigh-blanks))] {
		all = append(all, line{Placing: placing, fresh: i < scene.Fresh})
	}
	return all
}
