package nim

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

const (
	smallestHeap, heapSizes = 15, 16
	mostTaken               = 3
	nobody                  = -1
)

type state struct {
	heap, stones int
	// takers holds the seat that took each stone.
	takers []int
	turn   int
	winner int
}

func start(setup game.Setup) (game.State, error) {
	// A named generator, unlike rand's helpers, gives the same numbers in every version of Go.
	heap := smallestHeap + int(rand.NewPCG(uint64(setup.Seed), 0).Uint64()%heapSizes)
	return &state{heap: heap, stones: heap, winner: nobody}, nil
}

func (s *state) Requests() []game.Request {
	if s.winner != nobody {
		return nil
	}
	return []game.Request{{Seat: s.turn % 2, Turn: s.turn + 1, Input: fmt.Appendln(nil, s.stones)}}
}

func (s *state) Apply(answers []game.Answer) []game.Violation {
	seat, most := s.turn%2, min(mostTaken, s.stones)
	s.turn++
	taken, err := strconv.Atoi(strings.TrimSpace(answers[0].Line))
	switch {
	case answers[0].Missing:
		s.winner = 1 - seat
		return nil
	case err != nil || taken < 1 || taken > most:
		s.winner = 1 - seat
		return []game.Violation{{Seat: seat, Reason: locale.Sprintf("your answer must be a number of stones from 1 to %d", most)}}
	}
	for range taken {
		s.takers = append(s.takers, seat)
	}
	s.stones -= taken
	if s.stones == 0 {
		s.winner = seat
	}
	return nil
}

func (s *state) scores() []int {
	scores := make([]int, 2)
	if s.winner != nobody {
		scores[s.winner] = 1
	}
	return scores
}

func (s *state) Outcomes() []game.Outcome {
	var outcomes []game.Outcome
	for _, score := range s.scores() {
		outcomes = append(outcomes, game.Outcome{Score: score, Rank: 2 - score})
	}
	return outcomes
}

func (s *state) Scene() any { return s.heap }

// Frame is the same for every seat, since nothing is hidden.
func (s *state) Frame(int) game.Frame {
	return game.Frame{Turn: s.turn, Scores: s.scores(), Data: append([]int{}, s.takers...)}
}
