package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/api/wire"
)

const (
	// rerunLeague has the default rules and no promotion. All its bots, the house's three too, are made greedy.cpp.
	rerunLeague = "legend"
	rerunBots   = 10
	// A rerun is longer than a series, so that its start and its last refresh weigh little.
	rerunSeries = 4
)

func measureServer(ctx context.Context, b *bench) (rows []row, err error) {
	if err := b.found(ctx, "server"); err != nil {
		return nil, err
	}
	err = b.with(ctx, "server", b.cores, func(s *site) error {
		if err := b.enterGreedy(ctx, s); err != nil {
			return err
		}
		for _, measure := range []func(context.Context, *site) ([]row, error){b.measureIdle, b.measureRerun, b.measurePastes} {
			found, err := measure(ctx, s)
			rows = append(rows, found...)
			if err != nil {
				return err
			}
		}
		return nil
	})
	starts := make([]float64, b.rounds)
	for i := 0; i < len(starts) && err == nil; i++ {
		err = b.with(ctx, "server", b.cores, func(s *site) error { starts[i] = s.firstPage.Seconds(); return nil })
	}
	if err != nil {
		return rows, err
	}
	return append(rows, atMost("serve to first page, a later start", median(starts), 1, " s")), nil
}

// paste submits greedy.cpp, made unique by a comment unless that is empty, and waits for its first rank.
func (b *bench) paste(ctx context.Context, s *site, division, bot, comment string) (time.Duration, error) {
	text, err := os.ReadFile(b.bot("greedy.cpp"))
	if err != nil {
		return 0, err
	}
	began := time.Now()
	id, err := s.admin.Submit(ctx, "pacman", wire.SubmissionRequest{Bot: bot, Division: division, Source: string(text) + "// " + comment + "\n"})
	if err != nil {
		return 0, err
	}
	err = s.until(ctx, `SELECT status = 'ranked' FROM submissions WHERE id = $1`, id)
	return time.Since(began), err
}

func (b *bench) enterGreedy(ctx context.Context, s *site) error {
	for i := range rerunBots - 3 {
		if _, err := b.paste(ctx, s, rerunLeague, fmt.Sprint("greedy ", i), ""); err != nil {
			return err
		}
	}
	if err := s.settle(ctx); err != nil {
		return err
	}
	_, err := s.db.Exec(ctx, `UPDATE submissions SET artifact_key = (SELECT artifact_key FROM submissions ORDER BY id DESC LIMIT 1)
		WHERE division = $1`, rerunLeague)
	return err
}

func (b *bench) measureIdle(_ context.Context, s *site) ([]row, error) {
	const rest, watched = 15 * time.Second, 30 * time.Second
	time.Sleep(rest) // Go is still handing back the memory of the last matches
	server, machine := make([]time.Duration, b.rounds), make([]time.Duration, b.rounds)
	for round := range b.rounds {
		before := cpuTime(s.cmd.Process.Pid)
		all, err := costOf(1, func() error { time.Sleep(watched); return nil })
		if err != nil {
			return nil, err
		}
		server[round], machine[round] = cpuTime(s.cmd.Process.Pid)-before, all.cpu
	}
	memory, err := s.megabytes("VmRSS")
	return []row{
		atMost("an idle server, share of a core", 100*median(server).Seconds()/watched.Seconds(), 1, "%"),
		{what: "  the whole machine, PostgreSQL included", measured: fmt.Sprintf("%.2g%%", 100*median(machine).Seconds()/watched.Seconds())},
		atMost("an idle server, memory beside PostgreSQL", memory, 100, " MB"),
	}, err
}

func (b *bench) measureRerun(ctx context.Context, s *site) ([]row, error) {
	const matchesPerSeed = rerunBots * (rerunBots - 1)
	seeds := 1 + rerunSeries*b.games/matchesPerSeed
	floors, reruns, database := make([]cost, b.rounds), make([]cost, b.rounds), make([]time.Duration, b.rounds)
	for round := range b.rounds {
		var err error
		floors[round], err = b.floor(ctx)
		if err != nil {
			return nil, err
		}
		before := s.databaseTime(ctx)
		reruns[round], err = costOf(seeds*matchesPerSeed, func() error { return s.rerun(ctx, seeds, seeds*matchesPerSeed) })
		if err != nil {
			return nil, err
		}
		database[round] = (s.databaseTime(ctx) - before) / time.Duration(seeds*matchesPerSeed)
	}
	rows := againstFloor(fmt.Sprintf("a rerun of %d matches, a match", seeds*matchesPerSeed), medianCost(reruns), medianCost(floors), 3)
	return append(rows, row{what: "  PostgreSQL's CPU, a match", measured: milliseconds(median(database))}), nil
}

// rerun plays a round robin to its end, checks that all its matches were whole games, and discards it.
func (s *site) rerun(ctx context.Context, seeds, matches int) error {
	rerun, err := s.startRerun(ctx, rerunLeague, seeds)
	if err != nil {
		return err
	}
	if err := s.until(ctx, `SELECT status = 'finished' FROM reruns WHERE id = $1`, rerun.ID); err != nil {
		return err
	}
	var whole int
	err = s.db.QueryRow(ctx, `SELECT count(*) FROM matches m JOIN replays ON match_id = m.id JOIN runs r ON r.id = m.run_id
		WHERE r.rerun_id = $1 AND m.status = 'done' AND fault_mask = 0`, rerun.ID).Scan(&whole)
	if err == nil && whole != matches {
		err = fmt.Errorf("%d of the rerun's %d matches ended without a fault", whole, matches)
	}
	return errors.Join(err, s.admin.Do(ctx, http.MethodPost, fmt.Sprintf("/reruns/%d/discard", rerun.ID), nil, nil))
}

// databaseTime is the CPU time of PostgreSQL's present processes. The server keeps its connections open.
func (s *site) databaseTime(ctx context.Context) (total time.Duration) {
	rows, _ := s.db.Query(ctx, `SELECT pid FROM pg_stat_activity`) // CollectRows reports the error
	pids, _ := pgx.CollectRows(rows, pgx.RowTo[int])               // which then shows as no time at all
	for _, pid := range pids {
		total += cpuTime(pid)
	}
	return total
}

func (b *bench) measurePastes(ctx context.Context, s *site) ([]row, error) {
	idle, busy := make([]float64, b.rounds), make([]float64, b.rounds)
	for i := range idle {
		if err := s.settle(ctx); err != nil {
			return nil, err
		}
		took, err := b.paste(ctx, s, "silver", "pasted", fmt.Sprint("idle ", i))
		idle[i] = took.Seconds()
		if err != nil {
			return nil, err
		}
	}
	rerun, err := s.startRerun(ctx, rerunLeague, 10_000)
	if err != nil {
		return nil, err
	}
	if err := s.until(ctx, `SELECT played > 100 FROM runs WHERE rerun_id = $1`, rerun.ID); err != nil {
		return nil, err
	}
	for i := range busy {
		took, err := b.paste(ctx, s, "silver", "pasted", fmt.Sprint("busy ", i))
		busy[i] = took.Seconds()
		if err != nil {
			return nil, err
		}
	}
	return []row{
		atMost("a pasted C++ bot to its first rank, idle server", median(idle), 5, " s"),
		atMost("  during a rerun of 900,000 matches", median(busy), 10, " s"),
	}, s.admin.Do(ctx, http.MethodPost, fmt.Sprintf("/reruns/%d/cancel", rerun.ID), nil, nil)
}
