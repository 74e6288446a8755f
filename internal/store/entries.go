package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Entry is a submission in a run, with what a ratings refresh and the scheduler need to know of it.
type Entry struct {
	SubmissionID int64
	Division     string
	Frozen       bool
	Looks        int
	Shown        bool

	BotID       int64
	Bot         string
	OwnerID     int64
	Language    string
	Status      SubmissionStatus
	MatchMillis int
	// Present means that its bot plays in this division, and Active that it does so with this version.
	Present      bool
	Active       bool
	Disqualified bool
}

// AddActiveEntries enters into a run every version that plays in its divisions or awaits its first rank there.
func (q Queries) AddActiveEntries(ctx context.Context, run Run, divisions []string) error {
	return q.exec(ctx, `INSERT INTO entries (run_id, submission_id, division)
		SELECT $1, id, division FROM (
			SELECT active_id AS id, division FROM bots WHERE contest_id = $2 AND active_id IS NOT NULL
			UNION
			SELECT s.id, s.division FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE s.status = 'playing' AND b.contest_id = $2
		) due WHERE division = ANY($3) AND NOT EXISTS (SELECT FROM entries WHERE run_id = $1 AND submission_id = due.id)
		ON CONFLICT DO NOTHING`, run.ID, run.ContestID, divisions)
}

// Entries lists a run's entries in the order of their submissions.
func (q Queries) Entries(ctx context.Context, runID int64) ([]Entry, error) {
	return list[Entry](ctx, q, `SELECT e.submission_id, e.division, e.frozen, e.looks, e.shown, s.bot_id, b.name AS bot, b.owner_id,
		b.active_id IS NOT NULL AND b.division = e.division AS present,
		s.language, s.status, s.match_millis, coalesce(b.active_id = s.id, false) AND b.division = e.division AS active,
		b.disqualification <> '' AS disqualified
		FROM entries e JOIN submissions s ON s.id = e.submission_id JOIN bots b ON b.id = s.bot_id
		WHERE e.run_id = $1 ORDER BY e.submission_id`, runID)
}

// CountedMatch is a match that counts in a run, or will once it is played.
type CountedMatch struct {
	ID, First, Second, Seed int64
	// HalfPoints is negative until the match has been played.
	HalfPoints int16
	FaultMask  int16
	Ladder     bool
}

// EachCountedMatch streams a run's matches, of which there may be millions.
func (q Queries) EachCountedMatch(ctx context.Context, runID int64, visit func(*CountedMatch)) error {
	rows, err := q.db.Query(ctx, `SELECT id, first_id, second_id, seed, coalesce(half_points, -1::smallint), fault_mask, kind = 'ladder'
		FROM matches WHERE run_id = $1 AND status IN ('pending', 'parked', 'done')`, runID)
	if err != nil {
		return err
	}
	var m CountedMatch
	_, err = pgx.ForEachRow(rows, []any{&m.ID, &m.First, &m.Second, &m.Seed, &m.HalfPoints, &m.FaultMask, &m.Ladder}, func() error {
		visit(&m)
		return nil
	})
	return err
}

// Standing is what a ratings refresh finds for one entry. Ranks are 0 unless it is shown.
type Standing struct {
	SubmissionID int64   `json:"submission_id"`
	Shown        bool    `json:"shown"`
	Rank         int     `json:"rank"`
	BestRank     int     `json:"best_rank"`
	WorstRank    int     `json:"worst_rank"`
	Rating       float64 `json:"rating"`
	Low          float64 `json:"low"`
	High         float64 `json:"high"`
	Wins         int     `json:"wins"`
	Draws        int     `json:"draws"`
	Losses       int     `json:"losses"`
	Faults       int     `json:"faults"`
}

// Games counts the rated games behind a standing.
func (s Standing) Games() int { return s.Wins + s.Draws + s.Losses }

// SaveStandings stores a refresh, and charts a point for each entry whose games have grown by a fifth.
func (tx *Tx) SaveStandings(ctx context.Context, run Run, standings []Standing) error {
	var batch pgx.Batch
	batch.Queue(`UPDATE runs SET played = $2, by_wins = $3, fitted_at = now(),
		complete = $4 AND NOT EXISTS (SELECT FROM matches WHERE run_id + 0 = $1 AND kind = 'rerun' AND status IN `+unplayedStatuses+`)
		WHERE id = $1`, run.ID, run.Played, run.ByWins, run.Complete)
	batch.Queue(`UPDATE entries e SET (shown, rank, best_rank, worst_rank, rating, low, high, wins, draws, losses, faults) =
		(n.shown, n.rank, n.best_rank, n.worst_rank, n.rating, n.low, n.high, n.wins, n.draws, n.losses, n.faults)
		FROM json_populate_recordset(NULL::entries, $2) n WHERE e.run_id = $1 AND e.submission_id = n.submission_id
		AND (e.shown, e.rank, e.best_rank, e.worst_rank, e.rating, e.low, e.high, e.wins, e.draws, e.losses, e.faults) <>
		(n.shown, n.rank, n.best_rank, n.worst_rank, n.rating, n.low, n.high, n.wins, n.draws, n.losses, n.faults)`, run.ID, standings)
	if run.State == RunCurrent {
		batch.Queue(`WITH grown AS (
				UPDATE entries SET charted_games = wins + draws + losses
				WHERE run_id = $1 AND shown AND wins + draws + losses > charted_games * 1.2 RETURNING *
			) INSERT INTO rating_history (submission_id, run_id, games, rating, low, high)
			SELECT submission_id, run_id, charted_games, rating, low, high FROM grown`, run.ID)
	}
	return tx.db.SendBatch(ctx, &batch).Close()
}

// SetLooks records, by submission, how many promotion checkpoints have been passed.
func (q Queries) SetLooks(ctx context.Context, runID int64, looks map[int64]int) error {
	return q.exec(ctx, `UPDATE entries SET looks = n.value::integer FROM json_each_text($2) n
		WHERE run_id = $1 AND submission_id = n.key::bigint`, runID, looks)
}

// FinishRebuild records that a rerun's entrant has been built again.
func (q Queries) FinishRebuild(ctx context.Context, runID, submissionID int64) error {
	return q.exec(ctx, `UPDATE entries SET rebuild_due = false WHERE run_id = $1 AND submission_id = $2`, runID, submissionID)
}

// RebuildIsDue reports whether a rerun still waits for an entrant to be built again.
func (q Queries) RebuildIsDue(ctx context.Context, runID, submissionID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM entries e JOIN runs r ON r.id = e.run_id
		WHERE e.run_id = $1 AND e.submission_id = $2 AND e.rebuild_due AND r.state = 'rerun')`, runID, submissionID)
}
