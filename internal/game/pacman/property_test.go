package pacman

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// setups gives count seeds for each rule set and number of seats.
func setups(count int) (all []game.Setup) {
	for _, league := range []string{"wood2", "wood1", "bronze", "silver"} {
		for _, seats := range []int{2, 4} {
			for range count {
				// The multiplier spreads the seeds over all 64 bits.
				all = append(all, game.Setup{Version: 1, League: league, Seats: seats, Seed: int64(len(all)) * 0x5851f42d4c957f2d})
			}
		}
	}
	return all
}

// playRandomly plays a whole game and calls check after each turn. Its answers depend on the setup
// and the position alone, and must stay as they are for the sake of TestVersion1.
func playRandomly(t *testing.T, setup game.Setup, check func(s *state)) *state {
	t.Helper()
	s := begin(t, setup)
	source := rand.NewPCG(uint64(setup.Seed), 0)
	below := func(n int) int { return int(source.Uint64() % uint64(n)) }
	targets := map[*pac]cell{}
	for requests := s.Requests(); len(requests) > 0; requests = s.Requests() {
		var answers []game.Answer
		for _, request := range requests {
			var line strings.Builder
			for _, p := range s.players[request.Seat].pacs {
				switch dice := below(2000); {
				case dice == 0:
					line.WriteString("nonsense|")
				case dice < 150:
					fmt.Fprintf(&line, "SPEED %d|", p.id)
				case dice < 200:
					fmt.Fprintf(&line, "SWITCH %d %s|", p.id, rock+shape(below(3)))
				default:
					if dice < 400 || targets[p] == nowhere {
						targets[p] = cell(below(len(s.pellets)))
					}
					x, y := s.maze.xy(targets[p])
					fmt.Fprintf(&line, "MOVE %d %d %d to %d|", p.id, x, y, targets[p])
				}
			}
			answers = append(answers, game.Answer{Line: line.String(), Missing: below(2000) == 0})
		}
		s.Apply(answers)
		check(s)
	}
	return s
}

// TestVersion1 keeps stored replays valid. If it fails, the same answers now give another game:
// raise RulesVersion and keep the old behaviour for version 1. Never change the digest.
func TestVersion1(t *testing.T) {
	t.Parallel()
	var text []byte
	digest := sha256.New()
	record := func(s *state) {
		text = text[:0]
		for _, request := range s.Requests() {
			text = append(appendLine(text, request.Seat, request.Turn), request.Input...)
		}
		digest.Write(append(text, standing(s)...))
	}
	for _, setup := range setups(12) {
		record(begin(t, setup))
		playRandomly(t, setup, record)
	}
	if got, want := fmt.Sprintf("%x", digest.Sum(nil)), "5d449ba2b5a7cbabe30c3aee1b3daad8f86be6ad731d3252ac728a2e7c401c28"; got != want {
		t.Errorf("the games of version 1 have the digest %s, want %s", got, want)
	}
}

func TestDealsAreConnectedAndFair(t *testing.T) {
	t.Parallel()
	for _, setup := range setups(250) {
		s := begin(t, setup)
		m, floor := s.maze, s.maze.floorCells()
		routes := newSearch(m, floor[0])
		for _, c := range floor {
			if !routes.reach(c) {
				t.Fatalf("%+v: cell %d is cut off", setup, c)
			}
			occupied := slices.ContainsFunc(s.pacs, func(p *pac) bool { return p.cell == c })
			if occupied == (s.pellets[c] > 0) {
				t.Fatalf("%+v: cell %d should hold either a pac or a pellet", setup, c)
			}
			for image := range setup.Seats {
				if twin := m.mirror(c, image); !m.floor[twin] || s.pellets[twin] != s.pellets[c] {
					t.Fatalf("%+v: cells %d and %d differ", setup, c, twin)
				}
			}
		}
		for _, p := range s.pacs {
			if twin := s.players[0].pacs[p.id]; p.cell != m.mirror(twin.cell, p.seat) || p.shape != twin.shape {
				t.Fatalf("%+v: pac %d of seat %d does not mirror that of seat 0", setup, p.id, p.seat)
			}
		}
		if want := len(floor) - len(s.pacs) + 4*9; s.remaining != want {
			t.Fatalf("%+v: the map holds %d points, want %d", setup, s.remaining, want)
		}
	}
}

func TestPointsAreConservedAndPacsStayApart(t *testing.T) {
	t.Parallel()
	for _, setup := range setups(15) {
		total := begin(t, setup).remaining
		playRandomly(t, setup, func(s *state) {
			scored, left, in := 0, 0, 0
			for _, p := range s.players {
				scored += p.score
				if !p.out {
					in++
				}
			}
			for _, value := range s.pellets {
				left += int(value)
			}
			if awarded := in == 1 && (s.turn < 200 || setup.Seats == 4); awarded {
				left = 0
			}
			if scored+left != total || s.turn > 200 {
				t.Fatalf("%+v, turn %d: %d points scored and %d left of %d", setup, s.turn, scored, left, total)
			}
			taken := map[cell]bool{}
			for _, p := range s.pacs {
				if !p.dead && (taken[p.cell] || !s.maze.floor[p.cell] || s.pellets[p.cell] > 0) {
					t.Fatalf("%+v, turn %d: a pac shares cell %d with a pac, wall or pellet", setup, s.turn, p.cell)
				}
				taken[p.cell] = taken[p.cell] || !p.dead
			}
		})
	}
}
