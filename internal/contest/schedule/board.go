package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// AnchorRating is the rating of each run's anchor, which is the first house bot of its first division.
const AnchorRating = 1500

// board is a run as of its last refresh, and what has been planned in it since.
type board struct {
	contest   contest.Contest
	run       store.Run
	divisions []game.Division
	// players are numbered as in ratings, and numbers finds them by submission.
	players []player
	numbers map[int64]int
	ratings *rating.Ratings

	newestMatch  int64
	plannedSince []store.Match
	// owed lists the players that may still need ladder games, and opponents those whom they may meet.
	owed, opponents []int
}

type player struct {
	store.Entry
	standing store.Standing
	// games counts those that are planned too, and target is how many the ladder gives.
	games, target int
	// seat is the index of its division among the run's.
	seat int
}

func (p *player) isHouse() bool { return p.OwnerID == store.HouseUserID }

// loadBoard fits a run from its stored matches alone.
func loadBoard(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) (*board, error) {
	entries, err := q.Entries(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	b := &board{contest: c, run: run, divisions: c.DivisionsOf(run.League), numbers: make(map[int64]int, len(entries))}
	field := rating.Field{Players: len(entries), AnchorRating: AnchorRating, Games: make([]rating.Game, 0, run.Played+run.Played/16)}
	for number, entry := range entries {
		seat := slices.IndexFunc(b.divisions, func(d game.Division) bool { return d.Name == entry.Division })
		b.players = append(b.players, player{Entry: entry, seat: seat, standing: store.Standing{SubmissionID: entry.SubmissionID}})
		b.numbers[entry.SubmissionID] = number
		if !c.Rules.Symmetric() {
			field.Role = append(field.Role, seat)
		}
	}
	field.Anchor = b.houseBot(b.divisions[0].HouseBots[0])

	var unplayed [][2]int
	b.run.Played, b.run.ByWins = 0, run.Format == store.RoundRobin
	err = q.EachCountedMatch(ctx, run.ID, func(m *store.CountedMatch) {
		b.newestMatch = max(b.newestMatch, m.ID)
		first, second := b.numbers[m.First], b.numbers[m.Second]
		if m.HalfPoints < 0 {
			unplayed = append(unplayed, [2]int{first, second})
			return
		}
		b.run.Played++
		if b.players[first].Disqualified || b.players[second].Disqualified {
			return
		}
		b.run.ByWins = b.run.ByWins && !m.Ladder
		b.players[first].record(m.HalfPoints, m.FaultMask&1 != 0)
		b.players[second].record(2-m.HalfPoints, m.FaultMask&2 != 0)
		field.Games = append(field.Games, rating.Game{A: int32(first), B: int32(second), Score: float32(m.HalfPoints) / 2, Seed: m.Seed})
	})
	if err != nil {
		return nil, err
	}
	b.run.Complete = run.Complete || run.RerunID != 0 && run.DealsPlanned == run.DealsTotal && len(unplayed) == 0
	b.ratings = rating.Fit(field)
	for _, pair := range unplayed {
		b.plan(pair[0], pair[1])
	}
	b.rank()
	return b, nil
}

func (p *player) record(halfPoints int16, faulted bool) {
	p.games++
	switch halfPoints {
	case 0:
		p.standing.Losses++
	case 1:
		p.standing.Draws++
	default:
		p.standing.Wins++
	}
	if faulted {
		p.standing.Faults++
	}
}

// houseBot returns the number of a house bot of the first division, or -1. Should a release have
// changed it, the newest version that has a place is meant.
func (b *board) houseBot(name string) int {
	for number, p := range slices.Backward(b.players) {
		if p.isHouse() && p.Bot == name && p.seat == 0 {
			return number
		}
	}
	return -1
}

// count takes note of a match that is planned and not yet in the fit.
func (b *board) count(m store.Match) {
	b.plan(b.numbers[m.Seats[0]], b.numbers[m.Seats[1]])
}

func (b *board) plan(first, second int) {
	b.players[first].games++
	b.players[second].games++
	b.ratings.Planned(first, second)
}
