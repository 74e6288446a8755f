package sandbox

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// TestOtherHosts also runs every other guard test with launchers, on a host without /proc.

// withNewLaunchers returns a Sandbox that has no launcher yet, so that a test knows which one its bots get.
func withNewLaunchers(t *testing.T) *Sandbox {
	t.Helper()
	s, err := New()
	check(t, err)
	t.Cleanup(func() {
		s.launchers.mu.Lock()
		idle := slices.Clone(s.launchers.idle)
		s.launchers.mu.Unlock()
		for _, l := range idle {
			check(t, s.launchers.retire(l))
		}
	})
	return s
}

func launch(t *testing.T, s *Sandbox, p Program) *Process {
	t.Helper()
	p.FixedProc = true
	process := start(t, s, p, Limits{})
	if process.launcher == nil {
		t.Fatalf("no launcher started %v: %v", p.Args, process.unlaunched)
	}
	return process
}

func asLaunched(t *testing.T, s *Sandbox, p Program) string {
	t.Helper()
	process := launch(t, s, p)
	defer process.Close()
	return firstLine(t, process).line
}

func TestGuardLauncherShowsWhatBubblewrapDoes(t *testing.T) {
	own, tools := openFolder(t), openFolder(t)
	canary(t, own, "data", "weights")
	canary(t, tools, "private", "secret")
	canary(t, tools, "lib", "library")
	fast, slow := withNewLaunchers(t), withNewLaunchers(t)
	slow.launchers.unusable = io.EOF
	check(t, fast.Hide(filepath.Join(tools, "private")))
	check(t, slow.Hide(filepath.Join(tools, "private")))
	for _, c := range []struct{ action, argument, shows string }{
		{"list", "/{,.}*", "/own"},
		{"list", "/{dev,etc,proc,sys,tmp,opt,own,bot}/{*,.[a-z]*,*/*,*/*/*,*/*/*/*}", "/opt/deep/tools/lib/library"},
		{"list", "{*,*/*}", "data/weights"},
		{"surroundings", "", "PWD=/tmp/own"},
	} {
		p := withCopy(probe(c.action, c.argument, Mount{Host: tools, Inside: "/opt/deep/tools"}), own, "data/weights")
		p.Copy.Links = []Link{{Name: "other/link", Target: "/own/data"}}
		p.FixedProc, p.Env = true, []string{"A=1", "B=x=y", "A=2"}
		got, want := asLaunched(t, fast, p), asBot(t, slow, p, Limits{}).line
		if got != want || !strings.Contains(got, c.shows) || strings.Contains(got, "secret") {
			t.Errorf("%s %s, with a launcher:\n%s\nand without:\n%s", c.action, c.argument, got, want)
		}
	}
}

func TestGuardLauncherIsOutOfReach(t *testing.T) {
	process := launch(t, withNewLaunchers(t), probe("wait", "bot"))
	firstLine(t, process)
	resident := process.launcher.first.pid
	for _, name := range []string{"mnt", "pid", "ipc", "uts"} {
		if its := namespaceOf(t, resident, name); its == namespaceOf(t, process.pid(), name) {
			t.Errorf("the bot is in the launcher's %s namespace", name)
		}
	}
	// The bot's /tmp would cover these even if they were left, so they are looked for from outside.
	for pid, want := range map[int]bool{resident: true, process.pid(): false} {
		mounts, err := readProc(procPath(pid, "mountinfo"))
		check(t, err)
		if bytes.Contains(mounts, []byte(hostInside)) != want || bytes.Count(mounts, []byte(" /tmp ")) != 1 {
			t.Errorf("should the host be mounted? %v. The mounts are:\n%s", want, mounts)
		}
	}
	for _, pid := range []int{process.first.pid, process.pid()} {
		status, err := readProc(procPath(pid, "status"))
		check(t, err)
		for _, want := range []string{"CapInh", "CapPrm", "CapEff", "CapBnd", "CapAmb"} {
			if !bytes.Contains(status, []byte(want+":\t0000000000000000")) || !bytes.Contains(status, []byte("Seccomp:\t2")) {
				t.Errorf("a process in the bot's sandbox has %s, or no filter:\n%s", want, status)
			}
		}
	}
}

