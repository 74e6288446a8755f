package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/locale"
)

var aRun = locale.New("run", "リーグ戦")

// RunState is a run's place in the life of a leaderboard.
type RunState string

// The states of a run. One of a rerun is RunUnpublished until it becomes current or is dropped.
const (
	RunUnpublished RunState = "rerun"
	RunCurrent     RunState = "current"
	RunPast        RunState = "past"
	RunDropped     RunState = "dropped"
)

// Public reports whether the run is, or once was, the leaderboard.
func (s RunState) Public() bool { return s == RunCurrent || s == RunPast }

// Format is how a run's matches are chosen.
type Format string

// The formats of a run.
const (
	Ladder     Format = "ladder"
	RoundRobin Format = "round_robin"
	Finals     Format = "finals"
)

// Run is the set of matches that a leaderboard counts.
type Run struct {
	ID        int64
	ContestID int64
	League    string
	State     RunState
	Format    Format
	RerunID   int64
	// ReplacedID is the run that was current when this one was published.
	ReplacedID int64
	SeedKey    []byte
	// A deal is one pair on one seed, from both seats where seats are alike.
	DealsTotal   int64
	DealsPlanned int64
	// Played counts the finished matches, as of FittedAt.
	Played int64
	// ByWins means that the order is that of games won, as after a full round robin.
	ByWins bool
	// Complete means that all of a rerun's matches are in its standings.
	Complete  bool
	FittedAt  *time.Time
	CreatedAt time.Time
}

const selectRuns = `SELECT id, contest_id, league, state, format, coalesce(rerun_id, 0) AS rerun_id,
	coalesce(replaced_id, 0) AS replaced_id, seed_key, deals_total, deals_planned, played, by_wins, complete,
	fitted_at, created_at FROM runs `

// RunByID finds a run.
func (q Queries) RunByID(ctx context.Context, id int64) (Run, error) {
	return one[Run](ctx, q, aRun, selectRuns+`WHERE id = $1`, id)
}

// CurrentRun finds the run behind a league's leaderboard.
func (q Queries) CurrentRun(ctx context.Context, contestID int64, league string) (Run, error) {
	return one[Run](ctx, q, aRun, selectRuns+`WHERE contest_id = $1 AND league = $2 AND state = 'current'`, contestID, league)
}

// RunsOf lists a contest's runs, newest first.
func (q Queries) RunsOf(ctx context.Context, contestID int64) ([]Run, error) {
	return list[Run](ctx, q, selectRuns+`WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// RunsOfRerun lists a rerun's runs, one for each league.
func (q Queries) RunsOfRerun(ctx context.Context, rerunID int64) ([]Run, error) {
	return list[Run](ctx, q, selectRuns+`WHERE rerun_id = $1 ORDER BY id`, rerunID)
}

// LiveRunIDs lists the runs that may still get matches.
func (q Queries) LiveRunIDs(ctx context.Context) ([]int64, error) {
	return column[int64](ctx, q, `SELECT id FROM runs WHERE state IN ('current', 'rerun') ORDER BY id`)
}

// StaleRuns asks for a ratings refresh of a contest's live runs: those of a league, and those that a bot has played in.
func (q Queries) StaleRuns(ctx context.Context, contestID int64, league string, botID int64) error {
	return q.exec(ctx, `SELECT pg_notify($1, $2 || ':' || r.id) FROM runs r WHERE contest_id = $3 AND state IN ('current', 'rerun')
		AND (league = $4 OR r.id IN (SELECT run_id FROM entries e JOIN submissions s ON s.id = e.submission_id WHERE s.bot_id = $5))`,
		channel, StaleRun, contestID, league, botID)
}

// CreateRun adds a run and returns its id.
func (q Queries) CreateRun(ctx context.Context, run Run) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO runs (contest_id, league, state, format, rerun_id, seed_key, deals_total)
		VALUES ($1, $2, $3, $4, nullif($5::bigint, 0), $6, $7) RETURNING id`,
		run.ContestID, run.League, run.State, run.Format, run.RerunID, run.SeedKey, run.DealsTotal)
}

// SetRunState moves a run on. replacedID is recorded unless it is 0.
func (q Queries) SetRunState(ctx context.Context, id int64, state RunState, replacedID int64) error {
	return q.exec(ctx, `UPDATE runs SET state = $2, replaced_id = coalesce(nullif($3::bigint, 0), replaced_id) WHERE id = $1
		RETURNING pg_notify($4, $5), pg_notify($4, $6)`, id, state, replacedID, channel, StaleRun.Of(id), StandingsChanged.Of(id))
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
