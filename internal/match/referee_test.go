package match

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// script is an installed game's referee that takes its steps from a function, and keeps the answers.
type script struct {
	step   func(index int, answers []game.Answer) game.Step
	heard  [][]game.Answer
	closed int
}

func (s *script) Next(_ context.Context, answers []game.Answer) (game.Step, error) {
	s.heard = append(s.heard, answers)
	return s.step(len(s.heard)-1, answers), nil
}

func (s *script) Close() error {
	s.closed++
	return nil
}

func scriptOf(steps ...game.Step) *script {
	return &script{step: func(index int, _ []game.Answer) game.Step { return steps[min(index, len(steps)-1)] }}
}

func installed(open func() *script) *game.Game {
	return &game.Game{
		Description: game.Description{
			Name: "script", Title: locale.Verbatim("Script"), RulesVersion: 1, SeatCounts: []int{2}, Human: true,
			Roles: []game.Role{{Name: "player"}}, Divisions: []game.Division{{}}, Referee: game.RefereeProgram{Entry: "referee"},
		},
		Connect: func(context.Context, game.Setup) (game.Referee, error) { return open(), nil },
	}
}

func (s *script) play(t *testing.T, seats ...Seat) (*Replay, error) {
	return Play(t.Context(), installed(func() *script { return s }), game.Setup{Seed: 5}, seats)
}

type saying string

func (s saying) Ask(context.Context, game.Request) (Reply, error) {
	return Reply{Line: string(s), Time: 2 * ms}, nil
}

func asking(turn int, seats ...int) (requests []game.Request) {
	for _, seat := range seats {
		requests = append(requests, game.Request{Seat: seat, Turn: turn, Input: []byte("<your move>\n")})
	}
	return requests
}

func framesOf(texts ...string) (frames []game.RecordedFrame) {
	for _, text := range texts {
		frames = append(frames, game.RecordedFrame(text))
	}
	return frames
}

var ending = game.Step{Outcomes: []game.Outcome{{Score: 1, Rank: 1}, {Score: 0, Rank: 2}}}

func TestRefereeThatMakesNoSenseFailsAndIsClosed(t *testing.T) {
	for says, step := range map[string]game.Step{
		"more than 20000 times": {Requests: asking(1, 0)},
		"asked seat 2":          {Requests: asking(1, 2)},
		"seat 1 twice":          {Requests: asking(1, 1, 1)},
		"1001 lines":            {Requests: []game.Request{{Lines: game.MaxLines + 1}}},
		"the longest is":        {Requests: []game.Request{{Limit: game.MaxLimit + ms}}},
		"violation by seat -1":  {Violations: []game.Violation{{Seat: -1}}},
		"0 scores for 2 seats":  {},
		"more than 32 MiB":      {Requests: []game.Request{{Input: make([]byte, 9<<20)}}},
		"50000 frames":          {Requests: asking(1, 0), Frames: make([]game.RecordedFrame, 10_000)},
	} {
		referee := scriptOf(step)
		_, err := referee.play(t, saying("a"), saying("b"))
		if failure, ok := errors.AsType[*game.RefereeError](err); !ok || failure.Seed != 5 || !strings.Contains(err.Error(), says) || referee.closed != 1 {
			t.Errorf("got %v and %d closings, want one closing and a failure that says %q", err, referee.closed, says)
		}
	}
}

func TestBotThatSaysTooMuchLosesAndDoesNotVoidTheMatch(t *testing.T) {
	referee := &script{step: func(index int, answers []game.Answer) game.Step {
		if index > 0 && answers[0].Missing {
			return ending
		}
		return game.Step{Requests: asking(index+1, 1)}
	}}
	replay, err := referee.play(t, saying("a"), saying(strings.Repeat("x", MaxLineBytes-1)))
	check(t, err)
	if fault := replay.Players[1].Fault; fault == nil || fault.Status != Invalid || fault.Turn != 105 {
		t.Errorf("got %+v, want invalid on turn 105", fault)
	}
}

