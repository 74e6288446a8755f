package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// No program touches more than a few megabytes in this much CPU time, so memory is not read more often.
	memoryCheckCPU = 500 * time.Microsecond
	// Joining a control group costs more than a whole match of quick bots, so a bot is put in one
	// only when it has used this much CPU time.
	cgroupAfterCPU = 20 * time.Millisecond
	botFiles       = 1024
)

// Process is a bot: one process with any threads, on one core. It is not safe for concurrent use.
type Process struct {
	cell
	streams
	// self is the bot, from when it is first seen.
	self             *handle
	released, paused bool
	closed           bool
	outcome          *Exit
	cpu              time.Duration
	// checkedAt is the CPU time at which memory was last read.
	checkedAt time.Duration
	runtime   runtimeMeter
}

// Start prepares a bot. It runs from the first Resume, on the core where that is called.
func (s *Sandbox) Start(program Program, l Limits) (*Process, error) {
	p := &Process{cell: cell{box: s, kind: bot, program: program, limits: l.withDefaults(program)}}
	if err := p.connectAndOpen(); err != nil {
		return nil, errors.Join(p.explain(err), p.Close())
	}
	p.released = !s.isolates()
	p.Pause()
	return p, nil
}

func (p *Process) connectAndOpen() (err error) {
	makeStream := stream
	if p.hasStandInProc() {
		makeStream, err = p.makeNamedStreams()
		if err != nil {
			return err
		}
	}
	var theirs descriptors
	defer theirs.close()
	stdio, err := p.connect(makeStream, &p.files, &theirs)
	if err != nil {
		return err
	}
	return p.open(stdio)
}

// explain adds bubblewrap's words to a failed setup.
func (p *Process) explain(err error) error {
	if !errors.Is(err, errSetup) {
		return err
	}
	var complaint bytes.Buffer
	killErr := p.kill()
	_, readErr := p.Receive(0, io.Discard, &complaint)
	if complaint.Len() > 0 {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return errors.Join(err, killErr, readErr)
}

// pid returns the bot's number on the host, or 0 before its start and after its end.
func (p *Process) pid() int {
	switch {
	case !p.released || p.child.ended():
		return 0
	case p.first == nil:
		return p.child.pid
	case p.self == nil:
		if found := childrenOf(procPath(p.first.pid, "task/"+strconv.Itoa(p.first.pid)+"/")); len(found) > 0 {
			p.self, _ = openHandle(found[0], &p.files) // it may have just ended
		}
		if p.self == nil {
			return 0
		}
	}
	return p.self.pid
}

func (p *Process) signal(signal unix.Signal) {
	switch pid := p.pid(); {
	case pid == 0:
	case p.self != nil:
		p.self.signal(signal)
	default:
		_ = unix.Kill(-pid, signal) // fails only once the group is gone
	}
}

// Resume lets the bot run.
func (p *Process) Resume() {
	if !p.released {
		_ = pin(p.first.pid, currentCore()) // fails only if the setup did, which Exited reports
		p.release()
	} else if p.paused {
		p.signal(unix.SIGCONT)
	}
	p.released, p.paused = true, false
	p.runtime.beginTurn()
}

// Pause stops all of the bot's threads. Nothing it does can undo that.
func (p *Process) Pause() {
	if !p.paused {
		p.signal(unix.SIGSTOP)
	}
	p.paused = true
}

// CPU returns the time that all the bot's threads have used, or the last reading once it has ended.
func (p *Process) CPU() time.Duration {
	if pid := p.pid(); pid != 0 {
		p.cpu = max(p.cpu, processCPU(pid))
	}
	return p.cpu
}

// Asleep reports whether the bot is waiting by its own choice: no thread wants a core or the disk.
func (p *Process) Asleep() bool {
	pid := p.pid()
	return pid != 0 && asleep(pid)
}

// Exceeded returns Memory or Files if the bot was over that limit at the latest call of CPU.
// The caller then closes it.
func (p *Process) Exceeded() Limit {
	pid := p.pid()
	if pid == 0 || p.cpu-p.checkedAt < memoryCheckCPU {
		return ""
	}
	p.checkedAt = p.cpu
	if p.cgroup == nil && p.cpu >= cgroupAfterCPU {
		p.cgroup = p.box.cgroups.enclose(pid, p.limits)
	}
	stat, limit := readStat(procPath(pid, "stat")), p.limits.MemoryBytes
	switch {
	case !stat.farBelow(limit) && p.memoryOf(pid, stat, limit) > limit:
		return Memory
	case p.first != nil && scratchFiles(pid, p.limits) > botFiles+p.copiedFiles:
		return Files
	default:
		return ""
	}
}

// MemoryLeft returns how far the bot is below its limit, which is negative once it is over.
func (p *Process) MemoryLeft() int64 {
	left := p.limits.MemoryBytes
	if pid := p.pid(); pid != 0 {
		left -= p.memoryOf(pid, readStat(procPath(pid, "stat")), left)
	}
	return left
}

// Exited returns how the bot ended, or nil if it has not. What it printed can still be received.
func (p *Process) Exited() (*Exit, error) {
	var err error
	if p.outcome == nil && p.child.ended() {
		p.outcome, err = p.exit()
	}
	return p.outcome, p.explain(err)
}

// Close ends the bot and returns when nothing is left of it. It may be called again.
func (p *Process) Close() error {
	if p.closed {
		return nil
	}
	p.closed = true
	return p.close()
}
