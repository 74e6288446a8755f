package parts

import (
	"context"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/ui"
)

// FinalsStyles is the style sheet of Rounds and Podium.
const FinalsStyles = "css/finals.css"

// gamesLinked is how many of a tie's games its box links to, unless the reader asks for all.
const gamesLinked = 10

// BracketPath is a knockout's bracket.
func BracketPath(slug string, runID int64) string { return RunPath(slug, runID) + "/bracket" }

// ShowPath is where spectators follow a contest's show.
func ShowPath(slug string) string { return ContestPath(slug) + "/show" }

// Round is a column of a bracket.
type Round struct {
	bracket.Pairing
	// Ties has a tie's number for each slot, or contest.NoTie for a bye.
	Ties []int
}

// RoundsOf lists a bracket's rounds in some stages. A decider is left out until it is known to be needed.
func RoundsOf(b contest.Bracket, stages ...bracket.Stage) []Round {
	var rounds []Round
	for _, stage := range stages {
		for number, tie := range b.Ties {
			if tie.Stage != stage || stage == bracket.Decider && (tie.Decision == bracket.NotNeeded || tie.Entrants[0] == bracket.Unknown) {
				continue
			}
			if last := len(rounds) - 1; last < 0 || !rounds[last].Has(tie) {
				rounds = append(rounds, Round{Pairing: tie.Pairing, Ties: slices.Repeat([]int{contest.NoTie}, tie.Slots)})
			}
			rounds[len(rounds)-1].Ties[tie.Slot] = number
		}
	}
	return rounds
}

// Has reports whether a tie is one of the round's.
func (r Round) Has(tie bracket.Tie) bool { return r.Stage == tie.Stage && r.Round == tie.Round }

// RoundName names the round of a tie.
func RoundName(ctx context.Context, rules bracket.Rules, of bracket.Pairing) string {
	switch {
	case of.Stage == bracket.ThirdPlace:
		return ui.Tr(ctx, "Third place")
	case of.Stage == bracket.Decider:
		return ui.Tr(ctx, "Decider")
	case of.Stage == bracket.Final:
		return ui.Tr(ctx, "Final##of a knockout")
	case of.Stage == bracket.Losers:
		return ui.Tr(ctx, "Losers' round %d", of.Round)
	case rules.Double:
		return ui.Tr(ctx, "Winners' round %d", of.Round)
	case rules.Seats == 2 && of.Slots == 2:
		return ui.Tr(ctx, "Semi-finals")
	case rules.Seats == 2 && of.Slots == 4:
		return ui.Tr(ctx, "Quarter-finals")
	}
	return ui.Tr(ctx, "Round %d", of.Round)
}

// join says how lines lead from a round to the next: two ties into one, straight across, or not at all.
func join(rules bracket.Rules, rounds []Round, i int) string {
	switch {
	case rules.Seats > 2 || i+1 == len(rounds) || rounds[i+1].Stage == bracket.ThirdPlace:
		return "none"
	case len(rounds[i+1].Ties) < len(rounds[i].Ties):
		return "pairs"
	}
	return "straight"
}

// isUnfed reports whether no tie in the round to its left leads to a slot, as when both its entrants had a bye.
func isUnfed(rounds []Round, i, slot int) bool {
	if i == 0 {
		return true
	}
	before := rounds[i-1].Ties
	each := max(1, len(before)/len(rounds[i].Ties))
	feeders := before[min(slot*each, len(before)):min((slot+1)*each, len(before))]
	return !slices.ContainsFunc(feeders, func(number int) bool { return number != contest.NoTie })
}

// sidesOf lists a tie's entrants by their index in it. A settled table is in the order of its result.
func sidesOf(tie bracket.Tie) []int {
	sides := make([]int, len(tie.Entrants))
	for i := range sides {
		sides[i] = i
		if len(sides) > 2 && tie.Order != nil {
			sides[i] = slices.Index(tie.Entrants, tie.Order[i])
		}
	}
	return sides
}

// Points writes half points as "2½".
func Points(half int) string {
	switch {
	case half == 1:
		return "½"
	case half%2 == 1:
		return strconv.Itoa(half/2) + "½"
	}
	return strconv.Itoa(half / 2)
}

// DecisionWords says how a tie was settled, unless its points say it all.
func DecisionWords(ctx context.Context, decision bracket.Decision) string {
	switch decision {
	case bracket.OnExtraSeeds:
		return ui.Tr(ctx, "after extra games")
	case bracket.OnSeeding:
		return ui.Tr(ctx, "level, so by seeding")
	case bracket.Walkover:
		return ui.Tr(ctx, "walkover")
	default:
		return ""
	}
}

// gameResult names a game's winner for its link.
func gameResult(ctx context.Context, b contest.Bracket, game bracket.Game) string {
	if game.Void {
		return ui.Tr(ctx, "Void##a status")
	}
	winner := game.Seats[slices.Index(game.Ranks, slices.Min(game.Ranks))]
	for seat, rank := range game.Ranks {
		if rank == slices.Min(game.Ranks) && game.Seats[seat] != winner {
			return ui.Tr(ctx, "Draw")
		}
	}
	name, _ := NamesOf(b.Contenders[winner])
	return ui.Tr(ctx, "Won by %s", name)
}

// NamesOf returns what an entrant is called, and what is added where there is room. One with two bots goes by their owner.
func NamesOf(c contest.Contender) (name, detail string) {
	if len(c.Versions) > 1 {
		return c.Owner(), c.Name()
	}
	return c.Name(), c.Owner()
}

func spriteOf(c contest.Contender) string { return c.Owner() + "/" + c.Versions[0].Bot }
