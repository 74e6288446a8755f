package yard

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// begin deals a match and answers the greetings.
func begin(t testing.TB, setup game.Setup) *state {
	t.Helper()
	dealt, err := Game().Begin(setup)
	if err != nil {
		t.Fatal(err)
	}
	s := dealt.(*state)
	s.Apply([]game.Answer{{Line: "ready"}, {Line: "ready"}})
	return s
}

// placed is a match at turn 1 with the pieces where a test wants them.
func placed(t testing.TB, mrX int, officers [officerCount]int) *state {
	t.Helper()
	s := begin(t, game.Setup{})
	s.position = newPosition(s.board, mrX, officers, true)
	s.possible = s.possible.with(setOf(mrX))
	return s
}

// play gives legal answers.
func play(t testing.TB, s *state, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if s.phase == over {
			t.Fatalf("the match ended (%s) before %q", s.ending, line)
		}
		if violations := s.Apply([]game.Answer{{Line: line}}); len(violations) > 0 {
			t.Fatalf("%q on turn %d: %s", line, s.turn, violations[0].Reason)
		}
	}
}

// wantFault checks, on a copy, that an answer loses for a reason that contains the given words.
func wantFault(t *testing.T, original *state, line, reason string) {
	t.Helper()
	s := *original
	seat := s.Requests()[0].Seat
	violations := s.Apply([]game.Answer{{Line: line}})
	if len(violations) != 1 || violations[0].Seat != seat {
		t.Fatalf("%q gave %v, want a fault of seat %d", line, violations, seat)
	}
	if got := violations[0].Reason; !strings.Contains(got.EN, reason) || strings.Contains(got.EN+got.JA, "%!") {
		t.Errorf("%q is refused with %q and %q, want %q", line, got.EN, got.JA, reason)
	}
	wantEnding(t, &s, [...]ending{mrXFaulted, policeFaulted}[seat], 1-seat)
	if s.position != original.position {
		t.Errorf("%q moved pieces although it was illegal", line)
	}
}

func wantEnding(t *testing.T, s *state, how ending, winner int) {
	t.Helper()
	if s.ending != how || len(s.Requests()) > 0 {
		t.Fatalf("ending %q with %d requests, want %q and none", s.ending, len(s.Requests()), how)
	}
	if got := s.Outcomes(); got[winner] != (game.Outcome{Score: 1, Rank: 1}) || got[1-winner] != (game.Outcome{Rank: 2}) {
		t.Errorf("outcomes %v, want a win for seat %d", got, winner)
	}
}

// wantCall checks who is asked next, and some lines of the request.
func wantCall(t *testing.T, s *state, seat int, lines ...string) {
	t.Helper()
	requests := s.Requests()
	if len(requests) != 1 || requests[0].Seat != seat {
		t.Fatalf("%d requests in phase %d, want one to seat %d", len(requests), s.phase, seat)
	}
	for _, line := range lines {
		if !slices.Contains(strings.Split(string(requests[0].Input), "\n"), line) {
			t.Errorf("no line %q in:\n%s", line, requests[0].Input)
		}
	}
}

// logLine fills a travel log up with -1.
func logLine(tickets ...int) string {
	return "log " + spaced(tickets) + strings.Repeat(" -1", logLength-len(tickets))
}

func (p *position) legalMoves(who traveller) (moves []move) {
	for ticket := range who.tickets {
		for to := range p.destinations(who, ticket).all() {
			moves = append(moves, move{to, ticket})
		}
	}
	return moves
}

// randomAnswer picks uniformly among each mover's legal moves. Mr. X doubles with the given chance.
func randomAnswer(s *state, random *rand.Rand, doubling float64) string {
	p := s.position
	pick := func(who traveller) move {
		if moves := p.legalMoves(who); len(moves) > 0 {
			return moves[random.IntN(len(moves))]
		}
		return pass
	}
	if s.phase == mrXToMove {
		first := pick(p.fugitive())
		if first != pass && p.xTickets[double] > 0 && random.Float64() < doubling {
			p.moveMrX(first)
			if second := pick(p.fugitive()); second != pass {
				return spaced([]int{0, first.to, first.ticket, second.to, second.ticket})
			}
		}
		return spaced([]int{first.to, first.ticket})
	}
	numbers := make([]int, 0, 2*officerCount)
	for i := range p.officers {
		m := pick(p.officer(i))
		p.moveOfficer(i, m)
		numbers = append(numbers, m.to, m.ticket)
	}
	return spaced(numbers)
}

// randomGame plays a seeded game, and visits each position with the answer that is about to be given.
func randomGame(t testing.TB, seed int64, doubling float64, visit func(s *state, answer string)) *state {
	t.Helper()
	s := begin(t, game.Setup{Seed: seed})
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	for s.phase != over {
		answer := randomAnswer(s, random, doubling)
		if visit != nil {
			visit(s, answer)
		}
		if violations := s.Apply([]game.Answer{{Line: answer}}); len(violations) > 0 {
			t.Fatalf("seed %d: %s", seed, violations[0].Reason)
		}
	}
	return s
}
