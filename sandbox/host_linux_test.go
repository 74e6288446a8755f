package sandbox

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v, want an error that says %q", err, word)
		}
	}
}

// fakeBubblewrap puts a script in bubblewrap's place.
func fakeBubblewrap(t *testing.T, script string) {
	t.Helper()
	folder := t.TempDir()
	check(t, os.WriteFile(filepath.Join(folder, "bwrap"), []byte("#!/bin/sh\n"+script), 0o755))
	t.Setenv("PATH", folder)
}

func TestNewSaysHowToFixTheHost(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := New()
	wantError(t, err, "apt-get install bubblewrap")

	fakeBubblewrap(t, "echo 'bwrap: No permissions to create new namespace' >&2; exit 1")
	_, err = New()
	wantError(t, err, "No permissions to create new namespace", "user namespaces", "seccomp=unconfined")

	fakeBubblewrap(t, "echo 'bwrap: Unknown option --size' >&2; exit 1")
	_, err = New()
	wantError(t, err, "Install bubblewrap 0.8")
}

func TestFallsBackWithoutProc(t *testing.T) {
	fakeBubblewrap(t, `case "$*" in *"--proc /proc"*) echo "bwrap: Can't mount proc" >&2; exit 1;; esac; exec `+box.bwrap+` "$@"`)
	s, err := New()
	check(t, err)
	result, err := s.Run(t.Context(), Program{Args: []string{"/bin/sh", "-c", "echo /proc/* /proc/self/*; readlink /proc/self/exe"}}, Limits{})
	check(t, err)
	shell, err := filepath.EvalSymlinks("/bin/sh")
	check(t, err)
	if want := "/proc/self /proc/self/exe\n" + shell + "\n"; string(result.Output) != want {
		t.Errorf("got %q, want %q", result.Output, want)
	}
}

func TestProgramThatCannotStartIsThePlatformsFault(t *testing.T) {
	lost := probe("exit", 0)
	lost.Dir = "/nowhere"
	for says, p := range map[string]Program{
		"no command":  {},
		"/no/program": {Args: []string{"/no/program"}},
		"/no/folder":  probe("exit", 0, Mount{Host: "/no/folder", Inside: "/x"}),
		"/nowhere":    lost,
		"probe.c":     {Args: []string{"/bot/probe.c"}, Mounts: lost.Mounts},
	} {
		_, err := box.Run(t.Context(), p, Limits{})
		wantError(t, err, says)

		process, err := box.Start(p, Limits{})
		if err == nil {
			process.Resume()
			<-process.child.done
			_, err = process.Exited()
			check(t, process.Close())
		}
		wantError(t, err, says)
	}
}

func TestHideRefusesTheSystem(t *testing.T) {
	wantError(t, box.Hide("/usr"), "cannot be hidden")
	wantError(t, box.Hide("/no/folder"), "/no/folder")
}

func TestUsersOfAContainer(t *testing.T) {
	for text, want := range map[string]int{
		"0 0 4294967295\n":           rootInside,
		"0 1000 1\n1 100000 65536\n": 65537,
		"0 1000 1\n":                 0,
	} {
		ids, err := parseIDs(text)
		check(t, err)
		if got := endOfSpare(ids); got != want || slices.ContainsFunc(ids, func(r syscall.SysProcIDMap) bool { return r.ContainerID == 0 }) {
			t.Errorf("%q gives %v, whose spare users end at %d, want %d and nobody at 0", text, ids, got, want)
		}
	}
}

func TestBotHasOneCore(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.CPUSet
	check(t, unix.SchedGetaffinity(0, &before))
	OnOneCore(func() {
		process := start(t, box, probe("wait", "bot"), Limits{})
		firstLine(t, process)
		var ours, theirs unix.CPUSet
		check(t, unix.SchedGetaffinity(0, &ours))
		check(t, unix.SchedGetaffinity(process.pid(), &theirs))
		if theirs != ours || ours.Count() != 1 {
			t.Errorf("the match has cores %b, and its bot %b", ours[0], theirs[0])
		}
	})
	check(t, unix.SchedGetaffinity(0, &after))
	if after != before {
		t.Errorf("we had cores %b, and now %b", before[0], after[0])
	}
	if got := asBot(t, box, probe("cores", ""), Limits{}); got.line != "1" {
		t.Errorf("a bot on its own has %+v cores", got)
	}
}

func TestMoveHere(t *testing.T) {
	runtime.LockOSThread() // and the thread ends with the test, so nothing else is left pinned
	var allowed, theirs unix.CPUSet
	check(t, unix.SchedGetaffinity(0, &allowed))
	process := start(t, box, probe("crew", "idle *busy"), Limits{})
	firstLine(t, process)
	for core := range runtime.NumCPU() {
		if !allowed.IsSet(core) {
			continue
		}
		check(t, pin(0, core))
		process.MoveHere()
		for _, folder := range threads(process.pid()) {
			check(t, unix.SchedGetaffinity(int(number([]byte(filepath.Base(folder)))), &theirs))
			if theirs.Count() != 1 || !theirs.IsSet(core) {
				t.Errorf("from core %d, %s was given cores %b", core, folder, theirs[0])
			}
		}
	}
}

func TestMatchesSpreadOverCores(t *testing.T) {
	defer func(usual string) { coreFolders = usual }(coreFolders)
	coreFolders = filepath.Join(t.TempDir(), "cpu")
	var allowed unix.CPUSet
	for core := range 3 {
		allowed.Set(core)
		check(t, os.Mkdir(coreFolders+strconv.Itoa(core), 0o755))
	}
	// A lock belongs to its descriptor, so these stand for another process's.
	var others descriptors
	defer others.close()
	if !lockCore(0, &others) || !lockCore(2, &others) {
		t.Fatal("no lock was given")
	}
	var cores []int
	for range 6 {
		core, release := claimCore(&allowed)
		defer release()
		cores = append(cores, core)
	}
	if cores[0] != 1 || !slices.Equal(slices.Sorted(slices.Values(cores)), []int{0, 0, 1, 1, 2, 2}) {
		t.Errorf("matches got cores %v, want the free one first and two on each", cores)
	}
}

func TestUnsafeRewritesPaths(t *testing.T) {
	got := onHost(Program{
		Args:   []string{"/bot/run", "-I/bot/include", "--path=/bot:/bot/lib/x", "/bottle"},
		Mounts: []Mount{{Host: "/cache/a", Inside: "/bot"}, {Host: "/cache/b", Inside: "/bot/lib"}},
	})
	if want := []string{"/cache/a/run", "-I/cache/a/include", "--path=/cache/a:/cache/b/x", "/bottle"}; !slices.Equal(got.Args, want) {
		t.Errorf("got %q, want %q", got.Args, want)
	}
}
