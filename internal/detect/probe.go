package detect

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/sandbox"
)

// These are generous, because a probe asks what a program is and not how good it is. Time that
// the program spends waiting for a core counts towards neither, so a busy host changes no verdict.
const (
	probeCPU       = 8 * time.Second
	probeSleep     = 4 * time.Second
	probeLineBytes = 64 << 10
	probeInterval  = 20 * time.Millisecond
)

// checkOf returns a toolchain.Attempt's Check, which the builder runs.
func checkOf(probe *game.Probe) func(context.Context, *sandbox.Sandbox, sandbox.Program) (bool, error) {
	if probe == nil {
		return nil
	}
	return func(ctx context.Context, box *sandbox.Sandbox, program sandbox.Program) (bool, error) {
		process, err := box.Start(program, sandbox.Limits{MemoryBytes: 512 << 20, ScratchBytes: 16 << 20, Processes: 64})
		if err != nil {
			return false, fmt.Errorf("start a program to probe it: %w", err)
		}
		defer func() { _ = process.Close() }()
		subject := probed{process: process}
		var answers []string
		for _, request := range probe.Requests {
			line, answered, err := subject.ask(ctx, request.Input)
			if err != nil {
				return false, fmt.Errorf("probe a program: %w", err)
			}
			if !answered {
				return false, nil
			}
			answers = append(answers, line)
		}
		return probe.Accepts(answers), nil
	}
}

// probed is a program that is being probed.
type probed struct {
	process *sandbox.Process
	unread  bytes.Buffer
	slept   time.Duration
}

func (p *probed) ask(ctx context.Context, input []byte) (line string, answered bool, err error) {
	p.process.Send(input)
	p.process.Resume()
	defer p.process.Pause()
	for ctx.Err() == nil {
		// This comes before the reading, so that what a program printed last is not missed.
		exit, err := p.process.Exited()
		if err != nil {
			return "", false, err
		}
		if _, err := p.process.Receive(probeInterval, &p.unread, io.Discard); err != nil {
			return "", false, err
		}
		if end := bytes.IndexByte(p.unread.Bytes(), '\n'); end >= 0 {
			return string(p.unread.Next(end + 1)[:end]), true, nil
		}
		if p.process.Asleep() {
			p.slept += probeInterval
		}
		if exit != nil || p.process.CPU() > probeCPU || p.process.Exceeded() != "" || p.slept > probeSleep || p.unread.Len() > probeLineBytes {
			return "", false, nil
		}
	}
	return "", false, ctx.Err()
}
