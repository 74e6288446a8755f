// Package player prepares a replay for the player shell in the browser, and writes it as one offline file.
// It knows no database and no particular game; who may see which stderr is the caller's decision.
package player

import (
	"encoding/json"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
)

// Data is all that the shell shows. It is derived from a replay and never stored.
type Data struct {
	Scene  any               `json:"scene"`
	Seats  []Contestant      `json:"seats"`
	Frames []json.RawMessage `json:"frames"`
	// Steps[n] led to Frames[n], so Steps[0] is empty.
	Steps [][]Exchange `json:"steps"`
	// Ending says why the match ended.
	Ending locale.Text `json:"ending,omitzero"`
}

// Contestant is one player.
type Contestant struct {
	Name  string      `json:"name"`
	Role  locale.Text `json:"role,omitzero"`
	Rank  int         `json:"rank"`
	Fault locale.Text `json:"fault,omitzero"`
	// Score is the final one of an installed game, whose last frame need not have it.
	Score *int `json:"score,omitempty"`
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
	// Drawing holds the lines of debug drawing, which Stderr lacks.
	Drawing string `json:"drawing,omitempty"`
	// InputOnly means that no answer was asked for.
	InputOnly bool `json:"inputOnly,omitempty"`
}

// Document prepares a replay for the shell. Stderr is by seat, and a nil or missing entry is hidden.
// For a recorded replay g may be nil, and then the game's pictures and its own viewer are left out.
func Document(g *game.Game, r *match.Replay, stderr []match.Log) (*Data, error) {
	transcript, err := r.Transcript(g)
	if err != nil {
		return nil, err
	}
	data := &Data{Scene: transcript.Scene, Frames: transcript.Frames, Ending: endingOf(r, transcript)}
	if r.Recorded() {
		data.Scene, err = InstalledScene(g, transcript.Frames)
		if err != nil {
			return nil, err
		}
	}

	logs := make([]match.Log, len(r.Players))
	copy(logs, stderr)
	played := gameOf(g, r)
	for i, player := range r.Players {
		seat := NewSeat(played, i, player.Name)
		seat.Rank, seat.Fault, seat.Stderr = player.Rank, describe(player.Fault), logs[i] != nil
		if r.Recorded() {
			seat.Score = new(player.Score)
		}
		data.Seats = append(data.Seats, seat)
	}
	for _, step := range transcript.Steps {
		exchanges := make([]Exchange, len(step))
		for i, exchange := range step {
			request, reply := exchange.Request, exchange.Reply
			exchanges[i] = Exchange{
				Seat: request.Seat, Turn: request.Turn, Input: string(request.Input), InputOnly: request.InputOnly,
				Answer: reply.Line, Millis: float64(reply.Time.Microseconds()) / 1000, Fault: describe(reply.Fault),
			}
			if log := logs[request.Seat]; len(log) > 0 && !request.InputOnly {
				drawing, text := match.SplitDrawing(log[0])
				exchanges[i].Drawing, exchanges[i].Stderr, logs[request.Seat] = string(drawing), string(text), log[1:]
			}
		}
		data.Steps = append(data.Steps, exchanges)
	}
	return data, nil
}

// endingOf names a fault in the last step, and then gives the game's own reason.
func endingOf(r *match.Replay, transcript *match.Transcript) locale.Text {
	reason := transcript.Ending
	for _, exchange := range transcript.Steps[len(transcript.Steps)-1] {
		if exchange.Reply.Fault == nil {
			continue
		}
		putOut := locale.Sprintf("%s was put out by a fault.", ShortName(r.Players[exchange.Request.Seat].Name))
		if reason.IsZero() {
			return putOut
		}
		return locale.Sprintf("%s %s##two sentences", putOut, reason)
	}
	if reason.IsZero() && wonOnPoints(r) {
		return locale.New("The highest score wins.")
	}
	if reason.IsZero() {
		return locale.New("The referee ended the match, and gave no reason.")
	}
	return reason
}

// wonOnPoints reports whether one player alone came first, and had more points than any other.
func wonOnPoints(r *match.Replay) bool {
	for seat, winner := range r.Players {
		if winner.Rank != 1 {
			continue
		}
		for other, rival := range r.Players {
			if other != seat && (rival.Rank == 1 || rival.Score >= winner.Score) {
				return false
			}
		}
		return true
	}
	return false
}

// gameOf prefers what a recorded replay says of its game, which may since have changed or gone.
func gameOf(g *game.Game, r *match.Replay) *game.Game {
	if r.Recorded() {
		return &game.Game{Description: r.Description()}
	}
	return g
}

// NewSeat describes a player whose match is not over yet.
func NewSeat(g *game.Game, seat int, name string) Contestant {
	if g.Symmetric() {
		return Contestant{Name: ShortName(name)}
	}
	return Contestant{Name: ShortName(name), Role: g.RoleOf(seat).Title}
}

func describe(fault *match.Fault) locale.Text {
	if fault == nil {
		return locale.Text{}
	}
	return fault.Text()
}

// SpectatorJSON is the Data that is the same for every reader: it has no input, answers or stderr.
func SpectatorJSON(g *game.Game, r *match.Replay) ([]byte, error) {
	data, err := Document(g, r, nil)
	if err != nil {
		return nil, err
	}
	data.Steps = nil
	return json.Marshal(data)
}
