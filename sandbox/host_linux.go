package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// Sandbox starts programs, each in isolation of its own. It is safe for concurrent use.
type Sandbox struct {
	// bwrap is empty in an Unsafe sandbox.
	bwrap  string
	users  *users
	system systemView
	// hasProc is false where a new /proc may not be mounted, as in a container that masks parts of its own.
	hasProc bool
	filters map[kind][]byte
	cgroups *cgroupParent
	// launchers is nil if every bot gets a bubblewrap of its own.
	launchers *launchers
	// oomKills is how many processes the host was last seen to have killed for want of memory.
	oomKills atomic.Int64

	mu     sync.RWMutex
	hidden []string
}

// kind is what a sandbox is for.
type kind int

const (
	build    kind = iota // many processes
	bot                  // one process
	resident             // a launcher
	launched             // only a filter: what a launcher's bot adds to the one that it inherits
)

// noProcVariable, when set, makes any host do without /proc, to try a language as it will run in a container.
const noProcVariable = "BOTARENA_SANDBOX_NO_PROC"

// New checks that this host can isolate programs. Its error says how to fix the host.
// It turns off transparent huge pages for this process and its children. If systemd has delegated this
// process's control group, the group's processes move to a new one beneath it.
func New() (*Sandbox, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("the sandbox needs bubblewrap 0.8 or later: run `sudo apt-get install bubblewrap`, or install your system's package of that name")
	}
	s := &Sandbox{bwrap: bwrap, system: findSystem(), filters: map[kind][]byte{}, cgroups: findCgroupParent()}
	s.users, err = findUsers()
	if err != nil {
		return nil, unusable(err)
	}
	for _, k := range []kind{build, bot, resident, launched} {
		s.filters[k], err = compileFilter(runtime.GOARCH, k)
		if err != nil {
			return nil, err
		}
	}
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		return nil, fmt.Errorf("the sandbox needs /proc and a kernel with CONFIG_PROC_CHILDREN, as every common distribution has: %w", err)
	}
	if err := keepDescriptorsPrivate(); err != nil {
		return nil, err
	}
	// Children inherit this, and no bot can undo it. Where huge pages are the default, each byte of a
	// sparse table would take 2 MiB, and a bot would pass its memory limit on that host alone.
	if err := unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("turn off transparent huge pages: %w", err)
	}
	if os.Getenv(noLauncherVariable) == "" {
		s.launchers = &launchers{}
	}
	s.oomKills.Store(hostOOMKills())
	s.hasProc = os.Getenv(noProcVariable) == ""
	err = s.probe()
	if err != nil && s.hasProc {
		s.hasProc = false
		err = s.probe()
	}
	if err != nil {
		return nil, unusable(err)
	}
	return s, nil
}

func unusable(cause error) error {
	return fmt.Errorf("the sandbox does not work here: %w\n%s", cause, observeHost().advice(cause.Error()))
}

// Unsafe returns a Sandbox that isolates nothing: programs run as the user, with only their time,
// memory and output watched. A Program with nil Env gets the user's environment, and paths under a
// Mount's Inside are rewritten to its Host.
func Unsafe() *Sandbox { return &Sandbox{} }

// HasHardMemoryLimit reports whether control groups back up the meter on this host.
func (s *Sandbox) HasHardMemoryLimit() bool { return s.cgroups != nil }

func (s *Sandbox) isolates() bool { return s.bwrap != "" }

func (s *Sandbox) probe() error {
	result, err := s.run(context.Background(), Program{Args: []string{"/bin/true"}}, Limits{}, nil)
	if err == nil && result.ExitCode != 0 {
		err = fmt.Errorf("exit code %d: %s", result.ExitCode, result.Output)
	}
	return err
}

// keepDescriptorsPrivate stops descriptors that this process inherited from reaching a sandbox.
// Those that Go opens never do.
func keepDescriptorsPrivate() error {
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return fmt.Errorf("list open files: %w", err)
	}
	for _, entry := range entries {
		if fd, _ := strconv.Atoi(entry.Name()); fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
	return nil
}
