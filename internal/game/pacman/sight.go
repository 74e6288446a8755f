package pacman

import "github.com/botarena/botarena/internal/game"

// view is what one seat is told of the map, in the order of its input.
// It is made of arrays so that a turn allocates nothing for it.
type view struct {
	seen        [maxCells]bool
	pacs        [maxPacs]*pac
	pacCount    int
	pellets     [maxCells]cell
	pelletCount int
}

// look fills an empty view for a seat, or for game.Spectator.
func (s *state) look(seat int, v *view) {
	if s.rules.fog && seat != game.Spectator {
		for _, p := range s.players[seat].pacs {
			if !p.dead {
				s.lookFrom(p.cell, v)
			}
		}
	} else {
		for c := range s.pellets {
			s.reveal(cell(c), v)
		}
	}
	for _, c := range s.superCells {
		if s.pellets[c] != 0 {
			v.addPellet(c)
		}
	}
	for _, p := range s.pacs {
		if p.dead && s.rules.listsDead || !p.dead && v.seen[p.cell] {
			v.pacs[v.pacCount] = p
			v.pacCount++
		}
	}
}

// lookFrom reveals the straight lines from a cell, which in a row without walls lead back to it.
func (s *state) lookFrom(eye cell, v *view) {
	s.reveal(eye, v)
	for direction, c := range s.maze.exits[eye] {
		for ; c != nowhere && c != eye; c = s.maze.exits[c][direction] {
			s.reveal(c, v)
		}
	}
}

func (s *state) reveal(c cell, v *view) {
	if !v.seen[c] && s.pellets[c] == pelletValue {
		v.addPellet(c)
	}
	v.seen[c] = true
}

func (v *view) addPellet(c cell) {
	v.pellets[v.pelletCount] = c
	v.pelletCount++
}
