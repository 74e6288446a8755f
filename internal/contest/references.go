package contest

import (
	"math"
	"slices"

	"github.com/botarena/botarena/internal/locale"
)

// ReferenceStatus is how far a reference bot has come.
type ReferenceStatus string

// The statuses of a reference bot.
const (
	ReferenceBuilding ReferenceStatus = "building"
	ReferenceReady    ReferenceStatus = "ready"
	ReferenceFailed   ReferenceStatus = "failed"
)

// ReferenceBot is an opponent that only organisers know of. Every entrant of a rerun plays it on the same seeds.
type ReferenceBot struct {
	ID                   int64
	ContestID            int64
	Name, Role, Language string
	// The seeds are FirstSeed and those after it.
	FirstSeed int64
	Seeds     int
	Status    ReferenceStatus
	Failure   locale.Text
	BuildLog  string
	// Games counts all that it has played, and Faults those in which it faulted itself.
	Games, Faults int
}

// Meets reports whether the bot plays against the entrants of a role.
func (r ReferenceBot) Meets(c Contest, role string) bool { return c.Game.Symmetric() || r.Role != role }

// ReferenceScore is how one entrant has done against one reference bot.
type ReferenceScore struct {
	ReferenceID, RunID, SubmissionID int64
	SeedsPlayed, Seeds               int
	// Games counts matches. Wins, Draws and Losses count opponents, as in a Standing.
	Games, Wins, Draws, Losses int
	Faults, ReferenceFaults    int
}

// Complete reports whether all its seeds have been played.
func (s ReferenceScore) Complete() bool { return s.Seeds > 0 && s.SeedsPlayed == s.Seeds }

// WinRate counts a draw as half a win. Low and high are Wilson's 95% interval, with each seed as one trial:
// the games of one seed share a deal, so counting each would make the interval too narrow.
func (s ReferenceScore) WinRate() (rate, low, high float64) {
	const z = 1.96
	rate = (float64(s.Wins) + float64(s.Draws)/2) / float64(s.Wins+s.Draws+s.Losses)
	n := float64(s.SeedsPlayed)
	centre, spread := rate+z*z/(2*n), z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))
	return rate, max(0, (centre-spread)/(1+z*z/n)), min(1, (centre+spread)/(1+z*z/n))
}

// With adds a match, in which the entrant had one seat and the reference bot all others.
func (s ReferenceScore) With(players []SeatResult, ownSeat int) ReferenceScore {
	own, others := players[ownSeat], slices.Delete(slices.Clone(players), ownSeat, ownSeat+1)
	s.Games++
	for _, other := range others {
		switch HalfPoints(own.Rank, other.Rank) {
		case 2:
			s.Wins++
		case 1:
			s.Draws++
		default:
			s.Losses++
		}
	}
	if own.Faulted() {
		s.Faults++
	}
	if slices.ContainsFunc(others, SeatResult.Faulted) {
		s.ReferenceFaults++
	}
	return s
}
