package sandbox

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// streams are our ends of a bot's stdin, stdout and stderr. None of them ever blocks us, whatever
// the bot does. A stream that has ended is -1.
type streams struct {
	stdin, stdout, stderr int
	unsent                []byte
}

// pipeBuffers take all that a pipe holds in one read.
var pipeBuffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// connect makes the pipes and returns the bot's ends.
func (s *streams) connect(makeStream streamMaker, ours, theirs *descriptors) (stdio [3]int, err error) {
	stdio[0], s.stdin, err = makeStream(theirs, ours)
	if err != nil {
		return stdio, err
	}
	s.stdout, stdio[1], err = makeStream(ours, theirs)
	if err != nil {
		return stdio, err
	}
	s.stderr, stdio[2], err = makeStream(ours, theirs)
	if err != nil {
		return stdio, err
	}
	// The bot can open its own output for reading, and so empty a pipe that poll has called ready.
	return stdio, errors.Join(unix.SetNonblock(s.stdin, true), unix.SetNonblock(s.stdout, true), unix.SetNonblock(s.stderr, true))
}

// Send queues input for the bot. What the pipe has no room for follows during Receive.
func (s *streams) Send(input []byte) {
	s.unsent = append(s.unsent, input...)
	s.flush()
}

// Unread returns how many bytes of its input the bot has yet to read.
func (s *streams) Unread() int {
	waiting, _ := unix.IoctlGetInt(s.stdin, unix.TIOCINQ) // a pipe always answers
	return waiting + len(s.unsent)
}

func (s *streams) flush() {
	if len(s.unsent) == 0 {
		return
	}
	n, err := unix.Write(s.stdin, s.unsent)
	switch {
	case err == nil:
		s.unsent = s.unsent[:copy(s.unsent, s.unsent[n:])]
	case !errors.Is(err, unix.EAGAIN) && !errors.Is(err, unix.EINTR):
		s.unsent = nil // the bot has closed its input, which is its own affair
	}
}

// Receive waits at most patience for output, passes on up to one pipeful of each stream, and reports
// whether there was any. A nil stdout leaves that stream unread. The wait occupies one of GOMAXPROCS.
func (s *streams) Receive(patience time.Duration, stdout, stderr io.Writer) (bool, error) {
	watched := [...]unix.PollFd{{Fd: -1, Events: unix.POLLIN}, {Fd: int32(s.stderr), Events: unix.POLLIN}, {Fd: -1, Events: unix.POLLOUT}}
	if stdout != nil {
		watched[0].Fd = int32(s.stdout)
	}
	if len(s.unsent) > 0 {
		watched[2].Fd = int32(s.stdin)
	}
	if err := pollQuietly(watched[:], patience); err != nil {
		return false, fmt.Errorf("wait for a bot's output: %w", err)
	}
	if watched[2].Revents != 0 {
		s.flush()
	}
	var out, log int
	var outErr, logErr error
	if watched[0].Revents != 0 {
		out, outErr = forward(&s.stdout, stdout)
	}
	if watched[1].Revents != 0 {
		log, logErr = forward(&s.stderr, stderr)
	}
	return out+log > 0, errors.Join(outErr, logErr)
}

// pollQuietly waits without telling Go's scheduler. Told, it would look in every 20 µs, and take a fifth
// of a thinking bot's core to do so. The caller keeps its processor, and is preempted like any busy goroutine.
func pollQuietly(watched []unix.PollFd, patience time.Duration) error {
	left := unix.NsecToTimespec(patience.Nanoseconds()) // the kernel counts it down
	_, err := uninterrupted(func() (int, error) {
		n, _, errno := unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&watched[0])), uintptr(len(watched)), uintptr(unsafe.Pointer(&left)), 0, 0, 0)
		if errno != 0 {
			return 0, errno
		}
		return int(n), nil
	})
	return err
}

func forward(fd *int, to io.Writer) (int, error) {
	buffer, _ := pipeBuffers.Get().(*[64 << 10]byte)
	defer pipeBuffers.Put(buffer)
	n, err := read(*fd, buffer[:])
	switch {
	case errors.Is(err, unix.EAGAIN):
		return 0, nil
	case err != nil:
		return 0, fmt.Errorf("read a bot's output: %w", err)
	case n == 0:
		*fd = -1
	}
	return to.Write(buffer[:n])
}
