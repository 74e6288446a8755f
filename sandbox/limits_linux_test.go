package sandbox

import (
	"os"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestGuardMemory(t *testing.T) {
	meterOnly, err := New()
	check(t, err)
	meterOnly.cgroups = nil
	asBuildAndBot(t, func(t *testing.T, run runner) {
		// Other tests' shared memory comes and goes, so "unmapped" takes enough to stand out.
		for way, mebibytes := range map[string]int{"private": 32, "shared": 32, "zero": 32, "headless": 32, "unmapped": 1024} {
			if got := run(t, meterOnly, probe(way, mebibytes), Limits{MemoryBytes: 16 << 20, Wall: patience}); got.exceeded != Memory {
				t.Errorf("%d MiB of %s memory under a limit of 16: %+v", mebibytes, way, got)
			}
		}
	})
}

func TestMemoryWithinTheLimit(t *testing.T) {
	allowed := probe("private", 24)
	allowed.MemoryAllowance = 16 << 20
	for name, p := range map[string]Program{
		"private": probe("private", 12), "shared": probe("shared", 12), "freed": probe("churn", 48), "allowance": allowed,
		"a sparse table that asks for huge pages": probe("sparse", 128),
	} {
		if got := asBot(t, box, p, Limits{MemoryBytes: 16 << 20}); got != (outcome{line: "full"}) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestControlGroupStopsAnUnwatchedBot(t *testing.T) {
	if box.cgroups == nil {
		t.Skip("this host gives us no control group to write to")
	}
	process, err := box.Start(probe("private", 256), Limits{MemoryBytes: 1 << 20, ScratchBytes: 1 << 20})
	check(t, err)
	defer process.Close()
	process.cgroup = box.cgroups.enclose(process.first.pid, process.limits)
	process.cgroup.wait()
	process.Resume()
	if exit := awaitExit(t, process); exit.Exceeded != Memory {
		t.Errorf("got %+v, want an end for memory", exit)
	}
	check(t, process.Close())
	if _, err := os.Stat(process.cgroup.folder); err == nil {
		t.Errorf("%s is left", process.cgroup.folder)
	}
}

func TestGuardCounts(t *testing.T) {
	limits := Limits{Processes: 8, ScratchBytes: 4 << 20, FileBytes: 2 << 20}
	for _, c := range []struct {
		action              string
		tries, build, asBot int
	}{
		{"threads", 50, 8, 8},
		{"children", 50, 7, 0},
		{"descriptors", 2000, buildOpenFiles - 3, botOpenFiles - 3},
		{"bytes", 16, 4, 4},
		{"file", 16, 2, 2},
	} {
		// One less is as good: root's builds hold a descriptor of their user namespace.
		got, _ := strconv.Atoi(asBuild(t, box, probe(c.action, c.tries), limits).line)
		if got != c.build && (c.action != "descriptors" || got != c.build-1) {
			t.Errorf("a build got %d %s, want %d", got, c.action, c.build)
		}
		if got := asBot(t, box, probe(c.action, c.tries), limits); got.line != strconv.Itoa(c.asBot) {
			t.Errorf("a bot got %+v %s, want %d", got, c.action, c.asBot)
		}
	}
}

func TestGuardThreadsAreCountedByBot(t *testing.T) {
	firstLine(t, start(t, box, probe("wait", "bot"), Limits{Processes: 1}))
	if got := asBot(t, box, probe("threads", 50), Limits{Processes: 4}); got.line != "4" {
		t.Errorf("beside another bot, one got %+v threads, want 4", got)
	}
}

func TestGuardFileCount(t *testing.T) {
	if got := asBot(t, box, probe("files", 2*botFiles), Limits{}); got.exceeded != Files {
		t.Errorf("got %+v", got)
	}
}

func TestGuardBuildLimits(t *testing.T) {
	onDisk := probe("bytes", 8, Mount{Host: t.TempDir(), Inside: "/build", Writable: true})
	onDisk.Dir = "/build"
	for _, c := range []struct {
		program Program
		limits  Limits
		want    Limit
	}{
		{probe("spin", ""), Limits{CPU: 50 * time.Millisecond}, CPU},
		{probe("wait", "build"), Limits{Wall: 50 * time.Millisecond}, Wall},
		{probe("print", 64), Limits{OutputBytes: 1000}, Output},
		{onDisk, Limits{ScratchBytes: 4 << 20}, Files},
	} {
		result, err := box.Run(t.Context(), c.program, c.limits)
		if err != nil || result.Exceeded != c.want || len(result.Output) > 1000 {
			t.Errorf("%v: exceeded %q with %d bytes of output (%v), want %q", c.program.Args, result.Exceeded, len(result.Output), err, c.want)
		}
	}
}

func TestBusyHostDoesNotCountAgainstABuild(t *testing.T) {
	for action, want := range map[string]Limit{"spin": "", "wait": Wall} {
		p := probe(action, "build")
		r := &running{cell: cell{box: box, kind: build, program: p, limits: Limits{Wall: 6 * time.Second}.withDefaults(p)}}
		check(t, r.start(nil))
		eventually(t, "the probe runs", func() bool { return readStat(procPath(r.first.pid, "stat")).cpu > 0 || action == "wait" })
		// The readings are said to be an hour apart, as on a host that hardly runs anything.
		readings := 0
		eventually(t, "the readings are taken", func() bool {
			r.meter(time.Hour)
			readings++
			return r.result.Exceeded != "" || want == "" && readings > 70
		})
		check(t, r.close())
		if r.result.Exceeded != want || readings < 50 {
			t.Errorf("%s: exceeded %q after %d readings, want %q", action, r.result.Exceeded, readings, want)
		}
	}
}

func TestStack(t *testing.T) {
	const mebibytes = StackBytes >> 20
	if got := asBot(t, box, probe("recurse", mebibytes), Limits{}); got.line != strconv.Itoa(mebibytes) {
		t.Errorf("%d MiB deep: %+v", mebibytes, got)
	}
	if exit := awaitExit(t, start(t, box, probe("recurse", 2*mebibytes), Limits{})); exit.Signal != "SIGSEGV" {
		t.Errorf("twice as deep: %+v", exit)
	}
}

func TestGuardRaisingALimitSucceedsAndChangesNothing(t *testing.T) {
	for resource, want := range map[int]int64{unix.RLIMIT_STACK: bot.stackBytes(), unix.RLIMIT_NOFILE: botOpenFiles} {
		if got := asBot(t, box, probe("raise", resource), Limits{}); got.line != strconv.FormatInt(want, 10) {
			t.Errorf("after raising limit %d, the bot has %+v, want %d", resource, got, want)
		}
	}
}
