package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"strconv"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

//go:embed generate.sql
var generateSQL string

// generatedIDs is where the ids of generated bots and matches begin.
const generatedIDs = 1_000_000

// size is how large a generated contest is.
type size struct{ bots, matches int }

// scaled is what was measured on one generated contest.
type scaled struct {
	refresh, rerunStart, losses time.Duration
	pages                       []latencies
	listeners, queued           int
	megabytes                   float64
}

func measureScale(ctx context.Context, b *bench) ([]row, error) {
	small, err := b.atSize(ctx, size{500, 100_000})
	if err != nil {
		return nil, err
	}
	large, err := b.atSize(ctx, size{5000, 1_000_000})
	if err != nil {
		return nil, err
	}
	rows := []row{
		atMost("5,000 bots, 1,000,000 matches: a ratings refresh", large.refresh.Seconds(), 2, " s"),
		atMost("  times that of a contest a tenth the size", float64(large.refresh)/float64(small.refresh), 10, "×"),
	}
	for i, page := range large.pages {
		rows = append(rows,
			atMost(fmt.Sprintf("%s page, p99 at %d requests a second", pages[i].name, requestRate), page.millis(0.99), 50, " ms"),
			atMost(fmt.Sprintf("  its median of %.2f ms, times the small contest's", page.millis(0.5)), page.millis(0.5)/small.pages[i].millis(0.5), 2, "×"))
	}
	return append(rows,
		atMost("a bot's breakdown of its losses, not cached", large.losses.Seconds()*1000, 100, " ms"),
		atMost("  times the small contest's", float64(large.losses)/float64(small.losses), 2, "×"),
		atMost(fmt.Sprintf("database listeners for %d streams", openStreams), float64(large.listeners), 1, ""),
		atMost("starting a rerun of 25 million matches", large.rerunStart.Seconds(), 1, " s"),
		atMost("  jobs in the queue, for each slot", float64(large.queued)/float64(b.cores), 10, ""),
		atMost("the server's peak memory", large.megabytes, 500, " MB"),
		atMost("  times the small contest's", large.megabytes/small.megabytes, 10, "×"),
	), nil
}

func (b *bench) atSize(ctx context.Context, z size) (result scaled, err error) {
	name := fmt.Sprint("scale", z.bots)
	log.Printf("generating %d bots and %d matches", z.bots, z.matches)
	if err := b.found(ctx, name); err != nil {
		return result, err
	}
	if err := b.with(ctx, name, b.cores, func(s *site) error { return b.generate(ctx, s, z) }); err != nil {
		return result, err
	}
	err = b.with(ctx, name, b.cores, func(s *site) error {
		if err := s.until(ctx, `SELECT max(played) >= $1 FROM runs`, z.matches); err != nil {
			return err
		}
		result.refresh, err = b.timeRefreshes(ctx, s)
		if err != nil {
			return err
		}
		result.pages, result.listeners, err = s.load(ctx, z)
		if err != nil {
			return err
		}
		result.losses, err = s.timeLosses(ctx, z)
		if err != nil {
			return err
		}
		result.rerunStart, result.queued, err = s.timeRerunStart(ctx)
		if err != nil {
			return err
		}
		result.megabytes, err = s.megabytes("VmHWM")
		return err
	})
	return result, err
}

func (b *bench) generate(ctx context.Context, s *site, z size) error {
	if _, err := b.paste(ctx, s, rerunLeague, "model", ""); err != nil {
		return err
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	sql := strings.NewReplacer("@bots", strconv.Itoa(z.bots), "@matches", strconv.Itoa(z.matches)).Replace(generateSQL)
	// Autovacuum would have done the last two steps in a contest that grew by itself.
	for _, step := range []string{sql, "VACUUM ANALYZE", "CHECKPOINT"} {
		if _, err := s.db.Exec(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

// timeRefreshes voids a hundred matches, and times how long the standings take to follow.
func (b *bench) timeRefreshes(ctx context.Context, s *site) (time.Duration, error) {
	const rest = 12 * time.Second // longer than the scheduler's own, after a refresh that meets the target
	times := make([]time.Duration, b.rounds)
	for round := range times {
		time.Sleep(rest)
		var runID, played int64
		err := s.db.QueryRow(ctx, `WITH voided AS (UPDATE matches SET status = 'void', voided_at = now() WHERE id > $1 AND id <= $1 + 100 RETURNING run_id)
			SELECT id, played FROM runs WHERE id IN (SELECT run_id FROM voided)`, generatedIDs+100*(round+1)).Scan(&runID, &played)
		if err != nil {
			return 0, err
		}
		began := time.Now()
		if err := store.New(s.db).Notify(ctx, topic.StaleRun.Of(runID)); err != nil {
			return 0, err
		}
		if err := s.until(ctx, `SELECT played < $2 FROM runs WHERE id = $1`, runID, played); err != nil {
			return 0, err
		}
		times[round] = time.Since(began)
	}
	return median(times), nil
}

func (s *site) timeRerunStart(ctx context.Context) (took time.Duration, queued int, err error) {
	began := time.Now()
	rerun, err := s.startRerun(ctx, rerunLeague, 1)
	took = time.Since(began)
	if err != nil {
		return 0, 0, err
	}
	if err := s.until(ctx, `SELECT played > 200 FROM runs WHERE rerun_id = $1`, rerun.ID); err != nil {
		return 0, 0, err
	}
	err = s.db.QueryRow(ctx, `SELECT count(*) FROM river_job WHERE state = 'available'`).Scan(&queued)
	return took, queued, err
}
