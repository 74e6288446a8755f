package sandbox

import "time"

// Program is something that can run in a sandbox. It sees the system's read-only /usr and
// library folders, its Mounts, a small private /tmp, and nothing else.
type Program struct {
	// Args[0] is a path inside the sandbox.
	Args []string
	// Env is the whole environment, as KEY=value.
	Env []string
	// Dir is made if it lies under the Path of the Copy.
	Dir    string
	Mounts []Mount
	// MemoryAllowance is what the language's runtime takes for itself, on top of any limit.
	MemoryAllowance int64
	// OutOfMemory, if not empty, is what the runtime prints to stderr when it gives up for want of memory.
	OutOfMemory string

	// Copy is a folder that the program finds in its scratch space. The zero Copy is none.
	Copy Copy
	// Static means that the program loads no libraries, so that it starts without the mounts that find them.
	Static bool
	// FixedProc gives a bot the stand-in for /proc even where it could have a real one, so that it
	// sees the same on a host as in a container.
	FixedProc bool
	// TimeAllowance is the most of a bot's CPU time that Process.RuntimeCPU lays to its runtime.
	TimeAllowance time.Duration
	// RuntimeThreads are those that run none of the bot's code, such as a JIT's. Each is given by its
	// name, which no other thread may have, or as "#3" for the third thread of the process. The
	// runtime must start them before the bot's code, or the bot could take their place.
	RuntimeThreads []string
	// StartupAllowance is how long the runtime takes to start. Whoever keeps the clock allows for it.
	StartupAllowance time.Duration
}

// Mount shows a host file or folder inside the sandbox.
type Mount struct {
	Host     string
	Inside   string
	Writable bool
}

// Copy is a writable, throw-away copy of some files of a Mount. It takes no room from Limits.ScratchBytes.
type Copy struct {
	// Original is the Mount's Inside, and Path is a folder under /tmp.
	Original, Path string
	// Files are the regular files to copy, by their relative paths.
	Files []string
	Links []Link
}

// Link is a symbolic link in a Copy. Name is relative to the copy, and Target is a path inside the sandbox.
type Link struct{ Name, Target string }

// MaxCopyEntries bounds the Files and Links of a Copy together, as each takes some of bubblewrap's 9,000 arguments.
const MaxCopyEntries = 1500
