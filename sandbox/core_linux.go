package sandbox

import (
	"runtime"
	"slices"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// coreFolders is the path of a core's folder, without its number.
var coreFolders = "/sys/devices/system/cpu/cpu"

// coreUsers counts this process's holders of a core, by core.
var coreUsers = struct {
	sync.Mutex
	count map[int]int
}{count: map[int]int{}}

// OnOneCore calls f on the least busy core. The bots that f first resumes run there too, so that passing
// a turn between them and f never has to wake another core.
func OnOneCore(f func()) {
	defer HoldCore()()
	f()
}

// HoldCore is OnOneCore for a caller that gives its core up now and then. The same goroutine must release it, once.
func HoldCore() (release func()) {
	runtime.LockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return runtime.UnlockOSThread
	}
	core, unclaim := claimCore(&allowed)
	pinned := pin(0, core) == nil
	return func() {
		if pinned {
			// This fails only if the cores were taken from us, and then the kernel has reset the thread.
			_ = unix.SchedSetaffinity(0, &allowed)
		}
		unclaim()
		runtime.UnlockOSThread()
	}
}

// claimCore prefers a core that no botarena process has locked, and among equals the one that the
// kernel put us on. That is what spreads matches between containers, which share no locks.
func claimCore(allowed *unix.CPUSet) (core int, release func()) {
	var cores []int
	for core, count := 0, allowed.Count(); len(cores) < count; core++ {
		if allowed.IsSet(core) {
			cores = append(cores, core)
		}
	}
	current := max(0, slices.Index(cores, currentCore()))
	cores = slices.Concat(cores[current:], cores[:current])

	coreUsers.Lock()
	defer coreUsers.Unlock()
	slices.SortStableFunc(cores, func(a, b int) int { return coreUsers.count[a] - coreUsers.count[b] })
	core = cores[0]
	var lock descriptors
	for _, candidate := range cores {
		if coreUsers.count[candidate] == 0 && lockCore(candidate, &lock) {
			core = candidate
			break
		}
	}
	coreUsers.count[core]++
	return core, func() {
		coreUsers.Lock()
		defer coreUsers.Unlock()
		coreUsers.count[core]--
		lock.close()
	}
}

// lockCore locks the core's own folder, which every user can open and which leaves nothing behind.
func lockCore(core int, lock *descriptors) bool {
	fd, err := unix.Open(coreFolders+strconv.Itoa(core), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	*lock = append(*lock, fd)
	if unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB) != nil {
		lock.close()
		return false
	}
	return true
}

func currentCore() int {
	var core uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&core)), 0, 0) // fails only for a bad address
	return int(core)
}

func pin(pid, core int) error {
	var set unix.CPUSet
	set.Set(core)
	return unix.SchedSetaffinity(pid, &set)
}
