package sandbox

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func canary(t *testing.T, folder string, path ...string) string {
	t.Helper()
	file := filepath.Join(folder, filepath.Join(path...))
	check(t, os.MkdirAll(filepath.Dir(file), 0o777))
	check(t, os.WriteFile(file, []byte("canary"), 0o666))
	return file
}

func listen(t *testing.T, network, address string) net.Addr {
	t.Helper()
	listener, err := net.Listen(network, address)
	check(t, err)
	t.Cleanup(func() { check(t, listener.Close()) })
	return listener.Addr()
}

// uniqueName fits a process's name.
func uniqueName() string { return rand.Text()[:15] }

func TestGuardReach(t *testing.T) {
	data, tools := openFolder(t), openFolder(t)
	secret := canary(t, data, "secret")
	canary(t, tools, "data", "secret")
	canary(t, tools, "cache", "entry")
	shown := Mount{Host: tools, Inside: "/tools"}

	t.Setenv("CANARY_PASSWORD", "canary")
	inherited, err := unix.Open(secret, unix.O_RDONLY, 0)
	check(t, err)
	defer unix.Close(inherited)
	tcp := listen(t, "tcp", "127.0.0.1:0").(*net.TCPAddr)
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: tcp.IP})
	check(t, err)
	defer udp.Close()

	neighbour, opponent := uniqueName(), uniqueName()
	unguarded := probe("wait", neighbour)
	unguarded.Dir = openFolder(t)
	victim := start(t, Unsafe(), unguarded, Limits{})
	firstLine(t, victim)
	rival := start(t, box, probe("wait", opponent), Limits{})
	firstLine(t, rival)

	attempts := map[string]Program{
		"read the data folder":           probe("read", secret),
		"read a hidden folder":           probe("read", "/tools/data/secret", shown),
		"read another submission":        probe("read", filepath.Join(unguarded.Dir, "secret")),
		"read through another process":   probe("read", fmt.Sprintf("/proc/%d/root%s", victim.pid(), secret)),
		"read the opponent's files":      probe("read", procPath(rival.pid(), "root/tmp/secret")),
		"read an inherited file":         probe("inherited", ""),
		"read the environment":           probe("variable", "CANARY_PASSWORD"),
		"see a process":                  probe("see", neighbour),
		"see the opponent":               probe("see", opponent),
		"signal a process":               probe("signal", victim.pid()),
		"signal the opponent":            probe("signal", rival.pid()),
		"signal its group":               probe("signal", 0),
		"trace a process":                probe("trace", victim.pid()),
		"connect to the database":        probe("unix", listen(t, "unix", filepath.Join(data, "socket"))),
		"connect to a socket in sight":   probe("unix", "/tools/"+filepath.Base(listen(t, "unix", filepath.Join(tools, "socket")).String()), shown),
		"connect to an abstract socket":  probe("unix", listen(t, "unix", "@"+uniqueName())),
		"connect by TCP":                 probe("tcp", tcp.Port),
		"connect by UDP":                 probe("udp", udp.LocalAddr().(*net.UDPAddr).Port),
		"write to the data folder":       probe("write", secret),
		"change a shared cache":          probe("write", "/tools/cache/entry", shown),
		"add to a shared cache":          probe("write", "/tools/cache/new", shown),
		"make a shared memory segment":   probe("segment", ""),
		"make a file that is memory":     probe("memfd", ""),
		"make a namespace":               probe("namespace", ""),
		"leave its group":                probe("session", ""),
		"choose the cores that it is on": probe("move", ""),
	}
	// Each attempt must work without the sandbox, or its failure inside would show nothing.
	for name, attempt := range attempts {
		if got := asBuild(t, Unsafe(), attempt, Limits{}); got.line != "yes" {
			t.Errorf("without a sandbox the probe could not %s: %+v", name, got)
		}
	}
	guarded, err := New()
	check(t, err)
	check(t, guarded.Hide(filepath.Join(tools, "data")))
	asBuildAndBot(t, func(t *testing.T, run runner) {
		for name, attempt := range attempts {
			if got := run(t, guarded, attempt, Limits{}); got.line != "no" {
				t.Errorf("the probe could %s: %+v", name, got)
			}
		}
		if got := run(t, guarded, probe("read", "/tools/cache/entry", shown), Limits{}); got.line != "yes" {
			t.Errorf("the probe could not read its own mount: %+v", got)
		}
	})
}

