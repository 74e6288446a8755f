package pacman

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// told is what a seat's input says of the scores, the living enemies and the pellets, in a form
// that can be compared with its frame.
type told struct {
	Scores           [2]int
	Enemies, Pellets []string
}

func toldByInput(s *state, input string) (facts told) {
	for i, line := range strings.Split(input, "\n") {
		var x, y, id, speed, cooldown, value int
		var word string
		scans := func(format string, fields ...any) bool {
			_, err := fmt.Sscanf(line, format, fields...)
			return err == nil && strings.Count(line, " ") == strings.Count(format, " ")
		}
		switch {
		case i == 0:
			scans("%d %d", &facts.Scores[0], &facts.Scores[1])
		case scans("%d %d %d", &x, &y, &value):
			facts.Pellets = append(facts.Pellets, fmt.Sprint(s.maze.at(x, y), value))
		case scans("%d 0 %d %d %s %d %d", &id, &x, &y, &word, &speed, &cooldown) && word != "DEAD":
			facts.Enemies = append(facts.Enemies, fmt.Sprint(framePac{ID: id, Type: word[:1], Track: []cell{s.maze.at(x, y)}, Speed: speed, Cooldown: cooldown}))
		}
	}
	slices.Sort(facts.Pellets)
	return facts
}

func toldByFrame(frame game.Frame, seat int) (facts told) {
	rivals := slices.Delete(slices.Clone(frame.Scores), seat, seat+1)
	facts.Scores = [2]int{frame.Scores[seat], slices.Min(rivals)}
	data := frame.Data.(frameData)
	for c := range 8 * len(data.Pellets) {
		if data.Pellets[c/8]>>(c%8)&1 == 1 {
			facts.Pellets = append(facts.Pellets, fmt.Sprint(c, 1))
		}
	}
	for _, c := range data.Supers {
		facts.Pellets = append(facts.Pellets, fmt.Sprint(c, 10))
	}
	for _, p := range data.Pacs {
		if p.Seat != seat {
			p.Seat = 0
			facts.Enemies = append(facts.Enemies, fmt.Sprint(p))
		}
	}
	slices.Sort(facts.Pellets)
	return facts
}

func TestFrameTellsWhatTheInputDoes(t *testing.T) {
	t.Parallel()
	for _, setup := range setups(4) {
		if rules, _ := rulesOf(setup.League); !rules.fog {
			continue
		}
		playRandomly(t, setup, func(s *state) {
			for _, request := range s.Requests() {
				frame := s.Frame(request.Seat)
				if got, want := toldByFrame(frame, request.Seat), toldByInput(s, string(request.Input)); !reflect.DeepEqual(got, want) {
					t.Fatalf("%+v, turn %d, seat %d: the frame tells\n%v\nand the input\n%v", setup, s.turn, request.Seat, got, want)
				}
				if slices.ContainsFunc(frame.Events, func(e game.Event) bool { return e.Seat != request.Seat }) {
					t.Fatalf("%+v, turn %d: seat %d learns of %v", setup, s.turn, request.Seat, frame.Events)
				}
			}
		})
	}
}

func TestWatchingChangesNothing(t *testing.T) {
	t.Parallel()
	for _, setup := range setups(2) {
		unwatched := playRandomly(t, setup, func(*state) {})
		watched := playRandomly(t, setup, func(s *state) {
			s.Requests()
			for seat := game.Spectator; seat < setup.Seats; seat++ {
				s.Frame(seat)
			}
		})
		if got, want := watched.Frame(game.Spectator), unwatched.Frame(game.Spectator); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v ends in %v when watched, and otherwise in %v", setup, got, want)
		}
	}
}

func TestFrameDescribesTheTurn(t *testing.T) {
	s := fromPicture(t, "silver", "#Ros.#Pp#o")
	play(t, s, "SPEED 0")
	play(t, s, "MOVE 0 4 1 hello|MOVE 1 7 1")
	got, err := json.Marshal(s.Frame(game.Spectator))
	must(t, err)
	const want = `{"turn":2,"scores":[10,0],"events":[` +
		`{"kind":"super","seat":0,"text":{"en":"Pac 0 eats a super pellet","ja":"パック0がスーパーペレットを獲得"}},` +
		`{"kind":"kill","seat":0,"text":{"en":"Pac 0 (rock) eats enemy pac 0 (scissors)","ja":"パック0（グー）が敵のパック0（チョキ）を撃破"}}],` +
		`"data":{"pellets":"AEAAAA==","supers":[19],"pacs":[` +
		`{"seat":0,"id":0,"type":"R","track":[11,12,13],"route":"rrr","speed":4,"cooldown":8,"message":"hello"},` +
		`{"seat":1,"id":0,"type":"S","track":[13,13,13],"dies":true},` +
		`{"seat":0,"id":1,"type":"P","track":[16,16,16],"bumps":[17,0],"route":"r"},` +
		`{"seat":1,"id":1,"type":"P","track":[17,17,17]}]}}`
	if string(got) != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
