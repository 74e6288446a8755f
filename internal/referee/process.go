package referee

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/sandbox"
)

const (
	// MaxMessageBytes bounds one line of a referee's output.
	MaxMessageBytes = 4 << 20
	// StderrBytes is how much of the end of a referee's stderr is kept.
	StderrBytes = 8 << 10

	scratchBytes = 16 << 20
	maxThreads   = 64

	// lookInterval is how often a running referee's time and memory are read.
	lookInterval = 5 * time.Millisecond
	// longestNap is the most sleep that one look can prove. A longer gap may be the host's.
	longestNap = 100 * time.Millisecond
	// starvedAfter ends a step in which the referee wanted a core and got next to none. That is the host's fault.
	starvedAfter = 10 * time.Minute
)

// process is a running referee: its lines, and the watch on its limits. It runs only while we wait for it.
type process struct {
	*sandbox.Process
	key    string
	limits Limits
	// outOfMemory is the Program's.
	outOfMemory string
	stdout      bytes.Buffer
	// scanned is how much of stdout is known to hold no line end.
	scanned int
	stderr  tail
	matches int

	stepBegan, looked time.Time
	cpu               time.Duration
	// stepTime, matchTime and printed count against the limits.
	stepTime, matchTime time.Duration
	printed             int
}

func (h *Host) start(ctx context.Context, b build) (*process, error) {
	program, err := b.program(ctx)
	if err != nil {
		return nil, fmt.Errorf("prepare the referee: %w", err)
	}
	started, err := h.box.Start(program, sandbox.Limits{MemoryBytes: h.Limits.MemoryBytes, ScratchBytes: scratchBytes, Processes: maxThreads})
	if err != nil {
		return nil, fmt.Errorf("start the referee: %w", err)
	}
	return &process{Process: started, key: b.key, limits: h.Limits, outOfMemory: program.OutOfMemory, stderr: tail{trace: h.Trace}}, nil
}

func (p *process) beginMatch() {
	p.matchTime, p.printed, p.stderr.kept = 0, 0, p.stderr.kept[:0]
	p.matches++
}

// beginStep sends a message and lets the referee run.
func (p *process) beginStep(message []byte) {
	now := time.Now()
	p.stepBegan, p.looked, p.stepTime = now, now, 0
	p.Send(message)
	p.Resume()
}

// endStep charges what was used since the last look, which for a quick referee is all of it.
func (p *process) endStep() error {
	p.Pause()
	return p.look(false)
}

// line waits for the next line, which is valid until the next call.
func (p *process) line(ctx context.Context) ([]byte, error) {
	for {
		end := bytes.IndexByte(p.stdout.Bytes()[p.scanned:], '\n')
		length := p.stdout.Len()
		if end >= 0 {
			length = p.scanned + end + 1
		}
		if length > MaxMessageBytes {
			return nil, fail("it printed a line of more than %d MiB", MaxMessageBytes>>20)
		}
		if end >= 0 {
			return p.take(length)
		}
		p.scanned = length
		if time.Since(p.looked) >= lookInterval {
			if err := p.supervise(ctx); err != nil {
				return nil, err
			}
			if p.stdout.Len() > length {
				continue
			}
		}
		if _, err := p.Receive(lookInterval, &p.stdout, &p.stderr); err != nil {
			return nil, fmt.Errorf("read the referee's output: %w", err)
		}
	}
}

func (p *process) take(length int) ([]byte, error) {
	p.scanned = 0
	p.printed += length
	if p.printed > game.MaxRecordedBytes {
		return nil, fail("it printed more than %d MiB in one match", game.MaxRecordedBytes>>20)
	}
	return p.stdout.Next(length), nil
}

// supervise checks on a referee that owes us a line.
func (p *process) supervise(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	exit, err := p.Exited()
	if err != nil {
		return fmt.Errorf("run the referee: %w", err)
	}
	if exit == nil {
		return p.look(p.Asleep())
	}
	// It may have printed its last lines since its output was last read.
	before := p.stdout.Len()
	more, err := p.Receive(0, &p.stdout, &p.stderr)
	switch {
	case err != nil:
		return fmt.Errorf("read the referee's last output: %w", err)
	case more:
		return nil
	case before > 0:
		p.stdout.WriteByte('\n') // The last line needs no end.
		return nil
	default:
		return p.exited(exit)
	}
}

func (p *process) exited(exit *sandbox.Exit) error {
	switch {
	case exit.Exceeded != "", p.outOfMemory != "" && bytes.Contains(p.stderr.kept, []byte(p.outOfMemory)):
		return p.overMemory()
	case exit.Signal != "":
		return fail(`it was ended by signal %s before it sent "end"`, exit.Signal)
	default:
		return fail(`it exited with code %d before it sent "end"`, exit.Code)
	}
}

func (p *process) overMemory() error {
	return fail("it used more than its %d MiB of memory, or filled /tmp", p.limits.MemoryBytes>>20)
}

// look judges the referee's memory and time so far.
func (p *process) look(asleep bool) error {
	now, cpu := time.Now(), p.CPU()
	spent := cpu - p.cpu
	if asleep {
		spent = max(spent, min(now.Sub(p.looked), longestNap))
	}
	p.looked, p.cpu = now, cpu
	p.stepTime += spent
	p.matchTime += spent
	switch {
	case p.Exceeded() != "":
		return p.overMemory()
	case p.stepTime > p.limits.Step && asleep:
		return fail(`it was silent for %v where "ask" or "end" was due: check that it ends each message with a newline and flushes, and reads only after "ask"`,
			p.limits.Step)
	case p.stepTime > p.limits.Step:
		return fail(`it ran for %v without sending "ask" or "end"`, p.limits.Step)
	case p.matchTime > p.limits.Match:
		return fail("it took more than %v in one match", p.limits.Match)
	case now.Sub(p.stepBegan) > starvedAfter:
		return fmt.Errorf("the host stalled: the referee got %v of CPU time in %v", p.stepTime, starvedAfter)
	default:
		return nil
	}
}

// lastWords returns the end of the referee's stderr, as text that can be stored.
func (p *process) lastWords() string {
	_, _ = p.Receive(0, nil, &p.stderr) // The match has failed already.
	kept := p.stderr.kept[max(0, len(p.stderr.kept)-StderrBytes):]
	return strings.ReplaceAll(strings.ToValidUTF8(string(kept), "\uFFFD"), "\x00", "\uFFFD")
}

// isReusable reports whether a referee whose match has ended is fit for another.
func (p *process) isReusable() bool {
	if len(bytes.TrimSpace(p.stdout.Bytes())) > 0 {
		return false
	}
	// Memory is read now and then, as reading it costs as much as a short match.
	const every = 8
	return p.matches%every != 1 || p.MemoryLeft() > p.limits.MemoryBytes/2
}

// tail takes all of a referee's stderr, and keeps at least its last StderrBytes.
type tail struct {
	kept  []byte
	trace func(direction, line string)
}

func (t *tail) Write(text []byte) (int, error) {
	if t.trace != nil {
		for line := range strings.Lines(string(text)) {
			t.trace("!", strings.TrimRight(line, "\r\n"))
		}
	}
	t.kept = append(t.kept, text...)
	if len(t.kept) > 2*StderrBytes {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-StderrBytes:]...)
	}
	return len(text), nil
}

func fail(english string, args ...any) error {
	return &game.RefereeError{Reason: locale.Sprintf(english, args...)}
}
