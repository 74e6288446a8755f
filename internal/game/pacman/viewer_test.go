package pacman

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/web/browsertest"
)

const viewerPage = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="viewer.css">
<body style="width: 480px; --seat-0: red; --seat-1: blue; --surface: white; --text: black; --text-muted: gray">
<script type="module">
import { createViewer } from "./viewer.js";
window.film = (scene, frames, seat) => {
  const viewer = createViewer(document.body, { scene, frames, names: [], t: (en) => en });
  return frames.flatMap((_, index) => [0.3, 1].map((progress) => {
    viewer.draw(index, progress, seat);
    return document.querySelector("canvas").toDataURL();
  })).join();
};
</script>`

// Each case is two turns that differ in one thing that seat 0 does, in a corridor that seat 1 cannot see.
// Seat 0 and a spectator must see the difference, and seat 1 must not.
func TestViewerShowsEachSeatWhatItKnows(t *testing.T) {
	t.Parallel()
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(files))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, viewerPage) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	browser := browsertest.New(t)
	browser.Open(server.URL)
	browser.WaitUntil("window.film")

	film := func(turn string, seat int) string {
		s := fromPicture(t, "silver", "#PR.   #r.o#")
		frames := []game.Frame{s.Frame(game.Spectator)}
		play(t, s, turn)
		arguments, err := json.Marshal([]any{s.Scene(), append(frames, s.Frame(game.Spectator)), seat})
		must(t, err)
		return browsertest.Eval[string](browser, fmt.Sprintf("film(...%s)", arguments))
	}
	for name, turns := range map[string][2]string{
		"a step":      {"", "MOVE 1 3 1"},
		"a route":     {"MOVE 1 5 1", "MOVE 1 6 1"},
		"a collision": {"", "MOVE 1 1 1"},
		"speed":       {"", "SPEED 1"},
		"a type":      {"SWITCH 1 PAPER", "SWITCH 1 SCISSORS"},
		"a message":   {"SPEED 1 hello", "SPEED 1 <b>こんにちは"},
	} {
		for seat, want := range map[int]bool{game.Spectator: true, 0: true, 1: false} {
			if differs := film(turns[0], seat) != film(turns[1], seat); differs != want {
				t.Errorf("%s shows in the view of seat %d: %t, want %t", name, seat, differs, want)
			}
		}
	}
}
