package sandbox

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	// Root's files have this owner inside. They need one, for bubblewrap to reach into root's home,
	// and it cannot be 0, or bubblewrap would lose its capabilities when it changes user.
	rootInside = 1 << 31
	// Sandboxes get the highest ids below rootInside, which no distribution hands out.
	spareUsers = 1 << 14
)

// users gives each of root's sandboxes a user of its own, as root's files would be open to root
// and its threads not counted. bubblewrap enters a user namespace that holds these users, changes
// to one, mounts, and drops its capabilities. That is a quarter cheaper than a program like setpriv.
type users struct {
	namespace *os.File
	first     int

	mu    sync.Mutex
	taken map[int]bool
}

// findUsers returns nil for an ordinary user, whose sandboxes each get a user namespace instead.
func findUsers() (*users, error) {
	if os.Geteuid() != 0 {
		return nil, requireCountByNamespace()
	}
	uids, err := readIDs("uid_map")
	if err != nil {
		return nil, err
	}
	gids, err := readIDs("gid_map")
	if err != nil {
		return nil, err
	}
	end := min(endOfSpare(uids), endOfSpare(gids))
	if end == 0 {
		return nil, errors.New("as root the sandbox needs users to change to, and this container has too few: run botarena as an ordinary user")
	}
	namespace, err := newNamespace(uids, gids)
	if err != nil {
		return nil, fmt.Errorf("make a user namespace, for which root needs CAP_SETUID, CAP_SETGID and CAP_SETFCAP: %w", err)
	}
	return &users{namespace: namespace, first: end - spareUsers, taken: map[int]bool{}}, nil
}

func readIDs(name string) ([]syscall.SysProcIDMap, error) {
	text, err := os.ReadFile("/proc/self/" + name)
	if err != nil {
		return nil, fmt.Errorf("the kernel has no user namespaces: %w", err)
	}
	return parseIDs(string(text))
}

// parseIDs turns our own map of ids into one for a child namespace, where all but root keep their number.
func parseIDs(text string) ([]syscall.SysProcIDMap, error) {
	ids := []syscall.SysProcIDMap{{ContainerID: rootInside, HostID: 0, Size: 1}}
	for line := range strings.Lines(text) {
		var start, outside, count int
		if _, err := fmt.Sscan(line, &start, &outside, &count); err != nil {
			return nil, fmt.Errorf("read the range of ids %q: %w", line, err)
		}
		if from, to := max(start, 1), min(start+count, rootInside); from < to {
			ids = append(ids, syscall.SysProcIDMap{ContainerID: from, HostID: from, Size: to - from})
		}
	}
	return ids, nil
}

// endOfSpare returns the end of the highest range that has ids to spare, or 0.
func endOfSpare(ids []syscall.SysProcIDMap) (end int) {
	for _, r := range ids {
		if r.Size >= 2*spareUsers {
			end = max(end, r.HostID+r.Size)
		}
	}
	return end
}

// newNamespace starts a process in a new user namespace, only to keep the namespace.
func newNamespace(uids, gids []syscall.SysProcIDMap) (*os.File, error) {
	shell := exec.Command("/bin/sh") //nolint:noctx // it ends with its input, below
	shell.Env = []string{}
	shell.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWUSER, UidMappings: uids, GidMappings: gids}
	input, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	namespace, err := os.Open(procPath(shell.Process.Pid, "ns/user"))
	return namespace, errors.Join(err, input.Close(), shell.Wait())
}

func requireCountByNamespace() error {
	var name unix.Utsname
	if err := unix.Uname(&name); err != nil {
		return fmt.Errorf("read the kernel's version: %w", err)
	}
	var version [2]int
	release := unix.ByteSliceToString(name.Release[:])
	if _, err := fmt.Sscanf(release, "%d.%d", &version[0], &version[1]); err == nil && slices.Compare(version[:], []int{5, 14}) < 0 {
		return fmt.Errorf("the sandbox needs Linux 5.14 or later to limit threads, and this is %s: upgrade, or run botarena as root", release)
	}
	return nil
}

// take returns a user that none of our sandboxes has. Without users it returns 0.
func (u *users) take() int {
	if u == nil {
		return 0
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	for {
		// The host runs out of processes long before this runs out of users.
		if user := u.first + rand.IntN(spareUsers); !u.taken[user] {
			u.taken[user] = true
			return user
		}
	}
}

func (u *users) giveBack(user int) {
	u.mu.Lock()
	defer u.mu.Unlock()
	delete(u.taken, user)
}
