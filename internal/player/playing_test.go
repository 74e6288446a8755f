package player_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/web/assets"
	"github.com/botarena/botarena/web/browsertest"
)

const tablePage = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="%s"><link rel="stylesheet" href="%s"><script type="module" src="%s"></script>
<div data-game="/game" data-events="/events" data-viewer="%s">
<p><span id="happened"></span> <b id="situation"></b></p><div id="afterwards" hidden></div><p id="refusal" hidden></p>
<div class="play-screen" id="screen"></div></div>`

// echoTable is the server's side of a game in which a person may answer anything but "illegal".
// Each frame shows the last answer, over a button that has a label on top of it.
type echoTable struct {
	mutex   sync.Mutex
	frames  []json.RawMessage
	changed chan struct{}
}

func (e *echoTable) position(w http.ResponseWriter, r *http.Request) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	from, _ := strconv.Atoi(r.FormValue("from"))
	_ = json.NewEncoder(w).Encode(map[string]any{
		"scene": map[string]any{"pictures": struct{}{}}, "seats": []any{map[string]string{"name": "me"}, map[string]string{"name": "bot"}},
		"seat": 0, "frames": e.frames[from:], "status": "pending", "yourTurn": true, "number": len(e.frames), "choices": []string{"hint"},
	})
}

func (e *echoTable) move(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("line") == "illegal" {
		http.Error(w, "Not that one.", http.StatusUnprocessableEntity)
		return
	}
	e.show(r.FormValue("line"))
	e.changed <- struct{}{}
}

func (e *echoTable) show(answer string) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.frames = append(e.frames, fmt.Appendf(nil, `{"turn":0,"scores":[0,0],"text":%q,"shapes":[
		{"type":"rectangle","x":0,"y":0,"width":1000,"height":1000,"fill":"none","control":true,"answer":"button %d","key":"k"},
		{"type":"text","x":500,"y":500,"size":400,"text":"███"}]}`, answer, len(e.frames)))
}

func (e *echoTable) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		fmt.Fprint(w, "data: changed\n\n")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-e.changed:
		case <-r.Context().Done():
			return
		}
	}
}

func TestAPersonAnswersByClickingPressingOrTyping(t *testing.T) {
	t.Parallel()
	table, static := &echoTable{changed: make(chan struct{}, 10)}, must(assets.NewServer(nil))(t)
	table.show("start")
	routes := http.NewServeMux()
	routes.Handle(assets.Prefix, static)
	routes.HandleFunc("/game/position", table.position)
	routes.HandleFunc("/game/moves", table.move)
	routes.HandleFunc("/events", table.events)
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, tablePage, static.URL("css/tokens.css"), static.URL("css/player.css"), static.URL("js/play.js"), static.URL("js/player/installed.js"))
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	b := browsertest.New(t)
	b.ExpectStatus(http.StatusUnprocessableEntity)
	b.SetLook(browsertest.Look{Width: 600, Still: true})
	b.Open(server.URL)
	askedAfter := func(answer string) {
		t.Helper()
		b.WaitUntil(fmt.Sprintf(`document.querySelector(".player-text")?.textContent === %q && document.querySelector("[data-answer]")`, answer))
	}

	askedAfter("start")
	b.Do("clicking the label on the button", chromedp.Click(chromedp.CSS(".player-shapes text")))
	askedAfter("button 0")
	b.Press("k")
	askedAfter("button 1")
	browsertest.Eval[any](b, `document.querySelector("[data-answer]").focus(); 0`)
	b.Press(kb.Enter)
	askedAfter("button 2")

	browsertest.Eval[any](b, `document.querySelector(".player-typing input").focus(); 0`)
	b.Press("illegal" + kb.Enter)
	b.WaitForText("#refusal", "Not that one.")
	expect(t, b, "choices", `document.querySelector("datalist option").value`, "hint")
	// The refused text stays, and a shape's key is only a letter here.
	b.Press(" ok" + kb.Enter)
	askedAfter("illegal ok")
	expect(t, b, "the field", `document.querySelector(".player-typing input").value`, "")
}
