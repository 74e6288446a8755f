package player_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/web/browsertest"
)

func TestShortName(t *testing.T) {
	for name, want := range map[string]string{
		"ann/ann": "ann", "ann/ann v2": "ann v2", "ann/anna": "ann/anna", "ann": "ann", "house:gold": "house:gold", "bots/a.py": "bots/a.py",
	} {
		if got := player.ShortName(name); got != want {
			t.Errorf("%q is shown as %q, want %q", name, got, want)
		}
	}
}

func TestNothingIsToldBeforeItHappens(t *testing.T) {
	t.Parallel()
	b := browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(record(t, 2, "", `{"text":"a"}`, `{"scores":[1,0],"events":["early"]}`, `{"scores":[9,0],"events":["late","later"]}`).offlinePage(t))
	const told = `[document.querySelector(".player-turn").textContent.split("/")[1].trim(), document.querySelector(".player-graph").points.length,
		document.querySelectorAll(".player-mark").length, document.querySelector(".player-side").innerText.match(/early|later?|Ended/g)].join(" ")`

	b.Fill(".player-timeline input", "1")
	expect(t, b, "half way", told, "? 2 1 early")
	b.Click(".player-spoilers input")
	expect(t, b, "when asked", told, "2 3 3 Ended,early,late,later")
	expect(t, b, "the places of the marks",
		`new Set([...document.querySelectorAll(".player-mark")].map((mark) => mark.getAttribute("x") + " " + mark.getAttribute("y"))).size`, 3)
	b.Click(".player-spoilers input")
	expect(t, b, "hidden again", told, "? 2 1 early")
}

func TestTheatreModeFitsAnyInstalledGame(t *testing.T) {
	t.Parallel()
	const wideViewer = `var gameViewer = { createViewer(root) { root.style.aspectRatio = "16 / 9"; return { draw() {} }; } };`
	b := browsertest.New(t)
	b.SetLook(browsertest.Look{Still: true, Width: 1280})
	b.Do("using a projector", chromedp.EmulateViewport(1920, 1080))
	for _, game := range []struct {
		name, viewer, frame, picture string
		seats                        int
		// A square can cover no more than 56% of this screen.
		leastShare float64
	}{
		{"wide shapes", "", `{"canvas":{"width":200,"height":100},"shapes":[` + label("a", "") + `]}`, ".player-shapes", 2, 0.7},
		{"square shapes", "", `{"shapes":[` + label("a", "") + `]}`, ".player-shapes", 8, 0.55},
		{"5:4 shapes", "", `{"canvas":{"width":500,"height":400},"shapes":[` + label("a", "") + `]}`, ".player-shapes", 8, 0.7},
		{"8:5 shapes", "", `{"canvas":{"width":800,"height":500},"shapes":[` + label("a", "") + `]}`, ".player-shapes", 2, 0.7},
		{"text", "", `{"text":"################\n#..............#\n#..............#\n################"}`, ".player-text", 4, 0.7},
		{"its own viewer", wideViewer, `{}`, ".player-frame[data-ready]", 2, 0.7},
	} {
		b.Open(record(t, game.seats, game.viewer, game.frame, `{}`, `{}`).offlinePage(t))
		b.Click(".player-theatre")
		b.WaitFor(".theatre " + game.picture)
		box := `document.querySelector(".theatre ` + game.picture + `").getBoundingClientRect()`
		b.WaitUntil(box + ".bottom <= innerHeight + 1")
		if share := browsertest.Eval[float64](b, "(box => box.width * box.height / 1920 / 1080)("+box+")"); share < game.leastShare {
			t.Errorf("%s takes %.0f%% of the screen, want %.0f%%", game.name, 100*share, 100*game.leastShare)
		}
		expect(t, b, "the ending at the start", `document.querySelector(".theatre-finale").textContent`, "")

		b.Press(kb.End)
		b.WaitForText(".theatre-result.seat-0", "The highest score wins.")
		expect(t, b, "the player behind it", `document.querySelector(".player-timeline input").value`, "0")
		b.Press("f")
		b.WaitUntil(`!document.querySelector(".theatre") && document.querySelector(".player-timeline input").value === "2"`)
	}
}
