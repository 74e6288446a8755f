package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/match"
)

// play times `botarena play` with one bot on both seats, from its start to its exit.
func (b *bench) play(ctx context.Context, bot string, games, slots int) (cost, error) {
	var results []byte
	c, err := costOf(games, func() (err error) {
		results, err = output(b.command(ctx, "play", "pacman", b.bot(bot), b.bot(bot), "--json",
			"--seed", strconv.Itoa(firstSeed), "--games", strconv.Itoa(games), "--jobs", strconv.Itoa(slots)))
		return err
	})
	if err != nil {
		return c, err
	}
	// A game that ends in a fault is short, and would flatter the figure.
	for line := range bytes.Lines(results) {
		var result struct{ Players []match.Player }
		if err := json.Unmarshal(line, &result); err != nil {
			return c, err
		}
		if result.Players[0].Status != match.OK || result.Players[1].Status != match.OK {
			return c, fmt.Errorf("a game ended in a fault: %s", line)
		}
		games--
	}
	if games != 0 {
		return c, fmt.Errorf("%d results are missing", games)
	}
	return c, nil
}

// build puts a bot in the cache, so that no series includes the compiler.
func (b *bench) build(ctx context.Context, bot string) error {
	_, err := b.play(ctx, bot, 1, 1)
	return err
}

func measurePlay(ctx context.Context, b *bench) ([]row, error) {
	err := b.build(ctx, "greedy.cpp")
	// The two take turns, so that a change in the machine's speed falls on both.
	floors, plays := make([]cost, b.rounds), make([]cost, b.rounds)
	for round := 0; round < b.rounds && err == nil; round++ {
		floors[round], err = b.floor(ctx)
		if err == nil {
			plays[round], err = b.play(ctx, "greedy.cpp", b.games, b.cores)
		}
	}
	if err != nil {
		return nil, err
	}
	return againstFloor(fmt.Sprintf("play --games %d, a game", b.games), medianCost(plays), medianCost(floors), 2), nil
}

func measureSlots(ctx context.Context, b *bench) ([]row, error) {
	const games, least = 20, 1.8 // enough games that the last one, played alone, weighs little
	if err := b.build(ctx, "thinker.cpp"); err != nil {
		return nil, err
	}
	one, err := b.play(ctx, "thinker.cpp", games, 1)
	if err != nil {
		return nil, err
	}
	two, err := b.play(ctx, "thinker.cpp", games, 2)
	if err != nil {
		return nil, err
	}
	gain := float64(one.wall) / float64(two.wall)
	return []row{{
		what:     "two slots against one, bots that think 5 ms",
		measured: fmt.Sprintf("%.2f× (%.2f s a game against %.2f s)", gain, two.wall.Seconds(), one.wall.Seconds()),
		target:   fmt.Sprintf("≥ %g×", least),
		missed:   gain < least,
	}}, nil
}

func measureReplays(ctx context.Context, b *bench) ([]row, error) {
	const most = 4000
	r, err := b.record(ctx)
	if err != nil {
		return nil, err
	}
	total, largest := 0, 0
	for _, replay := range r.replays {
		stored, err := replay.Encode()
		if err != nil {
			return nil, err
		}
		total, largest = total+len(stored), max(largest, len(stored))
	}
	mean := total / len(r.replays)
	return []row{{
		what:     "a stored replay, mean",
		measured: fmt.Sprintf("%d bytes (the largest %d)", mean, largest),
		target:   fmt.Sprintf("≤ %d bytes", most),
		missed:   mean > most,
	}}, nil
}

func measureVersion(ctx context.Context, b *bench) ([]row, error) {
	const runs, most = 21, 30 * time.Millisecond
	var times []time.Duration
	for range runs {
		began := time.Now()
		if _, err := output(b.command(ctx, "--version")); err != nil {
			return nil, err
		}
		times = append(times, time.Since(began))
	}
	took := median(times)
	return []row{{what: "botarena --version", measured: milliseconds(took), target: "≤ " + most.String(), missed: took > most}}, nil
}
