package matches

import (
	"encoding/json"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// liveTurns is what js/player/live-match.js is sent of a try-out that is being played.
type liveTurns struct {
	Over   bool              `json:"over"`
	Take   int64             `json:"take"`
	First  int               `json:"first"`
	Frames []json.RawMessage `json:"frames,omitempty"`
	// Scene and Seats come with the first frame.
	Scene any                 `json:"scene,omitempty"`
	Seats []player.Contestant `json:"seats,omitempty"`
	// Waiting is a sentence for a match that waits for room.
	Waiting string `json:"waiting,omitempty"`
}

// isLive reports whether the match's page shows its turns as they are played.
func (v view) isLive() bool {
	return v.Kind == contest.TryMatch && v.Status == contest.MatchPending && v.checkReplayable() == nil
}

func (v view) liveFiles() []string {
	if v.isLive() {
		return parts.PlayerFiles
	}
	return nil
}

func (p pages) live(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	m, err := p.contests.Matches.Match(ctx, ui.User(ctx), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	live, err := p.contests.Matches.Live(ctx, m, ui.FormID(r, "take"), int(ui.FormID(r, "from")))
	if err != nil {
		return err
	}
	turns := liveTurns{Over: m.Status != contest.MatchPending, Take: live.Take, First: live.First, Frames: live.Frames, Scene: live.Scene}
	if live.Game != nil {
		for seat, seated := range m.Seated {
			turns.Seats = append(turns.Seats, player.NewSeat(live.Game, seat, seated.Name()))
		}
		if !live.Game.BuiltIn() {
			turns.Scene, err = player.InstalledScene(live.Game, nil)
		}
	}
	if err != nil {
		return err
	}
	if !turns.Over && len(turns.Frames) == 0 {
		backlog, err := p.cache.Backlog(ctx)
		if err != nil {
			return err
		}
		if wait, waits := backlog.Waits.Tries[m.ID]; waits {
			turns.Waiting = ui.Tr(ctx, "Other slow matches have the workers. This one starts again in about %s.", ui.Roughly(ctx, wait))
		}
	}
	body, err := json.Marshal(turns)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}
