package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Transcript is all that happened in a match, the same in kind for every game and replay format.
type Transcript struct {
	// Scene is what a built-in game's viewer needs once.
	Scene any
	// Frames are the spectator's, as JSON. There is at least one.
	Frames []json.RawMessage
	// Steps[n] led to Frames[n], so Steps[0] is empty.
	Steps [][]Exchange
	// Ending is why the match ended, in the game's words. It is zero if the game has none.
	Ending locale.Text
}

// Exchange is one request that a seat received, and its reply. That of an InputOnly request is zero.
type Exchange struct {
	Request game.Request
	Reply   Reply
}

// Transcript reads a recorded replay, for which g may be nil. For any other it runs the rules again,
// and fails if they do not lead to the stored result.
func (r *Replay) Transcript(g *game.Game) (*Transcript, error) {
	if r.Recorded() {
		return r.readRecording()
	}
	if g == nil {
		return nil, problem.New(problem.NotFound, "this replay needs the rules of %q, which this botarena does not have", r.Game)
	}
	transcript, next := &Transcript{}, r.replyReader()
	var frameErr error
	err := r.Walk(g, func(state game.State, step Round) {
		if transcript.Scene == nil {
			transcript.Scene = state.Scene()
		}
		// Encoded at once, because a frame may share memory with the state.
		frame, err := json.Marshal(state.Frame(game.Spectator))
		frameErr = errors.Join(frameErr, err)
		exchanges := make([]Exchange, len(step.Requests))
		for i, request := range step.Requests {
			exchanges[i] = Exchange{request, next(request)}
		}
		transcript.add(frame, exchanges)
		if concluded, ok := state.(game.Concluded); ok && len(state.Requests()) == 0 {
			transcript.Ending = concluded.Ending()
		}
	})
	if err := errors.Join(err, frameErr); err != nil {
		return nil, err
	}
	return transcript, nil
}

// replyReader returns a function that gives each request its stored reply, in order.
func (r *Replay) replyReader() func(game.Request) Reply {
	unread := slices.Clone(r.Replies)
	return func(request game.Request) Reply {
		seat := request.Seat
		if request.InputOnly || len(unread[seat]) == 0 {
			return Reply{}
		}
		reply := unread[seat][0]
		unread[seat] = unread[seat][1:]
		if len(unread[seat]) == 0 {
			reply.Fault = r.Players[seat].Fault
		}
		return reply
	}
}

func (t *Transcript) add(frame json.RawMessage, exchanges []Exchange) {
	t.Frames, t.Steps = append(t.Frames, frame), append(t.Steps, exchanges)
}

func (r *Replay) readRecording() (*Transcript, error) {
	if err := r.check(); err != nil {
		return nil, damaged(err)
	}
	transcript, next := &Transcript{Ending: r.Recording.Ending}, r.replyReader()
	reader := game.NewFrameReader(len(r.Players))
	var pending []Exchange
	turn := 0
	for _, step := range r.Recording.stepsToShow() {
		for _, recorded := range step.Frames {
			frame, err := reader.Read(recorded, turn, game.Spectator)
			if err != nil {
				return nil, damaged(fmt.Errorf("frame %d: %w", len(transcript.Frames), err))
			}
			transcript.add(frame, pending)
			pending = nil
		}
		for _, recorded := range step.Requests {
			request := game.Request{Seat: recorded.Seat, Turn: recorded.Turn, Input: []byte(recorded.Input), InputOnly: recorded.InputOnly}
			pending, turn = append(pending, Exchange{request, next(request)}), request.Turn
		}
	}
	// Answers after the last frame, such as the one that lost the game, are shown with it.
	last := len(transcript.Steps) - 1
	transcript.Steps[last] = append(transcript.Steps[last], pending...)
	return transcript, nil
}

// stepsWithAStart adds an empty first frame if the referee asked before it sent one.
func (r *Recording) stepsWithAStart() []RecordedStep {
	steps := slices.Clone(r.Steps)
	if len(steps) == 0 {
		steps = []RecordedStep{{}}
	}
	if len(steps[0].Frames) == 0 {
		steps[0].Frames = []game.RecordedFrame{game.RecordedFrame("{}")}
	}
	return steps
}

// stepsToShow also gives a game with no frames after its start an empty one for each step, so that it has a timeline.
func (r *Recording) stepsToShow() []RecordedStep {
	steps := r.stepsWithAStart()
	if slices.ContainsFunc(steps[1:], func(step RecordedStep) bool { return len(step.Frames) > 0 }) {
		return steps
	}
	for i := 1; i < len(steps); i++ {
		steps[i].Frames = []game.RecordedFrame{game.RecordedFrame("{}")}
	}
	return steps
}

// Input returns all that a seat was sent, ready to be piped into its bot.
func (t *Transcript) Input(seat int) []byte {
	var input []byte
	for _, exchange := range slices.Concat(t.Steps...) {
		if exchange.Request.Seat == seat {
			input = append(input, exchange.Request.Input...)
		}
	}
	return input
}

// Answered returns a seat's exchanges that have a reply, which are those that its Log has an entry for.
func (t *Transcript) Answered(seat int) []Exchange {
	return slices.DeleteFunc(slices.Concat(t.Steps...), func(e Exchange) bool { return e.Request.Seat != seat || e.Request.InputOnly })
}
