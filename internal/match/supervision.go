package match

import (
	"context"
	"encoding/json"

	"github.com/botarena/botarena/internal/game"
)

// Supervision lets a caller follow a match, and pause it between turns. Its zero value does neither.
//
// While a match is paused its bots and its referee are stopped, as they are whenever it is not their turn. No clock
// runs for them, and the next bot has not been sent its input.
type Supervision struct {
	// MustPause is asked before each request to a bot. An error voids the match.
	MustPause func() (bool, error)
	// Pause is then called, once the match has given up its core, and returns when the match may go on.
	Pause func(context.Context) error
	// Show is given each of the spectator's frames as soon as it exists. It must not block.
	Show func(frame json.RawMessage)
}

// hooks are called by a match in progress. Each may be nil.
type hooks struct {
	// visit sees a built-in game's position after each step.
	visit func(game.State, Round)
	// recorded sees each step of an installed game.
	recorded func(game.Step)
	// beforeAsk is called when no seat and no referee is running.
	beforeAsk func(game.Referee) error
}

// showing returns the hooks that pass a match's frames on. One that cannot be read is left for the replay to report.
func showing(g *game.Game, seats int, show func(json.RawMessage)) hooks {
	if show == nil {
		return hooks{}
	}
	if !g.BuiltIn() {
		live := &liveRecording{reader: game.NewFrameReader(seats), show: show}
		return hooks{recorded: live.add}
	}
	return hooks{visit: func(state game.State, _ Round) {
		if frame, err := json.Marshal(state.Frame(game.Spectator)); err == nil {
			show(frame)
		}
	}}
}

// liveRecording reads an installed game's frames step by step.
type liveRecording struct {
	reader      *game.FrameReader
	show        func(json.RawMessage)
	steps, turn int
}

func (r *liveRecording) add(step game.Step) {
	frames := step.Frames
	if len(frames) == 0 && r.steps == 0 {
		frames = []game.RecordedFrame{game.RecordedFrame("{}")} // its replay starts with this too
	}
	for _, recorded := range frames {
		if frame, err := r.reader.Read(recorded, r.turn, game.Spectator); err == nil {
			r.show(frame)
		}
	}
	r.steps++
	for _, request := range step.Requests {
		r.turn = request.Turn
	}
}
