package sandbox

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The tests need only bubblewrap and gcc, so their compiled binary also runs in a worker's container.

//go:embed testdata/probe.c
var probeSource []byte

// probeVariable hands the folder of the compiled probe to a copy of the tests that they start.
const probeVariable = "BOTARENA_TEST_PROBE"

// patience ends a wait for something that should have happened long before.
const patience = 50 * time.Second

var (
	box         *Sandbox
	probeFolder = os.Getenv(probeVariable)
)

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) (err error) {
	// Canaries are open to all, so that only the sandbox keeps a probe from them.
	syscall.Umask(0)
	box, err = New()
	if err != nil {
		return err
	}
	if probeFolder == "" {
		probeFolder, err = os.MkdirTemp("", "probe")
		if err != nil {
			return err
		}
		defer os.RemoveAll(probeFolder)
		if err := buildProbe(); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}

func buildProbe() error {
	if err := os.WriteFile(filepath.Join(probeFolder, "probe.c"), probeSource, 0o644); err != nil {
		return err
	}
	result, err := box.Run(context.Background(), Program{
		Args: []string{"/usr/bin/gcc", "-pthread", "-o", "probe", "probe.c"}, Env: []string{"PATH=/usr/bin"},
		Dir: "/build", Mounts: []Mount{{Host: probeFolder, Inside: "/build", Writable: true}},
	}, Limits{})
	if err != nil || result.ExitCode != 0 {
		return fmt.Errorf("build the probe: %s: %w", result.Output, err)
	}
	return os.Chmod(probeFolder, 0o755)
}

func probe(action string, argument any, mounts ...Mount) Program {
	return Program{
		Args:   []string{"/bot/probe", action, fmt.Sprint(argument)},
		Mounts: append([]Mount{{Host: probeFolder, Inside: "/bot"}}, mounts...),
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openFolder makes a folder that any user can reach and write to.
func openFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp("", "canary") //nolint:usetesting // t.TempDir is closed to others, and too long for a socket
	check(t, err)
	t.Cleanup(func() { check(t, os.RemoveAll(folder)) })
	check(t, os.Chmod(folder, 0o777))
	return folder
}

// eventually waits for something that gives no signal.
func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for began := time.Now(); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

// outcome is the first line that a probe printed, or the limit that ended it.
type outcome struct {
	line     string
	exceeded Limit
}

type runner func(*testing.T, *Sandbox, Program, Limits) outcome

func asBuild(t *testing.T, s *Sandbox, p Program, l Limits) outcome {
	t.Helper()
	result, err := s.Run(t.Context(), p, l)
	check(t, err)
	line, _, _ := strings.Cut(string(result.Output), "\n")
	return outcome{line, result.Exceeded}
}

func asBot(t *testing.T, s *Sandbox, p Program, l Limits) outcome {
	t.Helper()
	process := start(t, s, p, l)
	defer process.Close()
	return firstLine(t, process)
}

func asBuildAndBot(t *testing.T, test func(*testing.T, runner)) {
	t.Run("build", func(t *testing.T) { test(t, asBuild) })
	t.Run("bot", func(t *testing.T) { test(t, asBot) })
}

func start(t *testing.T, s *Sandbox, p Program, l Limits) *Process {
	t.Helper()
	process, err := s.Start(p, l)
	check(t, err)
	t.Cleanup(func() { check(t, process.Close()) })
	process.Resume()
	return process
}

// firstLine watches a bot as a match does.
func firstLine(t *testing.T, process *Process) (o outcome) {
	t.Helper()
	var stdout bytes.Buffer
	eventually(t, "the probe answers", func() bool {
		exit, err := process.Exited()
		check(t, err)
		_, err = process.Receive(time.Millisecond, &stdout, io.Discard)
		check(t, err)
		process.CPU()
		o.exceeded = process.Exceeded()
		if exit != nil {
			o.exceeded = exit.Exceeded
		}
		var complete bool
		o.line, _, complete = strings.Cut(stdout.String(), "\n")
		return complete || exit != nil || o.exceeded != ""
	})
	return o
}

// testsAgain prepares another run of this binary, from a copy that any user can reach.
func testsAgain(t *testing.T, pattern string, variables ...string) *exec.Cmd {
	t.Helper()
	self, err := os.ReadFile("/proc/self/exe")
	check(t, err)
	folder := openFolder(t)
	path := filepath.Join(folder, "tests")
	// A child that another goroutine starts meanwhile would hold the file open for writing.
	syscall.ForkLock.Lock()
	err = os.WriteFile(path, self, 0o755)
	syscall.ForkLock.Unlock()
	check(t, err)
	cmd := exec.Command(path, "-test.v", "-test.run", pattern)
	cmd.Dir = folder
	cmd.Env = append(append(os.Environ(), probeVariable+"="+probeFolder, "TMPDIR="+folder), variables...)
	return cmd
}

// TestOtherHosts repeats the guard tests as they run elsewhere. Only root can try both kinds of user.
func TestOtherHosts(t *testing.T) {
	again := func(name string, user *syscall.Credential, variables ...string) {
		t.Run(name, func(t *testing.T) {
			cmd := testsAgain(t, "^TestGuard", variables...)
			if slices.Contains(variables, noLauncherVariable+"=1") {
				cmd.Args = append(cmd.Args, "-test.skip", "^TestGuardLaunche")
			}
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: user}
			if output, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS: TestGuard")) {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
	again("without proc", nil, noProcVariable+"=1")
	again("without proc or launcher", nil, noProcVariable+"=1", noLauncherVariable+"=1")
	if os.Geteuid() == 0 {
		again("ordinary user", &syscall.Credential{Uid: 65534, Gid: 65534})
		again("ordinary user without proc", &syscall.Credential{Uid: 65534, Gid: 65534}, noProcVariable+"=1")
	}
}
