package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/sandbox"
)

// What a bot may have, whatever the game.
const (
	MaxThreads   = 64
	ScratchBytes = 16 << 20
)

// lookInterval is how often a thinking bot's time and memory are read.
const lookInterval = 5 * time.Millisecond

// Bot is a Seat taken by a sandboxed process. It runs only while it is being asked, so any time may
// pass between requests. It is not safe for concurrent use.
type Bot struct {
	process *sandbox.Process
	clock   clock
	stdout  lines
	stderr  recorder
	// outOfMemory is the Program's.
	outOfMemory []byte
	warning     locale.Text
	// wallTime is how long its answers were waited for.
	wallTime time.Duration
	closed   bool
}

// StartBot prepares a bot, which the caller must close. Its start-up is charged to its first answer.
func StartBot(ctx context.Context, box *sandbox.Sandbox, p sandbox.Program, l game.Limits) (*Bot, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if l.FirstAnswer <= 0 || l.Answer <= 0 || l.Grace < 0 || l.MemoryBytes <= 0 {
		return nil, fmt.Errorf("a bot needs positive limits of time and memory, not %+v", l)
	}
	process, err := box.Start(p, sandbox.Limits{MemoryBytes: l.MemoryBytes, ScratchBytes: ScratchBytes, Processes: MaxThreads})
	if err != nil {
		return nil, err
	}
	return &Bot{process: process, clock: clock{limits: l, grace: l.Grace, startup: p.StartupAllowance}, outOfMemory: []byte(p.OutOfMemory)}, nil
}

// Ask sends a request and waits for its lines. After a fault or an error the bot is gone.
func (b *Bot) Ask(ctx context.Context, request game.Request) (Reply, error) {
	if b.closed {
		return Reply{}, errors.New("the bot has ended and cannot be asked again")
	}
	b.process.Send(request.Input)
	if request.InputOnly {
		// The bot reads it on its next turn, and on that turn's clock.
		return Reply{}, nil
	}
	b.clock.begin(time.Now(), request.Limit)
	hadSurplus := b.stdout.hasLine()
	b.process.Resume()

	line, fault, err := b.awaitLines(ctx, request.LineCount())
	if fault == nil && err == nil && b.warning.IsZero() && (hadSurplus || b.hasIgnored(request)) {
		b.warning = aheadOfInput(request.Turn)
	}
	if fault != nil && fault.Status == Timeout && b.runsOutOfMemory(ctx) {
		fault = overBoth(b.clock.limits.MemoryBytes)
	}
	reply := Reply{Line: line, Time: b.clock.settle(), Fault: fault}
	if fault == nil && err == nil {
		b.process.Pause()
	} else {
		_, lastWordsErr := b.process.Receive(0, nil, &b.stderr)
		err = errors.Join(err, lastWordsErr, b.Close())
	}
	if fault != nil {
		fault.Turn = request.Turn
	}
	b.stderr.endTurn()
	b.wallTime += time.Since(b.clock.began)
	return reply, err
}

// hasIgnored reports whether the bot has read none of a request. What it has just printed is then
// left over from an earlier turn, in which it was paused before it got that far.
func (b *Bot) hasIgnored(request game.Request) bool {
	return b.clock.answers > 0 && len(request.Input) > 0 && b.process.Unread() >= len(request.Input)
}

