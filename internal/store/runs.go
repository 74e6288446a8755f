package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var aRun = locale.New("run")

// Run is the set of matches that a leaderboard counts.
type Run struct {
	contest.Run
	// ReplacedID is the run that was current when this one was published.
	ReplacedID int64
	// SeedKey is the secret from which a rerun's seeds are derived.
	SeedKey []byte
	// A rerun's deals are numbered, and are planned in that order.
	DealsTotal   int64
	DealsPlanned int64
	// Complete means that all of a rerun's matches are in its standings.
	Complete bool
}

var selectRuns = `SELECT id, contest_id, game_version_id, league, state, format, coalesce(rerun_id, 0) AS rerun_id,
	coalesce(base_id, 0) AS base_id, sealed_at, final, revision, reason, ruled_bot_id, ruled_match_id,
	coalesce(replaced_id, 0) AS replaced_id, seed_key, deals_total, deals_planned, played, by_wins, complete, fitted_at, created_at,
	CASE state WHEN 'current' THEN ` + frozenSince("runs.contest_id", "runs.league") + ` END AS frozen_at FROM runs `

// RunByID finds a run.
func (q Queries) RunByID(ctx context.Context, id int64) (Run, error) {
	return one[Run](ctx, q.lookups(), aRun, selectRuns+`WHERE id = $1 AND `+readable("runs.contest_id", "$2"), id, insiderOf(ctx))
}

// LockRun finds a run, and keeps others from storing its standings or adding matches to it. Hold the contest's lock.
func (tx *Tx) LockRun(ctx context.Context, id int64) (Run, error) {
	return one[Run](ctx, tx.Queries, aRun, selectRuns+`WHERE id = $1 FOR UPDATE`, id)
}

// HoldOpenRuns returns those of the runs that take matches, and keeps them so until the transaction ends.
func (tx *Tx) HoldOpenRuns(ctx context.Context, ids []int64) ([]int64, error) {
	return column[int64](ctx, tx.Queries, `SELECT id FROM runs WHERE id = ANY($1) AND sealed_at IS NULL AND state IN ('current', 'rerun')
		ORDER BY id FOR KEY SHARE`, ids)
}

// CurrentRun finds the run behind a league's leaderboard.
func (q Queries) CurrentRun(ctx context.Context, contestID int64, league string) (Run, error) {
	return one[Run](ctx, q.lookups(), aRun, selectRuns+`WHERE contest_id = $1 AND league = $2 AND state = 'current'`, contestID, league)
}

// RunsOf lists a contest's runs, newest first.
func (q Queries) RunsOf(ctx context.Context, contestID int64) ([]Run, error) {
	return list[Run](ctx, q.lookups(), selectRuns+`WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// RunsOfRerun lists a rerun's runs, one for each league.
func (q Queries) RunsOfRerun(ctx context.Context, rerunID int64) ([]Run, error) {
	return list[Run](ctx, q, selectRuns+`WHERE rerun_id = $1 ORDER BY id`, rerunID)
}

// LiveRunIDs lists the current runs, and those of open reruns.
func (q Queries) LiveRunIDs(ctx context.Context) ([]int64, error) {
	return column[int64](ctx, q, `SELECT id FROM runs WHERE state IN ('current', 'rerun') ORDER BY id`)
}

// StaleRuns asks for a ratings refresh of a contest's live runs: those of a league, and those that a bot has played in.
func (q Queries) StaleRuns(ctx context.Context, contestID int64, league string, botID int64) error {
	return q.exec(ctx, `SELECT pg_notify($1, $2 || ':' || r.id) FROM runs r WHERE contest_id = $3 AND state IN ('current', 'rerun')
		AND (league = $4 OR r.id IN (SELECT run_id FROM entries e JOIN submissions s ON s.id = e.submission_id WHERE s.bot_id = $5))`,
		channel, topic.StaleRun, contestID, league, botID)
}

// CreateRun adds a run and returns its id.
func (q Queries) CreateRun(ctx context.Context, run Run) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO runs (contest_id, game_version_id, league, state, format, rerun_id, base_id,
			final, revision, reason, by_wins, played, fitted_at, seed_key, deals_total, ruled_bot_id, ruled_match_id)
		VALUES ($1, $2, $3, $4, $5, nullif($6::bigint, 0), nullif($7::bigint, 0), $8, $9, $10, $11, $12, $13, $14, $15, $16, $17) RETURNING id`,
		run.ContestID, run.GameVersionID, run.League, run.State, run.Format, run.RerunID, run.BaseID,
		run.Final, run.Revision, storable(run.Reason), run.ByWins, run.Played, run.FittedAt, run.SeedKey, run.DealsTotal,
		run.RuledBotID, run.RuledMatchID)
}

// SetRunState moves a run on.
func (q Queries) SetRunState(ctx context.Context, id int64, state contest.RunState) error {
	return q.exec(ctx, `UPDATE runs SET state = $2 WHERE id = $1 RETURNING pg_notify($3, $4), pg_notify($3, $5)`,
		id, state, channel, topic.StaleRun.Of(id), topic.Standings.Of(id))
}

// MarkPublished records which run a rerun's run replaces, and whether it is a final.
func (q Queries) MarkPublished(ctx context.Context, id, replacedID int64, final bool) error {
	return q.exec(ctx, `UPDATE runs SET replaced_id = $2, final = $3 WHERE id = $1`, id, replacedID, final)
}

// SetSealed seals a run's table as it stands, or opens it again.
func (q Queries) SetSealed(ctx context.Context, id int64, sealed bool) error {
	return q.exec(ctx, `UPDATE runs SET sealed_at = CASE WHEN $2 THEN clock_timestamp() END WHERE id = $1`, id, sealed)
}

// AdvanceDeals moves a rerun's count of planned deals, and reports false if the run has changed meanwhile.
func (q Queries) AdvanceDeals(ctx context.Context, id, from, to int64) (bool, error) {
	return q.changed(ctx, `UPDATE runs SET deals_planned = $3 WHERE id = $1 AND deals_planned = $2 AND state = 'rerun'`, id, from, to)
}

// CancelRunMatches calls off the matches of a run that have not been played.
func (q Queries) CancelRunMatches(ctx context.Context, runID int64) error {
	// "+ 0" makes the planner take the small index of unplayed matches.
	return q.exec(ctx, `UPDATE matches SET status = 'cancelled' WHERE run_id + 0 = $1 AND status IN `+unplayedStatuses, runID)
}

// ReopenRun marks a rerun's run as incomplete, when one of its matches is to be played again.
func (q Queries) ReopenRun(ctx context.Context, id int64) error {
	return q.exec(ctx, `WITH reopened AS (UPDATE runs SET complete = false WHERE id = $1 AND state = 'rerun' RETURNING rerun_id)
		UPDATE reruns SET status = 'playing' WHERE id = (SELECT rerun_id FROM reopened) AND status = 'finished'`, id)
}
