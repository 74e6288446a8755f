package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
)

// liveWorkers are those whose last heartbeat is recent. Package queue beats four times in that time.
const liveWorkers = ` FROM workers WHERE seen_at > now() - interval '12 seconds'`

// LiveWorkersSQL is the FROM and WHERE of the live workers, for package queue, whose statements must see them at the same instant.
const LiveWorkersSQL = liveWorkers

// LiveWorkers lists the workers that have been heard from lately.
func (q Queries) LiveWorkers(ctx context.Context) ([]contest.Worker, error) {
	return list[contest.Worker](ctx, q, `SELECT id, host, architecture, pool, languages, slots, github_credential, disk_is_low, started_at, seen_at`+
		liveWorkers+` ORDER BY started_at, id`)
}

// Heartbeat records that a worker is alive, and reports whether it had been missing.
func (q Queries) Heartbeat(ctx context.Context, w contest.Worker) (bool, error) {
	return value[bool](ctx, q, `WITH beat AS (
			INSERT INTO workers (id, host, architecture, pool, languages, slots, github_credential, disk_is_low)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
			ON CONFLICT (id) DO UPDATE SET seen_at = now(), disk_is_low = $8
		) SELECT NOT EXISTS (SELECT`+liveWorkers+` AND id = $1)`, w.ID, w.Host, w.Architecture, w.Pool, w.Languages, w.Slots, w.GitHubCredential, w.DiskIsLow)
}

// RemoveWorker forgets a worker that has stopped, and any that have long been dead.
func (q Queries) RemoveWorker(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM workers WHERE id = $1 OR seen_at < now() - interval '1 day'`, id)
}
