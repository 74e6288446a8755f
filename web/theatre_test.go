package web_test

import (
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/browsertest"
)

func TestWatchingAndSharing(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	b := newBrowser(t, s.Server, s.URL, s.owner)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	t.Run("links unfold with a picture", s.unfolding)
	t.Run("another site can frame the embedded page and no other", func(t *testing.T) { s.embedding(t, b) })
	t.Run("the boards fill a projector", func(t *testing.T) { s.projector(t, b) })
	t.Run("the channel goes on to another match", func(t *testing.T) { s.channel(t, b) })
	t.Run("the theme reaches the viewer and the next page", func(t *testing.T) { s.theme(t, b) })
	t.Run("a phone shows ranks on its first screen", func(t *testing.T) { s.phone(t, b) })
	t.Run("a closed contest urges nobody to submit", s.closed)
}

// meta returns the content of a page's Open Graph tag, or "".
func (a answer) meta(property string) (content string) {
	for _, element := range a.elements() {
		if name, _ := attribute(element, "property"); name == property {
			content, _ = attribute(element, "content")
		}
	}
	return content
}

func (s *site) unfolding(t *testing.T) {
	visitor := newClient(t, s.Server, nil)
	chase := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{ContestID: s.Contest("yard").ID, Limit: 1}))(t)[0]
	for path, name := range map[string]string{
		s.path("/matches/$match"): botName, fmt.Sprint("/matches/", chase.ID, "/theatre"): chase.Seated[0].Bot,
		"/contests/pacman/leaderboard/wood2": "#1 ", "/contests/yard": "#1 ",
	} {
		page := visitor.get(path).is(200)
		if text := page.meta("og:title") + page.meta("og:description"); !strings.Contains(text, name) {
			t.Errorf("%s unfolds as %q, without %q", path, text, name)
		}
		picture := must(png.Decode(strings.NewReader(visitor.get(strings.TrimPrefix(page.meta("og:image"), s.URL)).is(200).body)))(t)
		colours := map[any]bool{}
		for x := range picture.Bounds().Dx() {
			colours[picture.At(x, 450)] = true
		}
		if len(colours) < 3 {
			t.Errorf("the picture of %s is blank", path)
		}
	}
}