// awaitLines returns a number of lines, joined by LF.
func (b *Bot) awaitLines(ctx context.Context, count int) (string, *Fault, error) {
	if count == 1 {
		return b.await(ctx)
	}
	lines := make([]string, 0, count)
	for len(lines) < count {
		line, fault, err := b.await(ctx)
		if fault != nil {
			fault = partlyAnswered(fault, len(lines), count)
		}
		if fault != nil || err != nil {
			return "", fault, err
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n"), nil, nil
}

// await runs the bot until it has printed a line or lost.
func (b *Bot) await(ctx context.Context) (string, *Fault, error) {
	for {
		line, complete, endless := b.stdout.next()
		if complete || endless {
			if fault, err := b.look(false); fault != nil || err != nil {
				return "", fault, err
			}
			if endless {
				return "", endlessLine(), nil
			}
			return line, nil, nil
		}
		if fault, err := b.supervise(ctx); fault != nil || err != nil {
			return "", fault, err
		}
		if _, err := b.process.Receive(lookInterval, &b.stdout.unread, &b.stderr); err != nil {
			return "", nil, err
		}
	}
}

// supervise checks on a bot that has not answered yet.
func (b *Bot) supervise(ctx context.Context) (*Fault, error) {
	if time.Since(b.clock.looked) < lookInterval {
		return nil, nil
	}
	if err := errors.Join(ctx.Err(), b.clock.starved()); err != nil {
		return nil, err
	}
	exit, exitErr := b.process.Exited()
	asleep := b.process.Asleep()
	// It may have answered and then gone to sleep, or exited, since its output was last read.
	before := b.stdout.unread.Len()
	more, err := b.process.Receive(0, &b.stdout.unread, &b.stderr)
	switch {
	case exitErr != nil || err != nil:
		return nil, errors.Join(err, b.withStderr(exitErr))
	case exit == nil:
		return b.look(asleep && !more)
	case b.stdout.unread.Len() > before:
		return nil, nil
	case exit.Exceeded != "":
		return overLimit(exit.Exceeded, b.clock.limits.MemoryBytes), nil
	case exit.Code != 0 && len(b.outOfMemory) > 0 && bytes.Contains(b.stderr.turn, b.outOfMemory):
		return overLimit(sandbox.Memory, b.clock.limits.MemoryBytes), nil
	default:
		return exited(exit), nil
	}
}

// withStderr adds what the sandbox printed to an error, if the bot itself never got to answer.
func (b *Bot) withStderr(err error) error {
	if err == nil || b.clock.answers > 0 || len(b.stderr.turn) == 0 {
		return err
	}
	return fmt.Errorf("%w: %.300q", err, b.stderr.turn)
}

// look judges the bot's memory and time so far.
func (b *Bot) look(asleep bool) (*Fault, error) {
	cpu := b.process.CPU()
	fault, err := b.clock.look(reading{at: time.Now(), cpu: cpu, runtime: b.process.RuntimeCPU(), asleep: asleep})
	if limit := b.process.Exceeded(); limit != "" {
		return overLimit(limit, b.clock.limits.MemoryBytes), nil
	}
	return fault, err
}

// runsOutOfMemory lets a bot that has lost on time run on while it does little but take memory.
// Fresh pages cost ten times as much on some virtual machines as on others, and which limit a
// runaway reaches first should not depend on that.
func (b *Bot) runsOutOfMemory(ctx context.Context) bool {
	const step, stepTime = 4 << 20, 40 * time.Millisecond
	began, mark, markedAt := time.Now(), b.process.MemoryLeft(), b.process.CPU()
	for ctx.Err() == nil && time.Since(began) < starvedAfter {
		// It has lost either way, so an error here only ends the wait.
		if exit, err := b.process.Exited(); exit != nil || err != nil {
			return exit != nil && exit.Exceeded == sandbox.Memory
		}
		asleep, cpu, left := b.process.Asleep(), b.process.CPU(), b.process.MemoryLeft()
		if left <= mark-step {
			mark, markedAt = left, cpu
		}
		if left < 0 || asleep || cpu-markedAt > stepTime {
			return left < 0
		}
		if _, err := b.process.Receive(lookInterval, nil, &b.stderr); err != nil {
			break
		}
	}
	return false
}

// Stderr returns what is kept of the bot's stderr so far. It also works after Close.
func (b *Bot) Stderr() Log { return b.stderr.log() }

// Warning describes what the bot did wrong without losing for it, or is zero.
func (b *Bot) Warning() locale.Text { return b.warning }

// Close ends the bot and returns when nothing is left of it. It may be called again.
func (b *Bot) Close() error {
	b.closed = true
	return b.process.Close()
}
