package matches

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
)

// Lineup is a table with one seat left free, for a draft that has yet to be made.
type Lineup struct {
	Opponents []int64
	// Seat is the free one, counted from 0.
	Seat int
}

// With returns all the seats. The draft also takes those of contest.Itself.
func (l Lineup) With(draft int64) []int64 {
	seats := slices.Insert(slices.Clone(l.Opponents), l.Seat, draft)
	for i, id := range seats {
		if id == contest.Itself {
			seats[i] = draft
		}
	}
	return seats
}

// Lineup seats a bot of a division among opponents, of which 0 is the division's anchor.
// The seat counts from 1. It is ignored where seats are not alike, and 0 is the first.
func (s *Service) Lineup(ctx context.Context, c contest.Contest, division game.Division, opponents []int64, seat int) (Lineup, error) {
	lineup := Lineup{Opponents: c.FitOpponents(opponents), Seat: seat - 1}
	if seat == 0 || !c.Game.Symmetric() {
		const draft = 1
		lineup.Seat = slices.Index(c.Seating(division.Role, draft, 0), draft)
	}
	if seats := len(lineup.Opponents) + 1; lineup.Seat < 0 || lineup.Seat >= seats {
		return lineup, problem.New(problem.Invalid, "choose a seat from 1 to %d", seats)
	}
	if !slices.Contains(lineup.Opponents, 0) {
		return lineup, nil
	}
	house, err := s.HouseOpponents(ctx, c, division)
	if err != nil {
		return lineup, err
	}
	if len(house) == 0 || house[0] == 0 {
		return lineup, problem.New(problem.Conflict, "the house bots are still being built; try again in a moment")
	}
	for i, id := range lineup.Opponents {
		lineup.Opponents[i] = cmp.Or(id, house[0])
	}
	return lineup, nil
}
