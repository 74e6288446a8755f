package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
)

// Entry is a submission in a run, with what a ratings refresh and the scheduler need to know of it.
type Entry struct {
	SubmissionID int64
	Division     string
	// Entrant means that it took part in the rerun that the run is, or goes on from.
	Entrant bool
	// PromotionChecks counts the times that it has been measured against its boss.
	PromotionChecks int
	// Shown and Excluded are as of the last refresh.
	Shown    bool
	Excluded bool

	BotID       int64
	Bot         string
	OwnerID     int64
	Language    string
	Status      contest.SubmissionStatus
	MatchMillis int
	// Present means that its bot plays in this division, and Active that it does so with this version.
	Present      bool
	Active       bool
	Disqualified bool
	// Extended means that its owner has an extension that has not ended.
	Extended bool
}

// missingEntries are the versions that play in the divisions $3 of contest $2, or await their first rank there, and are not in run $1.
const missingEntries = ` FROM (
		SELECT active_id AS id, division FROM bots WHERE contest_id = $2 AND active_id IS NOT NULL
		UNION
		SELECT s.id, s.division FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE s.status = 'playing' AND b.contest_id = $2
	) due WHERE division = ANY($3) AND NOT EXISTS (SELECT FROM entries WHERE run_id = $1 AND submission_id = due.id)`

// AddActiveEntries enters into an open run every version that plays in its divisions or awaits its first rank there.
func (q Queries) AddActiveEntries(ctx context.Context, run Run, divisions []string) error {
	return q.exec(ctx, `INSERT INTO entries (run_id, submission_id, division) SELECT $1, id, division`+missingEntries+`
		AND EXISTS (SELECT FROM runs WHERE id = $1 AND sealed_at IS NULL) ON CONFLICT DO NOTHING`, run.ID, run.ContestID, divisions)
}

// LacksEntries reports whether AddActiveEntries would add any, were the run open.
func (q Queries) LacksEntries(ctx context.Context, run Run, divisions []string) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT`+missingEntries+`)`, run.ID, run.ContestID, divisions)
}

// NewcomerAwaitsRefresh reports whether a version without a rank, in one of a run's divisions, is not yet entered in the run or has played in it.
func (q Queries) NewcomerAwaitsRefresh(ctx context.Context, runID int64, divisions []string) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM submissions s JOIN bots b ON b.id = s.bot_id
		WHERE s.status = 'playing' AND s.division = ANY($2) AND b.contest_id = (SELECT contest_id FROM runs WHERE id = $1) AND (
			(SELECT count(*) FROM entries WHERE run_id = $1 AND submission_id = s.id) = 0
			OR (SELECT count(*) FROM match_seats WHERE submission_id = s.id AND rank IS NOT NULL AND run_id + 0 = $1 AND voided_at IS NULL) > 0))`,
		runID, divisions)
}

const standingColumns = `shown, rank, best_rank, worst_rank, rating, low, high, games, wins, draws, losses, faults, mean_place`

// CopyEntries starts a run with the entries and standings of the one that it goes on from.
func (q Queries) CopyEntries(ctx context.Context, fromID, toID int64) error {
	const columns = `submission_id, division, entrant, promotion_checks, charted_games, excluded, ` + standingColumns
	return q.exec(ctx, `INSERT INTO entries (run_id, `+columns+`) SELECT $2, `+columns+` FROM entries WHERE run_id = $1`, fromID, toID)
}

// Entries lists a run's entries in the order of their submissions.
func (q Queries) Entries(ctx context.Context, runID int64) ([]Entry, error) {
	return list[Entry](ctx, q, `SELECT e.submission_id, e.division, e.entrant, e.promotion_checks, e.shown, e.excluded,
		s.bot_id, b.name AS bot, b.owner_id, s.language, s.status, s.match_millis,
		b.active_id IS NOT NULL AND b.division = e.division AS present,
		coalesce(b.active_id = s.id, false) AND b.division = e.division AS active, b.disqualification <> '' AS disqualified,
		EXISTS (SELECT FROM extensions x WHERE x.contest_id = b.contest_id AND x.owner_id = b.owner_id AND x.until >= now()) AS extended
		FROM entries e JOIN submissions s ON s.id = e.submission_id JOIN bots b ON b.id = s.bot_id
		WHERE e.run_id = $1 ORDER BY e.submission_id`, runID)
}

// EntryStanding is what a refresh stores of an entry.
type EntryStanding struct {
	contest.Standing
	// Excluded means that its bot is disqualified, so that its matches are not in the table.
	Excluded bool `json:"excluded"`
}

// SaveStandings stores a refresh, and charts a point for each entry whose games have grown by a fifth.
// It reports false, and stores nothing, if the run has been sealed meanwhile.
func (tx *Tx) SaveStandings(ctx context.Context, run Run, standings []EntryStanding) (bool, error) {
	open, err := tx.changed(ctx, `UPDATE runs SET played = $2, by_wins = $3, fitted_at = clock_timestamp(),
		complete = $4 AND NOT EXISTS (SELECT FROM matches WHERE run_id + 0 = $1 AND kind = 'rerun' AND status IN `+unplayedStatuses+`)
		WHERE id = $1 AND sealed_at IS NULL`, run.ID, run.Played, run.ByWins, run.Complete)
	if err != nil || !open {
		return false, err
	}
	const (
		stored = `(e.excluded, e.shown, e.rank, e.best_rank, e.worst_rank, e.rating, e.low, e.high, e.games, e.wins, e.draws, e.losses, e.faults, e.mean_place)`
		fresh  = `(n.excluded, n.shown, n.rank, n.best_rank, n.worst_rank, n.rating, n.low, n.high, n.games, n.wins, n.draws, n.losses, n.faults, n.mean_place)`
	)
	var batch pgx.Batch
	batch.Queue(`UPDATE entries e SET (excluded, `+standingColumns+`) = `+fresh+` FROM json_populate_recordset(NULL::entries, $2) n
		WHERE e.run_id = $1 AND e.submission_id = n.submission_id AND `+stored+` <> `+fresh, run.ID, standings)
	if run.State == contest.RunCurrent {
		batch.Queue(`WITH grown AS (
				UPDATE entries SET charted_games = games WHERE run_id = $1 AND shown AND games > charted_games * 1.2
				RETURNING submission_id, games, rating, low, high
			) INSERT INTO rating_history (submission_id, run_id, games, rating, low, high)
			SELECT submission_id, $1, games, rating, low, high FROM grown`, run.ID)
	}
	return true, tx.send(ctx, &batch)
}

// SetPromotionChecks records, by submission, how often it has been measured against its boss.
func (q Queries) SetPromotionChecks(ctx context.Context, runID int64, checks map[int64]int) error {
	// Locking the run first keeps this in step with a publication that is rewriting its entries.
	return q.exec(ctx, `UPDATE entries SET promotion_checks = n.value::integer FROM json_each_text($2) n
		WHERE run_id = (SELECT id FROM runs WHERE id = $1 FOR KEY SHARE) AND submission_id = n.key::bigint`, runID, checks)
}
