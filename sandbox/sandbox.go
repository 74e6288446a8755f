// Package sandbox isolates, limits and meters untrusted programs: builds, which may be many
// processes, and bots, which are one. bubblewrap builds their view of the files; the system call
// filter, the limits, the unprivileged user and the launcher that starts bots quickly are ours. It knows nothing of games or languages,
// and imports nothing else of botarena. docs/security.md has the threat model.
package sandbox

import (
	"cmp"
	"time"
)

// StackBytes is how deep a bot may recurse. Only the part in use counts as memory.
const StackBytes = 256 << 20

// Limits bound one sandbox. A zero field takes the default in its comment.
type Limits struct {
	// CPU (1 minute) and Wall (5 minutes) bound Run. Whoever calls Start keeps the clock instead.
	// Wall leaves out the time spent waiting for a core or the disk, so a busy host fails no build.
	CPU, Wall time.Duration
	// MemoryBytes (1 GiB) bounds resident anonymous and shared memory, all processes together.
	MemoryBytes int64
	// FileBytes (ScratchBytes) bounds the size of one file.
	FileBytes int64
	// ScratchBytes (256 MiB) bounds /tmp, and apart from that the writable mounts together.
	ScratchBytes int64
	// OutputBytes (1 MiB) bounds what Run collects; a program that prints more is ended.
	OutputBytes int64
	// Processes (256) counts threads too.
	Processes int
}

func (l Limits) withDefaults(p Program) Limits {
	l.CPU = cmp.Or(l.CPU, time.Minute)
	l.Wall = cmp.Or(l.Wall, 5*time.Minute)
	l.MemoryBytes = cmp.Or(l.MemoryBytes, 1<<30) + p.MemoryAllowance
	l.ScratchBytes = cmp.Or(l.ScratchBytes, 256<<20)
	l.FileBytes = cmp.Or(l.FileBytes, l.ScratchBytes)
	l.OutputBytes = cmp.Or(l.OutputBytes, 1<<20)
	l.Processes = cmp.Or(l.Processes, 256)
	return l
}

// Limit names a limit for which a program was ended. The others are not named: they make the
// system call that would pass them fail.
type Limit string

// The limits that end a program.
const (
	CPU    Limit = "cpu"
	Wall   Limit = "wall"
	Memory Limit = "memory"
	Output Limit = "output"
	// Files is too many files, or too many bytes in the writable mounts.
	Files Limit = "files"
)

// Result is how a call of Run ended.
type Result struct {
	// Output is stdout and stderr as they were interleaved.
	Output []byte
	// ExitCode is 128 plus the signal's number if a signal ended the program.
	ExitCode int
	// Exceeded is empty unless the program was ended for passing a limit.
	Exceeded Limit
	CPU      time.Duration
}

// Exit is how a Process ended by itself.
type Exit struct {
	Code int
	// Signal is a name such as SIGSEGV, when Code is 128 plus its number.
	Signal string
	// Exceeded is Memory when the kernel ended the process at its control group's limit.
	Exceeded Limit
}
