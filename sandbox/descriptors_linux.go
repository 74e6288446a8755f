package sandbox

import (
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/sys/unix"
)

// descriptors is a set of open files that are closed together. They are plain numbers because an
// os.File would bring Go's poller, and so another thread, into every turn of a match.
type descriptors []int

func (d *descriptors) close() {
	for _, fd := range *d {
		_ = unix.Close(fd) // pipes and /proc files have nothing to flush
	}
	*d = nil
}

// pipe makes a pipe and adds each end to its owner's set.
func pipe(reader, writer *descriptors) (r, w int, err error) {
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return -1, -1, fmt.Errorf("make a pipe: %w", err)
	}
	*reader = append(*reader, ends[0])
	*writer = append(*writer, ends[1])
	return ends[0], ends[1], nil
}

// passedFiles are the files that a child is to have, in the order of their numbers there.
type passedFiles struct {
	numbered []uintptr
	// owned are those that were opened for the child alone.
	owned descriptors
}

// add returns the file's number in the child.
func (p *passedFiles) add(fd int) string {
	p.numbered = append(p.numbered, uintptr(fd))
	return strconv.Itoa(len(p.numbered) - 1)
}

// addAbove leaves the numbers below a limit free. bubblewrap must go on opening files while it
// holds these, and our limit on open files reaches it at any moment of that.
func (p *passedFiles) addAbove(limit, fd int) string {
	const closed = ^uintptr(0)
	for len(p.numbered) < limit {
		p.numbered = append(p.numbered, closed)
	}
	return p.add(fd)
}

// streamMaker makes a pipe and adds each end to its owner's set.
type streamMaker func(reader, writer *descriptors) (r, w int, err error)

// stream makes a pipe for a standard stream, which the sandbox's user may reopen as /dev/stdin and the like.
func stream(reader, writer *descriptors) (r, w int, err error) {
	r, w, err = pipe(reader, writer)
	if err != nil {
		return r, w, err
	}
	return r, w, unix.Fchmod(r, 0o666)
}

// holding returns a pipe from which data, at most a page of it, can be read to its end.
func holding(reader *descriptors, data []byte) (int, error) {
	var writer descriptors
	defer writer.close()
	r, w, err := pipe(reader, &writer)
	if err == nil {
		_, err = unix.Write(w, data)
	}
	return r, err
}

// uninterrupted repeats a system call until no signal interrupts it.
func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}

func read(fd int, buffer []byte) (int, error) {
	return uninterrupted(func() (int, error) { return unix.Read(fd, buffer) })
}