func namespaceOf(t *testing.T, pid int, name string) string {
	t.Helper()
	link, err := os.Readlink(procPath(pid, "ns/"+name))
	check(t, err)
	return link
}

func TestGuardLaunchedBotsShareNothing(t *testing.T) {
	s := withNewLaunchers(t)
	one, other := launch(t, s, probe("wait", "one")), launch(t, s, probe("wait", "other"))
	firstLine(t, one)
	firstLine(t, other)
	for _, name := range []string{"mnt", "pid", "net", "ipc", "uts"} {
		if namespaceOf(t, one.pid(), name) == namespaceOf(t, other.pid(), name) {
			t.Errorf("two bots are in one %s namespace", name)
		}
	}
	userOf := func(p *Process) (int64, string) {
		status, _ := readProc(procPath(p.pid(), "status"))
		user, _ := numberAfter(status, "Uid:")
		return user, namespaceOf(t, p.pid(), "user")
	}
	user, space := userOf(one)
	if otherUser, otherSpace := userOf(other); user == otherUser && space == otherSpace {
		t.Errorf("two bots are user %d in %s", user, space)
	}
	// With no route, not even a bot that got a socket could leave anything for the next.
	if routes, err := readProc(procPath(one.pid(), "net/fib_trie")); err != nil || bytes.Contains(routes, []byte("127.0.0.1")) {
		t.Errorf("the bot's network has routes (%v):\n%s", err, routes)
	}
}

func TestGuardLauncherKeepsNothingOfAnEarlierBot(t *testing.T) {
	s, name := withNewLaunchers(t), uniqueName()
	earlier, later := openFolder(t), openFolder(t)
	canary(t, earlier, "weights")
	p := withCopy(probe("linger", name), earlier, "weights")
	p.Env = []string{"CANARY=canary"}
	first := launch(t, s, p)
	firstLine(t, first)
	if len(processesNamed(name)) == 0 {
		t.Error("the bot is not to be seen")
	}
	check(t, first.Close())
	if left := processesNamed(name); left != nil {
		t.Errorf("processes %v are left", left)
	}
	for action, argument := range map[string]string{"read": "/[ot]*/*", "list": "/{tmp,tmp/own,own,dev/shm/own}/[sw]*", "variable": "CANARY"} {
		next := launch(t, s, withCopy(probe(action, argument), later))
		if got := firstLine(t, next).line; next.launcher != first.launcher || got != "no" && got != "" {
			t.Errorf("%s %s gave %q; in the same launcher: %v", action, argument, got, next.launcher == first.launcher)
		}
		check(t, next.Close())
	}
}

func TestGuardLauncherLeavesNothingOfABot(t *testing.T) {
	s := withNewLaunchers(t)
	asLaunched(t, s, probe("cores", ""))
	for state, reach := range map[string]func(*Process){
		"waiting to start": func(*Process) {},
		"starting":         func(p *Process) { p.Resume() },
		"paused":           func(p *Process) { p.Resume(); firstLine(t, p); p.Pause() },
	} {
		p := probe("linger", uniqueName())
		p.FixedProc = true
		before := openDescriptors(t)
		process, err := s.Start(p, Limits{})
		check(t, err)
		reach(process)
		check(t, process.Close())
		left, after := family(process.launcher.first.pid)[1:], openDescriptors(t)
		if len(left) > 0 || after > before || len(s.launchers.idle) != 1 {
			t.Errorf("%s: processes %v, %d descriptors and %d launchers are left", state, left, after-before, len(s.launchers.idle))
		}
	}
}

func TestLaunchedBotEndsAsAnyOther(t *testing.T) {
	s := withNewLaunchers(t)
	if exit := awaitExit(t, launch(t, s, probe("exit", 3))); *exit != (Exit{Code: 3}) {
		t.Errorf("exit(3) gave %+v", exit)
	}
	if exit := awaitExit(t, launch(t, s, probe("abort", ""))); exit.Signal != "SIGABRT" {
		t.Errorf("abort() gave %+v", exit)
	}
	notAProgram := probe("exit", 0)
	notAProgram.Args[0] = "/bot/probe.c"
	process := launch(t, s, notAProgram)
	<-process.child.done
	_, err := process.Exited()
	wantError(t, err, "could not be set up", "probe.c: Permission denied")

	for _, killed := range []func(*Process) int{func(p *Process) int { return p.child.pid }, func(p *Process) int { return p.first.pid }} {
		process = launch(t, s, probe("wait", "bot"))
		firstLine(t, process)
		check(t, unix.Kill(killed(process), unix.SIGKILL))
		<-process.child.done
		if exit, err := process.Exited(); err == nil {
			t.Errorf("an end from outside gave %+v, want an error", exit)
		}
	}
}

