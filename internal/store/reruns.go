package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var aRerun = locale.New("rerun")

const (
	rerunColumns = `id, contest_id, status, request, entrants_as_of, created_at, closed_at`
	selectReruns = `SELECT ` + rerunColumns + ` FROM reruns `
)

// RerunByID finds a rerun.
func (q Queries) RerunByID(ctx context.Context, id int64) (contest.Rerun, error) {
	return one[contest.Rerun](ctx, q, aRerun, selectReruns+`WHERE id = $1 AND `+readable("reruns.contest_id", "$2"), id, insiderOf(ctx))
}

// LockRerun takes the lock of a rerun's contest, and then reads the rerun.
func (tx *Tx) LockRerun(ctx context.Context, id int64) (contest.Rerun, error) {
	err := tx.exec(ctx, `SELECT FROM contests WHERE id = (SELECT contest_id FROM reruns WHERE id = $1) FOR NO KEY UPDATE`, id)
	if err != nil {
		return contest.Rerun{}, err
	}
	return tx.RerunByID(ctx, id)
}

// RerunsOf lists a contest's reruns, newest first.
func (q Queries) RerunsOf(ctx context.Context, contestID int64) ([]contest.Rerun, error) {
	return list[contest.Rerun](ctx, q, selectReruns+`WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// UnfinishedReruns lists the reruns that have work left.
func (q Queries) UnfinishedReruns(ctx context.Context) ([]contest.Rerun, error) {
	return list[contest.Rerun](ctx, q, selectReruns+`WHERE closed_at IS NULL AND status <> 'finished' ORDER BY id`)
}

// CreateRerun adds a waiting rerun.
func (q Queries) CreateRerun(ctx context.Context, contestID int64, request contest.RerunRequest) (contest.Rerun, error) {
	return one[contest.Rerun](ctx, q, aRerun, `INSERT INTO reruns (contest_id, status, request, entrants_as_of)
		VALUES ($1, 'waiting', $2, coalesce($3, clock_timestamp())) RETURNING `+rerunColumns, contestID, request, request.AsOf)
}

// SetRerunStatus moves a rerun on, closing it when the status is a final one.
func (q Queries) SetRerunStatus(ctx context.Context, id int64, status contest.RerunStatus) error {
	return q.exec(ctx, `UPDATE reruns SET status = $2,
		closed_at = CASE WHEN $2 NOT IN ('waiting', 'building', 'playing', 'finished') THEN now() END WHERE id = $1
		RETURNING pg_notify($3, $4)`, id, status, channel, topic.Rerun.Of(id))
}

// RebuildsDue lists the entrants that a rerun has yet to build again, but for those that have been disqualified since.
func (q Queries) RebuildsDue(ctx context.Context, rerunID int64) ([]Submission, error) {
	return list[Submission](ctx, q, selectSubmissions+`WHERE b.disqualification = '' AND s.id IN (
		SELECT submission_id FROM entries e JOIN runs r ON r.id = e.run_id WHERE r.rerun_id = $1 AND e.rebuild_due) ORDER BY s.id`, rerunID)
}

// RebuildIsDue reports whether a rerun still waits for an entrant to be built again.
func (q Queries) RebuildIsDue(ctx context.Context, runID, submissionID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM entries e JOIN runs r ON r.id = e.run_id
		WHERE e.run_id = $1 AND e.submission_id = $2 AND e.rebuild_due AND r.state = 'rerun')`, runID, submissionID)
}

// FinishRebuild records the program that a rerun's entrant plays with there. An empty key keeps the submission's own.
func (q Queries) FinishRebuild(ctx context.Context, runID, submissionID int64, artifactKey string) error {
	return q.exec(ctx, `UPDATE entries SET rebuild_due = false, artifact_key = nullif($3, '')
		WHERE run_id = $1 AND submission_id = $2 AND rebuild_due`, runID, submissionID, artifactKey)
}

// Rebuilt returns, by submission, the keys of the programs that a rerun built for its run. With no ids it returns all.
func (q Queries) Rebuilt(ctx context.Context, runID int64, submissionIDs []int64) (map[int64]string, error) {
	return value[map[int64]string](ctx, q, `SELECT coalesce(json_object_agg(submission_id, artifact_key), '{}') FROM entries
		WHERE run_id = $1 AND ($2::bigint[] IS NULL OR submission_id = ANY($2)) AND artifact_key IS NOT NULL`, runID, submissionIDs)
}

// DropRebuilds deletes the programs that were built for a run that will never be published.
func (tx *Tx) DropRebuilds(ctx context.Context, runID int64) error {
	return tx.exec(ctx, `WITH dropped AS (
			UPDATE entries e SET artifact_key = NULL FROM entries old
			WHERE e.run_id = $1 AND (old.run_id, old.submission_id) = (e.run_id, e.submission_id) AND e.artifact_key IS NOT NULL
			RETURNING old.artifact_key
		) DELETE FROM artifacts WHERE key IN (SELECT artifact_key FROM dropped)`, runID)
}

// StalledMatch is a rerun's match that may never be played.
type StalledMatch struct {
	ID, RunID int64
	Status    contest.MatchStatus
	Languages []string
}

// UnplayedOfDisqualified lists the unplayed matches of reruns in which a disqualified bot has a seat.
func (q Queries) UnplayedOfDisqualified(ctx context.Context) ([]StalledMatch, error) {
	return list[StalledMatch](ctx, q, `SELECT m.id, m.run_id, m.status, array_agg(s.language) AS languages
		FROM matches m JOIN submissions s ON s.id = ANY(m.seats) JOIN bots b ON b.id = s.bot_id
		WHERE m.status IN `+unplayedStatuses+` AND m.kind = 'rerun' GROUP BY m.id HAVING bool_or(b.disqualification <> '')`)
}
