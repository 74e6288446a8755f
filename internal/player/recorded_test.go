package player_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
)

const privateStderr = "PRIVATE_STDERR"

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// slideShow is a referee that sends some frames, and asks each seat in turn between them.
type slideShow struct {
	frames      []game.RecordedFrame
	seats, sent int
}

func (s *slideShow) Next(context.Context, []game.Answer) (game.Step, error) {
	step := game.Step{Frames: s.frames[s.sent : s.sent+1]}
	s.sent++
	if s.sent < len(s.frames) {
		step.Requests = []game.Request{{Seat: (s.sent - 1) % s.seats, Turn: s.sent, Input: fmt.Appendf(nil, "input %d\n", s.sent)}}
		return step, nil
	}
	for seat := range s.seats {
		step.Outcomes = append(step.Outcomes, game.Outcome{Score: -seat, Rank: seat + 1})
	}
	return step, nil
}

func (*slideShow) Close() error { return nil }

type recording struct {
	game   *game.Game
	replay *match.Replay
}

// record plays an installed game that shows some frames. With no viewer's script, the player draws them.
func record(t *testing.T, seats int, viewer string, frames ...string) recording {
	t.Helper()
	show := &slideShow{seats: seats}
	for _, frame := range frames {
		show.frames = append(show.frames, game.RecordedFrame(frame))
	}
	g := &game.Game{
		Description: game.Description{
			Name: "slides", RulesVersion: 1, SeatCounts: []int{seats}, Roles: []game.Role{{Name: "player"}}, OwnViewer: viewer != "",
			Divisions: []game.Division{{Name: "open", Role: "player"}}, Referee: game.RefereeProgram{Entry: "none"},
		},
		Files: fstest.MapFS{
			game.ViewerScript:               {Data: []byte(viewer)},
			game.ViewerStyle:                {},
			game.AuthorsFolder + "/dot.svg": {Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)},
		},
		Connect: func(context.Context, game.Setup) (game.Referee, error) { return show, nil },
	}
	var players []match.Seat
	for range seats {
		players = append(players, saying("an answer"))
	}
	return recording{g, must(match.Play(t.Context(), g, game.Setup{Seats: seats}, players))(t)}
}

var stderrs = []match.Log{{[]byte(privateStderr)}}

func (r recording) document(t *testing.T) string {
	t.Helper()
	return string(must(json.Marshal(must(player.Document(r.game, r.replay, stderrs))(t)))(t))
}

// offlinePage saves the replay, and returns the file's address.
func (r recording) offlinePage(t *testing.T) string {
	t.Helper()
	return r.offlinePageWith(t, stderrs)
}

func (r recording) offlinePageWith(t *testing.T, stderr []match.Log) string {
	t.Helper()
	var page bytes.Buffer
	path := filepath.Join(t.TempDir(), "replay.html")
	if err := player.WriteHTML(&page, r.game, r.replay, stderr, locale.English); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, page.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return "file://" + path
}
