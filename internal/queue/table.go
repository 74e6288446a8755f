package queue

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// The statements here reach into River's table for what its client does not offer: River alone would
// leave a dead worker's jobs running for an hour, and cannot move a job to another queue.

// A pool's queue is named LANE-POOL: see Lane.in.
const (
	laneOfJob = `split_part(queue, '-', 1)`
	poolOfJob = `split_part(queue, '-', 2)`
	isParked  = `state IN ('discarded', 'cancelled')`
)

func list[T any](ctx context.Context, q *Queue, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := q.db.Pool.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// handBack makes available again the jobs of dead workers, and those that River believes the
// given worker to be running although it is not, as after a lost connection. A job that has used up
// its attempts is parked instead. It returns how many it touched.
func (q *Queue) handBack(ctx context.Context, workerID string, running []int64) (count int64, err error) {
	defer problem.Doing(&err, "hand back lost jobs")
	tag, err := q.db.Pool.Exec(ctx, `UPDATE river_job SET
			state = CASE WHEN attempt < max_attempts THEN 'available' ELSE 'discarded' END::river_job_state,
			finalized_at = CASE WHEN attempt >= max_attempts THEN now() END,
			errors = errors || jsonb_build_object('at', now(), 'attempt', attempt, 'error', 'its worker was lost', 'trace', '')
		WHERE id IN (SELECT id FROM river_job WHERE state = 'running' AND CASE attempted_by[cardinality(attempted_by)]
			WHEN $1 THEN id <> ALL(coalesce($2::bigint[], '{}')) AND attempted_at < now() - $3::interval
			ELSE attempted_by[cardinality(attempted_by)] NOT IN (SELECT id`+store.LiveWorkersSQL+`) END
			FOR UPDATE SKIP LOCKED)`, workerID, running, storingTime)
	return tag.RowsAffected(), err
}

// adopt moves to a pool's queues the waiting jobs that it can run and that no live worker listens for.
func (q *Queue) adopt(ctx context.Context, pool string, languages []string) (err error) {
	defer problem.Doing(&err, "adopt jobs")
	_, err = q.db.Pool.Exec(ctx, `UPDATE river_job SET queue = `+laneOfJob+` || '-' || $1
		WHERE id IN (SELECT id FROM river_job WHERE state IN ('available', 'retryable', 'scheduled') AND queue LIKE '%-%'
			AND `+poolOfJob+` NOT IN (SELECT pool`+store.LiveWorkersSQL+`) AND args->'languages' <@ to_jsonb($2::text[])
			FOR UPDATE SKIP LOCKED)`, pool, languages)
	return err
}

// Unroute states the languages that a job turned out to need, and leaves it for a pool that has them to adopt.
func (q *Queue) Unroute(ctx context.Context, id int64, languages []string) (err error) {
	defer problem.Doing(&err, "unroute job %d", id)
	_, err = q.db.Pool.Exec(ctx, `UPDATE river_job SET queue = `+laneOfJob+` || '-' || $3,
		args = jsonb_set(args, '{languages}', to_jsonb($2::text[])) WHERE id = $1`, id, languages, unrouted)
	return err
}

// moveToLane keeps a job in its pool.
func (q *Queue) moveToLane(ctx context.Context, id int64, lane Lane) (err error) {
	defer problem.Doing(&err, "move job %d to the lane %s", id, lane)
	_, err = q.db.Pool.Exec(ctx, `UPDATE river_job SET queue = $2 || '-' || `+poolOfJob+` WHERE id = $1`, id, lane)
	return err
}

// Place is where a job waits or runs.
type Place struct {
	JobID int64
	Lane  Lane
	Pool  string
	// InHand is how long a worker has had it, or 0 while it is in the queue.
	InHand time.Duration
}

// Places lists those of some jobs that still exist, in the order in which the jobs of a lane are served.
func (q *Queue) Places(ctx context.Context, ids []int64) (places []Place, err error) {
	defer problem.Doing(&err, "find the places of jobs")
	return list(ctx, q, pgx.RowToStructByPos[Place], `SELECT id, `+laneOfJob+`, `+poolOfJob+`,
			CASE state WHEN 'running' THEN now() - attempted_at ELSE '0' END AS in_hand
		FROM river_job WHERE id = ANY($1) ORDER BY in_hand DESC, priority, scheduled_at, id`, ids)
}

// ParkMatches marks the matches whose job has ended without a result, unmarks those whose job was
// retried, and reports whether anything changed.
func (q *Queue) ParkMatches(ctx context.Context) (changed bool, err error) {
	defer problem.Doing(&err, "park matches")
	tag, err := q.db.Pool.Exec(ctx, `UPDATE matches m SET status = CASE status WHEN 'pending' THEN 'parked' ELSE 'pending' END
		WHERE id IN (SELECT id FROM matches m WHERE status IN ('pending', 'parked')
			AND (status = 'parked') = EXISTS (SELECT FROM river_job WHERE id = m.job_id AND finalized_at IS NULL)
			FOR UPDATE SKIP LOCKED)`)
	return tag.RowsAffected() > 0, err
}

const selectParked = `SELECT id, kind, args::text, attempt, coalesce(errors[cardinality(errors)]->>'error', '') AS last_error,
	finalized_at AS parked_at FROM river_job WHERE ` + isParked

// Parked lists the jobs that wait for an admin, newest first.
func (q *Queue) Parked(ctx context.Context, limit int) (jobs []contest.ParkedJob, err error) {
	defer problem.Doing(&err, "list parked jobs")
	return list(ctx, q, pgx.RowToStructByName[contest.ParkedJob], selectParked+` ORDER BY id DESC LIMIT $1`, limit)
}

// ParkedSubmissions lists the submissions whose fetch or build waits for an admin.
func (q *Queue) ParkedSubmissions(ctx context.Context) (ids []int64, err error) {
	defer problem.Doing(&err, "list parked submissions")
	return list(ctx, q, pgx.RowTo[int64], `SELECT (args->>'submission_id')::bigint FROM river_job WHERE `+isParked+` AND args ? 'submission_id'`)
}

// Counts counts the jobs that are not completed.
func (q *Queue) Counts(ctx context.Context) (counts []contest.JobCount, err error) {
	defer problem.Doing(&err, "count jobs")
	return list(ctx, q, pgx.RowToStructByName[contest.JobCount], `SELECT kind, state::text, count(*) AS count FROM river_job
		WHERE state IN ('available', 'running', 'retryable', 'scheduled', 'discarded', 'cancelled') GROUP BY 1, 2 ORDER BY 1, 2`)
}

// Retry gives a parked job another attempt.
func (q *Queue) Retry(ctx context.Context, tx *store.Tx, id int64) (err error) {
	defer problem.Doing(&err, "retry job %d", id)
	_, err = q.client.JobRetryTx(ctx, tx.Pgx, id)
	if errors.Is(err, river.ErrNotFound) {
		return problem.New(problem.NotFound, "there is no such job")
	}
	return err
}

// Forget deletes the fetch, build and trial jobs of a submission that has ended, unless they are running.
func (q *Queue) Forget(ctx context.Context, tx *store.Tx, submissionID int64) (err error) {
	defer problem.Doing(&err, "forget the jobs of submission %d", submissionID)
	_, err = tx.Pgx.Exec(ctx, `DELETE FROM river_job WHERE id IN (SELECT id FROM river_job WHERE state NOT IN ('running', 'completed')
		AND ((args->>'submission_id')::bigint = $1 OR id IN (
			SELECT job_id FROM matches WHERE status IN ('pending', 'parked') AND kind = 'trial' AND subject_id = $1))
		FOR UPDATE SKIP LOCKED)`, submissionID)
	return err
}
