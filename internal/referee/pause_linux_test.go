package referee

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

// playPaused pauses a match before every request, and checks that the frames shown meanwhile are its replay's.
func playPaused(t *testing.T, g *game.Game, limits game.Limits, pause func(), programs ...sandbox.Program) *match.Replay {
	t.Helper()
	var shown []json.RawMessage
	replay, _, err := match.NewRunner(toolchaintest.Sandbox(t), 1).Supervised(match.Supervision{
		MustPause: func() (bool, error) { return true, nil },
		Pause:     func(context.Context) error { pause(); return nil },
		Show:      func(frame json.RawMessage) { shown = append(shown, frame) },
	}).Run(t.Context(), g, game.Setup{}, limits, programs)
	check(t, err)
	transcript, err := replay.Transcript(nil)
	check(t, err)
	if !reflect.DeepEqual(shown, transcript.Frames) {
		t.Errorf("it showed %s, and its replay has %s", shown, transcript.Frames)
	}
	return replay
}

func TestAPauseIsNotOnTheRefereesClock(t *testing.T) {
	t.Parallel()
	const script = `
for turn in range(2):
    say(type='frame', text=str(turn))
    a = ask({'seat': turn, 'input': 'go\n'})
say(type='end', scores=[len(a[0]['lines']), 0])`
	host := newHost(t)
	host.Limits.Step, host.Limits.Match = time.Second, time.Second
	g := acting(t, host, script)
	bot := toolchaintest.File(t, g, "player", "bot.py", "while True:\n    print(input())\n")
	limits := game.Limits{FirstAnswer: time.Minute, Answer: time.Minute, MemoryBytes: 64 << 20}
	replay := playPaused(t, g, limits, func() { time.Sleep(host.Limits.Step + 100*time.Millisecond) }, bot, bot)
	if replay.Players[0].Score != 1 {
		t.Errorf("it ended as %+v", replay.Players)
	}
}
