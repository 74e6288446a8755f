package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// In version 2 of control groups, a group holds either processes or groups with limits. So the processes
// of a delegated group move to this leaf, and sandboxes get its siblings.
const leafName = "botarena"

// findUnifiedParent returns the group in which sandboxes' groups can be made, given our own, or "".
func findUnifiedParent(own string) (string, error) {
	switch above := filepath.Dir(own); {
	case filepath.Base(own) == leafName && isDelegated(above):
		return above, claim(above)
	case isDelegated(own):
		return own, claim(own)
	case lists(own, "cgroup.subtree_control", "memory") && isOursToWrite(own):
		return own, nil // only the root group may have both processes and limited children
	default:
		return "", nil
	}
}

// isDelegated reports whether systemd has left a group and its memory to us, as it does for a unit with Delegate=yes.
// Being able to write is not enough: root can write to groups that systemd goes on managing.
func isDelegated(folder string) bool {
	mark := make([]byte, 1)
	_, err := unix.Getxattr(folder, "user.delegate", mark)
	return err == nil && mark[0] == '1' && unix.Access(folder, unix.W_OK) == nil && lists(folder, "cgroup.controllers", "memory")
}

// isOursToWrite also checks that the folder is our group, which it need not be in a container.
func isOursToWrite(folder string) bool {
	return unix.Access(folder, unix.W_OK) == nil && lists(folder, "cgroup.procs", strconv.Itoa(os.Getpid()))
}

// claim empties a delegated group into its leaf, and turns on memory limits for its children.
func claim(folder string) error {
	leaf := filepath.Join(folder, leafName)
	if err := os.Mkdir(leaf, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("make a control group: %w", err)
	}
	// A process that forks while the others are moved leaves the group busy, and then they are moved again.
	const tries = 10
	var err error
	for range tries {
		for _, pid := range wordsOf(folder, "cgroup.procs") {
			_ = writeControl(leaf, "cgroup.procs", pid) // it may have ended, and otherwise the next write fails
		}
		err = writeControl(folder, "cgroup.subtree_control", "+memory")
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("turn on memory limits: %w", err)
}
