package store

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
)

// SetArchived archives a contest, or brings it back.
func (tx *Tx) SetArchived(ctx context.Context, id int64, archived bool) error {
	return tx.exec(ctx, `UPDATE contests SET archived_at = CASE WHEN $2 THEN coalesce(archived_at, now()) END WHERE id = $1`, id, archived)
}

// FreezeContest is LockContest that also keeps others from adding bots, runs and matches to it.
func (tx *Tx) FreezeContest(ctx context.Context, id int64) error {
	return tx.exec(ctx, `SELECT FROM contests WHERE id = $1 FOR UPDATE`, id)
}

// HoldContests keeps some contests from being deleted until the transaction ends. It returns those that it holds,
// and does not wait for one whose deletion has begun.
func (tx *Tx) HoldContests(ctx context.Context, ids ...int64) ([]int64, error) {
	return column[int64](ctx, tx.Queries, `SELECT id FROM contests WHERE id = ANY($1) FOR KEY SHARE SKIP LOCKED`, ids)
}

// AccountsOnlyFor lists the accounts that a contest made, that nobody has logged in to, and that are in no other contest.
func (q Queries) AccountsOnlyFor(ctx context.Context, contestID int64) ([]int64, error) {
	return column[int64](ctx, q, `SELECT id FROM users WHERE created_for = $1 AND NOT deleted AND NOT `+canLogIn+`
		AND NOT EXISTS (SELECT FROM participants WHERE user_id = users.id AND contest_id <> $1)`, contestID)
}

// deleteContest is one statement, because bots and submissions refer to each other and keys are checked at its end.
// It names the tables whose keys do not cascade, and returns the sources and programs that the contest used.
const deleteContest = `WITH
	gone_contest AS (DELETE FROM contests WHERE id = $1),
	gone_announcements AS (DELETE FROM announcements WHERE contest_id = $1),
	gone_arrivals AS (DELETE FROM arrivals WHERE contest_id = $1),
	gone_reruns AS (DELETE FROM reruns WHERE contest_id = $1),
	gone_runs AS (DELETE FROM runs WHERE contest_id = $1),

	gone_bots AS (DELETE FROM bots WHERE contest_id = $1 RETURNING id),
	gone_activations AS (DELETE FROM activations WHERE bot_id IN (TABLE gone_bots)),
	gone_division_moves AS (DELETE FROM division_moves WHERE bot_id IN (TABLE gone_bots)),
	gone_omissions AS (DELETE FROM rerun_omissions WHERE bot_id IN (TABLE gone_bots)),

	gone_submissions AS (DELETE FROM submissions WHERE bot_id IN (TABLE gone_bots) RETURNING id, source_hash, artifact_key),
	gone_steps AS (DELETE FROM submission_steps WHERE submission_id IN (SELECT id FROM gone_submissions)),
	gone_history AS (DELETE FROM rating_history WHERE submission_id IN (SELECT id FROM gone_submissions)),
	gone_comparisons AS (DELETE FROM comparisons WHERE new_id IN (SELECT id FROM gone_submissions)),
	gone_entries AS (DELETE FROM entries WHERE submission_id IN (SELECT id FROM gone_submissions) RETURNING artifact_key),

	gone_matches AS (DELETE FROM matches WHERE contest_id = $1 RETURNING id),
	gone_seats AS (DELETE FROM match_seats WHERE match_id IN (TABLE gone_matches)),
	gone_replays AS (DELETE FROM replays WHERE match_id IN (TABLE gone_matches)),
	gone_logs AS (DELETE FROM match_logs WHERE match_id IN (TABLE gone_matches)),
	gone_moves AS (DELETE FROM moves WHERE match_id IN (TABLE gone_matches)),
	gone_questions AS (DELETE FROM questions WHERE match_id IN (TABLE gone_matches)),
	gone_failures AS (DELETE FROM referee_failures WHERE match_id IN (TABLE gone_matches))
	SELECT source_hash, artifact_key FROM gone_submissions UNION SELECT NULL, artifact_key FROM gone_entries`

// DeleteContest removes a contest with all that is in it, and the sources and programs that nothing else uses. Freeze it first.
func (tx *Tx) DeleteContest(ctx context.Context, id int64) error {
	type stored struct{ SourceHash, ArtifactKey *string }
	used, err := list[stored](ctx, tx.Queries, deleteContest, id)
	if err != nil {
		return err
	}
	var hashes, keys []*string
	for _, row := range used {
		hashes, keys = append(hashes, row.SourceHash), append(keys, row.ArtifactKey)
	}
	return tx.deleteUnused(ctx, hashes, keys)
}

// IsOvertaken reports whether a transaction failed only because another changed the same rows meanwhile.
func IsOvertaken(err error) bool {
	const foreignKeyViolation, deadlock = "23503", "40P01"
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (pgErr.Code == foreignKeyViolation || pgErr.Code == deadlock)
}
