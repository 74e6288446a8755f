package sandbox

import (
	"testing"
	"time"
)

// In each crew the thread with a star works for 60 ms. The main thread is the first.
func TestGuardOnlyTheRuntimesThreadsAreAllowedFor(t *testing.T) {
	const work = 60 * time.Millisecond
	for _, c := range []struct {
		crew, runtimeThread string
		allowance, want     time.Duration
	}{
		{"*jit", "jit", time.Second, work},
		{"idle *jit bot", "#3", time.Second, work},
		{"*jit", "jit", work / 2, work / 2},
		{"*jit", "jit", 0, 0},
		{"jit *bot", "jit", time.Second, 0},
		{"jit *jit", "jit", time.Second, 0},
		{"idle jit *bot", "#3", time.Second, 0},
	} {
		p := probe("crew", c.crew)
		p.RuntimeThreads, p.TimeAllowance = []string{c.runtimeThread}, c.allowance
		process := start(t, box, p, Limits{})
		firstLine(t, process)
		if got := process.RuntimeCPU(); got < c.want || got >= c.want+work/2 {
			t.Errorf("%+v: the runtime used %v", c, got)
		}
	}
}

func TestGuardThreadThatComesLateIsTheBots(t *testing.T) {
	p := probe("crew", "*jit")
	p.RuntimeThreads, p.TimeAllowance = []string{"jit"}, time.Second
	process := start(t, box, p, Limits{})
	process.Pause()
	process.Resume()
	firstLine(t, process)
	if got := process.RuntimeCPU(); got >= 30*time.Millisecond {
		t.Errorf("a thread first seen in the second turn was allowed %v", got)
	}
}

// Both probes touch 256 MiB, but the second gives each mebibyte back before it takes the next.
func TestOnlyTheFirstTouchOfMemoryIsAllowedFor(t *testing.T) {
	for action, mostly := range map[string]bool{"private": true, "churn": false} {
		p := probe(action, 256)
		p.TimeAllowance = time.Minute
		process := start(t, box, p, Limits{})
		firstLine(t, process)
		if all, allowed := process.CPU(), process.RuntimeCPU(); allowed > all/3 != mostly {
			t.Errorf("%s: %v of %v were allowed for", action, allowed, all)
		}
	}
}
