package sdktest

import (
	"errors"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/sdkbuild"
	"github.com/botarena/botarena/internal/sdkgame"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// Game builds a repository with the real Maven and compilers, whose results the user's cache keeps.
func Game(t testing.TB, files source.Files) *game.Game {
	t.Helper()
	project, err := sdkgame.Read(files)
	if err != nil {
		t.Fatal(err)
	}
	built, err := sdkbuild.Build(t.Context(), toolchaintest.Builder(t), project, func(locale.Text) {})
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		t.Fatalf("%v\n%s", failure, failure.Log)
	}
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := sdkgame.Load(built, toolchaintest.Languages(t))
	if err != nil {
		t.Fatal(err)
	}
	return g
}
