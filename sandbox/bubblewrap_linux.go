package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// openBubblewrap has a new bubblewrap set the sandbox up.
func (c *cell) openBubblewrap(stdio [3]int) error {
	if err := c.startBubblewrap(stdio); err != nil {
		return err
	}
	pid, err := c.readFirstPID()
	if err != nil {
		return err
	}
	c.first, err = openHandle(pid, &c.files)
	if err == nil {
		err = c.confine(pid)
	}
	if errors.Is(err, unix.ESRCH) {
		return errSetup
	}
	return err
}

func (c *cell) startBubblewrap(stdio [3]int) (err error) {
	var passed passedFiles
	theirs, pass := &passed.owned, passed.add
	defer theirs.close()
	attributes := &syscall.ProcAttr{Dir: "/", Sys: &syscall.SysProcAttr{Setpgid: true}}
	for _, fd := range stdio {
		pass(fd)
	}
	var gate, status, filter int
	gate, c.gate, err = pipe(theirs, &c.files)
	if err != nil {
		return err
	}
	c.status, status, err = pipe(&c.files, theirs)
	if err != nil {
		return err
	}
	filter, err = holding(theirs, c.box.filters[c.kind])
	if err != nil {
		return err
	}
	// There is no --new-session, which would leave the lifeline's group. In its place the sandbox
	// has no terminal, and the filter refuses signals to a group.
	args := []string{
		"bwrap", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "sandbox", "--die-with-parent",
		"--block-fd", pass(gate), "--json-status-fd", pass(status), "--seccomp", pass(filter),
	}
	if c.kind != bot {
		// The kernel then adds up the build's CPU time for us. A bot is not made the first process,
		// because that one ignores its own signals, and abort() would look like another fault.
		args = append(args, "--as-pid-1")
	}
	if c.kind != build {
		// This is where std::thread::hardware_concurrency and its like count cores.
		oneCore, err := holding(theirs, []byte("0\n"))
		if err != nil {
			return err
		}
		args = append(args, "--file", pass(oneCore), "/sys/devices/system/cpu/online")
	}
	if c.user == 0 {
		args = append(args, "--unshare-user")
	} else {
		id, namespace := strconv.Itoa(c.user), pass(int(c.box.users.namespace.Fd()))
		// --sync-fd has bubblewrap close the namespace's file before it starts a bot.
		args = append(args, "--userns", namespace, "--sync-fd", namespace, "--uid", id, "--gid", id)
		attributes.Sys.Credential = &syscall.Credential{} // root, without its other groups
	}
	if c.kind == resident {
		args = append(args, "--cap-add", "ALL") // which hold only in its own user namespace
	} else if c.user != 0 {
		args = append(args, "--cap-drop", "ALL")
	}
	for _, variable := range c.program.Env {
		name, value, _ := strings.Cut(variable, "=")
		args = append(args, "--setenv", name, value)
	}
	attributes.Sys.Pgid, err = lifelineGroup()
	if err != nil {
		return err
	}
	view, err := c.viewArgs(&passed)
	if err != nil {
		return err
	}
	attributes.Files = passed.numbered
	c.child, err = spawn(c.box.bwrap, slices.Concat(args, view), attributes)
	return err
}

// readFirstPID waits for bubblewrap's first report, which begins { "child-pid": 123.
func (c *cell) readFirstPID() (pid int, err error) {
	var report []byte
	for buffer := make([]byte, 512); !bytes.Contains(report, []byte("\n")); {
		n, err := read(c.status, buffer)
		if n <= 0 {
			return 0, errors.Join(errSetup, err)
		}
		report = append(report, buffer[:n]...)
	}
	if _, err := fmt.Sscanf(string(report), `{ "child-pid": %d`, &pid); err != nil {
		return 0, fmt.Errorf("read bubblewrap's report %q: %w", report, err)
	}
	return pid, nil
}