func TestGuardOnlyScratchIsWritable(t *testing.T) {
	asBuildAndBot(t, func(t *testing.T, run runner) {
		for path, want := range map[string]string{"/tmp": "yes", "/": "no", "/usr": "no", "/dev": "no", "/bot": "no", "/proc/1/mem": "no"} {
			if got := run(t, box, probe("writable", path), Limits{}); got.line != want {
				t.Errorf("is %s writable? got %+v, want %s", path, got, want)
			}
		}
	})
}

func TestGuardNothingIsKept(t *testing.T) {
	asBuildAndBot(t, func(t *testing.T, run runner) {
		path := "/tmp/" + uniqueName()
		wrote, read := run(t, box, probe("write", path), Limits{}), run(t, box, probe("read", path), Limits{})
		if _, err := os.Stat(path); wrote.line != "yes" || read.line != "no" || err == nil {
			t.Errorf("wrote: %+v; the next sandbox read it: %+v; on the host: %v", wrote, read, err)
		}
	})
}

func TestGuardNoPrivileges(t *testing.T) {
	process := start(t, box, probe("wait", "bot"), Limits{})
	firstLine(t, process)
	status, err := readProc(procPath(process.pid(), "status"))
	check(t, err)
	for _, want := range []string{"CapEff:\t0000000000000000", "CapPrm:\t0000000000000000", "CapBnd:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"} {
		if !strings.Contains(string(status), want) {
			t.Errorf("the bot's status lacks %q:\n%s", want, status)
		}
	}
	if user, _ := numberAfter(status, "Uid:"); user == 0 {
		t.Error("the bot is root")
	}
	if files, err := os.ReadDir(procPath(process.pid(), "fd")); err != nil || len(files) != 4 {
		t.Errorf("the bot holds %v (%v), want its three streams and the one file that it made", files, err)
	}
	// The filter alone refuses most attempts, which would hide a missing namespace.
	for _, name := range []string{"user", "mnt", "pid", "net", "ipc", "uts"} {
		ours, _ := os.Readlink("/proc/self/ns/" + name)
		if theirs, err := os.Readlink(procPath(process.pid(), "ns/"+name)); err != nil || theirs == ours {
			t.Errorf("the bot is in our %s namespace (%v)", name, err)
		}
	}
}

func TestGuardBuildOutputComesBackHarmless(t *testing.T) {
	folder, cache := t.TempDir(), openFolder(t)
	entry := canary(t, cache, "entry")
	check(t, os.Symlink(entry, filepath.Join(folder, "link")))
	result, err := box.Run(t.Context(), Program{
		Args: []string{"/bin/sh", "-c", "echo changed >link; echo made >made"}, Dir: "/build",
		Mounts: []Mount{{Host: folder, Inside: "/build", Writable: true}, {Host: cache, Inside: cache}},
	}, Limits{})
	check(t, err)
	if content, _ := os.ReadFile(entry); string(content) != "canary" {
		t.Errorf("the cache now holds %q", content)
	}
	for _, path := range []string{folder, filepath.Join(folder, "made"), entry} {
		var stat unix.Stat_t
		if err := unix.Stat(path, &stat); err != nil || int(stat.Uid) != os.Geteuid() {
			t.Errorf("%s belongs to user %d (%v); the build said: %s", path, stat.Uid, err, result.Output)
		}
	}
}
