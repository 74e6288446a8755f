package pacman

import (
	"slices"

	"github.com/botarena/botarena/internal/game"
)

const (
	lastTurn         = 200
	pelletValue      = 1
	superPelletValue = 10
	// superPellets is how many a map starts with, whatever the number of seats.
	superPellets = 4
)

// state is a match in progress.
type state struct {
	rules  rules
	maze   *maze
	router router

	players []player
	// pacs are ordered by id and then by seat, as the input lists them.
	pacs []*pac
	// pellets holds the value on each cell, and remaining their sum.
	pellets   []uint8
	remaining int
	// superCells are where the super pellets began, in reading order.
	superCells []cell

	// turn counts the turns played.
	turn int
	over bool
}

type player struct {
	// pacs are ordered by id.
	pacs  []*pac
	score int
	// out means disqualified or without pacs.
	out bool
	// input is a buffer that each turn's request reuses.
	input []byte
}

func start(setup game.Setup) (game.State, error) {
	rules, err := rulesOf(setup.League)
	if err != nil {
		return nil, err
	}
	r := newRandom(setup.Seed)
	s := newState(rules, generate(r, setup.Seats), setup.Seats)
	s.deal(r)
	return s, nil
}

func newState(rules rules, m *maze, seats int) *state {
	return &state{rules: rules, maze: m, router: newRouter(m), players: make([]player, seats), pellets: make([]uint8, len(m.floor))}
}

// duel reports whether this is the official game for two rather than the exhibition for four.
func (s *state) duel() bool { return len(s.players) == 2 }

// deal places pacs and pellets, so that each seat's position is a mirror image of the others'.
func (s *state) deal(r *random) {
	seats := len(s.players)
	count := s.rules.minPacs + r.below(s.rules.maxPacs-s.rules.minPacs+1)
	spots := s.drawSpots(r)
	for _, c := range s.maze.floorCells() {
		s.setPellet(c, pelletValue)
	}
	for id, spot := range spots[:count] {
		unmirrored := r.below(seats)
		first := neutral
		if s.rules.abilities {
			first = rock + shape(id%3)
		}
		for seat := range seats {
			s.addPac(seat, s.maze.mirror(spot, seat^unmirrored), first)
		}
	}
	for _, spot := range spots[count : count+superPellets/seats] {
		for image := range seats {
			s.setPellet(s.maze.mirror(spot, image), superPelletValue)
		}
	}
}

// drawSpots shuffles the floor of the part of the map that is mirrored, its folds left out.
func (s *state) drawSpots(r *random) []cell {
	m := s.maze
	// The far side is shuffled too and dropped afterwards, because the referee does so.
	spots := slices.DeleteFunc(m.floorCells(), func(c cell) bool { return m.mirror(c, 1) == c })
	shuffle(r, spots)
	return slices.DeleteFunc(spots, func(c cell) bool {
		x, y := m.xy(c)
		return x > m.width/2 || !s.duel() && y >= m.height/2
	})
}

func (s *state) addPac(seat int, c cell, shape shape) {
	owner := &s.players[seat]
	p := &pac{seat: seat, id: len(owner.pacs), cell: c, shape: shape, turn: pacTurn{start: c}}
	owner.pacs = append(owner.pacs, p)
	s.pacs = append(s.pacs, p)
	s.setPellet(c, 0)
}

func (s *state) setPellet(c cell, value uint8) {
	s.remaining += int(value) - int(s.pellets[c])
	s.pellets[c] = value
	if value == superPelletValue {
		s.superCells = append(s.superCells, c)
		slices.Sort(s.superCells)
	}
}

// bestRivalScore is the highest score of the other seats.
func (s *state) bestRivalScore(seat int) int {
	best := 0
	for rival := range s.players {
		if rival != seat {
			best = max(best, s.players[rival].score)
		}
	}
	return best
}

// Outcomes ranks by score alone: a player who is out can still win.
func (s *state) Outcomes() []game.Outcome {
	outcomes := make([]game.Outcome, len(s.players))
	for seat, p := range s.players {
		outcomes[seat] = game.Outcome{Score: p.score, Rank: 1}
		for _, rival := range s.players {
			if rival.score > p.score {
				outcomes[seat].Rank++
			}
		}
	}
	return outcomes
}
