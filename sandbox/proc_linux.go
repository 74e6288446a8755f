package sandbox

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A container may not mount a new /proc. A bot then gets a stand-in: fixed files for what libraries
// commonly read, and named pipes behind /dev/stdin, /dev/stdout and /dev/stderr.

func (c *cell) hasStandInProc() bool {
	return c.kind == resident || c.kind == bot && c.box.isolates() && (c.program.FixedProc || !c.box.hasProc)
}

// procArgs returns bubblewrap's arguments for /proc.
func (c *cell) procArgs(passed *passedFiles) ([]string, error) {
	if c.box.hasProc && !c.hasStandInProc() {
		args := []string{"--proc", "/proc"}
		if c.kind == bot {
			// The first process is bubblewrap's, and closes its own files only once the bot has started.
			args = append(args, "--tmpfs", "/proc/1", "--remount-ro", "/proc/1")
		}
		// A writable /proc would let a program take over the sandbox's first process, which is not metered.
		return append(args, "--remount-ro", "/proc"), nil
	}
	args := []string{"--symlink", c.executable(), "/proc/self/exe"}
	if c.kind == build {
		return args, nil
	}
	if c.kind == bot {
		args = append(args, "--ro-bind", filepath.Join(c.hostFolder, pipesFolder), streamsFolder)
	}
	for name, content := range standInFiles() {
		fd, err := holding(&passed.owned, []byte(content))
		if err != nil {
			return nil, err
		}
		args = append(args, "--file", passed.add(fd), "/proc/"+name)
	}
	return args, nil
}

// executable returns where /proc/self/exe leads. Runtimes find their own libraries through that link.
func (c *cell) executable() string {
	if actual, err := filepath.EvalSymlinks(c.program.Args[0]); err == nil && c.box.showsInPlace(c.program, actual) {
		return actual
	}
	return c.program.Args[0]
}

// standInFiles have the form of the real ones. Whatever would change while the bot runs is zero.
var standInFiles = sync.OnceValue(func() map[string]string {
	var host unix.Sysinfo_t
	_ = unix.Sysinfo(&host) // fails only for a bad address
	kibibytes := host.Totalram * uint64(host.Unit) >> 10
	const idleCore = " 0 0 0 0 0 0 0 0 0 0\n"
	return map[string]string{
		"cpuinfo":     firstProcessor(),
		"meminfo":     fmt.Sprintf("MemTotal: %d kB\nMemFree: %[1]d kB\nMemAvailable: %[1]d kB\n", kibibytes),
		"stat":        "cpu " + idleCore + "cpu0" + idleCore + "btime 0\n",
		"self/stat":   "2 (bot) R 1" + strings.Repeat(" 0", 48) + "\n",
		"self/statm":  "0 0 0 0 0 0 0\n",
		"self/status": "Name:\tbot\nPid:\t2\nVmPeak:\t0 kB\nVmSize:\t0 kB\nVmHWM:\t0 kB\nVmRSS:\t0 kB\nThreads:\t1\n",
	}
})

// firstProcessor returns the host's description of one core, in which a bot may look for instructions such as AVX2.
func firstProcessor() string {
	all, _ := readProc("/proc/cpuinfo")
	first, _, _ := bytes.Cut(all, []byte("\n\n"))
	return string(first[:min(len(first), os.Getpagesize()-2)]) + "\n\n"
}

// A bot's named pipes lie in pipesFolder on the host, which it sees as streamsFolder.
const (
	pipesFolder   = "fd"
	streamsFolder = "/proc/self/fd"
)

// pipesPrefix begins the paths of this process's folders of named pipes, which are removed when it
// ends, however it ends. On a disk, each write to a pipe would also change the file's time there.
var pipesPrefix = sync.OnceValue(func() string {
	parent := "/dev/shm"
	if unix.Access(parent, unix.W_OK) != nil {
		parent, _ = filepath.Abs(os.TempDir()) // if that fails, so does making a folder there
	}
	prefix := filepath.Join(parent, "botarena-"+rand.Text()+"-")
	_, _ = afterExit(`rm -rf "$0"*`, prefix, func() {}) // a folder that is left holds no data
	return prefix
})

// makeNamedStreams returns a replacement for stream that makes the pipes 0, 1 and 2 in turn, in a
// folder that no other user can reach.
func (c *cell) makeNamedStreams() (streamMaker, error) {
	var err error
	c.hostFolder, err = os.MkdirTemp(filepath.Split(pipesPrefix()))
	if err != nil {
		return nil, fmt.Errorf("make a folder for a bot's pipes: %w", err)
	}
	folder := filepath.Join(c.hostFolder, pipesFolder)
	if err := errors.Join(unix.Mkdir(folder, 0o755), unix.Chmod(folder, 0o755)); err != nil {
		return nil, fmt.Errorf("make %s: %w", folder, err)
	}
	made := 0
	return func(reader, writer *descriptors) (r, w int, err error) {
		path := filepath.Join(folder, strconv.Itoa(made))
		made++
		return namedStream(path, reader, writer)
	}, nil
}

// removeNamedStreams takes half the time of os.RemoveAll, as it need not look what is there.
func removeNamedStreams(hostFolder string) error {
	folder := filepath.Join(hostFolder, pipesFolder)
	return errors.Join(unix.Unlink(folder+"/0"), unix.Unlink(folder+"/1"), unix.Unlink(folder+"/2"), unix.Rmdir(folder), unix.Rmdir(hostFolder))
}

func namedStream(path string, reader, writer *descriptors) (r, w int, err error) {
	if err := unix.Mkfifo(path, 0o600); err != nil {
		return -1, -1, fmt.Errorf("make the pipe %s: %w", path, err)
	}
	// Either end would wait for the other to be opened.
	r, err = unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOATIME|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1, -1, fmt.Errorf("open the pipe %s: %w", path, err)
	}
	*reader = append(*reader, r)
	w, err = unix.Open(path, unix.O_WRONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1, -1, fmt.Errorf("open the pipe %s: %w", path, err)
	}
	*writer = append(*writer, w)
	return r, w, errors.Join(unix.SetNonblock(r, false), unix.Fchmod(r, 0o666))
}
