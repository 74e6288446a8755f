package player_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/botarena/botarena/web/browsertest"
)

func expect[T comparable](t *testing.T, b *browsertest.Browser, what, expression string, want T) {
	t.Helper()
	if got := browsertest.Eval[T](b, expression); got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// drawn lists the shapes on show, each by its text or else its tag.
const drawn = `[...document.querySelectorAll(".player-shapes > *")].filter((e) => e.checkVisibility())
	.map((e) => e.localName === "text" ? e.textContent : e.localName).join(" ")`

func label(text, more string) string {
	return fmt.Sprintf(`{"type":"text","x":5,"y":5,"text":%q%s}`, text, more)
}

func TestThePlayerDrawsFrames(t *testing.T) {
	t.Parallel()
	b := browsertest.New(t)
	open := func(t *testing.T, seats int, frames ...string) {
		b.SetLook(browsertest.Look{Width: 1280, Still: true})
		b.Open(record(t, seats, "", frames...).offlinePage(t))
	}
	seek := func(index int) { b.Fill(".player-timeline input", strconv.Itoa(index)) }

	t.Run("each type of shape, and nothing of a bad one", func(t *testing.T) {
		open(t, 2, `{"canvas":{"width":40,"height":20},"text":"<i>caption","shapes":[
			{"type":"rectangle","x":1,"y":1,"width":-2,"height":"tall","fill":"url(http://127.0.0.1:1/)"},
			{"type":"circle","x":1,"y":1,"radius":1,"fill":"seat1"}, {"type":"line","points":[[0,0],null,[1,1]]},
			{"type":"polygon","points":7}, {"type":"text","text":{"en":"<b>hello","ja":"やあ"}},
			{"type":"picture","src":"dot.svg"}, {"type":"picture","src":"http://127.0.0.1:1/"}, {"type":"script"}, null, 3]}`)
		expect(t, b, "shapes", drawn, "rect circle polyline polygon <b>hello image image")
		expect(t, b, "canvas", `document.querySelector(".player-shapes").getAttribute("viewBox")`, "0 0 40 20")
		expect(t, b, "pictures", `[...document.querySelectorAll("image")].map((e) => e.href.baseVal.slice(0, 10)).join()`, "data:image,")
		expect(t, b, "addresses", `document.querySelector(".player-stage").innerHTML.includes("127.0.0.1")`, false)
		expect(t, b, "caption", `document.querySelector(".player-text").textContent`, "<i>caption")
		const colour = `getComputedStyle(document.querySelector(".player-shapes circle")).fill`
		expect(t, b, "light colour", colour, "rgb(29, 111, 214)")
		b.SetLook(browsertest.Look{Width: 1280, Dark: true})
		expect(t, b, "dark colour", colour, "rgb(85, 168, 255)")
	})

	t.Run("kept shapes and views, in any order", func(t *testing.T) {
		open(t, 2,
			`{"shapes":[`+label("board", `,"keep":true`)+`,`+label("old", `,"keep":true,"id":1`)+`,`+label("once", "")+`,`+label("button", `,"control":true`)+`]}`,
			`{"shapes":[`+label("both", `,"keep":true`)+`],"views":[{"shapes":[`+label("mine", `,"keep":true`)+`]},{"shapes":[]}]}`,
			`{"shapes":[`+label("new", `,"id":1`)+`]}`,
			`{"scores":[1,2]}`,
			`{"shapes":[]}`)
		for _, moment := range []struct {
			index int
			seat  string
			want  string
		}{
			{4, "-1", "board both"}, {0, "-1", "board old once"}, {1, "-1", "board old both"}, {3, "-1", "board both new"},
			{3, "0", "board mine new"}, {1, "0", "board old mine"}, {1, "1", "board old"}, {4, "1", "board"},
		} {
			b.Fill(".player-view select", moment.seat)
			seek(moment.index)
			expect(t, b, fmt.Sprint(moment), drawn, moment.want)
		}
		const score = `document.querySelector(".seat-1 .player-score").textContent`
		expect(t, b, "the final score", score, "-1")
		seek(3)
		expect(t, b, "a frame's score", score, "2")
		seek(2)
		expect(t, b, "input", `document.querySelector(".seat-1 .player-input").textContent`, "input 2\n")
	})

	t.Run("shapes glide, unless motion is reduced", func(t *testing.T) {
		const ball = `{"frame_ms":1500,"shapes":[{"type":"circle","id":"ball","x":%d,"y":1,"radius":1}]}`
		const placesOnTheWay = `new Promise((resolve) => {
			const places = new Set();
			document.querySelector(".player-play").click();
			const look = () => {
				const x = document.querySelector(".player-shapes circle").cx.baseVal.value;
				if (x === 900) return resolve([...places].some((place) => place > 100));
				places.add(x);
				requestAnimationFrame(look);
			};
			look();
		})`
		open(t, 2, fmt.Sprintf(ball, 100), fmt.Sprintf(ball, 900))
		expect(t, b, "with reduced motion", placesOnTheWay, false)
		b.SetLook(browsertest.Look{Width: 1280})
		seek(0)
		expect(t, b, "with motion", placesOnTheWay, true)
	})

	t.Run("eight seats and a wide text on a telephone", func(t *testing.T) {
		open(t, 8, `{"text":"a"}`, fmt.Sprintf(`{"text":"%0200d\nb","scores":[0,-1,-2,-3,-4,-5,-6,-7]}`, 0))
		for _, dark := range []bool{false, true} {
			b.SetLook(browsertest.Look{Width: 375, Dark: dark, Still: true})
			expect(t, b, "colours", `new Set([...document.querySelectorAll(".player-seat .player-chip")].map((e) => getComputedStyle(e).backgroundColor)).size`, 8)
		}
		const height = `document.querySelector(".player-stage").offsetHeight`
		before := browsertest.Eval[int](b, height)
		seek(1)
		expect(t, b, "height", height, before)
		expect(t, b, "width", "document.documentElement.scrollWidth", 375)
		expect(t, b, "graph", `document.querySelector(".player-graph").parentNode.getAttribute("viewBox")`, "0 0 1 8")
	})
}
