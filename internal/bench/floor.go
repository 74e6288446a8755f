package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/sandbox"
)

const firstSeed = 1

// recordings are the games of greedy.cpp against itself, on the seeds that a series plays.
type recordings struct {
	// program is greedy.cpp as its own header says to build it.
	program string
	replays []*match.Replay
	games   [][]exchange
}

// exchange is what one seat was sent in a turn, and what it wrote back.
type exchange struct {
	seat          int
	input, answer []byte
}

// record plays the games, once.
func (b *bench) record(ctx context.Context) (*recordings, error) {
	if b.recorded != nil {
		return b.recorded, nil
	}
	r := &recordings{program: filepath.Join(b.dir, "greedy")}
	if _, err := output(exec.CommandContext(ctx, "g++", "-O2", "-o", r.program, b.bot("greedy.cpp"))); err != nil {
		return nil, err
	}
	g, program := pacman.Game(), sandbox.Program{Args: []string{r.program}}
	runner := match.NewRunner(sandbox.Unsafe(), 1)
	for i := range int64(b.games) {
		replay, _, err := runner.Run(ctx, g, game.Setup{Seed: firstSeed + i}, g.Limits, []sandbox.Program{program, program})
		if err != nil {
			return nil, err
		}
		var exchanges []exchange
		err = replay.Walk(g, func(_ game.State, step match.Round) {
			for i, request := range step.Requests {
				exchanges = append(exchanges, exchange{request.Seat, request.Input, []byte(step.Replies[i].Line + "\n")})
			}
		})
		if err != nil {
			return nil, err
		}
		r.replays, r.games = append(r.replays, replay), append(r.games, exchanges)
	}
	b.recorded = r
	return r, nil
}

// floor measures the least that a game can cost: the two bots are started and fed their recorded
// input over pipes, turn by turn, with no rules, clock or sandbox.
func (b *bench) floor(ctx context.Context) (cost, error) {
	r, err := b.record(ctx)
	if err != nil {
		return cost{}, err
	}
	return costOf(b.games, func() error {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(b.cores)
		for _, exchanges := range r.games {
			group.Go(func() error { return feed(ctx, r.program, exchanges) })
		}
		return group.Wait()
	})
}

func feed(ctx context.Context, program string, exchanges []exchange) (err error) {
	var seats [2]*bareBot
	for seat := range seats {
		seats[seat], err = startBare(ctx, program)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, seats[seat].close()) }()
	}
	answer := make([]byte, match.MaxLineBytes)
	for _, e := range exchanges {
		if _, err := seats[e.seat].stdin.Write(e.input); err != nil {
			return err
		}
		if _, err := io.ReadFull(seats[e.seat].stdout, answer[:len(e.answer)]); err != nil {
			return err
		}
		if !bytes.HasPrefix(answer, e.answer) {
			return fmt.Errorf("the bot answered %q, and the recording has %q", answer[:len(e.answer)], e.answer)
		}
	}
	return nil
}

// bareBot is a process with nothing around it.
type bareBot struct {
	cmd           *exec.Cmd
	stdin, stdout *os.File
}

func startBare(ctx context.Context, program string) (*bareBot, error) {
	theirStdin, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirStdin.Close()
	stdout, theirStdout, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer theirStdout.Close()
	cmd := exec.CommandContext(ctx, program)
	cmd.Stdin, cmd.Stdout = theirStdin, theirStdout
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	return &bareBot{cmd, stdin, stdout}, nil
}

func (b *bareBot) close() error { return errors.Join(b.stdin.Close(), b.cmd.Wait(), b.stdout.Close()) }
