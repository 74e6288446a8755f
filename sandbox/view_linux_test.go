package sandbox

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// withCopy gives a probe a copy of some files of a folder to start in.
func withCopy(p Program, folder string, files ...string) Program {
	p.Mounts = append(p.Mounts, Mount{Host: folder, Inside: "/own"})
	p.Copy, p.Dir = Copy{Original: "/own", Path: "/tmp/own", Files: files}, "/tmp/own"
	return p
}

func TestGuardCopyIsThrownAway(t *testing.T) {
	folder := openFolder(t)
	canary(t, folder, "data", "weights")
	canary(t, folder, "large")
	check(t, os.WriteFile(filepath.Join(folder, "notes"), []byte("empty"), 0o666))
	for _, s := range []*Sandbox{box, Unsafe()} {
		for _, c := range []struct{ action, path, want string }{
			{"read", "data/weights", "yes"},
			{"read", "linked", "yes"},
			{"write", "notes", "yes"},
			{"write", "data/new", "yes"},
			{"read", "notes", "no"},
			{"read", "data/new", "no"},
		} {
			p := withCopy(probe(c.action, c.path), folder, "data/weights", "notes")
			p.Copy.Links = []Link{{Name: "linked", Target: "/own/large"}}
			if got := asBot(t, s, p, Limits{}); got.line != c.want {
				t.Errorf("isolated %v: %s %s gave %+v, want %s", s.isolates(), c.action, c.path, got, c.want)
			}
		}
	}
	if content, _ := os.ReadFile(filepath.Join(folder, "notes")); string(content) != "empty" {
		t.Errorf("the original now holds %q", content)
	}
}

func TestGuardCopyLeavesTheLimitsAsTheyAre(t *testing.T) {
	folder := openFolder(t)
	names := []string{"large"}
	check(t, os.WriteFile(filepath.Join(folder, "large"), make([]byte, 6<<20), 0o666))
	for len(names) < MaxCopyEntries {
		names = append(names, strconv.Itoa(len(names))+".txt")
		canary(t, folder, names[len(names)-1])
	}
	limits := Limits{ScratchBytes: 4 << 20}
	for action, want := range map[string]outcome{
		"bytes":       {line: "4"},
		"descriptors": {line: strconv.Itoa(botOpenFiles - 3)},
		"files":       {exceeded: Files},
	} {
		if got := asBot(t, box, withCopy(probe(action, 2*botFiles), folder, names...), limits); got != want {
			t.Errorf("%s: got %+v, want %+v", action, got, want)
		}
	}
	if got := asBot(t, box, withCopy(probe("private", 12), folder, names...), limits); got != (outcome{line: "full"}) {
		t.Errorf("the copy itself was held against the bot: %+v", got)
	}
	_, err := box.Start(withCopy(probe("exit", 0), folder, append(names, "large")...), limits)
	wantError(t, err, "the limit is 1500")
}

func TestGuardStandardStreamsOpenByName(t *testing.T) {
	for _, fixed := range []bool{false, true} {
		for _, path := range []string{"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"} {
			p := probe("echo", path)
			p.FixedProc = fixed
			process := start(t, box, p, Limits{})
			process.Send([]byte("hello\n"))
			if got := firstLine(t, process); got.line != "hello" {
				t.Errorf("fixed %v: through %s came %+v", fixed, path, got)
			}
			if process.hostFolder == "" {
				continue
			}
			if info, err := os.Stat(process.hostFolder); err != nil || info.Mode().Perm() != 0o700 {
				t.Errorf("the pipes' folder is open to others: %v, %v", info, err)
			}
			check(t, process.Close())
			if _, err := os.Stat(process.hostFolder); err == nil {
				t.Errorf("%s is left", process.hostFolder)
			}
		}
	}
}

func TestGuardFixedProcIsTheSameEverywhere(t *testing.T) {
	p := probe("list", "/proc/{*,self/*,self/fd/*}")
	p.FixedProc = true
	want := "cpuinfo meminfo self stat self/exe self/fd self/stat self/statm self/status self/fd/0 self/fd/1 self/fd/2 "
	if got := strings.ReplaceAll(asBot(t, box, p, Limits{}).line, "/proc/", ""); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, path := range []string{"/proc/self/fd", "/proc/cpuinfo"} {
		p := probe("writable", path)
		p.FixedProc = true
		if got := asBot(t, box, p, Limits{}); got.line != "no" {
			t.Errorf("is %s writable? got %+v", path, got)
		}
	}
}

func TestGuardFirstProcessIsOutOfSight(t *testing.T) {
	if got := asBot(t, box, probe("list", "/proc/1/*"), Limits{}); got != (outcome{}) {
		t.Errorf("the bot sees %+v", got)
	}
}
