//go:build drill

package match

import (
	"flag"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
)

var loadedTurns = flag.Int("clock-turns", 2000, "how many turns TestClockUnderLoad plays")

// TestClockUnderLoad is the clock's benchmark: bots play beside twice as many busy loops as there are cores.
func TestClockUnderLoad(t *testing.T) {
	for range 2 * runtime.NumCPU() {
		loop := exec.CommandContext(t.Context(), "/bin/sh", "-c", "ulimit -t 900; while :; do :; done")
		loop.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		check(t, loop.Start())
		t.Cleanup(func() { _ = loop.Wait() }) // the test's end kills it
	}

	for _, deed := range part("think 40", "think-by-wall 40") {
		t.Run(deed, func(t *testing.T) {
			t.Parallel()
			const turnsAGame = 200
			var charges []time.Duration
			began := time.Now()
			for len(charges) < *loadedTurns {
				replay, _ := perform(t, contest, slices.Repeat(part(deed), min(turnsAGame, *loadedTurns-len(charges))))
				if fault := replay.Players[0].Fault; fault != nil {
					t.Error(fault.Text())
				}
				for _, reply := range replay.Replies[0] {
					charges = append(charges, reply.Time)
				}
			}
			slices.Sort(charges)
			t.Logf("%d turns of %v wall time were charged %v at the median and %v at most", len(charges),
				(time.Since(began) / time.Duration(len(charges))).Round(ms), charges[len(charges)/2], slices.Max(charges))
		})
	}

	games := max(1, *loadedTurns/40)
	for _, deed := range part("threads 30 4", "sleep 400", "sleep 10 40") {
		t.Run(deed, func(t *testing.T) {
			t.Parallel()
			for range games {
				if replay, _ := perform(t, contest, part("pass", deed)); replay.Players[0].Status != Timeout {
					t.Errorf("got %+v, want a timeout", replay.Players[0])
				}
			}
			t.Logf("%d games", games)
		})
	}

	t.Run("ponder", func(t *testing.T) {
		t.Parallel()
		replay, _ := perform(t, roomy, slices.Concat(part("ponder"), slices.Repeat(part("pondered"), games)), part("think 40"))
		var charged time.Duration
		for _, reply := range replay.Replies[0] {
			charged += reply.Time
		}
		pondered, err := time.ParseDuration(replay.Replies[0][games].Line + "ms")
		if err != nil || pondered > charged {
			t.Errorf("the bot thought for more than it was charged (%v)", err)
		}
		t.Logf("beside %v of the opponent's, the bot thought for %v and was charged %v", time.Duration(games)*40*ms, pondered, charged)
	})
}