// blogWith serves some HTML from another origin, and returns its address.
func blogWith(t *testing.T, markup string) string {
	blog := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`+markup)
	}))
	t.Cleanup(blog.Close)
	return blog.URL
}

func (s *site) embedding(t *testing.T, b *browsertest.Browser) {
	owner := newClient(t, s.Server, s.owner)
	embedded := owner.get(s.path("/matches/$match/embed")).is(200)
	if embedded.body != newClient(t, s.Server, nil).get(s.path("/matches/$match/embed")).body {
		t.Error("the embedded page depends on who is logged in")
	}
	for _, path := range []string{"/", "/matches/$match", "/matches/$match/theatre", "/contests/pacman/channel", "/matches/0/embed"} {
		if policy := owner.get(s.path(path)).header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
			t.Errorf("%s may be framed: %s", path, policy)
		}
	}

	b.Open(s.URL + s.path("/matches/$match/embed?theme=dark"))
	b.WaitFor("[data-theme=dark] .theatre canvas")
	frames := browsertest.Eval[string](b, `document.querySelector("[data-frames]").dataset.frames`)
	keepsSecrets(owner.get(frames).is(200), "an embedded page")

	// Chromium writes an error to the console if a frame is refused.
	b.Open(s.URL + s.path("/matches/$match"))
	code := b.Text("#share .field:last-child code")
	b.Open(blogWith(t, strings.Replace(code, "<iframe", `<iframe onload="window.loaded = true"`, 1)))
	b.WaitUntil(`window.loaded && !document.querySelector("xss")`)
}

// shareOfProjector is how much of a screen of 1920 by 1080 an element covers.
func shareOfProjector(b *browsertest.Browser, selector string) float64 {
	return browsertest.Eval[float64](b, `(box => box.width * box.height / 1920 / 1080)(document.querySelector("`+selector+`").getBoundingClientRect())`)
}

func (s *site) projector(t *testing.T, b *browsertest.Browser) {
	chase := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{ContestID: s.Contest("yard").ID, Limit: 1}))(t)[0]
	b.Do("using a projector", chromedp.EmulateViewport(1920, 1080))
	for board, id := range map[string]int64{".pacman > canvas": s.match.ID, ".yard-map": chase.ID} {
		b.Open(fmt.Sprint(s.URL, "/matches/", id, "/theatre"))
		b.WaitFor(board)
		share := shareOfProjector(b, board)
		if share < 0.7 || share > 1 {
			t.Errorf("%s takes %.0f%% of the screen", board, 100*share)
		}
		b.Press(kb.End)
		if reason := b.Text(".theatre-reason"); reason == "" {
			t.Errorf("the ending of match %d gives no reason", id)
		}
	}

	b.Open(s.URL + s.path("/matches/$match"))
	b.WaitForText("h1", botName)
	b.WaitFor(".player-turn")
	b.WaitFor("#result:not([open])")
	b.Press(kb.End)
	b.WaitFor("#result[open]")
}

func (s *site) channel(t *testing.T, b *browsertest.Browser) {
	var programme []struct{ Frames string }
	check(t, json.Unmarshal([]byte(newClient(t, s.Server, nil).get("/contests/yard/channel/programme").is(200).body), &programme))
	if len(programme) < 2 {
		t.Fatalf("the programme has %d matches", len(programme))
	}
	b.Open(s.URL + "/contests/yard/channel")
	for _, feature := range programme[:2] {
		b.WaitUntil(fmt.Sprintf(`performance.getEntriesByType("resource").findLast(({name}) => name.includes("/frames"))?.name.endsWith(%q)
			&& document.querySelector(".theatre-finale:empty") && document.querySelectorAll("#top .playing").length === 2`, feature.Frames))
		b.Press(kb.End)
		b.WaitFor(".theatre-card")
	}
	if count := browsertest.Eval[int](b, `document.querySelectorAll(".theatre").length`); count != 1 {
		t.Errorf("there are %d theatres on the page", count)
	}
}

func (s *site) theme(t *testing.T, b *browsertest.Browser) {
	const corner = `document.querySelector(".pacman > canvas")?.getContext("2d").getImageData(2, 2, 1, 1).data[0]`
	b.Open(s.URL + s.path("/matches/$match"))
	b.WaitUntil(corner + " > 128")
	b.Click(".theme-switch")
	b.WaitUntil(corner + " < 128")
	// The server writes the choice into the page, so that no script has to.
	const served = `fetch("/").then((response) => response.text()).then((page) => page.match(/data-theme="(\w*)"/)[1])`
	if theme := browsertest.Eval[string](b, served); theme != "dark" {
		t.Errorf("the next page has the theme %q", theme)
	}
	b.Click(".theme-switch")
	if theme := browsertest.Eval[string](b, served); theme != "" {
		t.Errorf("back at the device's theme, the next page has %q", theme)
	}
}

func (s *site) phone(t *testing.T, b *browsertest.Browser) {
	b.SetLook(browsertest.Look{Width: 375, Still: true})
	b.Open(s.URL + "/contests/pacman/leaderboard/wood2")
	if top := browsertest.Eval[float64](b, `document.querySelector(".standings tbody tr").getBoundingClientRect().top`); top > 420 {
		t.Errorf("the first rank is %.0f px down", top)
	}
	for _, width := range []int64{375, 1280} {
		b.SetLook(browsertest.Look{Width: width, Still: true})
		b.Open(s.URL + "/contests/pacman")
		const cut = `[...document.querySelectorAll(".leaders .owner")].filter((name) => name.textContent === "house"
			&& (name.scrollWidth > name.clientWidth || name.getBoundingClientRect().top >= name.parentNode.getBoundingClientRect().bottom)).length`
		if count := browsertest.Eval[int](b, cut); count > 0 {
			t.Errorf("at %d px, house is cut %d times", width, count)
		}
	}
}

func (s *site) closed(t *testing.T) {
	urges := func() (count int) {
		for _, path := range []string{"/contests/pacman", "/bots/$bot", "/submissions/$active", "/submissions/$active/source"} {
			for _, c := range []*client{newClient(t, s.Server, nil), newClient(t, s.Server, s.owner)} {
				body := c.get(s.path(path)).body
				count += strings.Count(body, "pacman/submit") + strings.Count(body, "pacman%2Fsubmit")
			}
		}
		return count
	}
	if urges() == 0 {
		t.Fatal("an open contest has no link to its form")
	}
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now().Add(-time.Second)) })
	if count := urges(); count > 0 {
		t.Errorf("there are %d links to the form", count)
	}
}

// sharesNothing asks as a participant, who can see all of it on the site itself.
func (s *privateSite) sharesNothing(t *testing.T) {
	student := s.as(t, s.student)
	for _, pattern := range []string{"/matches/{id}", "/matches/{id}/theatre", "/contests/{slug}", "/contests/{slug}/leaderboard/mrx", "/contests/{slug}/channel"} {
		if page := student.get(s.inside(pattern)).is(200); page.meta("og:image") != "" || strings.Contains(page.body, "/embed") {
			t.Errorf("%s offers itself for sharing", page.request)
		}
	}
	for _, pattern := range []string{"/matches/{id}/embed", "/matches/{id}/picture.png", "/contests/{slug}/leaderboard/mrx/picture.png"} {
		student.get(s.inside(pattern)).is(404)
		for name, outsider := range s.outsiders(t) {
			if page := outsider.get(s.inside(pattern)).is(404); strings.Contains(page.body, "hush-bot") {
				t.Errorf("%s names a bot to %s", page.request, name)
			}
		}
	}
	// A chat's crawler is a visitor, and so is an embedded page's script.
	crawler := s.as(t, nil)
	if page := crawler.get(s.inside("/matches/{id}")).is(404); page.meta("og:image") != "" || strings.Contains(page.body, hush) {
		t.Errorf("a link to a match unfolds as %q", page.meta("og:title"))
	}
	crawler.get(s.inside("/matches/{id}/frames") + "?teaser=1").is(404)
}
