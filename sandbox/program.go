package sandbox

// Program is something that can run in a sandbox. It sees the system's read-only /usr and
// library folders, its Mounts, a small private /tmp, and nothing else.
type Program struct {
	// Args[0] is a path inside the sandbox.
	Args []string
	// Env is the whole environment, as KEY=value.
	Env    []string
	Dir    string
	Mounts []Mount
	// MemoryAllowance is what the language's runtime takes for itself, on top of any limit.
	MemoryAllowance int64
	// OutOfMemory, if not empty, is what the runtime prints to stderr when it gives up for want of memory.
	OutOfMemory string
}

// Mount shows a host file or folder inside the sandbox.
type Mount struct {
	Host     string
	Inside   string
	Writable bool
}
