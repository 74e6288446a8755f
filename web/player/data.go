// Package player prepares a replay for the player shell in the browser, and writes it as one offline file.
// It knows no database and no particular game; who may see which stderr is the caller's decision.
package player

import (
	"encoding/json"
	"errors"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
)

// Data is all that the shell shows. It is derived from a replay and never stored.
type Data struct {
	Scene  any               `json:"scene"`
	Seats  []Seat            `json:"seats"`
	Frames []json.RawMessage `json:"frames"`
	// Steps[n] led to Frames[n], so Steps[0] is empty.
	Steps [][]Exchange `json:"steps"`
}

// Seat is one player.
type Seat struct {
	Name  string      `json:"name"`
	Role  locale.Text `json:"role,omitzero"`
	Rank  int         `json:"rank"`
	Fault locale.Text `json:"fault,omitzero"`
	// Stderr says that this seat's stderr is included.
	Stderr bool `json:"stderr,omitempty"`
}

// Exchange is one question to a seat, and what came of it.
type Exchange struct {
	Seat   int         `json:"seat"`
	Turn   int         `json:"turn"`
	Input  string      `json:"input"`
	Answer string      `json:"answer"`
	Millis float64     `json:"ms"`
	Stderr string      `json:"stderr,omitempty"`
	Fault  locale.Text `json:"fault,omitzero"`
}

// Document runs the rules over a replay. Stderr is by seat, and a nil or missing entry is hidden.
func Document(g *game.Game, r *match.Replay, stderr []match.Log) (*Data, error) {
	logs := make([]match.Log, len(r.Players))
	copy(logs, stderr)

	data := &Data{}
	for i, player := range r.Players {
		seat := NewSeat(g, i, player.Name)
		seat.Rank, seat.Fault, seat.Stderr = player.Rank, describe(player.Fault), logs[i] != nil
		data.Seats = append(data.Seats, seat)
	}

	var frameErr error
	err := r.Walk(g, func(state game.State, step match.Step) {
		if data.Scene == nil {
			data.Scene = state.Scene()
		}
		// Encoded at once, because a frame may share memory with the state.
		frame, err := json.Marshal(state.Frame(game.Spectator))
		frameErr = errors.Join(frameErr, err)
		data.Frames = append(data.Frames, frame)

		exchanges := make([]Exchange, len(step.Requests))
		for i, request := range step.Requests {
			exchanges[i] = Exchange{
				Seat: request.Seat, Turn: request.Turn, Input: string(request.Input),
				Answer: step.Replies[i].Line, Millis: float64(step.Replies[i].Time.Microseconds()) / 1000,
			}
			if log := logs[request.Seat]; len(log) > 0 {
				exchanges[i].Stderr, logs[request.Seat] = string(log[0]), log[1:]
			}
		}
		data.Steps = append(data.Steps, exchanges)
	})
	data.markFaults()
	return data, errors.Join(err, frameErr)
}

// NewSeat describes a player whose match is not over yet.
func NewSeat(g *game.Game, seat int, name string) Seat {
	if g.Symmetric() {
		return Seat{Name: name}
	}
	return Seat{Name: name, Role: g.RoleOf(seat).Title}
}

// markFaults puts each fault on its seat's last exchange: a seat that faults is never asked again.
func (d *Data) markFaults() {
	last := map[int]*Exchange{}
	for _, step := range d.Steps {
		for i := range step {
			last[step[i].Seat] = &step[i]
		}
	}
	for seat, exchange := range last {
		exchange.Fault = d.Seats[seat].Fault
	}
}

func describe(fault *match.Fault) locale.Text {
	if fault == nil {
		return locale.Text{}
	}
	return fault.Text()
}