func TestBotStartsWhateverBecameOfTheLauncher(t *testing.T) {
	s := withNewLaunchers(t)
	p := probe("cores", "")
	p.FixedProc = true
	asLaunched(t, s, p)
	check(t, s.launchers.idle[0].kill())
	if got := asBot(t, s, p, Limits{}); got.line != "1" {
		t.Errorf("after its launcher died, a bot gave %+v", got)
	}
	check(t, s.CheckLauncher())

	fakeBubblewrap(t, `case "$*" in *--cap-add*) echo "bwrap: no capabilities here" >&2; exit 1;; esac; exec `+box.bwrap+` "$@"`)
	s = withNewLaunchers(t)
	if got := asBot(t, s, p, Limits{}); got.line != "1" {
		t.Errorf("on a host that allows no launcher, a bot gave %+v", got)
	}
	wantError(t, s.CheckLauncher(), "no capabilities here")
}

func TestLauncherShowsAToolchainThatWasReplaced(t *testing.T) {
	s, parent := withNewLaunchers(t), openFolder(t)
	tools := filepath.Join(parent, "tools")
	for _, version := range []string{"1", "2"} {
		check(t, os.RemoveAll(tools))
		canary(t, tools, version)
		// What lies in another mount is in the shared view, as a toolchain is.
		p := probe("list", "/opt/tools/*", Mount{Host: parent, Inside: "/opt"}, Mount{Host: tools, Inside: "/opt/tools"})
		if got := asLaunched(t, s, p); got != "/opt/tools/"+version+" " {
			t.Errorf("version %s shows as %q", version, got)
		}
	}
}

func TestIdleLaunchersRetire(t *testing.T) {
	s := withNewLaunchers(t)
	var bots []*Process
	for range idleLaunchers + 1 {
		bots = append(bots, launch(t, s, probe("exit", 0)))
	}
	for _, process := range bots {
		check(t, process.Close())
	}
	if !bots[0].launcher.child.ended() || bots[1].launcher.child.ended() {
		t.Errorf("of %d launchers, the first and no other should have ended", len(bots))
	}
	bots[1].launcher.retirement.Reset(time.Millisecond)
	eventually(t, "a launcher whose time is up ends", bots[1].launcher.child.ended)
}

func TestLaunchedBotHasTheFilterOfAnyOther(t *testing.T) {
	load := func(f filter, k kind) filter {
		code, err := assembleFilter(map[string]string{"x86_64": "amd64", "aarch64": "arm64"}[f.table.Name], k)
		check(t, err)
		f.vm, err = bpf.NewVM(code)
		check(t, err)
		return f
	}
	values := []uint32{0, 1, unix.PR_SET_NAME, unix.PR_SET_DUMPABLE, uint32(unix.SIGCHLD), uint32(unix.SIGCONT), unix.CLONE_THREAD | unix.CLONE_FILES, unix.CLONE_NEWUSER}
	eachFilter(t, func(f filter) {
		if f.kind != bot {
			return
		}
		inherited, added := load(f, resident), load(f, launched)
		for call := range 1100 {
			for _, value := range values {
				// Of two filters, the kernel heeds the later one that refuses.
				got := added.verdict(t, f.table.ID, call, value, value, value)
				if got == allowed {
					got = inherited.verdict(t, f.table.ID, call, value, value, value)
				}
				if want := f.verdict(t, f.table.ID, call, value, value, value); got != want {
					t.Errorf("%s: %s(%#x) gives %#x, want %#x", f.table.Name, f.table.SyscallNumbers[call], value, got, want)
				}
			}
		}
	})
}
