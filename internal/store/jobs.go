package store

import (
	"context"
	"time"
)

// The queries here reach into River's table for what its client does not offer: River alone would
// leave a dead worker's jobs running for an hour, and cannot move a job to another queue.

// HandBackJobs makes available again the jobs of dead workers, and those that River believes the
// given worker to be running although it is not, as after a lost connection. A job that has used up
// its attempts is parked instead. It returns how many it touched.
func (q Queries) HandBackJobs(ctx context.Context, workerID string, running []int64) (int64, error) {
	tag, err := q.db.Exec(ctx, `UPDATE river_job SET
			state = CASE WHEN attempt < max_attempts THEN 'available' ELSE 'discarded' END::river_job_state,
			finalized_at = CASE WHEN attempt >= max_attempts THEN now() END,
			errors = errors || jsonb_build_object('at', now(), 'attempt', attempt, 'error', 'its worker was lost', 'trace', '')
		WHERE id IN (SELECT id FROM river_job WHERE state = 'running' AND CASE attempted_by[cardinality(attempted_by)]
			WHEN $1 THEN id <> ALL(coalesce($2::bigint[], '{}')) AND attempted_at < now() - `+workerLifetime+`
			ELSE attempted_by[cardinality(attempted_by)] NOT IN (SELECT id`+liveWorkers+`) END
			FOR UPDATE SKIP LOCKED)`, workerID, running)
	return tag.RowsAffected(), err
}

// AdoptJobs moves to a pool's queues the waiting jobs that it can run and that no live worker listens for.
// A pool's queue is named PURPOSE-POOL.
func (q Queries) AdoptJobs(ctx context.Context, pool string, languages []string) error {
	return q.exec(ctx, `UPDATE river_job SET queue = split_part(queue, '-', 1) || '-' || $1
		WHERE id IN (SELECT id FROM river_job WHERE state IN ('available', 'retryable', 'scheduled') AND queue LIKE '%-%'
			AND split_part(queue, '-', 2) NOT IN (SELECT pool`+liveWorkers+`) AND args->'languages' <@ to_jsonb($2::text[])
			FOR UPDATE SKIP LOCKED)`, pool, languages)
}

// ParkMatches marks the matches whose job has ended without a result, unmarks those whose job was
// retried, and reports whether anything changed.
func (q Queries) ParkMatches(ctx context.Context) (bool, error) {
	return q.changed(ctx, `UPDATE matches m SET status = CASE status WHEN 'pending' THEN 'parked' ELSE 'pending' END
		WHERE id IN (SELECT id FROM matches m WHERE status IN `+unplayedStatuses+`
			AND (status = 'parked') = EXISTS (SELECT FROM river_job WHERE id = m.job_id AND finalized_at IS NULL)
			FOR UPDATE SKIP LOCKED)`)
}

// ParkedJob is a job that kept failing.
type ParkedJob struct {
	ID        int64
	Kind      string
	Args      string
	Attempt   int
	LastError string
	ParkedAt  time.Time
}

// ParkedJobs lists the jobs that wait for an admin, newest first.
func (q Queries) ParkedJobs(ctx context.Context, limit int) ([]ParkedJob, error) {
	return list[ParkedJob](ctx, q, `SELECT id, kind, args::text, attempt, coalesce(errors[cardinality(errors)]->>'error', '') AS last_error,
		finalized_at AS parked_at FROM river_job WHERE state IN ('discarded', 'cancelled') ORDER BY id DESC LIMIT $1`, limit)
}

// JobCount is the number of jobs of one kind in one state.
type JobCount struct {
	Kind  string
	State string
	Count int
}

// JobCounts counts the jobs that are not completed.
func (q Queries) JobCounts(ctx context.Context) ([]JobCount, error) {
	return list[JobCount](ctx, q, `SELECT kind, state::text, count(*) AS count FROM river_job
		WHERE state IN ('available', 'running', 'retryable', 'scheduled', 'discarded', 'cancelled') GROUP BY 1, 2 ORDER BY 1, 2`)
}

// QueuedDeal is a job that waits for, or holds, a match slot.
type QueuedDeal struct {
	Pool          string
	Kind          MatchKind
	SubjectID     int64
	First, Second int64
	// Millis is how long it is expected to take.
	Millis int
}

// QueuedDeals lists the jobs that the scheduler has planned and that are not over.
func (q Queries) QueuedDeals(ctx context.Context) ([]QueuedDeal, error) {
	return list[QueuedDeal](ctx, q, `SELECT (SELECT split_part(queue, '-', 2) FROM river_job WHERE id = job_id) AS pool, min(kind) AS kind,
			coalesce(min(subject_id), 0) AS subject_id, min(least(first_id, second_id)) AS first, max(greatest(first_id, second_id)) AS second,
			sum((SELECT max(match_millis) FROM submissions WHERE id IN (first_id, second_id))) AS millis
		FROM matches WHERE status = 'pending' AND kind IN ('ladder', 'rerun', 'compare') GROUP BY job_id
		HAVING EXISTS (SELECT FROM river_job WHERE id = job_id)`)
}

// UnrouteJob states the languages that a job turned out to need, and leaves it for a pool that has them to adopt.
func (q Queries) UnrouteJob(ctx context.Context, id int64, languages []string) error {
	return q.exec(ctx, `UPDATE river_job SET queue = split_part(queue, '-', 1) || '-unrouted',
		args = jsonb_set(args, '{languages}', to_jsonb($2::text[])) WHERE id = $1`, id, languages)
}
