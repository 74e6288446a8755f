package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// processesNamed lists the processes that have a name among their arguments: probes, and bubblewrap around them.
func processesNamed(name string) (pids []string) {
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := readProc(path); bytes.Contains(command, []byte("\x00"+name)) {
			pids = append(pids, filepath.Base(filepath.Dir(path)))
		}
	}
	return pids
}

func awaitExit(t *testing.T, process *Process) (exit *Exit) {
	t.Helper()
	eventually(t, "the bot ends", func() bool {
		var err error
		exit, err = process.Exited()
		check(t, err)
		return exit != nil
	})
	return exit
}

func openDescriptors(t *testing.T) int {
	t.Helper()
	entries, err := os.ReadDir("/proc/self/fd")
	check(t, err)
	return len(entries)
}

func TestGuardNothingOutlivesABot(t *testing.T) {
	for state, reach := range map[string]func(*Process){
		"waiting to start": func(*Process) {},
		"starting":         func(p *Process) { p.Resume() },
		"running":          func(p *Process) { p.Resume(); firstLine(t, p) },
		"paused":           func(p *Process) { p.Resume(); firstLine(t, p); p.Pause() },
	} {
		meterOnly := &Sandbox{bwrap: box.bwrap, users: box.users, system: box.system, filters: box.filters, hasProc: box.hasProc}
		name, before := uniqueName(), openDescriptors(t)
		process, err := meterOnly.Start(probe("linger", name), Limits{})
		check(t, err)
		reach(process)
		if len(processesNamed(name)) == 0 {
			t.Errorf("%s: the bot is not to be seen", state)
		}
		check(t, process.Close())
		if left, after := processesNamed(name), openDescriptors(t); left != nil || after > before {
			t.Errorf("%s: processes %v and %d descriptors are left", state, left, after-before)
		}
	}
}

func TestGuardNothingOutlivesABuild(t *testing.T) {
	name := uniqueName()
	parent := probe("children", 3)
	parent.Args = append(parent.Args, name)
	if got := asBuild(t, box, parent, Limits{}); got.line != "3" || processesNamed(name) != nil {
		t.Errorf("of %+v children, %v are left", got, processesNamed(name))
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := box.Run(ctx, probe("linger", name), Limits{})
		ended <- err
	}()
	eventually(t, "the build has its child", func() bool { return len(processesNamed(name)) == 3 })
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) || processesNamed(name) != nil {
		t.Errorf("a cancelled build gave %v and left %v", err, processesNamed(name))
	}
}

const workerVariable = "BOTARENA_TEST_WORKER"

func TestGuardNothingOutlivesAKilledWorker(t *testing.T) {
	if name := os.Getenv(workerVariable); name != "" {
		workUntilKilled(t, name)
		return
	}
	name := uniqueName()
	worker := testsAgain(t, "^"+t.Name()+"$", workerVariable+"="+name)
	stdout, err := worker.StdoutPipe()
	check(t, err)
	check(t, worker.Start())
	var groups string
	for lines := bufio.NewScanner(stdout); groups == "" && lines.Scan(); {
		_, _ = fmt.Sscanf(lines.Text(), "groups %q", &groups) // the other lines are the test runner's
	}
	alive := len(processesNamed(name))
	check(t, worker.Process.Kill())
	if err := worker.Wait(); groups == "" || alive < 11 {
		t.Fatalf("the worker had only %d processes when it ended with %v", alive, err)
	}
	eventually(t, "the worker's sandboxes and control groups are gone", func() bool {
		folders, _ := filepath.Glob(groups)
		return processesNamed(name) == nil && folders == nil
	})
}

// workUntilKilled holds a build and bots in every state, and keeps setting up more.
func workUntilKilled(t *testing.T, name string) {
	p := probe("linger", name)
	go func() { _, _ = box.Run(t.Context(), p, Limits{}) }()
	eventually(t, "the build has its child", func() bool { return len(processesNamed(name)) == 3 })
	firstLine(t, start(t, box, p, Limits{}))
	paused := start(t, box, p, Limits{})
	firstLine(t, paused)
	paused.Pause()
	groups := "none"
	if box.cgroups != nil {
		groups = filepath.Join(box.cgroups.folder, ownCgroups+"*")
	}
	for i := range 20 {
		_, err := box.Start(p, Limits{})
		check(t, err)
		if i == 0 {
			fmt.Printf("groups %q\n", groups)
		}
	}
	time.Sleep(patience)
}

func TestGuardPauseHolds(t *testing.T) {
	process := start(t, box, probe("resist", ""), Limits{})
	if got := firstLine(t, process); got.line != "no" {
		t.Errorf("could the bot send itself SIGCONT? %+v", got)
	}
	process.Pause()
	eventually(t, "all threads stop", func() bool {
		folders := threads(process.pid())
		return readStat(folders[0]+"stat").state == 'T' && readStat(folders[1]+"stat").state == 'T'
	})
	// A thread shows as stopped a moment before it leaves its core, so its time may still move once.
	var stopped time.Duration
	eventually(t, "its time stands still for 30 of its timer's periods", func() bool {
		stopped = process.CPU()
		_, err := process.Receive(30*time.Millisecond, io.Discard, io.Discard)
		check(t, err)
		return process.CPU() == stopped
	})
	process.Resume()
	eventually(t, "it runs again", func() bool { return process.CPU() > stopped })
}

func TestExit(t *testing.T) {
	for _, s := range []*Sandbox{box, Unsafe()} {
		if exit := awaitExit(t, start(t, s, probe("exit", 3), Limits{})); *exit != (Exit{Code: 3}) {
			t.Errorf("exit(3) gave %+v", exit)
		}
		if result, err := s.Run(t.Context(), probe("exit", 3), Limits{}); err != nil || result.ExitCode != 3 || result.Exceeded != "" {
			t.Errorf("a build's exit(3) gave %+v, %v", result, err)
		}
	}
	if exit := awaitExit(t, start(t, box, probe("abort", ""), Limits{})); exit.Signal != "SIGABRT" {
		t.Errorf("abort() gave %+v", exit)
	}
}

func TestSandboxKilledFromOutsideIsNoCrash(t *testing.T) {
	process := start(t, box, probe("wait", "bot"), Limits{})
	firstLine(t, process)
	check(t, unix.Kill(process.child.pid, unix.SIGKILL))
	<-process.child.done
	if exit, err := process.Exited(); err == nil {
		t.Errorf("got %+v, want an error", exit)
	}
}
