package ranking

import (
	"context"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

// rankByBracket puts a knockout's table in the order in which its entrants left. Until the run is published, the
// bracket follows from its matches, so a ruling has later ties played again. After that nothing can be played, so
// the bracket stands, and a revision only marks void games and closes the gaps that disqualified bots leave.
func (t *Table) rankByBracket(ctx context.Context, q store.Queries) error {
	knockout, err := q.KnockoutOf(ctx, t.Run.Run)
	if err != nil {
		return err
	}
	t.Knockout = &knockout
	if t.Run.State == contest.RunUnpublished {
		err = t.playBracket(ctx, q)
	} else {
		err = t.markVoidGames(ctx, q)
	}
	if err != nil {
		return err
	}
	for entrant, rank := range knockout.Bracket.Ranks(t.isStruckOut) {
		for _, id := range knockout.Lineup[entrant] {
			if number, known := t.Numbers[id]; known {
				t.place(number, rank)
			}
		}
	}
	return nil
}

func (t *Table) place(number, rank int) {
	standing := &t.Players[number].Standing
	standing.Shown, standing.Rank, standing.BestRank, standing.WorstRank = rank > 0, rank, rank, rank
	if standing.Shown && standing.Games == 0 {
		t.rate(number)
	}
}

// isStruckOut reports whether one of an entrant's bots is disqualified, or in a division that the game has lost.
func (t *Table) isStruckOut(entrant int) bool {
	return slices.ContainsFunc(t.Knockout.Lineup[entrant], func(id int64) bool {
		number, known := t.Numbers[id]
		return !known || t.Players[number].Disqualified
	})
}

// fixtureKey tells a knockout's games apart. A match that is played again has the same one.
func fixtureKey(seed int64, seats []int64) string { return fmt.Sprint(seed, seats) }

func (t *Table) playBracket(ctx context.Context, q store.Queries) error {
	matches, err := q.KnockoutMatches(ctx, t.Run.ID)
	if err != nil {
		return err
	}
	results := make(map[string]bracket.Result, len(matches))
	for _, m := range matches {
		key := fixtureKey(m.Seed, m.Seats)
		if earlier, found := results[key]; !found || earlier.Void {
			results[key] = bracket.Result{MatchID: m.ID, Ranks: m.Ranks, Void: m.Void}
		}
	}
	played, due := bracket.Play(t.Knockout.Bracket.Rules, bracket.Field{
		Entrants: len(t.Knockout.Lineup),
		Forfeits: t.isStruckOut,
		Result: func(fixture bracket.Fixture) (bracket.Result, bool) {
			m := t.matchFor(fixture)
			result, found := results[fixtureKey(m.Seed, m.Seats)]
			return result, found
		},
	})
	t.Knockout.Bracket = played
	for _, fixture := range due {
		t.Due = append(t.Due, t.matchFor(fixture))
	}
	t.Run.Complete = played.Settled() && len(t.Unplayed) == 0
	return nil
}

func (t *Table) matchFor(fixture bracket.Fixture) store.Match {
	m := store.NewMatch(t.Contest, contest.RerunMatch, t.Run.League, contest.SeedAt(t.Run.SeedKey, fixture.Deal))
	m.RunID = t.Run.ID
	for seat, entrant := range fixture.Seats {
		byRole := t.Knockout.Lineup[entrant]
		m.Seats = append(m.Seats, byRole[min(seat, len(byRole)-1)])
	}
	return m
}

func (t *Table) markVoidGames(ctx context.Context, q store.Queries) error {
	voided, err := q.VoidMatchIDs(ctx, t.Run.PublishedID())
	for _, tie := range t.Knockout.Bracket.Ties {
		for i, game := range tie.Games {
			_, void := slices.BinarySearch(voided, game.MatchID)
			tie.Games[i].Void = game.Void || void
		}
	}
	return err
}
