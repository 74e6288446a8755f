//go:build linux

package drill

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const adminPassword = "the drill's admin password"

// ownEnvironment leaves out the caller's settings, which could lead a test to a real server.
func ownEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "BOTARENA_") })
}

func botarena(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(must(buildBinary())(t), args...)
	// A worker would spend a second of every start on finding the other languages.
	cmd.Env = append(ownEnvironment(), "BOTARENA_ADMIN_PASSWORD="+adminPassword, "BOTARENA_LANGUAGES=c,cpp,python")
	return cmd
}

// succeed runs a command to its end and returns its standard output.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, lastLines(string(output)), lastLines(complaints.String()))
	}
	return string(output)
}

// refused checks that a command fails, and says why.
func refused(t *testing.T, cmd *exec.Cmd, reason string) {
	t.Helper()
	p := start(t, cmd)
	if code := p.exitCode(t); code != 1 || !strings.Contains(p.output(t), reason) {
		t.Errorf("%s ended with %d and said %q; want 1 and %q", cmd, code, p.output(t), reason)
	}
}

func lastLines(text string) string {
	lines := strings.SplitAfter(text, "\n")
	return strings.Join(lines[max(0, len(lines)-25):], "")
}

// process runs beside the test, in a process group of its own, as a shell's job does.
type process struct {
	cmd     *exec.Cmd
	logPath string
	exited  chan struct{}
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{cmd: cmd, logPath: filepath.Join(t.TempDir(), "output"), exited: make(chan struct{})}
	log := must(os.Create(p.logPath))(t)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pdeathsig = true, syscall.SIGKILL
	check(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // exitCode reports how it ended
		close(p.exited)
	}()
	t.Cleanup(func() {
		if p.running() {
			p.kill(t)
		}
		if t.Failed() {
			t.Logf("%s said:\n%s", cmd, lastLines(p.output(t)))
		}
	})
	return p
}

func (p *process) output(t *testing.T) string { return string(must(os.ReadFile(p.logPath))(t)) }

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// awaitOutput returns the first match of a pattern in what the process says.
func (p *process) awaitOutput(t *testing.T, pattern string) (found string) {
	t.Helper()
	wanted := regexp.MustCompile(pattern)
	await(t, pattern, func() bool {
		running := p.running()
		found = wanted.FindString(p.output(t))
		if found == "" && !running {
			t.Fatalf("%s ended without saying %s", p.cmd, pattern)
		}
		return found != ""
	})
	return found
}

func (p *process) exitCode(t *testing.T) int {
	t.Helper()
	await(t, "the end of "+p.cmd.String(), func() bool { return !p.running() })
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) signal(t *testing.T, signal syscall.Signal) {
	t.Helper()
	check(t, p.cmd.Process.Signal(signal))
}

// end sends a signal and checks that every process below this one goes too. It returns the exit code.
func (p *process) end(t *testing.T, send func()) int {
	t.Helper()
	below := descendants(p.cmd.Process.Pid)
	send()
	code := p.exitCode(t)
	await(t, "the end of the children of "+p.cmd.String(), func() bool { return !slices.ContainsFunc(below, alive) })
	return code
}

func (p *process) kill(t *testing.T) {
	t.Helper()
	p.end(t, func() { _ = p.cmd.Process.Kill() }) // it may have just ended
}

// terminate stops the process as a service manager does.
func (p *process) terminate(t *testing.T) {
	t.Helper()
	if code := p.end(t, func() { p.signal(t, syscall.SIGTERM) }); code != 0 {
		t.Errorf("%s ended with %d after SIGTERM", p.cmd, code)
	}
}

// pressCtrlC signals the whole group, as a terminal does, and returns the exit code.
func (p *process) pressCtrlC(t *testing.T) int {
	t.Helper()
	return p.end(t, func() { check(t, syscall.Kill(-p.cmd.Process.Pid, syscall.SIGINT)) })
}

// descendants ignores errors, which come of processes that end while it looks.
func descendants(pid int) (found []int) {
	lists, _ := filepath.Glob("/proc/" + strconv.Itoa(pid) + "/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(text)) {
			child, _ := strconv.Atoi(word)
			found = append(append(found, child), descendants(child)...)
		}
	}
	return found
}

func alive(pid int) bool {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
	return err == nil && !bytes.Contains(status, []byte("(zombie)"))
}
