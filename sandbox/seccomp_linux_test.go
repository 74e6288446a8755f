package sandbox

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// The filters run in an interpreter here, so that each machine tests both architectures.

const (
	allowed = unix.SECCOMP_RET_ALLOW
	refused = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	unknown = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)
)

type filter struct {
	table *arch.Info
	kind  kind
	vm    *bpf.VM
}

func (f filter) verdict(t *testing.T, architecture arch.AuditArch, call int, arguments ...uint32) uint32 {
	t.Helper()
	// The interpreter loads words in network order.
	data := make([]byte, 64)
	binary.BigEndian.PutUint32(data[callOffset:], uint32(call))
	binary.BigEndian.PutUint32(data[archOffset:], uint32(architecture))
	for i, argument := range arguments {
		binary.BigEndian.PutUint32(data[argumentsOffset+8*i:], argument)
	}
	verdict, err := f.vm.Run(data)
	check(t, err)
	return uint32(verdict)
}

func (f filter) want(t *testing.T, want uint32, name string, arguments ...uint32) {
	t.Helper()
	call, found := f.table.SyscallNames[name]
	if got := f.verdict(t, f.table.ID, call, arguments...); !found || got != want {
		t.Errorf("%s, kind %d: %s%v (known: %v) gives %#x, want %#x", f.table.Name, f.kind, name, arguments, found, got, want)
	}
}

func eachFilter(t *testing.T, test func(filter)) {
	for goarch, table := range map[string]*arch.Info{"amd64": arch.X86_64, "arm64": arch.AARCH64} {
		for _, k := range []kind{build, bot} {
			code, err := assembleFilter(goarch, k)
			check(t, err)
			vm, err := bpf.NewVM(code)
			check(t, err)
			test(filter{table, k, vm})
		}
	}
}

func TestFilterRefusesByDefault(t *testing.T) {
	eachFilter(t, func(f filter) {
		rules := policy(f.kind)
		const x32 = 1 << 30
		for call := range 1100 {
			rule, listed := rules[f.table.SyscallNumbers[call]]
			want := unknown
			if plain, ok := append(rule, nil)[0].(bpf.RetConstant); ok {
				want = plain.Val
			} else if listed {
				continue // its arguments decide
			}
			if got, asX32 := f.verdict(t, f.table.ID, call), f.verdict(t, f.table.ID, call|x32); got != want || asX32 != unknown {
				t.Errorf("%s: call %d gives %#x, and %#x as x32; want %#x", f.table.Name, call, got, asX32, want)
			}
		}
		for _, other := range []*arch.Info{arch.I386, arch.ARM} {
			if got := f.verdict(t, other.ID, 3); got != unix.SECCOMP_RET_KILL_PROCESS {
				t.Errorf("%s: a call of %s gives %#x", f.table.Name, other.Name, got)
			}
		}
		for _, name := range []string{
			"ptrace", "process_vm_readv", "pidfd_open", "mount", "unshare", "setns", "chroot", "clone3", "bpf", "io_uring_setup",
			"userfaultfd", "perf_event_open", "keyctl", "add_key", "memfd_create", "shmget", "msgget", "mq_open", "connect", "bind",
			"sendmsg", "setsid", "setpgid", "setuid", "sched_setaffinity", "inotify_init1", "mknodat",
		} {
			f.want(t, unknown, name)
		}
		const succeedsUnrun = unix.SECCOMP_RET_ERRNO
		for _, name := range []string{"sched_setscheduler", "sched_setparam", "setpriority", "fsync"} {
			f.want(t, succeedsUnrun, name)
		}
	})
}

func TestFilterReadsArguments(t *testing.T) {
	const thread = unix.CLONE_VM | unix.CLONE_FS | unix.CLONE_FILES | unix.CLONE_SIGHAND | unix.CLONE_THREAD
	eachFilter(t, func(f filter) {
		onlyBuilds := map[kind]uint32{build: allowed, bot: refused}[f.kind]
		f.want(t, allowed, "clone", thread)
		f.want(t, onlyBuilds, "clone", uint32(unix.SIGCHLD))
		f.want(t, refused, "clone", thread|unix.CLONE_NEWUSER)
		f.want(t, allowed, "kill", 2, uint32(unix.SIGABRT))
		f.want(t, onlyBuilds, "tgkill", 2, 2, uint32(unix.SIGCONT))
		f.want(t, refused, "kill", 0)
		f.want(t, refused, "kill", math.MaxUint32)
		f.want(t, allowed, "ioctl", 1, unix.TCGETS)
		f.want(t, refused, "ioctl", 1, unix.TIOCSTI)
		f.want(t, refused, "fcntl", 1, unix.F_SETOWN)
		f.want(t, refused, "fcntl", 1, unix.F_SETPIPE_SZ)
		f.want(t, refused, "prctl", unix.PR_SET_DUMPABLE)
		f.want(t, allowed, "prctl", unix.PR_SVE_GET_VL)
		f.want(t, refused, "prctl", unix.PR_SET_THP_DISABLE)
		f.want(t, allowed, "prlimit64", 0)
		f.want(t, refused, "prlimit64", 1)
		f.want(t, allowed, "socketpair", unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC)
		f.want(t, refused, "socketpair", unix.AF_UNIX, unix.SOCK_DGRAM)
		// Without these no program starts. arm64 lacks their older forms.
		for _, name := range []string{"execve", "openat", "read", "mmap", "futex", "readlinkat", "faccessat", "ppoll", "dup3", "pipe2", "exit_group"} {
			f.want(t, allowed, name)
		}
	})
}

func TestPolicyNamesRealCalls(t *testing.T) {
	for _, k := range []kind{build, bot} {
		for name := range policy(k) {
			_, amd64 := arch.X86_64.SyscallNames[name]
			if _, arm64 := arch.AARCH64.SyscallNames[name]; !amd64 && !arm64 {
				t.Errorf("no architecture has %q", name)
			}
		}
	}
	_, err := compileFilter("riscv64", bot)
	wantError(t, err, "amd64 and arm64")
}
