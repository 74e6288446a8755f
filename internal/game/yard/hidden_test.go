package yard

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// recordedGame is a random game: the answers, and the position before each.
type recordedGame struct {
	answers []string
	states  []state
}

func record(t testing.TB, seed int64) (r recordedGame) {
	randomGame(t, seed, 0.15, func(s *state, answer string) {
		r.answers, r.states = append(r.answers, answer), append(r.states, *s)
	})
	return r
}

// routes works out from the list of links alone, without the rules' own tracking, where Mr. X can be
// after each turn up to a step, given what the police were told. cameFrom[turn][station] lists the
// stations that he can have left for it.
func (r recordedGame) routes(step int) (cameFrom []map[int][]int) {
	first := r.states[0]
	cameFrom = []map[int][]int{{}}
	for _, station := range first.board.Starts {
		cameFrom[0][station] = nil
	}
	for i, s := range r.states[:step+1] {
		if s.turn == len(cameFrom) {
			cameFrom = append(cameFrom, followLog(cameFrom[s.turn-1], r.states[i-1], s.log[s.turn-1]))
		}
		for _, officer := range s.officers {
			delete(cameFrom[s.turn], officer)
		}
	}
	return cameFrom
}

func followLog(candidates map[int][]int, before state, entry logEntry) map[int][]int {
	after, canMove := map[int][]int{}, map[int]bool{}
	for _, link := range before.board.Links {
		for _, way := range [][2]int{{link[1], link[2]}, {link[2], link[1]}} {
			if _, ok := candidates[way[0]]; !ok || slices.Contains(before.officers[:], way[1]) {
				continue
			}
			canMove[way[0]] = canMove[way[0]] || before.xTickets[link[0]] > 0 || before.xTickets[black] > 0
			if entry.Ticket == link[0] || entry.Ticket == black {
				after[way[1]] = append(after[way[1]], way[0])
			}
		}
	}
	for station := range candidates {
		if entry.Ticket == pass.ticket && !canMove[station] {
			after[station] = []int{station}
		}
	}
	if isRevealTurn(before.turn + 1) {
		return map[int][]int{entry.Station: after[entry.Station]}
	}
	return after
}

func stationsOf(candidates map[int][]int) (stations []int) {
	for station := range stationCount + 1 {
		if _, ok := candidates[station]; ok {
			stations = append(stations, station)
		}
	}
	return stations
}

// toldToPolice is everything that a police bot or a person in that seat can get at.
func toldToPolice(t *testing.T, s *state) string {
	told := []any{s.Scene(), s.Frame(policeSeat)}
	if request := s.Requests()[0]; request.Seat == policeSeat {
		line, automatic := s.Automatic(request)
		told = append(told, request.Turn, string(request.Input), s.Prompt(request), line, automatic)
		for _, m := range s.legalMoves(s.officer(0)) { // a search for Mr. X with illegal answers
			told = append(told, s.Check(request, spaced([]int{m.to, m.ticket})+" 0 0 0 0 0 0 0 0"))
		}
	}
	text, err := json.Marshal(told)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestThePoliceCannotTellTwoRoutesWithTheSameLogApart(t *testing.T) {
	differing := 0
	random := rand.New(rand.NewPCG(3, 4))
	for seed := range int64(150) {
		r := record(t, seed)
		steps := random.IntN(len(r.states))
		// The second half of a pending double move is chosen too, so that it can differ.
		end := steps
		if r.states[end].phase == policeSkip {
			end++
		}
		cameFrom := r.routes(end)
		route := make([]int, len(cameFrom))
		choices := stationsOf(cameFrom[len(route)-1])
		for turn := len(route) - 1; turn >= 0; turn-- {
			route[turn] = choices[random.IntN(len(choices))]
			choices = cameFrom[turn][route[turn]]
		}

		twin := r.states[0]
		twin.mrX = route[0]
		for i, original := range r.states[:steps+1] {
			if twin.mrX != original.mrX {
				differing++
			}
			if got, want := toldToPolice(t, &twin), toldToPolice(t, &original); got != want {
				t.Fatalf("seed %d, step %d, with Mr. X at %d:\n%s\nand at %d:\n%s", seed, i, twin.mrX, got, original.mrX, want)
			}
			if i < steps {
				play(t, &twin, rerouted(r.answers[i], &twin, route))
			}
		}
	}
	if differing < 500 {
		t.Errorf("the twin games differed in only %d positions", differing)
	}
}

// rerouted keeps an answer's tickets, and sends Mr. X along another route.
func rerouted(answer string, s *state, route []int) string {
	if s.phase != mrXToMove {
		return answer
	}
	moves, _ := parseMrX(answer)
	numbers := make([]int, len(moves)-1)
	for i, m := range moves {
		if m != pass {
			m.to = route[s.turn+1+i]
		}
		numbers = append(numbers, m.to, m.ticket)
	}
	return spaced(numbers)
}

func TestTheShadedStationsAreExactlyThePossibleOnes(t *testing.T) {
	for seed := range int64(25) {
		r := record(t, seed)
		for step, s := range r.states {
			want := stationsOf(r.routes(step)[s.turn])
			got := s.Frame(policeSeat).Data.(frameData).Possible
			if !slices.Equal(got, want) || !slices.Contains(got, s.mrX) {
				t.Fatalf("seed %d, step %d: Mr. X is at %d; shaded %v, want %v", seed, step, s.mrX, got, want)
			}
		}
	}
}

func TestOthersSeeMrXAndSoDoThePoliceAfterwards(t *testing.T) {
	wantSeen := func(s *state, seat int) {
		if got := s.Frame(seat).Data.(frameData).MrX; got != s.mrX {
			t.Fatalf("seat %d sees Mr. X at %d on turn %d, want %d", seat, got, s.turn, s.mrX)
		}
	}
	wantSeen(randomGame(t, 1, 0.2, func(s *state, _ string) {
		wantSeen(s, mrXSeat)
		wantSeen(s, game.Spectator)
	}), policeSeat)
}

func TestCheckAgreesWithTheRefereeAndChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range int64(200) {
		randomGame(t, seed, 0.15, func(s *state, answer string) {
			numbers, _ := parseIntegers(answer)
			numbers[random.IntN(len(numbers))] += random.IntN(3) - 1
			line, before, tried := spaced(numbers), *s, *s
			refusal := s.Check(s.Requests()[0], line)
			faulted := len(tried.Apply([]game.Answer{{Line: line}})) > 0
			if *s != before || (faulted == refusal.IsZero() && tried.ending != captured) {
				t.Fatalf("seed %d: Check says %q of %q, and the referee's fault is %t", seed, refusal, line, faulted)
			}
		})
	}
}
