// Package toolchaintest builds bots for tests, with the real compilers in the real sandbox.
// Builds are kept in the user's cache, so a bot is compiled once for all packages and runs.
package toolchaintest

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

var (
	box       = sync.OnceValues(sandbox.New)
	languages = sync.OnceValues(func() (*toolchain.Languages, error) { return toolchain.LoadLanguages("") })
	builder   = sync.OnceValues(func() (*toolchain.Builder, error) {
		return newBuilder(func(all *toolchain.Languages) *toolchain.Languages { return all })
	})
)

// newBuilder makes one on the user's cache, for the languages that pick chooses.
func newBuilder(pick func(*toolchain.Languages) *toolchain.Languages) (*toolchain.Builder, error) {
	b, boxErr := box()
	l, languagesErr := languages()
	dir, dirErr := toolchain.DefaultCacheDir()
	if err := errors.Join(boxErr, languagesErr, dirErr); err != nil {
		return nil, err
	}
	return toolchain.NewBuilder(b, pick(l), dir)
}

func must[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Sandbox returns the sandbox that the tests of a process share.
func Sandbox(t testing.TB) *sandbox.Sandbox { return must(t, box) }

// Languages returns the built-in languages.
func Languages(t testing.TB) *toolchain.Languages { return must(t, languages) }

// Builder returns a builder on the user's cache.
func Builder(t testing.TB) *toolchain.Builder { return must(t, builder) }

// Program builds a request, for its game's memory limit, or fails the test with the compiler's words.
func Program(t testing.TB, request detect.Request) sandbox.Program {
	t.Helper()
	plan, err := detect.Plan(Languages(t), request)
	if err != nil {
		t.Fatal(err)
	}
	b := Builder(t)
	program, err := b.Program(t.Context(), b.Key(plan), request.Game.Limits.MemoryBytes, func(ctx context.Context) ([]byte, error) {
		artifact, err := b.Build(ctx, plan)
		return artifact.Archive, err
	})
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		t.Fatalf("%s: %s\n%s", plan.Entry, failure.Reason, failure.Log)
	} else if err != nil {
		t.Fatal(err)
	}
	return program
}

// File builds a bot that is one file.
func File(t testing.TB, g *game.Game, role, name, text string) sandbox.Program {
	t.Helper()
	return Program(t, detect.Request{Game: g, Role: role, Files: source.Files{name: []byte(text)}})
}

// House builds a house bot.
func House(t testing.TB, g *game.Game, role, name string) sandbox.Program {
	t.Helper()
	bot := must(t, func() (game.HouseBot, error) { return g.HouseBot(name, role) })
	files, entry, err := g.HouseFiles(bot)
	if err != nil {
		t.Fatal(err)
	}
	return Program(t, detect.Request{Game: g, Role: role, Files: files, Entry: entry})
}
