package pacman

import (
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Tags implements game.Tagged.
func (s *state) Tags() []game.Tag {
	return []game.Tag{
		{Name: locale.New("Map size, in cells"), Value: strconv.Itoa(s.maze.width * s.maze.height), Amount: true},
		{Name: locale.New("Pacs for each player"), Value: strconv.Itoa(len(s.players[0].pacs)), Amount: true},
	}
}

// Ending implements game.Concluded, in the order of checkEnd.
func (s *state) Ending() locale.Text {
	in := 0
	wipedOut := false
	for _, p := range s.players {
		if !p.out {
			in++
		}
		wipedOut = wipedOut || !slices.ContainsFunc(p.pacs, func(each *pac) bool { return !each.dead })
	}
	switch {
	case in == 0:
		return locale.New("No player was left in the game.")
	case in == 1 && s.duel() && s.turn == lastTurn:
		return locale.New("The last turn was played.")
	case in == 1 && s.duel() && wipedOut:
		return locale.New("One player lost every pac, so the other got the remaining pellets.")
	case in == 1:
		return locale.New("Only one player was left in the game, and got the remaining pellets.")
	case s.remaining == 0:
		return locale.New("All pellets were eaten.")
	case s.turn == lastTurn:
		return locale.New("The last turn was played.")
	default:
		return locale.New("Too few pellets were left to change the winner.")
	}
}
