package queue

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Waiting sums up the jobs that do not get on.
type Waiting struct {
	// Stuck counts those in queues where, for some time, jobs have waited and none has started.
	Stuck  int
	Parked int
	// Languages are those that waiting jobs need.
	Languages []string
}

// Waiting looks at the jobs that are not running. Those that no worker's languages fit are not counted as stuck.
func (q *Queue) Waiting(ctx context.Context, stuckAfter time.Duration) (w Waiting, err error) {
	defer problem.Doing(&err, "look at the waiting jobs")
	err = q.db.Pool.QueryRow(ctx, `SELECT
		(SELECT count(*) FROM river_job waiting WHERE state = 'available' AND scheduled_at < now() - $1::interval
			AND (queue NOT LIKE '%-%' OR `+poolOfJob+` IN (SELECT pool`+store.LiveWorkersSQL+`))
			AND NOT EXISTS (SELECT FROM river_job WHERE queue = waiting.queue AND attempted_at > now() - $1::interval)),
		(SELECT count(*) FROM river_job WHERE `+isParked+`),
		ARRAY(SELECT DISTINCT jsonb_array_elements_text(args->'languages') FROM river_job
			WHERE state IN ('available', 'retryable', 'scheduled') AND jsonb_typeof(args->'languages') = 'array')`,
		stuckAfter).Scan(&w.Stuck, &w.Parked, &w.Languages)
	return w, err
}
