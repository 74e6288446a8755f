package main

import (
	"context"
	"fmt"
	"time"
)

// grown is the live site at one size.
type grown struct {
	rounds  []liveRound
	refresh time.Duration
}

// measureGrowth checks that ten times the bots and matches take at most ten times the time and memory.
func measureGrowth(ctx context.Context, b *bench) ([]row, error) {
	b = b.withFewLanguages()
	large, err := b.liveAtSize(ctx, largeContest)
	if err != nil {
		return nil, err
	}
	huge, err := b.liveAtSize(ctx, hugeContest)
	if err != nil {
		return nil, err
	}
	growth := func(what, unit string, figure func(grown) float64) row {
		before, now := figure(large), figure(huge)
		return atMost(fmt.Sprintf("at ten times the size, %s: from %.4g to %.4g %s", what, before, now, unit), now/before, 10, "×")
	}
	return []row{
		growth("a request at the median", "ms", func(g grown) float64 { return millisOf(loadsOf(g.rounds), 0.5, everyKind) }),
		growth("a request at p99", "ms", func(g grown) float64 { return millisOf(loadsOf(g.rounds), 0.99, everyKind) }),
		growth("a first rank", "s", func(g grown) float64 { return medianOf(g.rounds, liveRound.newcomerSeconds) }),
		growth("a ratings refresh", "s", func(g grown) float64 { return g.refresh.Seconds() }),
		growth("peak memory", "MB", func(g grown) float64 { return medianOf(g.rounds, liveRound.peakMegabytes) }),
	}, nil
}

func (b *bench) liveAtSize(ctx context.Context, z size) (result grown, err error) {
	result.rounds, err = b.liveRounds(ctx, z, nil)
	if err != nil {
		return result, err
	}
	name, err := b.generated(ctx, z, settledLadder)
	if err != nil {
		return result, err
	}
	// With no worker, nothing but the benchmark asks for a refresh.
	err = b.with(ctx, name, 0, func(s *site) (err error) {
		result.refresh, err = b.timeRefreshes(ctx, s, z)
		return err
	})
	return result, err
}
