package match

import (
	"os"
	"slices"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

// Each program adds 400,000 to its input, by what asks most of the filter and the limits: threads,
// deep recursion, timers, randomness and the garbage collector.
func TestRuntimesWorkInTheSandbox(t *testing.T) {
	t.Setenv("BOTARENA_SANDBOX_NO_PROC", "1")
	withoutProc, err := sandbox.New()
	check(t, err)
	files, err := os.ReadDir("testdata/runtimes")
	check(t, err)
	limits := roomy
	limits.MemoryBytes = pacman.Game().Limits.MemoryBytes
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			source, err := os.ReadFile("testdata/runtimes/" + file.Name())
			check(t, err)
			program := toolchaintest.File(t, pacman.Game(), "player", file.Name(), string(source))
			for _, s := range []*sandbox.Sandbox{box, withoutProc} {
				replay, logs, err := NewRunner(s, 1).Run(t.Context(), showOf(part("1", "2")), game.Setup{}, limits, []sandbox.Program{program})
				check(t, err)
				got, stderr := linesOf(replay.Replies[0]), slices.Concat(logs[0]...)
				if !slices.Equal(got, part("400001", "400002")) || len(stderr) > 0 {
					t.Errorf("with /proc %v: got %q and %+v; stderr: %s", s == box, got, replay.Players[0].Fault, stderr)
				}
			}
		})
	}
}
