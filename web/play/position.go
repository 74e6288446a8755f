package play

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// position is all that the browser learns of a game in progress. js/play.js describes it again.
type position struct {
	// Scene and Seats come with the first frame only.
	Scene any                 `json:"scene,omitempty"`
	Seats []player.Contestant `json:"seats,omitempty"`
	Seat  int                 `json:"seat"`
	// Frames are those from ?from= on.
	Frames   []any               `json:"frames"`
	Status   contest.MatchStatus `json:"status"`
	YourTurn bool                `json:"yourTurn"`
	Number   int                 `json:"number"`
	// Message says whose turn it is, or how the game ended.
	Message string `json:"message"`
	contest.MoveHelp
}

func (p pages) position(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	g, err := p.contests.Matches.HumanGame(ctx, ui.User(ctx), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	from := min(ui.FormID(r, "from"), int64(len(g.Frames)))
	seen := position{Seat: g.Seat, Frames: g.Frames[from:], Status: g.Status, YourTurn: g.YourTurn, Number: g.Number, Message: situation(ctx, g), MoveHelp: g.Help}
	if from == 0 {
		seen.Scene = g.Scene
		for _, seat := range g.Seated {
			seen.Seats = append(seen.Seats, player.Contestant{Name: seat.Name()})
		}
	}
	if from == 0 && !g.Game.BuiltIn() {
		seen.Scene, err = player.InstalledScene(g.Game, nil)
		if err != nil {
			return err
		}
	}
	body, err := json.Marshal(seen)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}

func situation(ctx context.Context, g matches.HumanGame) string {
	switch {
	case g.Status == contest.MatchDone:
		_, outcome := parts.Outcome(ctx, g.Match, g.Seat)
		if fault := g.Players[(g.Seat+1)%len(g.Players)].Fault; !fault.IsZero() {
			return ui.Tr(ctx, "Result: %s. The bot failed: %s", outcome, fault)
		}
		return ui.Tr(ctx, "Result: %s.", outcome)
	case g.Status == contest.MatchParked:
		return ui.Tr(ctx, "The server could not run the bot. The game goes on if the organiser retries it.")
	case g.YourTurn:
		return ui.Tr(ctx, "Your move.")
	case len(g.Frames) == 0, len(g.Frames) == 1 && g.Game.BuiltIn():
		return ui.Tr(ctx, "Waiting for a worker to start the bot…")
	}
	return ui.Tr(ctx, "The bot is thinking…")
}

func (p pages) move(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	if err := p.contests.Matches.Move(ctx, ui.User(ctx), ui.PathID(r, "id"), int(ui.FormID(r, "number")), r.Form.Get("line")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// forScript refuses in plain text, which a script can show, and never leads to the login.
func forScript(handle ui.Handler) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := handle(w, r)
		refusal := problem.From(err)
		if refusal == nil {
			return err
		}
		http.Error(w, ui.Sentence(r.Context(), refusal.Message), refusal.Kind.HTTPStatus())
		return nil
	}
}
