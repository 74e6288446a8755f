package contest

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Continuation says that a match repeats another's moves until one seat is asked on some turn.
type Continuation struct {
	MatchID int64 `json:"match_id"`
	Seat    int   `json:"seat"`
	Turn    int   `json:"turn"`
}

// Share is what a seat of a played match earned, from 0 to 1, averaged over the other seats.
func (m MatchSummary) Share(seat int) float64 {
	halfPoints := 0
	for other, result := range m.Players {
		if other != seat {
			halfPoints += HalfPoints(m.Players[seat].Rank, result.Rank)
		}
	}
	return float64(halfPoints) / float64(2*(len(m.Players)-1))
}

// BestOpponent returns the best of the other seats' results in a played match.
func (m MatchSummary) BestOpponent(seat int) SeatResult {
	others := slices.Delete(slices.Clone(m.Players), seat, seat+1)
	return slices.MinFunc(others, func(a, b SeatResult) int { return cmp.Compare(a.Rank, b.Rank) })
}

// Lead orders a seat's matches from worst to best. It is its score less its best opponent's, and lowest of all after a fault.
func (m MatchSummary) Lead(seat int) int {
	if m.Players[seat].Faulted() {
		return math.MinInt
	}
	return m.Players[seat].Score - m.BestOpponent(seat).Score
}

// Rematch is a version's lost matches, played again with another version in its seat. Only its bot's managers see it.
type Rematch struct {
	ID           int64
	BotID        int64
	OldID, NewID int64
	// LostIDs and AgainIDs are matches, in the same order.
	LostIDs, AgainIDs []int64
	CreatedAt         time.Time
}
