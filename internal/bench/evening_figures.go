package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
)

// mostPausedPerSlot is the bound that docs/architecture.md gives.
const mostPausedPerSlot = 4

// judge reads what became of the evening from the server's own records.
func (e *evening) judge(ctx context.Context, rerunID int64) ([]row, error) {
	var rows []row
	for _, part := range []func(context.Context) ([]row, error){e.judgeRanks, e.judgeBuilds, e.judgePauses} {
		found, err := part(ctx)
		if err != nil {
			return rows, err
		}
		rows = append(rows, found...)
	}
	background, err := e.judgeBackground(ctx, rerunID)
	return append(rows, background...), err
}

// firstRank is the way of one submission.
type firstRank struct {
	ID                   int64
	AcceptedAt, RankedAt time.Time
	Game                 string
	// The rest is of its first trial match.
	Millis  float64
	Seat    int
	Players []contest.SeatResult
}

func (r firstRank) seconds() float64 { return r.RankedAt.Sub(r.AcceptedAt).Seconds() }

func (e *evening) firstRanks(ctx context.Context, ids []int64) ([]firstRank, error) {
	rows, _ := e.db.Query(ctx, `SELECT DISTINCT ON (s.id) s.id, s.accepted_at, step.at, c.slug, m.millis::float8, array_position(m.seats, s.id) - 1, m.players
		FROM submissions s JOIN submission_steps step ON step.submission_id = s.id AND step.status = 'ranked'
			JOIN matches m ON m.subject_id = s.id AND m.kind = 'trial' AND m.status = 'done' JOIN contests c ON c.id = m.contest_id
		WHERE s.id = ANY($1) ORDER BY s.id, step.id, m.id`, ids) // CollectRows reports the error
	ranks, err := pgx.CollectRows(rows, pgx.RowToStructByPos[firstRank])
	if err == nil && len(ranks) != len(ids) {
		err = fmt.Errorf("%d of %d submissions have a trial and a rank", len(ranks), len(ids))
	}
	return ranks, err
}

func (e *evening) judgeRanks(ctx context.Context) ([]row, error) {
	newcomers, newcomersErr := e.firstRanks(ctx, e.newcomers)
	crowd, crowdErr := e.firstRanks(ctx, e.crowd)
	if err := errors.Join(newcomersErr, crowdErr); err != nil {
		return nil, err
	}
	var slowestNewcomer, slowest, oneMatchEach, lastRank float64
	for _, rank := range newcomers {
		slowestNewcomer = max(slowestNewcomer, rank.seconds())
	}
	var misses []float64
	for _, rank := range crowd {
		slowest, lastRank = max(slowest, rank.seconds()), max(lastRank, rank.RankedAt.Sub(e.began).Seconds())
		oneMatchEach += rank.Millis / 1000 / eveningSlots
		if told, found := e.promised[rank.ID]; found {
			misses = append(misses, factorBetween(told.due.Sub(told.made).Seconds(), rank.RankedAt.Sub(told.made).Seconds()))
		}
	}
	if len(misses) == 0 {
		return nil, errors.New("nobody was told how long they would wait")
	}
	return []row{
		atMost(fmt.Sprintf("a fast newcomer's first rank among %d slow bots, the slowest", len(crowd)), slowestNewcomer, 10, " s"),
		atMost("Try it to its first turns, the slowest", slices.Max(e.tryStarts), 2, " s"),
		atMost("a slow bot's first rank, the slowest, against one match each", slowest/oneMatchEach, 1.5, "×"),
		{what: "  that wait, and one match each on two slots", measured: fmt.Sprintf("%.0f s, %.0f s", slowest, oneMatchEach)},
		{what: "  from the first submission to the last rank", measured: fmt.Sprintf("%.0f s, %.2f×", lastRank, lastRank/oneMatchEach)},
		{what: "  the wait that they were told, off by", measured: fmt.Sprintf("%.2f× at the median, %.2f× at most", median(misses), slices.Max(misses))},
	}, nil
}

// factorBetween is 1 for equal values, and more the further apart they are.
func factorBetween(a, b float64) float64 { return max(a/b, b/a) }

