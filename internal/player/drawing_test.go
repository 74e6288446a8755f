package player_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/web/browsertest"
)

// silent is a seat that times out at once.
type silent struct{}

func (silent) Ask(_ context.Context, request game.Request) (match.Reply, error) {
	return match.Reply{Fault: &match.Fault{Status: match.Timeout, Turn: request.Turn}}, nil
}

// centreOf is where a layer's first shape is, in units of which an element's content is some across and down.
func centreOf(layer, element string, across, down int) string {
	return fmt.Sprintf(`((shape, element) => {
		const [own, box, style] = [shape.getBoundingClientRect(), element.getBoundingClientRect(), getComputedStyle(element)];
		const pad = parseFloat(style.paddingLeft);
		const x = (own.x + own.width / 2 - box.x - pad) / (box.width - 2 * pad), y = (own.y + own.height / 2 - box.y - pad) / (box.height - 2 * pad);
		return (x * %d).toFixed(1) + " " + (y * %d).toFixed(1);
	})(document.querySelector('[data-layer=%q] > *'), document.querySelector(%q))`, across, down, layer, element)
}

const (
	layersDrawn = `[...document.querySelectorAll(".player-overlay > g")].map((e) => e.dataset.layer + ":" + e.children.length).join(" ")`
	reasons     = `[...document.querySelectorAll(".player-mistakes p")].map((e) => e.textContent).join("\n")`
)

