package sandbox

import (
	"fmt"
	"os/exec"
	"sync"
	"syscall"
)

// The lifeline is a shell that leads the process group of all sandboxes and waits on a pipe from
// this process. When this process ends, however it ends, the shell kills the group. bubblewrap's
// --die-with-parent alone misses a sandbox that is still being set up.
var lifeline struct {
	sync.Mutex
	group int
}

// lifelineGroup returns the process group that a new sandbox must join.
func lifelineGroup() (int, error) {
	lifeline.Lock()
	defer lifeline.Unlock()
	if lifeline.group != 0 {
		return lifeline.group, nil
	}
	var err error
	lifeline.group, err = afterExit("kill -KILL 0", "botarena-lifeline", func() {
		lifeline.Lock()
		defer lifeline.Unlock()
		lifeline.group = 0 // whatever ended it, the next sandbox needs a new one
	})
	if err != nil {
		return 0, fmt.Errorf("start the lifeline: %w", err)
	}
	return lifeline.group, nil
}

// afterExit starts a shell, in a process group of its own, that runs a script when this process has
// ended. The script finds name in $0. lost is called if the shell ends first.
func afterExit(script, name string, lost func()) (pid int, err error) {
	// The kernel sends SIGHUP to a group with stopped members when it loses its parent.
	shell := exec.Command("/bin/sh", "-c", "trap '' HUP; read -r _; "+script, name) //nolint:noctx // it must outlive us
	shell.Env, shell.Dir = []string{"PATH=/usr/bin:/bin"}, "/"
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// shell keeps this pipe open until Wait returns.
	if _, err := shell.StdinPipe(); err != nil {
		return 0, err
	}
	if err := shell.Start(); err != nil {
		return 0, err
	}
	go func() {
		_ = shell.Wait() // it ends early only when something kills it
		lost()
	}()
	return shell.Process.Pid, nil
}
