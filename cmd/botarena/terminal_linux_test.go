package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/botarena/botarena/internal/server/servertest"
)

// session is a command on a pseudo-terminal.
type session struct {
	*exec.Cmd
	keyboard *os.File
	screen   *bufio.Reader
}

func startOnTerminal(t *testing.T, env []string, args ...string) session {
	master := servertest.Must(os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0))(t)
	t.Cleanup(func() { master.Close() })
	servertest.Check(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number := servertest.Must(unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN))(t)
	tty := servertest.Must(os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0))(t)
	defer tty.Close()

	command := exec.CommandContext(t.Context(), "botarena", args...)
	command.Env = slices.Concat(os.Environ(), []string{"TERM=xterm", "NO_COLOR=", "XDG_CONFIG_HOME=" + t.TempDir()}, env)
	command.Stdin, command.Stdout, command.Stderr = tty, tty, tty
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	servertest.Check(t, command.Start())
	return session{command, master, bufio.NewReader(master)}
}

// finish returns the rest of the screen, and the exit status.
func (s session) finish() (string, int) {
	shown, _ := io.ReadAll(s.screen) // a terminal ends with an error
	_ = s.Wait()
	return string(shown), s.ProcessState.ExitCode()
}

func (s session) echoes(t *testing.T) bool {
	return servertest.Must(unix.IoctlGetTermios(int(s.keyboard.Fd()), unix.TCGETS))(t).Lflag&unix.ECHO != 0
}

// eventually polls for what the kernel does not announce.
func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until", what)
		}
	}
}

func TestATerminalGetsABarAndColourUnlessItDeclines(t *testing.T) {
	for env, want := range map[string][2]bool{"NO_COLOR=": {true, true}, "NO_COLOR=1": {true, false}, "TERM=dumb": {false, false}} {
		shown, status := startOnTerminal(t, []string{env}, "play", "yard", "house:random", "house:random", "--games", "2").finish()
		if got := [2]bool{strings.Contains(shown, "(1/2)"), strings.Contains(shown, "\x1b[1m")}; got != want || status != 0 {
			t.Errorf("%s: bar and colour are %v, want %v; status %d after %q", env, got, want, status, shown)
		}
	}
}

func TestAPasswordIsNotShownAndCtrlCRestoresTheTerminal(t *testing.T) {
	server := servertest.Start(t, servertest.Options{Games: []string{}, NoWorker: true})
	for keys, want := range map[string]int{servertest.Password + "\n": 0, "correct\x03": exitInterrupted} {
		s := startOnTerminal(t, nil, "login", server.URL, "--name", "admin")
		eventually(t, "the echo is off", func() bool { return !s.echoes(t) })
		servertest.Must(s.keyboard.WriteString(keys))(t)
		if shown, status := s.finish(); status != want || strings.Contains(shown, "correct") || !s.echoes(t) {
			t.Errorf("typing %q: status %d, echo %t, screen %q", keys, status, s.echoes(t), shown)
		}
	}
}

func descendants(pid string) (all []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			all = append(append(all, child), descendants(child)...)
		}
	}
	return all
}

func TestCtrlCLeavesNoBotRunning(t *testing.T) {
	const stubborn = `import signal
signal.signal(signal.SIGINT, signal.SIG_IGN)
signal.signal(signal.SIGTERM, signal.SIG_IGN)
signal.signal(signal.SIGHUP, signal.SIG_IGN)
import ctypes
ctypes.CDLL(None).prctl(15, b"stubborn")
input()
while True: signal.pause()
`
	bot := filepath.Join(t.TempDir(), "bot.py")
	servertest.Check(t, os.WriteFile(bot, []byte(stubborn), 0o600))
	stat := func(pid string) string {
		content, _ := os.ReadFile("/proc/" + pid + "/stat")
		return string(content)
	}
	for _, flag := range []string{"--json", "--unsafe-no-sandbox"} {
		s := startOnTerminal(t, nil, "play", "pacman", bot, bot, "--games", "50", "--first-time", "1h", flag)
		var started []string
		eventually(t, "a bot runs", func() bool {
			started = descendants(fmt.Sprint(s.Process.Pid))
			return slices.ContainsFunc(started, func(pid string) bool { return strings.Contains(stat(pid), "(stubborn)") })
		})
		servertest.Must(s.keyboard.WriteString("\x03"))(t)
		if shown, status := s.finish(); status != exitInterrupted {
			t.Errorf("%s: status %d after %q", flag, status, shown)
		}
		for _, pid := range started {
			ended := func() bool { return stat(pid) == "" || strings.Contains(stat(pid), ") Z ") }
			if left := stat(pid); strings.Contains(left, "(stubborn)") && !ended() {
				t.Errorf("%s: a bot outlived the command: %s", flag, left)
			}
			// The sandbox's watchdog ends only when it sees that the command has.
			eventually(t, "process "+pid+" ends", ended)
		}
	}
}
