package sandbox

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// The meter gives the verdict. The group only stops what the meter is too late for, or cannot see.
const cgroupHeadroom = 64 << 20

// ownCgroups begins the names of this process's groups.
var ownCgroups = "botarena-" + rand.Text() + "-"

// cgroupParent is the memory control group that holds the groups of sandboxes. A nil one makes no groups.
type cgroupParent struct {
	folder string
	// limitFile and eventsFile differ between the two versions of control groups.
	limitFile, eventsFile string
	janitor               sync.Once
}

// findCgroupParent returns nil unless groups with a memory limit can be made within the group that we were started in.
func findCgroupParent() *cgroupParent {
	memberships, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(memberships)) {
		_, membership, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, path, _ := strings.Cut(membership, ":")
		switch controllers {
		case "memory":
			if own := filepath.Join("/sys/fs/cgroup/memory", path); isOursToWrite(own) {
				return &cgroupParent{folder: own, limitFile: "memory.limit_in_bytes", eventsFile: "memory.oom_control"}
			}
		case "": // version 2
			folder, err := findUnifiedParent(filepath.Join("/sys/fs/cgroup", path))
			if err != nil {
				slog.Warn("sandboxes get no hard memory limit, although a control group was delegated", "error", err)
			} else if folder != "" {
				return &cgroupParent{folder: folder, limitFile: "memory.max", eventsFile: "memory.events"}
			}
		}
	}
	return nil
}

// wordsOf reads one of a group's files. A missing one has no words.
func wordsOf(folder, name string) []string {
	content, _ := os.ReadFile(filepath.Join(folder, name))
	return strings.Fields(string(content))
}

func lists(folder, name, word string) bool { return slices.Contains(wordsOf(folder, name), word) }

func writeControl(folder, name, value string) error {
	return os.WriteFile(filepath.Join(folder, name), []byte(value), 0)
}

// startJanitor has our groups removed when this process ends, as they outlive one that is killed.
func (p *cgroupParent) startJanitor() {
	const script = `for try in $(seq 100); do set -- "$0"*; [ -e "$1" ] && ! rmdir "$@" || exit; sleep 0.1; done`
	_, _ = afterExit(script, filepath.Join(p.folder, ownCgroups), func() {}) // an empty group does no harm
}

// cgroup is one sandbox's group. It only hardens limits, so a sandbox goes without if it cannot be
// made, and all methods accept nil.
type cgroup struct {
	parent *cgroupParent
	// ready is closed when folder is set, or stays empty for good.
	ready  chan struct{}
	folder string
}

// enclose moves a process into a new group. It returns at once, as the kernel can take 20 ms over that.
func (p *cgroupParent) enclose(pid int, l Limits) *cgroup {
	if p == nil {
		return nil
	}
	group := &cgroup{parent: p, ready: make(chan struct{})}
	go func() {
		defer close(group.ready)
		p.janitor.Do(p.startJanitor)
		folder, err := os.MkdirTemp(p.folder, ownCgroups)
		if err != nil {
			return
		}
		group.folder = folder
		// With swap to go to, a program would pass the limit and not be stopped. Only version 2 has this file.
		_ = writeControl(folder, "memory.swap.max", "0")
		limit := l.MemoryBytes + l.ScratchBytes + cgroupHeadroom
		if err := writeControl(folder, p.limitFile, strconv.FormatInt(limit, 10)); err == nil {
			_ = writeControl(folder, "cgroup.procs", strconv.Itoa(pid)) // it may have ended
		}
	}()
	return group
}

// wait reports whether there is a group.
func (g *cgroup) wait() bool {
	if g == nil {
		return false
	}
	<-g.ready
	return g.folder != ""
}

// ranOut reports whether the kernel killed a process at the group's own limit, not at the host's.
func (g *cgroup) ranOut() bool {
	if !g.wait() {
		return false
	}
	events, _ := readProc(filepath.Join(g.folder, g.parent.eventsFile))
	kills, _ := numberAfter(events, "oom_kill ")
	reached, found := numberAfter(events, "oom ")
	if !found {
		failures, _ := readProc(filepath.Join(g.folder, "memory.failcnt"))
		reached = number([]byte(strings.TrimSpace(string(failures))))
	}
	return kills > 0 && reached > 0
}

func (g *cgroup) remove() error {
	if !g.wait() {
		return nil
	}
	// A group that is still busy with a dying process is left to the janitor.
	if err := unix.Rmdir(g.folder); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, unix.EBUSY) {
		return fmt.Errorf("remove control group %s: %w", g.folder, err)
	}
	return nil
}