func TestRecordedMatch(t *testing.T) {
	referee := scriptOf(
		game.Step{Requests: []game.Request{{Seat: 1, Input: []byte("hello\n"), InputOnly: true}}},
		game.Step{Frames: framesOf(`{"type":"frame","text":"<a>","scores":[1,2]}`), Requests: asking(1, 0, 1)},
		game.Step{Violations: []game.Violation{{Seat: 1, Reason: locale.Verbatim("no")}}, Requests: asking(2, 1, 0)},
		game.Step{Frames: framesOf(`{"events":["won"],"canvas":{"width":3}}`), Outcomes: ending.Outcomes})
	played, err := referee.play(t, saying("a"), saying("b"))
	check(t, err)
	if want := []game.Answer{{Missing: true, Status: Invalid}, {Line: "a", Status: OK, Time: 2 * ms}}; !reflect.DeepEqual(referee.heard[3], want) {
		t.Errorf("after the violation the referee heard %+v, want %+v", referee.heard[3], want)
	}
	stored, err := played.Encode()
	check(t, err)
	text, err := json.Marshal(played)
	check(t, err)
	for _, form := range [][]byte{stored, text, golden(t, "script.v2.bin"), golden(t, "script.v2.json")} {
		transcript, err := mustDecode(t, form).Transcript(nil)
		check(t, err)
		frames, err := json.Marshal(transcript.Frames)
		check(t, err)
		want := `[{"scores":[0,0],"turn":0},{"scores":[1,2],"text":"\u003ca\u003e","turn":0},` +
			`{"canvas":{"width":3},"events":[{"kind":"event","seat":-1,"text":{"en":"won","ja":"won"}}],"scores":[1,2],"turn":2}]`
		if string(frames) != want {
			t.Errorf("the frames are\n%s, want\n%s", frames, want)
		}
		if got := string(transcript.Input(1)); got != "hello\n<your move>\n" {
			t.Errorf("seat 1 received %q", got)
		}
		last := transcript.Steps[2]
		if len(last) != 3 || last[1].Reply.Fault.Text().EN != `on turn 1: no (the answer was "b")` || last[2].Reply.Line != "a" {
			t.Errorf("the last step is %+v", last)
		}
	}

	played.Recording.Steps = played.Recording.Steps[2:]
	if _, err := played.Transcript(nil); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a recording without its first steps gave %v", err)
	}
}

func TestPersonSeesOnlyTheirViewAndIsAskedAgainAfterAnIllegalMove(t *testing.T) {
	g := installed(func() *script {
		return &script{step: func(index int, answers []game.Answer) game.Step {
			switch {
			case index == 0:
				frame := `{"text":"secret","extra":"secret","canvas":{},"views":[{"text":"my hand"},{"text":"secret"}]}`
				return game.Step{Frames: framesOf(frame), Requests: asking(1, 0, 1)}
			case answers[0].Line != "ace" || answers[1].Line != "b":
				return game.Step{Violations: []game.Violation{{Seat: 0, Reason: locale.Verbatim("you have no such card")}}, Outcomes: ending.Outcomes}
			default:
				return ending
			}
		}}
	})
	var asked []Question
	person := &Person{Choose: func(_ context.Context, question Question) (string, error) {
		asked = append(asked, question)
		return []string{"king", "ace\nking", "ace"}[len(asked)-1], nil
	}}
	replay, err := Play(t.Context(), g, game.Setup{}, []Seat{person, saying("b")})
	check(t, err)
	if len(asked) != 3 || asked[1].Refusal.EN != "you have no such card" || replay.Players[0].Status != OK {
		t.Fatalf("the person was asked %+v, and ended as %+v", asked, replay.Players[0])
	}
	if got := string(asked[0].Frames[0]); got != `{"canvas":{},"scores":[0,0],"text":"my hand","turn":0}` {
		t.Errorf("the person was shown %s", got)
	}
	if got := asked[0].Prompt; got != "my hand\nYour input:\n<your move>\n" {
		t.Errorf("the prompt is %q", got)
	}
}
