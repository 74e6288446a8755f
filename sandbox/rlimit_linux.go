package sandbox

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

const (
	botOpenFiles   = 128
	buildOpenFiles = 1024
	// Compilers start many threads, and glibc reserves this much for each.
	buildStackBytes = 64 << 20
)

// stackBytes leaves room above StackBytes for the arguments and for what runs before main.
func (k kind) stackBytes() int64 {
	if k == bot {
		return StackBytes + 8<<20
	}
	return buildStackBytes
}

func (c *cell) resourceLimits() map[int]int64 {
	l, stack := c.limits, c.kind.stackBytes()
	limits := map[int]int64{
		unix.RLIMIT_STACK:    stack,
		unix.RLIMIT_FSIZE:    l.FileBytes,
		unix.RLIMIT_NPROC:    int64(l.Processes),
		unix.RLIMIT_NOFILE:   botOpenFiles,
		unix.RLIMIT_CORE:     0,
		unix.RLIMIT_MEMLOCK:  0,
		unix.RLIMIT_MSGQUEUE: 0,
		// Queued signals are counted by user, and would otherwise be taken from the worker.
		unix.RLIMIT_SIGPENDING: 1024,
		// Only a backstop behind the meter: it counts what is reserved, such as every thread's
		// whole stack, and reaching it looks like a crash.
		unix.RLIMIT_DATA: 2*l.MemoryBytes + int64(l.Processes)*stack + 1<<30,
	}
	if c.kind == build {
		limits[unix.RLIMIT_NOFILE] = buildOpenFiles
		limits[unix.RLIMIT_CPU] = int64(l.CPU/time.Second) + 2
	} else {
		limits[unix.RLIMIT_NPROC]++ // for the first process, which is bubblewrap's
	}
	return limits
}

// setLimits sets limits that the process cannot raise. A lower one that we were given stays.
func setLimits(pid int, limits map[int]int64) error {
	for resource, value := range limits {
		var inherited unix.Rlimit
		if err := unix.Getrlimit(resource, &inherited); err != nil {
			return fmt.Errorf("read resource limit %d: %w", resource, err)
		}
		limit := min(uint64(value), inherited.Max)
		if err := unix.Prlimit(pid, resource, &unix.Rlimit{Cur: limit, Max: limit}, nil); err != nil {
			return fmt.Errorf("set resource limit %d: %w", resource, err)
		}
	}
	return nil
}
