package yard

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/web/browsertest"
)

const viewerPage = `<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="viewer.css"><body>
<script type="module">
import { createViewer } from "./viewer.js";
window.show = (scene, frame, seat) => {
  document.body.replaceChildren();
  window.viewer = createViewer(document.body, { scene, frames: [frame], names: [], t: (en) => en });
  viewer.draw(0, 1, seat);
  return true;
};
</script>`

// viewer is viewer.js alone in Chromium.
type viewer struct {
	*browsertest.Browser
	t *testing.T
}

func openViewer(t *testing.T) viewer {
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(files))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, viewerPage) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	v := viewer{browsertest.New(t), t}
	v.Open(server.URL)
	v.WaitUntil("window.show")
	return v
}

// show draws a spectator's frame from a seat's point of view, as a replay does.
func (v viewer) show(s *state, seat int) {
	arguments, err := json.Marshal([]any{s.Scene(), s.Frame(game.Spectator), seat})
	if err != nil {
		v.t.Fatal(err)
	}
	browsertest.Eval[bool](v.Browser, fmt.Sprintf("show(...%s)", arguments))
}

func (v viewer) ask(s *state) {
	seat := s.Requests()[0].Seat
	v.show(s, seat)
	browsertest.Eval[bool](v.Browser, fmt.Sprintf("window.answer = viewer.ask(%d), true", seat))
}

func (v viewer) choose(buttons ...string) {
	for _, button := range buttons {
		v.Click(".yard-ask [data-" + button + "]:enabled")
	}
}

func (v viewer) wantAnswer(want string) {
	v.t.Helper()
	if got := browsertest.Eval[string](v.Browser, "answer"); got != want {
		v.t.Errorf("the answer is %q, want %q", got, want)
	}
}

func (v viewer) wantHighlighted(want ...int) {
	v.t.Helper()
	got := browsertest.Eval[[]int](v.Browser, `[...document.querySelectorAll(".yard-target")].map((ring) => +ring.dataset.station)`)
	if !slices.Equal(got, want) {
		v.t.Errorf("stations %v are highlighted, want %v", got, want)
	}
}

func TestViewer(t *testing.T) {
	t.Parallel()
	v := openViewer(t)

	// The police's view of a replay is the same picture wherever Mr. X is hiding.
	pictures := map[string]bool{}
	for _, seat := range []int{policeSeat, game.Spectator} {
		for _, line := range []string{"8 3", "46 3"} {
			s := placed(t, 1, farAway)
			play(t, s, line)
			v.show(s, seat)
			pictures[browsertest.Eval[string](v.Browser, "document.body.innerHTML")] = true
		}
		if want := map[int]int{policeSeat: 1, game.Spectator: 3}[seat]; len(pictures) != want {
			t.Errorf("%d different pictures after seat %d's view, want %d", len(pictures), seat, want)
		}
	}

	// Mr. X chooses a ticket, and pays for the second half of a double move from what is left.
	s := placed(t, 1, [...]int{9, 174, 197, 198, 141})
	s.xTickets = [...]int{1, 1, 1, 0, 1}
	v.ask(s)
	v.wantHighlighted(8, 46, 58)
	v.choose("double")
	v.wantHighlighted(46, 58)
	v.Click(`.yard-target[data-station="46"]`)
	v.choose(`ticket="2"`, `station="1"`, "confirm")
	v.wantAnswer("0 46 2 1 1")

	// An officer may follow a colleague, and has to choose again when that colleague's move changes.
	s = placed(t, 155, [...]int{1, 8, 197, 198, 141})
	s.officerTickets[4] = [3]int{}
	play(t, s, "156 0")
	v.ask(s)
	v.wantHighlighted(9, 46, 58)
	v.choose(`station="9"`)
	v.wantHighlighted(1, 18, 19)
	v.choose(`station="1"`, `station="196"`, `station="199"`, `slot="0"`, `station="58"`, "confirm")
	v.wantAnswer("58 1 1 0 196 0 199 0 -1 -1")

	s = placed(t, 155, [...]int{8, 9, 197, 198, 141})
	s.officerTickets = [officerCount][3]int{{taxi: 1}, {taxi: 1}}
	play(t, s, "156 0")
	v.ask(s)
	v.choose(`station="18"`, `station="19"`, `slot="0"`, `station="19"`)
	v.wantHighlighted(1, 20)
	v.WaitFor("[data-confirm]:disabled")

	// The keyboard alone will do.
	v.ask(placed(t, 1, farAway))
	v.Press(kb.Tab + kb.Tab + kb.Enter + kb.Tab + kb.Enter + kb.Enter)
	v.wantAnswer("46 2")
}
