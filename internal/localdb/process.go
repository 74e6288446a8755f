package localdb

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// process is one of PostgreSQL's programs. err and output may be read once exited is closed.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error
	output lastWords
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	p := &process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stderr = &p.output
	cmd.WaitDelay = time.Second // a killed server's children keep its stderr open
	started := make(chan error)
	go func() {
		// The parent-death signal is sent when the thread that started the child ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.err = cmd.Wait()
			close(p.exited)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

func (p *process) pid() int { return p.cmd.Process.Pid }

// shutDown asks for PostgreSQL's fast shutdown, which ends open transactions and saves everything.
func (p *process) shutDown() error {
	if err := p.cmd.Process.Signal(os.Interrupt); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	<-p.exited
	if p.err != nil {
		return p.failure()
	}
	return nil
}

// failure describes how the process ended.
func (p *process) failure() error {
	advice := ""
	if bytes.Contains(p.output, []byte("No space left on device")) {
		advice = "the disk is full; free some space. "
	}
	return fmt.Errorf("%s%s ended with %s: %s", advice, filepath.Base(p.cmd.Path), p.cmd.ProcessState, bytes.TrimSpace(p.output))
}

// lastWords keeps the last lines written to it.
type lastWords []byte

func (w *lastWords) Write(text []byte) (int, error) {
	const most = 1000
	*w = append(*w, text...)
	if excess := len(*w) - most; excess > 0 {
		*w = (*w)[excess:]
		if _, rest, _ := bytes.Cut(*w, []byte("\n")); len(rest) > 0 {
			*w = rest
		}
	}
	return len(text), nil
}
