package sandbox

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// slowestTouch is the most that the kernel is believed to take over a mebibyte of fresh pages. It
// takes a twentieth of that on most hosts, and half on a virtual machine whose own memory is fresh.
const slowestTouch = 10 * time.Millisecond

// runtimeMeter finds the part of a bot's CPU time that its runtime used for itself.
type runtimeMeter struct {
	// threads are those of Program.RuntimeThreads that have been found, by that name.
	threads map[string]*runtimeThread
	// turns counts the bot's resumptions.
	turns int

	// peak is the most memory that the bot has been seen to hold, and system its time in the kernel when last read.
	peak   int64
	system time.Duration
	// touchable is what the memory that it has taken in this turn may still cost.
	touchable time.Duration
	touching  time.Duration
}

type runtimeThread struct {
	// schedstat stays with the thread, where its number could pass to one of the bot's.
	schedstat int
	cpu       time.Duration
}

// RuntimeCPU returns how much of CPU was not the bot's thinking, up to the program's TimeAllowance:
// the time of its RuntimeThreads, and the kernel's time over memory beyond any that it held before.
func (p *Process) RuntimeCPU() time.Duration {
	m := &p.runtime
	if pid := p.pid(); pid != 0 && p.program.TimeAllowance > 0 {
		// A thread that appears after the first turn cannot have come before the bot's code.
		if m.turns == 1 && len(m.threads) < len(p.program.RuntimeThreads) {
			m.findThreads(pid, p.program.RuntimeThreads, &p.files)
		}
		m.readThreads()
		m.readTouching(pid)
	}
	total := m.touching
	for _, thread := range m.threads {
		total += thread.cpu
	}
	return min(total, p.program.TimeAllowance)
}

func (m *runtimeMeter) beginTurn() {
	m.turns++
	m.touchable = 0
}

func (m *runtimeMeter) findThreads(pid int, wanted []string, owner *descriptors) {
	if m.threads == nil {
		m.threads = map[string]*runtimeThread{}
	}
	folders := threadsByAge(pid)
	for _, name := range wanted {
		if m.threads[name] != nil {
			continue
		}
		folder, found := pickThread(folders, name)
		if !found {
			continue
		}
		if fd, err := unix.Open(folder+"schedstat", unix.O_RDONLY|unix.O_CLOEXEC, 0); err == nil {
			*owner = append(*owner, fd)
			m.threads[name] = &runtimeThread{schedstat: fd}
		}
	}
}

// threadsByAge is threads in the kernel's order, oldest first. Their numbers may have wrapped round.
func threadsByAge(pid int) []string {
	tasks := procPath(pid, "task/")
	listing, err := os.Open(tasks)
	if err != nil {
		return nil
	}
	defer listing.Close()
	folders, _ := listing.Readdirnames(-1)
	for i, id := range folders {
		folders[i] = tasks + id + "/"
	}
	return folders
}

// pickThread finds one of Program.RuntimeThreads. A thread can give itself any name, but cannot take
// a name from another, so a name that two have proves nothing.
func pickThread(folders []string, name string) (folder string, found bool) {
	if digits, byPlace := strings.CutPrefix(name, "#"); byPlace {
		place, _ := strconv.Atoi(digits)
		if place < 1 || place > len(folders) {
			return "", false
		}
		return folders[place-1], true
	}
	named := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool {
		actual, _ := readProc(folder + "comm")
		return string(actual) != name+"\n"
	})
	if len(named) != 1 {
		return "", false
	}
	return named[0], true
}

func (m *runtimeMeter) readThreads() {
	var text [64]byte
	for _, thread := range m.threads {
		// Once a thread has ended, its last reading stands.
		if n, err := unix.Pread(thread.schedstat, text[:], 0); err == nil {
			nanoseconds, _, _ := bytes.Cut(text[:n], []byte(" "))
			thread.cpu = max(thread.cpu, time.Duration(number(nanoseconds)))
		}
	}
}

// readTouching counts time in the kernel, where no bot thinks, as far as new memory accounts for it.
func (m *runtimeMeter) readTouching(pid int) {
	status, _ := readProc(procPath(pid, "status"))
	kibibytes, _ := numberAfter(status, "RssAnon:")
	if grown := kibibytes<<10 - m.peak; grown > 0 {
		m.peak += grown
		m.touchable += time.Duration(grown) * slowestTouch / (1 << 20)
	}
	system := max(m.system, systemCPU(pid))
	spent := min(system-m.system, m.touchable)
	m.system = system
	m.touchable -= spent
	m.touching += spent
}
