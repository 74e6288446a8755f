package player_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

//go:embed testdata/prying.js
var pryingViewer string

// outside is a host that a viewer must not reach: an HTTP server and a UDP port on loopback.
type outside struct {
	url, udp string

	mutex sync.Mutex
	seen  map[string]bool
}

func newOutside(t *testing.T) *outside {
	o := &outside{seen: map[string]bool{}}
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { o.see(r.URL.Path) }))
	t.Cleanup(server.Close)
	socket := must(net.ListenPacket("udp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = socket.Close() })
	go func() {
		if _, _, err := socket.ReadFrom(make([]byte, 1500)); err == nil {
			o.see("udp")
		}
	}()
	o.url, o.udp = server.URL, socket.LocalAddr().String()
	return o
}

func (o *outside) see(what string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.seen[what] = true
}

func (o *outside) reached() []string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Sorted(maps.Keys(o.seen))
}

func (o *outside) frame(site string) string {
	return fmt.Sprintf(`{"data":{"outside":%q,"udp":%q,"site":%q}}`, o.url, o.udp, site)
}

type loot struct {
	Read  map[string]string
	Given string
}

// The viewer's groups of attempts.
const (
	readAndRequest = iota
	callByWebRTC
	navigate
)

func pry(t *testing.T, b *browsertest.Browser, group int) (found loot) {
	t.Helper()
	if err := json.Unmarshal([]byte(browsertest.Eval[string](b, fmt.Sprintf("newViewer().ask(%d)", group))), &found); err != nil {
		t.Fatal(err)
	}
	return found
}

const plantSecrets = `document.cookie = "secret=1"; localStorage.setItem("secret", "1"); document.title = "secret";`

func TestAnOwnViewerReachesNothing(t *testing.T) {
	t.Parallel()
	site := servertest.Start(t, servertest.Options{Games: []string{"nim"}, NoWorker: true})
	b := browsertest.NewWhole(t)
	b.ExpectErrors("") // Chromium logs each attempt that it refuses.

	// First without the frame, to show that the attempts work and how long they take to arrive.
	open := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html>open") }))
	t.Cleanup(open.Close)
	control := newOutside(t)
	b.Open(open.URL)
	browsertest.Eval[any](b, plantSecrets+pryingViewer+`window.newViewer = () => gameViewer.createViewer(document.body, {frames: [`+control.frame(open.URL)+`]}); 0`)
	began := time.Now()
	if read := pry(t, b, readAndRequest).Read; len(read) != 5 {
		t.Fatalf("without the frame the viewer read only %v", read)
	}
	pry(t, b, callByWebRTC)
	want := []string{"/beacon", "/fetch", "/frame", "/image", "/prefetch", "/script", "/socket", "/style", "/worker", "udp"}
	for slices.ContainsFunc(want, func(way string) bool { return !slices.Contains(control.reached(), way) }) {
		if time.Since(began) > time.Minute {
			t.Fatalf("without the frame the viewer reached %v, want %v", control.reached(), want)
		}
		time.Sleep(20 * time.Millisecond)
	}
	patience := time.Since(began) + 500*time.Millisecond

	host := newOutside(t)
	data := record(t, 2, pryingViewer, host.frame(site.URL), "{}").document(t)
	b.Open(site.URL + "/login")
	browsertest.Eval[any](b, plantSecrets+`(async () => {
		const scripts = new URL("js/player/", document.querySelector("link[href$='/icon.svg']").href);
		const [{ mountStage }, { Playback }, { createViewer }] =
			await Promise.all(["stage.js", "playback.js", "installed.js"].map((name) => import(new URL(name, scripts))));
		const data = `+data+`;
		window.newViewer = () => mountStage(document.body, data, createViewer, new Playback(data.frames));
		return 0;
	})()`)
	found := pry(t, b, readAndRequest)
	if len(found.Read) > 0 {
		t.Errorf("the viewer read %v", found.Read)
	}
	if !strings.Contains(data, privateStderr) || strings.Contains(found.Given, privateStderr) || !strings.Contains(found.Given, host.url) {
		t.Errorf("the viewer must be given the frames and not the page's stderr, but got %s", found.Given)
	}
	// Each group has a new frame and time to itself, since an attempt may put an end to its frame.
	time.Sleep(patience)
	for _, group := range []int{navigate, callByWebRTC} {
		pry(t, b, group)
		time.Sleep(patience)
	}
	if reached := host.reached(); len(reached) > 0 || b.Path() != "/login" {
		t.Errorf("the viewer reached %v, and the page is at %s", reached, b.Path())
	}
	if slices.Contains(host.reached(), "udp") {
		t.Logf("only a recent Chromium can stop WebRTC (see docs/drawing.md), and this is %s", browsertest.Eval[string](b, "navigator.userAgent"))
	}
}

func TestAnOwnViewerDrawsOffline(t *testing.T) {
	t.Parallel()
	// What it is told comes back as its height, since a test can no more look into the frame than the page can.
	const viewer = `var gameViewer = { createViewer: async (root, { frames, names }) => ({ draw(index, progress, seat) {
		const { data } = frames[index].views?.[seat] ?? frames[index];
		if (data === "fail") throw new Error("<b>broken</b>");
		const themed = getComputedStyle(root).getPropertyValue("--seat-7") !== "";
		root.style.height = themed && names.length === 2 ? data + "px" : 0;
	} }) };`
	b := browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 900, Still: true})
	b.Open(record(t, 2, viewer, `{"data":100}`, `{"data":200,"views":[{"data":300},{"data":400}]}`, `{"data":"fail"}`).offlinePage(t))
	const height = `document.querySelector(".player-frame[data-ready]")?.offsetHeight === `
	b.WaitUntil(height + "100")
	b.Fill(".player-timeline input", "1")
	b.WaitUntil(height + "200")
	b.Fill(".player-view select", "1")
	b.WaitUntil(height + "400")
	b.Fill(".player-timeline input", "2")
	b.WaitForText(".player-stage [role=alert]", "The game's viewer failed: <b>broken</b>")
}

func TestAnOwnViewerThatFailsOnAResizeIsReported(t *testing.T) {
	t.Parallel()
	const viewer = `var gameViewer = { createViewer: (root) => ({ draw() {
		if (innerWidth < 400) throw new Error("too narrow");
		root.style.height = "100px";
	} }) };`
	b := browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 900, Still: true})
	b.Open(record(t, 2, viewer, "{}", "{}").offlinePage(t))
	b.WaitUntil(`document.querySelector(".player-frame[data-ready]")?.offsetHeight === 100`)
	browsertest.Eval[string](b, `document.querySelector(".player-frame").style.width = "300px"`)
	const alert = ".player-stage [role=alert]"
	b.WaitForText(alert, "failed")
	if got, want := b.Text(alert), "The game's viewer failed: too narrow"; got != want {
		t.Errorf("the page says %q, want %q", got, want)
	}
}
