package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// cell is one sandbox, from its start until nothing is left of it.
type cell struct {
	box     *Sandbox
	kind    kind
	program Program
	limits  Limits
	// user is the one it changes to, or 0.
	user  int
	files descriptors
	child *child
	// first is the first process inside, whose end is the end of all. It is nil without isolation.
	first *handle
	// gate holds the program back until it is written to; status is where bubblewrap reports.
	gate, status int
	cgroup       *cgroup
	// sharedAtStart is how much shared memory the whole host used before the program ran.
	sharedAtStart int64
	// copiedFiles is how many files, links and folders the program's Copy put in the scratch space.
	copiedFiles uint64
	// copiedFolders are the folders among those.
	copiedFolders map[string]bool
	// hostFolder, if any, holds the named pipes, or without isolation the Copy.
	hostFolder string
	// launcher is the one that set the sandbox up. If none did, unlaunched says why.
	launcher   *launcher
	unlaunched error
	// shared and launcherCode are set in a launcher's own cell.
	shared       *sharedView
	launcherCode []byte
}

// errSetup means that the program never ran. bubblewrap says why on the program's stderr.
var errSetup = errors.New("the sandbox could not be set up")

// open makes a sandbox whose program waits for release. If it fails, the cell must still be closed.
func (c *cell) open(stdio [3]int) (err error) {
	if len(c.program.Args) == 0 {
		return errors.New("nothing to run: the program has no command")
	}
	c.sharedAtStart = hostShared()
	if !c.box.isolates() {
		return c.openUnsafe(stdio)
	}
	c.program, err = resolve(c.program, c.box.users != nil)
	if err != nil {
		return err
	}
	c.user = c.box.users.take()
	if c.user != 0 {
		if err := lend(c.program.Mounts, c.user); err != nil {
			return fmt.Errorf("make a mount writable: %w", err)
		}
	}
	if err := c.makeRoomForCopy(); err != nil {
		return err
	}
	c.unlaunched = c.launch(stdio)
	if c.unlaunched == nil {
		return nil
	}
	return c.openBubblewrap(stdio)
}

// confine limits the first process while it waits at the gate. Setting the process count any
// earlier, outside the user namespace, would count all of the user's other processes against it.
func (c *cell) confine(pid int) error {
	if c.kind != resident { // whose bots each get their own
		if err := setLimits(pid, c.resourceLimits()); err != nil {
			return err
		}
	}
	// If the host runs out of memory, it should end this before the worker or the database.
	_ = os.WriteFile(procPath(pid, "oom_score_adj"), []byte("1000"), 0)
	return nil
}

// release lets the program start.
func (c *cell) release() {
	_, _ = unix.Write(c.gate, []byte{0}) // fails only if the setup did, which exit reports
}

// kill ends every process in the sandbox, and waits until they are gone.
func (c *cell) kill() error {
	switch {
	case c.child == nil:
		return nil
	case c.first != nil:
		c.first.signal(unix.SIGKILL)
		<-c.child.done
		return c.first.await()
	case !c.box.isolates():
		_ = unix.Kill(-c.child.pid, unix.SIGKILL) // the group may be empty already
	case !c.child.ended():
		_ = unix.Kill(c.child.pid, unix.SIGKILL) // a bubblewrap that failed is about to exit anyway
	}
	<-c.child.done
	return nil
}

// exit says how the program ended by itself. It may be called once, after the child is done.
func (c *cell) exit() (*Exit, error) {
	status := c.child.status
	exit := &Exit{Code: status.ExitStatus()}
	switch {
	case c.child.err != nil:
		return nil, fmt.Errorf("wait for the sandbox: %w", c.child.err)
	case status.Signaled() && c.box.isolates():
		return nil, fmt.Errorf("the sandbox was ended from outside by %s", unix.SignalName(status.Signal()))
	case status.Signaled():
		exit.Code = signalBase + int(status.Signal())
	case c.box.isolates() && c.launcher == nil:
		// bubblewrap reports an exit code only for a program that it did start.
		report := make([]byte, 512)
		if n, _ := read(c.status, report); n <= 0 || !bytes.Contains(report[:n], []byte("exit-code")) {
			return nil, errSetup
		}
	}
	if exit.Code > signalBase {
		exit.Signal = unix.SignalName(unix.Signal(exit.Code - signalBase))
	}
	if c.cgroup.ranOut() {
		exit.Exceeded = Memory
	} else if exit.Signal == "SIGKILL" && c.box.isolates() {
		if kills := hostOOMKills(); kills > c.box.oomKills.Swap(kills) {
			return nil, errors.New("the host ran out of memory and ended the program: give it more, or run fewer matches at once")
		}
	}
	return exit, nil
}

// signalBase is added to a signal's number to make an exit code, by bubblewrap as by a shell.
const signalBase = 128

func (c *cell) close() error {
	err := c.kill()
	c.files.close()
	if c.launcher != nil {
		err = errors.Join(err, c.box.launchers.giveBack(c.launcher))
	}
	if c.user != 0 {
		err = errors.Join(err, reclaim(c.program.Mounts, c.user))
		c.box.users.giveBack(c.user)
	}
	if c.hostFolder != "" {
		err = errors.Join(err, c.removeHostFolder())
	}
	return errors.Join(err, c.cgroup.remove())
}

func (c *cell) removeHostFolder() error {
	if c.hasStandInProc() && removeNamedStreams(c.hostFolder) == nil {
		return nil
	}
	return os.RemoveAll(c.hostFolder)
}
