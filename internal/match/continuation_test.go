package match

import (
	"context"
	"fmt"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/nim"
)

// taker always takes the same number of stones in Nim, and crashes on one of its requests unless that is 0.
type taker struct{ stones, crashOn, asked int }

func (s *taker) Ask(_ context.Context, request game.Request) (Reply, error) {
	s.asked++
	if s.asked == s.crashOn {
		return Reply{Fault: &Fault{Status: Crash, Turn: request.Turn}}, nil
	}
	return Reply{Line: fmt.Sprint(s.stones)}, nil
}

func TestAContinuationRepeatsTheMovesBeforeItsTurn(t *testing.T) {
	rules := nim.Game()
	original, err := Play(t.Context(), rules, game.Setup{Seed: 1}, []Seat{&taker{stones: 1}, &taker{stones: 1, crashOn: 4}})
	if err != nil {
		t.Fatal(err)
	}
	transcript, err := original.Transcript(rules)
	if err != nil {
		t.Fatal(err)
	}
	turnOf := func(answer int) int { return transcript.Answered(1)[answer-1].Request.Turn }
	for name, c := range map[string]struct {
		turn, crashOn int
		want          string
	}{
		"from the start":                 {0, 0, "1 3 2 3"},
		"from its second answer":         {turnOf(2), 0, "1 1 1 3 2 3"},
		"from the turn that it crashed":  {turnOf(4), 0, "1 1 1 1 1 1 1 3"},
		"with a crash while catching up": {turnOf(4), 2, "1 1 1 crash"},
	} {
		seats := []*taker{{stones: 2}, {stones: 3, crashOn: c.crashOn}}
		from := Continuation{Original: original, Seat: 1, Turn: c.turn}
		replay, err := Play(t.Context(), rules, original.Setup, from.wrap([]Seat{seats[0], seats[1]}))
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for i := 0; len(got) <= len(c.want); i++ {
			reply := replay.Replies[i%2][i/2]
			if reply.Fault != nil {
				reply.Line = string(reply.Fault.Status)
			}
			got += reply.Line + " "
		}
		if got != c.want+" " || seats[0].asked != len(replay.Replies[0]) || seats[1].asked != len(replay.Replies[1]) {
			t.Errorf("%s: the moves begin %q, want %q, and each bot must be sent every turn", name, got, c.want)
		}
	}
}
