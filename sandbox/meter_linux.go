package sandbox

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

// A process can end between any two of these readings. It then reads as using nothing.

const (
	clockTick = 10 * time.Millisecond // USER_HZ, which is fixed on both architectures
	// Page tables beyond what any honest program needs count as memory.
	freePageTables = 8 << 20
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// readProc is os.ReadFile without its five calls to set a file up for Go's poller.
func readProc(path string) ([]byte, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer (&descriptors{fd}).close()
	var content []byte
	for {
		content = slices.Grow(content, 2048) // a status file in one read
		n, err := read(fd, content[len(content):cap(content)])
		if n <= 0 {
			return content, err
		}
		content = content[:len(content)+n]
	}
}

// numberAfter returns the number that follows a label at the start of any line but the first.
func numberAfter(text []byte, label string) (int64, bool) {
	_, rest, found := bytes.Cut(text, []byte("\n"+label))
	for field := range bytes.FieldsSeq(rest) {
		return number(field), found
	}
	return 0, false
}

func number(digits []byte) int64 {
	n, _ := strconv.ParseInt(string(digits), 10, 64)
	return n
}

// procStat is what we use of a stat file.
type procStat struct {
	state  byte
	faults int64
	// resident counts pages, those of files too.
	resident int64
	// cpu includes the children that the process has waited for.
	cpu time.Duration
}

func readStat(path string) procStat {
	text, _ := readProc(path)
	// The name before the last bracket is the program's to choose.
	fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:])
	if len(fields) < 22 {
		return procStat{}
	}
	ticks := number(fields[11]) + number(fields[12]) + number(fields[13]) + number(fields[14])
	return procStat{state: fields[0][0], faults: number(fields[7]) + number(fields[9]), resident: number(fields[21]), cpu: time.Duration(ticks) * clockTick}
}

// threads returns the folder of each thread, with a trailing slash.
func threads(pid int) []string {
	tasks := procPath(pid, "task/")
	entries, _ := os.ReadDir(tasks)
	folders := make([]string, len(entries))
	for i, entry := range entries {
		folders[i] = tasks + entry.Name() + "/"
	}
	return folders
}

func children(pid int) []int {
	var pids []int
	for _, thread := range threads(pid) {
		pids = append(pids, childrenOf(thread)...)
	}
	return pids
}

func childrenOf(thread string) (pids []int) {
	list, _ := readProc(thread + "children")
	for field := range bytes.FieldsSeq(list) {
		pids = append(pids, int(number(field)))
	}
	return pids
}

// family returns a process and its descendants, parents first, so that a child that is reaped
// meanwhile is not counted twice.
func family(pid int) []int {
	pids := []int{pid}
	for i := 0; i < len(pids); i++ {
		pids = append(pids, children(pids[i])...)
	}
	return pids
}

// A process has three CPU clocks. The scheduler's is exact, and is the one that clock_getcpuclockid(3)
// names. The others are sampled at the kernel's tick on most hosts.
const (
	userAndSystemClock = 0
	userClock          = 1
	schedulerClock     = 2
)

func readClock(pid, clock int) time.Duration {
	var now unix.Timespec
	if unix.ClockGettime(int32(^pid<<3|clock), &now) != nil {
		return 0
	}
	return time.Duration(now.Nano())
}

// processCPU does not use the stat file, which is too coarse for a turn.
func processCPU(pid int) time.Duration { return readClock(pid, schedulerClock) }

// systemCPU is a process's time in the kernel. A tick between the two readings can only make it less.
func systemCPU(pid int) time.Duration {
	both := readClock(pid, userAndSystemClock)
	user := readClock(pid, userClock)
	if user == 0 {
		return 0 // it may have just ended
	}
	return both - user
}

func asleep(pid int) bool {
	// Most looks find the main thread at work, and can spare the list of the others.
	if readStat(procPath(pid, "stat")).state == 'R' {
		return false
	}
	sleeping := false
	for _, thread := range threads(pid) {
		switch readStat(thread + "stat").state {
		case 'S', 'T':
			sleeping = true
		case 'Z': // a main thread that has left the others to it
		default:
			return false
		}
	}
	return sleeping
}

// farBelow reports whether a process cannot be near a limit on memory, which spares reading more of
// it. Whatever is not resident now has taken a fault, and a fault brings a page and at most four of page tables.
func (s procStat) farBelow(limit int64) bool {
	return s.state != 'Z' && (s.resident+5*s.faults)*int64(os.Getpagesize()) < limit/2
}

// memoryOf returns the memory that a process is charged, given what it may still have.
func (c *cell) memoryOf(pid int, stat procStat, limit int64) int64 {
	// When the main thread has exited, only the others show the process's memory.
	folders := []string{procPath(pid, "")}
	if stat.state == 'Z' {
		folders = threads(pid)
	}
	for _, folder := range folders {
		status, _ := readProc(folder + "status")
		anonymous, found := numberAfter(status, "RssAnon:")
		if !found {
			continue
		}
		shared, _ := numberAfter(status, "RssShmem:")
		swapped, _ := numberAfter(status, "VmSwap:")
		tables, _ := numberAfter(status, "VmPTE:")
		used := (anonymous+shared+swapped)<<10 + max(0, tables<<10-freePageTables)
		// Pages of a shared anonymous mapping stay in memory when they are unmapped, and show nowhere.
		// So whoever holds one is charged every page that it has ever touched, as far as the host's
		// shared memory has grown.
		if touched := stat.faults * int64(os.Getpagesize()); touched > limit && sharesMemory(folder) {
			return max(used, min(touched, used-shared<<10+hostShared()-c.sharedAtStart))
		}
		return used
	}
	return 0
}

func sharesMemory(folder string) bool {
	mappings, err := readProc(folder + "maps")
	if errors.Is(err, unix.EACCES) {
		// It is hiding them, unless it is merely on its way out.
		status, _ := readProc(folder + "status")
		_, alive := numberAfter(status, "RssAnon:")
		return alive
	}
	return bytes.Contains(mappings, []byte("/dev/zero (deleted)"))
}

// scratchFiles counts the files in a sandbox's /tmp, each of which takes memory that its size limit ignores.
func scratchFiles(pid int, l Limits) uint64 {
	var stat unix.Statfs_t
	if unix.Statfs(procPath(pid, "root/tmp"), &stat) != nil || stat.Type != unix.TMPFS_MAGIC {
		return 0
	}
	if int64(stat.Blocks) != (l.ScratchBytes+stat.Bsize-1)/stat.Bsize {
		return 0 // the sandbox is still being set up, and this is the host's /tmp
	}
	return stat.Files - stat.Ffree
}

func hostShared() int64 {
	var info unix.Sysinfo_t
	_ = unix.Sysinfo(&info) // fails only for a bad address
	return int64(info.Sharedram) * int64(info.Unit)
}

func hostOOMKills() int64 {
	counters, _ := readProc("/proc/vmstat")
	kills, _ := numberAfter(counters, "oom_kill ")
	return kills
}
