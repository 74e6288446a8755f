package sandbox

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// child is a process that we started: bubblewrap, or without isolation the program itself.
type child struct {
	pid int
	// done is closed once it has been reaped and the fields below are set.
	done   chan struct{}
	status syscall.WaitStatus
	cpu    time.Duration
	err    error
}

func spawn(path string, args []string, attributes *syscall.ProcAttr) (*child, error) {
	c := &child{done: make(chan struct{})}
	started := make(chan error, 1)
	go func() {
		// The signal for a parent's death follows the thread, so this one must outlive the child.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(c.done)
		var err error
		c.pid, err = syscall.ForkExec(path, args, attributes)
		started <- err
		if err != nil {
			return
		}
		var usage syscall.Rusage
		_, c.err = uninterrupted(func() (int, error) { return syscall.Wait4(c.pid, &c.status, 0, &usage) })
		c.cpu = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	return c, nil
}

func (c *child) ended() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// handle names a process for good, where its number could pass to another.
type handle struct{ pid, fd int }

func openHandle(pid int, owner *descriptors) (*handle, error) {
	fd, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return nil, fmt.Errorf("open process %d: %w", pid, err)
	}
	*owner = append(*owner, fd)
	return &handle{pid: pid, fd: fd}, nil
}

func (h *handle) signal(signal unix.Signal) {
	_ = unix.PidfdSendSignal(h.fd, signal, nil, 0) // fails only once the process is gone
}

// await returns when the process has ended. If it was orphaned and we are a container's first
// process, it has become ours to reap.
func (h *handle) await() error {
	_, err := uninterrupted(func() (int, error) {
		return unix.Poll([]unix.PollFd{{Fd: int32(h.fd), Events: unix.POLLIN}}, -1)
	})
	if err == nil {
		err = unix.Waitid(unix.P_PIDFD, h.fd, nil, unix.WEXITED|unix.WNOHANG, nil)
	}
	if err != nil && !errors.Is(err, unix.ECHILD) {
		return fmt.Errorf("wait for process %d: %w", h.pid, err)
	}
	return nil
}
