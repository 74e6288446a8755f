package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

const (
	requestRate = 500
	loadTime    = 20 * time.Second
	// warmUp is not counted: in it a server that has just started opens its connections and fills its caches.
	warmUp = 5 * time.Second
)

// scaled is what was measured on one generated contest.
type scaled struct {
	refresh, rerunStart, losses time.Duration
	// loads has the times of each round, and serverCPU and databaseCPU are those of one request.
	loads                  []*timings
	serverCPU, databaseCPU time.Duration
	listeners, queued      int
	megabytes              float64
}

func measureScale(ctx context.Context, b *bench) ([]row, error) {
	b = b.withFewLanguages()
	small, err := b.atSize(ctx, smallContest)
	if err != nil {
		return nil, err
	}
	large, err := b.atSize(ctx, largeContest)
	if err != nil {
		return nil, err
	}
	rows := []row{
		atMost("5,000 bots, 1,000,000 matches: a ratings refresh", large.refresh.Seconds(), 2, " s"),
		atMost("  times that of a contest a tenth the size", float64(large.refresh)/float64(small.refresh), 10, "×"),
	}
	for _, page := range pages {
		usual := millisOf(large.loads, 0.5, page.name)
		rows = append(rows,
			atMost(fmt.Sprintf("%s page, p99 at %d requests a second", page.name, requestRate), millisOf(large.loads, 0.99, page.name), 50, " ms"),
			atMost(fmt.Sprintf("  its median of %.2f ms, times the small contest's", usual), usual/millisOf(small.loads, 0.5, page.name), 2, "×"))
	}
	return append(rows,
		row{what: "a request's CPU time", measured: fmt.Sprintf("%s, and %s of PostgreSQL's", milliseconds(large.serverCPU), milliseconds(large.databaseCPU))},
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
	name, err := b.generated(ctx, z, settledLadder)
	if err != nil {
		return result, err
	}
	err = b.with(ctx, name, b.cores, func(s *site) error {
		result.refresh, err = b.timeRefreshes(ctx, s, z)
		if err != nil {
			return err
		}
		if err := b.loadPages(ctx, s, z, &result); err != nil {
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

// loadPages has a visitor ask for the four pages in turn, while silent streams are open.
func (b *bench) loadPages(ctx context.Context, s *site, z size, result *scaled) error {
	ctx, closeStreams := context.WithCancel(ctx)
	defer closeStreams()
	visitor := reader{browser: newBrowser(), site: s.url}
	defer visitor.browser.CloseIdleConnections()
	for range openStreams {
		stream, err := visitor.open(ctx, "/events?topic=queue", eventStream)
		if err != nil {
			return err
		}
		defer stream.Close()
	}
	err := s.db.QueryRow(ctx, `SELECT count(*) FROM pg_stat_activity WHERE application_name = 'botarena listener'`).Scan(&result.listeners)
	if err != nil {
		return err
	}
	if result.listeners == 0 {
		return errors.New("the server's listener was not found")
	}
	visitors := traffic{rate: requestRate, size: z, pages: pages, reader: func() reader { return visitor }}
	if err := visitors.send(ctx, after(warmUp), &timings{}); err != nil {
		return err
	}
	serverBefore, databaseBefore := cpuTime(s.cmd.Process.Pid), s.databaseTime(ctx)
	for range b.rounds {
		took := &timings{}
		if err := visitors.send(ctx, after(loadTime), took); err != nil {
			return err
		}
		result.loads = append(result.loads, took)
	}
	requests := time.Duration(b.rounds * requestRate * int(loadTime.Seconds()))
	result.serverCPU = (cpuTime(s.cmd.Process.Pid) - serverBefore) / requests
	result.databaseCPU = (s.databaseTime(ctx) - databaseBefore) / requests
	return nil
}

// timeRefreshes voids a hundred matches, and times how long the standings take to follow.
func (b *bench) timeRefreshes(ctx context.Context, s *site, z size) (time.Duration, error) {
	if err := s.until(ctx, `SELECT max(fitted_at) > $1 FROM runs WHERE `+generatedRun, s.began); err != nil {
		return 0, err
	}
	// The scheduler rests for five times as long as a refresh took, and what is left of that would be timed too.
	rest := 12 * time.Second
	if z == hugeContest {
		rest *= 3
	}
	times := make([]time.Duration, b.rounds)
	for round := range times {
		time.Sleep(rest)
		var runID, played int64
		err := s.db.QueryRow(ctx, `WITH voided AS (UPDATE matches SET status = 'void', voided_at = now()
				WHERE id IN (SELECT id FROM matches WHERE id > $1 AND status = 'done' ORDER BY id LIMIT 100) RETURNING run_id)
			SELECT id, played FROM runs WHERE id IN (SELECT run_id FROM voided)`, generatedIDs+100).Scan(&runID, &played)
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
	return took, queued, errors.Join(err, s.admin.Do(ctx, http.MethodPost, fmt.Sprintf("/reruns/%d/cancel", rerun.ID), nil, nil))
}