// judgeBuilds counts the builds of one other user that ran while a build was the first in its own user's line.
// An overlap as short as the scheduler's round is no wait.
func (e *evening) judgeBuilds(ctx context.Context) ([]row, error) {
	var most, longest float64
	err := e.db.QueryRow(ctx, `WITH builds AS (
			SELECT s.id, b.owner_id, s.accepted_at, min(at) AS began, max(at) AS ended
			FROM submissions s JOIN bots b ON b.id = s.bot_id JOIN submission_steps step ON step.submission_id = s.id AND step.status = 'building'
			WHERE s.accepted_at >= $1 GROUP BY s.id, b.owner_id
		), waits AS (
			SELECT *, greatest(accepted_at, lag(ended) OVER (PARTITION BY owner_id ORDER BY id)) AS since FROM builds
		) SELECT (SELECT coalesce(max(count), 0) FROM (
			SELECT count(*) FROM waits w JOIN builds other ON other.owner_id <> w.owner_id
				AND least(w.began, other.ended) - greatest(w.since, other.began) > interval '250 ms'
			GROUP BY w.id, other.owner_id) overlaps_by_user)::float8,
			(SELECT extract(epoch FROM max(ended - began)) FROM builds)::float8`, e.began).Scan(&most, &longest)
	return []row{
		atMost("builds of one other user that a build waited for, the most", most, 1, ""),
		{what: "  the slowest build", measured: fmt.Sprintf("%.1f s", longest)},
	}, err
}

func (e *evening) judgePauses(ctx context.Context) ([]row, error) {
	crowd, crowdErr := e.firstRanks(ctx, e.crowd)
	regulars, regularsErr := e.firstRanks(ctx, e.regulars)
	pauses, pausesErr := e.metric(ctx, "botarena_match_pauses_total")
	memory, memoryErr := e.megabytes("VmHWM")
	var faults float64
	faultsErr := e.db.QueryRow(ctx, `SELECT count(*) FROM matches WHERE fault_mask <> 0`).Scan(&faults)
	if err := errors.Join(crowdErr, regularsErr, pausesErr, memoryErr, faultsErr); err != nil {
		return nil, err
	}
	return []row{
		{what: "pauses of a match between turns", measured: fmt.Sprint(pauses), target: "> 0", missed: pauses == 0},
		atMost("  matches with a fault", faults, 0, ""),
		atLeast("  the CPU time in a wall-clock bot's turn, against before the crowd", 100*thinking(crowd)/thinking(regulars), 90, "%"),
		atMost("  matches paused at once", e.mostPaused, mostPausedPerSlot*eveningSlots, ""),
		atMost("  the server's peak memory, beside PostgreSQL", memory, 500, " MB"),
	}, nil
}

// thinking is the mean share of their wall time that some slow bots had a core for in their trials.
func thinking(ranks []firstRank) (share float64) {
	for _, rank := range ranks {
		wanted := map[string]float64{"pacman": pacmanThinks, "yard": yardThinks}[rank.Game]
		share += float64(rank.Players[rank.Seat].MeanMicros) / 1000 / wanted
	}
	return share / float64(len(ranks))
}

// judgeBackground looks at the time in which some slow bot was waiting for its first rank.
func (e *evening) judgeBackground(ctx context.Context, rerunID int64) ([]row, error) {
	var share, rerunMatches float64
	err := e.db.QueryRow(ctx, `WITH evening AS (
			SELECT $1::timestamptz AS began, max(finished_at) AS ended FROM matches WHERE kind = 'trial' AND subject_id = ANY($2)
		) SELECT coalesce(sum(millis) / 1000.0 / extract(epoch FROM min(ended - began)), 0)::float8,
			count(*) FILTER (WHERE run_id IN (SELECT id FROM runs WHERE rerun_id = $3))
		FROM matches m, evening WHERE kind IN ('ladder', 'rerun') AND status = 'done' AND finished_at BETWEEN began AND ended
			AND job_id NOT IN (SELECT job_id FROM matches WHERE kind = 'trial')`, e.began, e.crowd, rerunID).Scan(&share, &rerunMatches)
	return []row{
		atLeast("the ladder's and the rerun's share of the slots meanwhile", 100*share/eveningSlots, 5, "%"),
		atLeast("  matches that the rerun finished", rerunMatches, 1, ""),
	}, err
}

// metric reads one of the server's, which must have no labels.
func (s *site) metric(ctx context.Context, name string) (value float64, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+"/metrics", nil)
	if err != nil {
		return 0, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(text), "\n"+name+" ")
	_, err = fmt.Sscan(rest, &value)
	return value, wrap(err, "read the metric "+name)
}

// atLeast is a row for a figure with a lower bound.
func atLeast(what string, measured, least float64, unit string) row {
	return row{what: what, measured: fmt.Sprintf("%.3g%s", measured, unit), target: fmt.Sprintf("≥ %g%s", least, unit), missed: measured < least}
}
