package referee

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
)

// hear gives a dialect blocks, each written as its name and its lines with | between them.
func hear(d dialect, blocks ...string) (step game.Step, replies string, err error) {
	for _, block := range blocks {
		parts := strings.Split(block, "|")
		for line := range strings.Lines(string(appendBlock(nil, parts[0], parts[1:]...))) {
			reply, err := d.read([]byte(line), &step)
			if err != nil {
				return step, replies, err
			}
			replies += string(reply)
		}
	}
	return step, replies, nil
}

// Timing reports came with SDK 4.6, whose licence does not let this project's tests depend on it.
func TestSDKTimingReports(t *testing.T) {
	d := newSDKDialect(game.Setup{Seats: 2})
	for _, c := range []struct {
		blocks []string
		took   time.Duration
		limit  time.Duration
		want   string
	}{
		{[]string{"MONITORING", "NEXT_PLAYER_INPUT|board", "NEXT_PLAYER_INFO|0|0|1550"}, 0, 1550 * time.Millisecond, "1]\n0\n"},
		// The time to start goes to the first answer, and is not held against the bot.
		{[]string{"NEXT_PLAYER_INPUT|1", "NEXT_PLAYER_INFO|0|1|100"}, 1460 * time.Millisecond, 1550 * time.Millisecond, "2]\n10\ngo\n"},
		{[]string{"NEXT_PLAYER_INPUT|2", "NEXT_PLAYER_INFO|0|1|100"}, 51900 * time.Microsecond, 100 * time.Millisecond, "2]\n51\ngo\n"},
		{[]string{"NEXT_PLAYER_INPUT|3", "NEXT_PLAYER_INFO|0|2|100"}, 130 * time.Millisecond, 100 * time.Millisecond, "3]\n100\ngo\n\n"},
		{[]string{"NEXT_PLAYER_INPUT|4", "NEXT_PLAYER_INFO|0|1|0"}, 0, time.Millisecond, "2]\n0\ngo\n"},
	} {
		step, _, err := hear(d, c.blocks...)
		if err != nil || step.Requests[0].Limit != c.limit {
			t.Fatalf("%v gave %+v, %v", c.blocks, step, err)
		}
		sent, _ := d.answer(step.Requests, []game.Answer{{Line: "go", Time: c.took}})
		if want := "[[SET_PLAYER_OUTPUT] " + c.want + "[[GET_GAME_INFO] 0]\n"; string(sent) != want {
			t.Errorf("%v was answered with %q, want %q", c.blocks, sent, want)
		}
	}
	if step, replies, _ := hear(d, "NEXT_PLAYER_INPUT", "NEXT_PLAYER_INFO|0|0|100"); step.Requests != nil || !strings.HasPrefix(replies, "[[SET_PLAYER_OUTPUT] 1]\n0\n") {
		t.Errorf("a turn that concerns nobody gave %+v and %q", step, replies)
	}
}

func TestSDKVerdicts(t *testing.T) {
	for name, c := range map[string]struct {
		answers int
		// seat is the first's line of SEATS. The other has won.
		seat, said string
		want       string
	}{
		"a complaint":                 {5, "-1 false false", "TOOLTIP|Invalid &lt;move&gt;|0", "put the bot out, saying: Invalid <move>"},
		"one in the summary":          {5, "0 false false", "SUMMARY|¤RED¤$0: bad move§RED§|$1 made an error too", "saying: Player 1: bad move}"},
		"one with several lines":      {5, "0 false false", "TOOLTIP|Expected|MOVE|0", "saying: Expected MOVE"},
		"one without deactivation":    {5, "-1 true false", "SUMMARY|$0 played an illegal move", "illegal move"},
		"a defeat":                    {5, "-1 false false", "TOOLTIP|Base destroyed!|0", ""},
		"a defeat after a warning":    {5, "7 false false", "SUMMARY|$0:|- Unit 1 cannot move there", ""},
		"a warning to one who played": {5, "3 true false", "SUMMARY|$0: invalid move, ignored", ""},
		"a complaint about the other": {5, "0 false false", "TOOLTIP|Invalid|1", ""},
		"out at once":                 {1, "0 false false", "TOOLTIP|Oops|0", "at its first answer, saying: Oops"},
		"out at once in silence":      {1, "0 false false", "INFOS", "did not say why"},
		"the third strike":            {5, "-1 false true", "TOOLTIP|$0 timeout!|0", "timeout"},
	} {
		d := newSDKDialect(game.Setup{Seats: 2})
		for range c.answers {
			step, _, _ := hear(d, "VIEW|KEY_FRAME 0|{}", "NEXT_PLAYER_INPUT|1", "NEXT_PLAYER_INFO|0|1|50")
			_, _ = d.answer(step.Requests, []game.Answer{{Line: "go"}})
		}
		score, _, _ := strings.Cut(c.seat, " ")
		step, _, err := hear(d, "SEATS|"+c.seat+"|9 true false", "VIEW|KEY_FRAME 1|{}", c.said, "NEWER|block", "SCORES|0 "+score+"|1 9")
		got := fmt.Sprint(step.Violations)
		if err != nil || (c.want == "") != (len(step.Violations) == 0) || !strings.Contains(strings.Replace(got, " }", "}", 1), c.want) {
			t.Errorf("%s: got %s and %v, want %q", name, got, err, c.want)
		}
	}
}

func TestABotsTextInABlockIsNoHeader(t *testing.T) {
	step, _, err := hear(newSDKDialect(game.Setup{Seats: 2}), `VIEW|KEY_FRAME 0|{"frame":{"duration":250}}`, "SUMMARY|[[SCORES] 2]|0 9|1 0", "NEXT_PLAYER_INFO|1|1|50")
	var frame sdkFrame
	if err != nil || step.Outcomes != nil || json.Unmarshal(step.Frames[0], &frame) != nil || frame.Summary != "[[SCORES] 2]\n0 9\n1 0" || frame.Millis != 250 {
		t.Errorf("got %+v, %+v and %v", step, frame, err)
	}
}

func TestMistakenSDKBlocksFailTheReferee(t *testing.T) {
	for _, block := range []string{"NEXT_PLAYER_INFO|2|1|50", "NEXT_PLAYER_INFO|0|x|50", "NEXT_PLAYER_INFO|0|1|9999999999999", "SCORES|0 1", "SCORES|0 1|0 2", "SEATS|1|2", "no header"} {
		if step, _, err := hear(newSDKDialect(game.Setup{Seats: 2}), block); err == nil {
			t.Errorf("%s gave %+v", block, step)
		}
	}
}
