package match

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

// pausing pauses a match before every request.
func pausing(pause func(context.Context) error) Supervision {
	return Supervision{MustPause: func() (bool, error) { return true, nil }, Pause: pause}
}

func TestAPauseChangesNoVerdictAndIsOnNobodysClock(t *testing.T) {
	t.Parallel()
	// It is longer than a turn, a sleeper's slack and the gap that voids a timeout.
	const long = stallGap + 100*time.Millisecond
	runner, pauses := NewRunner(box, 1), 0
	supervised := runner.Supervised(pausing(func(ctx context.Context) error {
		pauses++
		if pauses == 3 {
			time.Sleep(long)
		}
		_, _, err := runner.Run(ctx, showOf(part("pass")), game.Setup{}, roomy, []sandbox.Program{puppet}) // in its only slot
		return err
	}))
	g := showOf(part("ponder", "pondered", "pass"), part("pass", "think 400", "pass"))
	limits := game.Limits{FirstAnswer: time.Minute, Answer: 200 * time.Millisecond, MemoryBytes: roomy.MemoryBytes}
	replay, _, err := supervised.Run(t.Context(), g, game.Setup{}, limits, []sandbox.Program{puppet, puppet})
	if err != nil {
		t.Fatal(err)
	}
	if first, second := replay.Players[0], replay.Players[1]; first.Status != OK || second.Status != Timeout || pauses != 4 {
		t.Fatalf("after %d pauses the bots ended as %+v and %+v", pauses, first, second)
	}
	if pondered, _ := strconv.Atoi(replay.Replies[0][1].Line); pondered > int(long.Milliseconds())/4 {
		t.Errorf("a paused bot thought for %d ms", pondered)
	}
}

func TestAPausedBotIsNotSentItsInput(t *testing.T) {
	t.Parallel()
	const thinking = 60 * time.Millisecond
	supervision := pausing(func(context.Context) error { time.Sleep(2 * thinking); return nil })
	replay, _, err := NewRunner(box, 1).Supervised(supervision).Run(t.Context(),
		showOf(slices.Repeat(part("think-by-wall 60"), 4)), game.Setup{}, roomy, []sandbox.Program{puppet})
	if err != nil {
		t.Fatal(err)
	}
	if got := replay.Players[0].WallTime; got < 4*thinking {
		t.Errorf("a bot that goes by the wall clock had %v for four turns of %v", got, thinking)
	}
}

func TestAMatchThatIsStoppedWhilePausedIsVoid(t *testing.T) {
	t.Parallel()
	stopped := errors.New("the worker is stopping")
	runner, asked, frames := NewRunner(box, 1), 0, 0
	supervision := Supervision{
		MustPause: func() (bool, error) { asked++; return asked == 3, nil },
		Pause:     func(context.Context) error { return stopped },
		Show:      func(json.RawMessage) { frames++ },
	}
	g, programs := showOf(part("pass", "pass", "pass")), []sandbox.Program{puppet}
	if replay, _, err := runner.Supervised(supervision).Run(t.Context(), g, game.Setup{}, roomy, programs); replay != nil || !errors.Is(err, stopped) {
		t.Errorf("got %v and %v", replay, err)
	}
	if frames != 3 {
		t.Errorf("%d frames were shown of the start and two turns", frames)
	}
	if _, _, err := runner.Run(t.Context(), g, game.Setup{}, roomy, programs); err != nil {
		t.Errorf("its slot is not free: %v", err)
	}
}
