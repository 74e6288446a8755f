package sandbox

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// allowedCalls reach nothing but the program's own threads, memory and view of the files.
// A name that an architecture lacks is left out there.
const allowedCalls = `
	read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek sendfile copy_file_range
	open openat creat close close_range dup dup2 dup3 pipe pipe2 truncate ftruncate
	stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
	link linkat symlink symlinkat chmod fchmod fchmodat umask utime utimes utimensat

	brk munmap mmap mremap mprotect msync mincore membarrier

	poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
	eventfd eventfd2 signalfd4 timerfd_create timerfd_settime timerfd_gettime
	sendto recvfrom shutdown getsockname getsockopt

	futex set_robust_list set_tid_address rseq arch_prctl sched_yield execve exit exit_group wait4 waitid
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
	restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep

	clock_gettime clock_getres gettimeofday time times getrusage getrandom uname sysinfo getcpu
	capget getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getpriority
	getrlimit sched_getaffinity sched_getparam sched_getscheduler
	sched_get_priority_max sched_get_priority_min`

// buildCalls are for a compiler's driver.
const buildCalls = "setrlimit fork vfork flock recvmsg timer_create timer_settime timer_delete"

// launcherCalls set a bot's sandbox up. The bot's own filter, which it cannot take off, has them as in any other sandbox.
const launcherCalls = `recvmsg clone vfork unshare setns open_tree move_mount mount_setattr mount umount2
	setresuid setresgid capset prctl`

const namespaceFlags = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
	unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET

// policy says what happens to each system call. Any other fails with ENOSYS, on which libraries
// fall back to an older one: from clone3, whose flags a filter cannot read, to clone.
func policy(k kind) map[string]rule {
	// A number below 1 means a process group, and all sandboxes are in the lifeline's.
	oneProcess := between(0, 1, math.MaxInt32)
	commands := []uint32{unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL, unix.F_GETPIPE_SZ}
	rules := map[string]rule{
		"clone":     allowIf(masked(0, namespaceFlags, 0)),
		"kill":      allowIf(oneProcess),
		"tgkill":    allowIf(),
		"tkill":     allowIf(),
		"prlimit64": allowIf(oneOf(0, 0)),
		"fcntl":     allowIf(oneOf(1, append(commands, unix.F_GETLK, unix.F_SETLK, unix.F_SETLKW)...)),
		"ioctl":     allowIf(oneOf(1, unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCINQ, fionbio, fionclex, fioclex)),
		"madvise": allowIf(oneOf(2, unix.MADV_NORMAL, unix.MADV_RANDOM, unix.MADV_SEQUENTIAL, unix.MADV_WILLNEED,
			unix.MADV_DONTNEED, unix.MADV_FREE, unix.MADV_HUGEPAGE, unix.MADV_NOHUGEPAGE, unix.MADV_DONTDUMP, unix.MADV_DONTFORK)),
		"prctl": allowIf(oneOf(0, unix.PR_SET_NAME, unix.PR_GET_NAME, unix.PR_GET_NO_NEW_PRIVS, unix.PR_GET_SECCOMP,
			// A JVM asks for the length of arm64's vectors, and some crash if they are not told.
			unix.PR_SVE_GET_VL, unix.PR_SVE_SET_VL, unix.PR_SME_GET_VL)),
		// Runtimes use a connected pair as a pipe. A datagram pair could send to other addresses.
		"socketpair": allowIf(oneOf(0, unix.AF_UNIX), masked(1, 0xf, unix.SOCK_STREAM, unix.SOCK_SEQPACKET)),
		"socket":     fail(unix.EACCES),
		// It could take disk space without growing a file. Linkers do without.
		"fallocate": fail(unix.EOPNOTSUPP),
	}
	// These would let a program empty the host's page cache, or keep its disk busy. None needs their effect.
	rules["fadvise64"], rules["fsync"], rules["fdatasync"] = fail(0), fail(0), fail(0)
	// Mono aborts unless it can set its threads' priority, which stays as it is.
	rules["sched_setscheduler"], rules["sched_setparam"], rules["setpriority"] = fail(0), fail(0), fail(0)
	for _, name := range []string{"getxattr", "lgetxattr", "fgetxattr", "listxattr", "llistxattr", "flistxattr"} {
		rules[name] = fail(unix.EOPNOTSUPP) // as on a file system without attributes, which tools accept silently
	}
	calls := allowedCalls
	if k == build {
		calls += " " + buildCalls
	} else {
		rules["clone"] = allowIf(masked(0, namespaceFlags|unix.CLONE_THREAD|unix.CLONE_VFORK|unix.CLONE_FILES, unix.CLONE_THREAD|unix.CLONE_FILES))
		// A bot must not undo a pause, with SIGCONT from a thread or from a timer of timer_create.
		rules["kill"] = allowIf(oneProcess, not(oneOf(1, uint32(unix.SIGCONT))))
		rules["tkill"] = allowIf(not(oneOf(1, uint32(unix.SIGCONT))))
		rules["tgkill"] = allowIf(not(oneOf(2, uint32(unix.SIGCONT))))
		// Ruby warns on every start unless it gets such a timer, so one can be made but never fires.
		rules["timer_create"], rules["timer_settime"], rules["timer_delete"] = fail(0), fail(0), fail(0)
		// A lock on a system file would be a way to talk to other bots. One process has nobody to
		// lock out, so flock may succeed without doing anything.
		rules["fcntl"] = allowIf(oneOf(1, commands...))
		rules["flock"] = fail(0)
		// Contestants raise their stack's limit out of habit, and Python throws if that fails. No limit changes.
		const newLimit = 2
		rules["setrlimit"] = fail(0)
		rules["prlimit64"] = slices.Concat(rule(oneOf(0, 0)), fail(unix.EPERM), rule(oneOf(newLimit, 0)), fail(0), allowIf())
	}
	if k == resident {
		calls += " " + launcherCalls
	}
	for name := range strings.FieldsSeq(calls) {
		rules[name] = allowIf()
	}
	return rules
}

// launchedPolicy takes back what a launcher may do beyond a bot. The rest is left to the launcher's
// filter, which the bot inherits: the kernel would take longer to compile it again than to start the bot.
func launchedPolicy() map[string]rule {
	ofBot, rules := policy(bot), map[string]rule{}
	for name := range strings.FieldsSeq(launcherCalls) {
		rules[name] = ofBot[name]
		if rules[name] == nil {
			rules[name] = fail(unix.ENOSYS)
		}
	}
	return rules
}

// These requests of ioctl are the same on both architectures, and missing from package unix.
const (
	fionbio  = 0x5421
	fionclex = 0x5450
	fioclex  = 0x5451
)