func TestBotsDrawOverEveryKindOfBoard(t *testing.T) {
	t.Parallel()
	b := browsertest.New(t)
	// open shows the frame after seat 0's first answer, with which it wrote some lines.
	open := func(t *testing.T, r recording, lines ...string) {
		b.SetLook(browsertest.Look{Width: 1280, Still: true})
		b.Open(r.offlinePageWith(t, []match.Log{{[]byte(strings.Join(lines, "\n") + "\n")}}) + "#step=1")
		b.WaitFor(".player-layers")
	}
	builtIn := func(t *testing.T, g *game.Game) recording {
		replay := must(match.Play(t.Context(), g, game.Setup{Seed: 1}, []match.Seat{silent{}, silent{}}))(t)
		replay.Players[0].Name, replay.Players[1].Name = "ada", "bob"
		return recording{g, replay}
	}

	t.Run("Pac-Man's cells", func(t *testing.T) {
		r := builtIn(t, pacman.Game())
		var width, height int
		must(fmt.Sscan(string(must(r.replay.Transcript(r.game))(t).Input(0)), &width, &height))(t)
		heat := "@draw heatmap layer=danger color=red"
		for cell := range width * height {
			heat += fmt.Sprint(" ", max(0, 9-cell%width-cell/width))
		}
		open(t, r, heat, "@draw cell 13 5 color=lime", "@draw path [(1, 1), (11, 1), (11, 4)] layer=plan", "@draw number 15 3 3.14159 16 3 12",
			"@draw text 20 7 <b>d=3</b> 敵", "@draw circle 20 3 2", "@draw rectangle 22 5 25 8", "@draw polygon 3 9 6 9 5 7", "plain text")
		expect(t, b, "layers", layersDrawn, fmt.Sprintf("danger:%d cell:2 plan:2 number:2 text:1 circle:1 rectangle:1 polygon:1", width*height))
		expect(t, b, "texts", `[...document.querySelectorAll(".player-overlay text")].map((e) => e.textContent).join("|")`, "3.14|12|<b>d=3</b> 敵")
		expect(t, b, "stderr", `document.querySelector(".player-stderr").textContent`, "plain text\n")
		expect(t, b, "the heat's range", `document.querySelector(".player-layers label").textContent`, "danger0 to 9")
		expect(t, b, "ending", `document.querySelector(".player-ending").textContent`,
			"Ended on turn 1ada was put out by a fault. No player was left in the game.")
		place := centreOf("cell", ".pacman > canvas", width, height) + ` === "13.5 5.5"`
		b.WaitUntil(place)
		b.Screenshot("drawing-pacman")
		b.SetLook(browsertest.Look{Width: 375, Dark: true, Still: true})
		b.WaitUntil(place)
		b.Screenshot("drawing-pacman-narrow")

		browsertest.Eval[bool](b, `document.querySelector(".player-layers [value=danger]").focus() ?? true`)
		b.Press(" ")
		expect(t, b, "a layer switched off by keyboard", layersDrawn+`.startsWith("cell:2")`, true)
		b.Fill(".player-view select", "1")
		expect(t, b, "the opponent's view", layersDrawn, "")
	})

	t.Run("Scotland Yard's stations, and mistakes", func(t *testing.T) {
		open(t, builtIn(t, yard.Game()), "@draw cell 67", "@draw path 1 46 79 111", "@draw heat 100 0.5 101 1 112 nan", "@draw number 140 0.25",
			"@draw cell 200", "@draw cell 201", "@draw cel 1", "@draw path 1 x", "@draw circle 1", "@draw cell 1 color=redd", "@draw heatmap 1 2",
			strings.TrimSpace(match.DrawingCut))
		expect(t, b, "layers", layersDrawn, "cell:2 path:2 heat:2 number:1")
		expect(t, b, "mistakes", reasons, `There is no station 200.
After @draw comes one of: cell, path, number, text, heat, heatmap, circle, rectangle, polygon, grid
x is not a number.
Write it as: @draw circle STATION RADIUS
redd is not a colour, such as red or #ff8800.
The board has 199 places, and this line has 2 values.
Lines were left out. The limits are 32 KiB a turn and 2 MiB a match, or 256 KiB in a rated match.`)
		place := centreOf("cell", ".yard-station:nth-of-type(67) > *", 1, 1) + ` === "0.5 0.5"`
		b.WaitUntil(place)
		b.Screenshot("drawing-yard")
		b.Click(".yard header button")
		b.WaitUntil(place)
	})

	t.Run("an installed game's grid, canvas or text", func(t *testing.T) {
		const shapes = `"shapes":[{"type":"circle","x":1,"y":1,"radius":1}]`
		open(t, record(t, 2, "", `{"canvas":{"width":100,"height":50,"grid":{"columns":4,"rows":2,"x":10,"y":5,"width":80,"height":40}},`+shapes+`}`, `{}`),
			"@draw cell 3 1", "@draw cell 4 0")
		expect(t, b, "on a grid", centreOf("cell", ".player-shapes", 100, 50), "80.0 35.0")
		expect(t, b, "mistakes", reasons, "(4, 0) is off the board, which is 4 by 2.")

		open(t, record(t, 2, "", `{"canvas":{"width":100,"height":50},`+shapes+`}`, `{}`),
			"@draw cell 30 20", "@draw heatmap 1", "@draw grid 10 5", "@draw cell 2 2 layer=own")
		expect(t, b, "on a canvas", centreOf("cell", ".player-shapes", 100, 50), "30.0 20.0")
		expect(t, b, "on the bot's grid", centreOf("own", ".player-shapes", 100, 50), "25.0 25.0")
		expect(t, b, "mistakes", reasons, "This game names no grid. First write: @draw grid COLUMNS ROWS")

		open(t, record(t, 2, "", `{"text":"....\n.XO.\n...."}`, `{}`), "@draw cell 2 1")
		expect(t, b, "on text", centreOf("cell", ".player-text", 4, 3), "2.5 1.5")

		open(t, record(t, 2, "", `{}`, `{}`), "@draw cell 2 1")
		expect(t, b, "without a picture", reasons, "This game has no picture to draw on.")
	})

	t.Run("above a game's own viewer", func(t *testing.T) {
		const viewer = `window.gameViewer = {createViewer: (root) => { root.style.aspectRatio = "2"; return {draw() {}}; }}`
		open(t, record(t, 2, viewer, `{"canvas":{"width":200,"height":100}}`, `{}`), "@draw cell 150 25")
		b.WaitUntil(centreOf("cell", ".player-frame[data-ready]", 20, 10) + ` === "15.0 2.5"`)
	})
}
