package store

import (
	"context"
	"time"
)

// workerLifetime is how long after its last heartbeat a worker is taken for dead.
const workerLifetime = `interval '12 seconds'`

const liveWorkers = ` FROM workers WHERE seen_at > now() - ` + workerLifetime

// Runtime is a language as one worker has it.
type Runtime struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version"`
	Flags   string `json:"flags"`
}

// Worker is a process that builds and plays.
type Worker struct {
	// ID is also its River client's.
	ID           string
	Host         string
	Architecture string
	// Pool names the workers that have the same languages, and so share queues.
	Pool      string
	Languages []Runtime
	Slots     int
	StartedAt time.Time
	SeenAt    time.Time
}

// LiveWorkers lists the workers that have been heard from lately.
func (q Queries) LiveWorkers(ctx context.Context) ([]Worker, error) {
	return list[Worker](ctx, q, `SELECT *`+liveWorkers+` ORDER BY started_at, id`)
}

// Heartbeat records that a worker is alive, and reports whether it had been missing.
func (q Queries) Heartbeat(ctx context.Context, w Worker) (bool, error) {
	return value[bool](ctx, q, `WITH beat AS (
			INSERT INTO workers (id, host, architecture, pool, languages, slots) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET seen_at = now()
		) SELECT NOT EXISTS (SELECT`+liveWorkers+` AND id = $1)`, w.ID, w.Host, w.Architecture, w.Pool, w.Languages, w.Slots)
}

// RemoveWorker forgets a worker that has stopped, and any that have long been dead.
func (q Queries) RemoveWorker(ctx context.Context, id string) error {
	return q.exec(ctx, `DELETE FROM workers WHERE id = $1 OR seen_at < now() - interval '1 day'`, id)
}
