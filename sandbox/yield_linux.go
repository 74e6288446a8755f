package sandbox

import (
	"path"

	"golang.org/x/sys/unix"
)

// yieldingNice is how much nicer than this process a yielding build is. It then gets a tenth of a core that it shares.
const yieldingNice = 10

// yieldIfLong lowers the priority of every thread of a build. Those that they start inherit it.
func (r *running) yieldIfLong() {
	if r.limits.YieldAfter == 0 || r.result.CPU < r.limits.YieldAfter || r.first == nil {
		return
	}
	own, err := niceOf(0)
	if err != nil {
		return
	}
	for _, pid := range family(r.first.pid) {
		for _, thread := range threads(pid) {
			// If it fails, the thread has ended, or only keeps its priority.
			_ = unix.Setpriority(unix.PRIO_PROCESS, int(number([]byte(path.Base(thread)))), own+yieldingNice)
		}
	}
}

// niceOf undoes the kernel's way of answering, which is 20 less the value so as never to be negative.
func niceOf(thread int) (int, error) {
	answer, err := unix.Getpriority(unix.PRIO_PROCESS, thread)
	return 20 - answer, err
}
