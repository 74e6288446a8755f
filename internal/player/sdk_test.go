package player_test

import (
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/referee"
	"github.com/botarena/botarena/internal/sdkgame/sdktest"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
	"github.com/botarena/botarena/web/browsertest"
)

func TestAnSDKGamesTypeScriptViewerDrawsOffline(t *testing.T) {
	t.Parallel()
	box := toolchaintest.Sandbox(t)
	host := referee.NewHost(box, toolchaintest.Languages(t), toolchaintest.Builder(t))
	t.Cleanup(func() { must(0, host.Close())(t) })
	g := must(host.Attach(t.Context(), sdktest.Game(t, sdktest.Files("relay"))))(t)
	boss := toolchaintest.House(t, g, "player", "boss1")
	replay, _, err := match.NewRunner(box, 1).Run(t.Context(), g, game.Setup{}, g.Limits, []sandbox.Program{boss, boss, boss})
	must(0, err)(t)

	b := browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 1000, Still: true})
	b.Open(recording{g, replay}.offlinePage(t))
	// A red runner from the sprite sheet starts in the middle of a green track, and runs to the right.
	const frame, middle, right, y, ground, runner = ".player-frame", 0.5, 0.75, 0.28, "#00aa00", "#ff0000"
	b.WaitForColour(frame, middle, y, runner)
	b.WaitForColour(frame, right, y, ground)
	b.Fill("input[type=range]", "7")
	b.WaitForColour(frame, right, y, runner)
	b.WaitForColour(frame, middle, y, ground)
	b.Screenshot("sdk-offline")
}
