package yard

import (
	"strconv"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Tags implements game.Tagged.
func (s *state) Tags() []game.Tag {
	tags := []game.Tag{
		{Name: locale.New("Moves from the nearest officer to Mr. X"), Value: strconv.Itoa(s.movesToMrX()), Amount: true},
		{Name: locale.New("Mr. X's start station"), Value: strconv.Itoa(s.mrX)},
	}
	officersStart := locale.New("An officer's start station")
	for _, station := range s.officers {
		tags = append(tags, game.Tag{Name: officersStart, Value: strconv.Itoa(station)})
	}
	return tags
}

// movesToMrX is how far the nearest officer is from him, by taxi, bus and underground.
func (s *state) movesToMrX() int {
	moves := 0
	for reached := setOf(s.officers[:]...); !reached.has(s.mrX); moves++ {
		for station := range reached.all() {
			for ticket := range black {
				reached = reached.with(s.board.reach[ticket][station])
			}
		}
	}
	return moves
}

// Ending implements game.Concluded.
func (s *state) Ending() locale.Text {
	switch s.ending {
	case captured:
		return locale.Sprintf("Mr. X was caught at station %d.", s.mrX)
	case escaped:
		return locale.New("Mr. X was still free after the last turn.")
	case stranded:
		return locale.New("No officer could move, so Mr. X got away.")
	default:
		return locale.New("A fault loses the game at once.")
	}
}
