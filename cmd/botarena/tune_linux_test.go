package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/server/servertest"
)

func TestAnInterruptedTuningEndsAsIfItHadNotBeen(t *testing.T) {
	t.Parallel()
	tune := func(more ...string) *exec.Cmd {
		args := strings.Fields(`tune testdata/synthetic testdata/synthetic/five.c --param A=0..100 --param B=-1.0..1.0
			--against house:level --games 240 --seed 5 --json`)
		return exec.CommandContext(t.Context(), "botarena", append(args, more...)...)
	}
	whole := servertest.Must(tune("--restart", "--jobs", "1").Output())(t)

	interrupted := tune()
	progress := bufio.NewReader(servertest.Must(interrupted.StderrPipe())(t))
	servertest.Check(t, interrupted.Start())
	for line := ""; !strings.HasPrefix(line, "After "); {
		line = servertest.Must(progress.ReadString('\n'))(t)
	}
	servertest.Check(t, interrupted.Process.Signal(os.Interrupt))
	lastWords := servertest.Must(io.ReadAll(progress))(t)
	_ = interrupted.Wait() // its status is checked below
	stopped := regexp.MustCompile(`Stopped (after \d+ of 240 games)`).FindSubmatch(lastWords)
	if status := interrupted.ProcessState.ExitCode(); status != exitInterrupted || stopped == nil {
		t.Fatalf("Ctrl-C gave the status %d, after %q", status, lastWords)
	}

	var notes bytes.Buffer
	resumed := tune()
	resumed.Stderr = &notes
	if got := servertest.Must(resumed.Output())(t); !bytes.Equal(got, whole) {
		t.Errorf("the resumed tuning gave %s, and a whole one %s", got, whole)
	}
	if want := "Resuming " + string(stopped[1]); !strings.Contains(notes.String(), want) {
		t.Errorf("wanted %q in %q", want, &notes)
	}
}
