package match

import (
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Recording is what an installed game's referee sent, so that a match can be shown without running it.
type Recording struct {
	Title locale.Text    `json:"title"`
	Roles []game.Role    `json:"roles"`
	Steps []RecordedStep `json:"steps"`
	// Ending and Tags are those of the last step, if the referee gave any.
	Ending locale.Text `json:"ending,omitzero"`
	Tags   []game.Tag  `json:"tags,omitempty"`
}

// RecordedStep is the frames that a referee sent, and then its requests.
type RecordedStep struct {
	Frames []game.RecordedFrame `json:"frames,omitempty"`
	// Requests leaves out those to seats that were out, which nobody received.
	Requests []RecordedRequest `json:"requests,omitempty"`
}

// RecordedRequest is answered by its seat's next reply, unless it is InputOnly.
type RecordedRequest struct {
	Seat      int    `json:"seat"`
	Turn      int    `json:"turn"`
	Input     string `json:"input"`
	InputOnly bool   `json:"input_only,omitempty"`
}

func (r *Recording) add(step game.Step, players []Player) {
	recorded := RecordedStep{Frames: step.Frames}
	for _, request := range step.Requests {
		if players[request.Seat].Fault == nil {
			recorded.Requests = append(recorded.Requests, RecordedRequest{request.Seat, request.Turn, string(request.Input), request.InputOnly})
		}
	}
	r.Steps, r.Ending, r.Tags = append(r.Steps, recorded), step.Ending, step.Tags
}

func (r *Recording) check(replies [][]Reply) error {
	if len(r.Roles) == 0 {
		return errors.New("its recording has no roles")
	}
	asked := make([]int, len(replies))
	for i, step := range r.Steps {
		for _, request := range step.Requests {
			if request.Seat < 0 || request.Seat >= len(replies) {
				return fmt.Errorf("step %d asks seat %d of %d", i+1, request.Seat+1, len(replies))
			}
			if !request.InputOnly {
				asked[request.Seat]++
			}
		}
	}
	for seat := range replies {
		if asked[seat] != len(replies[seat]) {
			return fmt.Errorf("seat %d was asked %d times and has %d replies", seat+1, asked[seat], len(replies[seat]))
		}
	}
	return nil
}

// Description is as much of its game as a recorded replay knows: enough to head a page and name the seats.
func (r *Replay) Description() game.Description {
	description := game.Description{Name: r.Game}
	if r.Recorded() {
		description.Title, description.Roles = r.Recording.Title, r.Recording.Roles
	}
	return description
}
