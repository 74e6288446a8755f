package pacman

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

func TestTheDealAndTheEndingAreDescribed(t *testing.T) {
	for _, setup := range setups(40) {
		start := begin(t, setup)
		var width, height int
		_, err := fmt.Sscan(string(start.Requests()[0].Input), &width, &height)
		must(t, err)
		if tags := start.Tags(); tags[0].Value != fmt.Sprint(width*height) || tags[1].Value != fmt.Sprint(len(start.pacs)/len(start.players)) {
			t.Errorf("%+v has the tags %v", setup, tags)
		}
	}
	for want, arrange := range map[string]func(s *state){
		"All pellets":     func(s *state) { s.remaining = 0 },
		"The last turn":   func(s *state) { s.turn = lastTurn },
		"Too few pellets": func(s *state) { s.players[0].score = s.remaining + 1 },
		"Only one player": func(s *state) { s.players[0].out = true },
		"No player":       func(s *state) { s.players[0].out, s.players[1].out = true, true },
		"lost every pac": func(s *state) {
			s.players[0].out = true
			for _, p := range s.players[0].pacs {
				p.dead = true
			}
		},
	} {
		s := begin(t, game.Setup{Seed: 1})
		arrange(s)
		s.checkEnd()
		if !s.over || !strings.Contains(s.Ending().EN, want) {
			t.Errorf("wanted an end with %q, and got %q", want, s.Ending().EN)
		}
	}
}
