package store

import (
	"context"
	"time"
)

// Arrival is a request that has come whole, and is not yet a submission.
type Arrival struct {
	ID        int64
	ArrivedAt time.Time
}

// AddArrival records a request that came at a time of this process's clock. It is stored by the database's
// clock, so that neither waiting for a connection nor a skewed clock changes when it came.
func (s *Store) AddArrival(ctx context.Context, contestID int64, came time.Time) (Arrival, error) {
	conn, err := s.Pool.Acquire(ctx)
	if err != nil {
		return Arrival{}, named(err)
	}
	defer conn.Release()
	return one[Arrival](ctx, Queries{db: conn}, aContest, `INSERT INTO arrivals (contest_id, arrived_at)
		VALUES ($1, statement_timestamp() - $2::interval) RETURNING id, arrived_at`, contestID, time.Since(came))
}

// RemoveArrival forgets a request that has been accepted or refused.
func (q Queries) RemoveArrival(ctx context.Context, id int64) error {
	return q.exec(ctx, `DELETE FROM arrivals WHERE id = $1`, id)
}

// ExpireArrivals forgets the requests whose process must have died.
func (q Queries) ExpireArrivals(ctx context.Context, age time.Duration) error {
	return q.exec(ctx, `DELETE FROM arrivals WHERE arrived_at < now() - $1::interval`, age)
}

// CountArrivals counts a contest's requests that came by a time and are still being examined.
func (q Queries) CountArrivals(ctx context.Context, contestID int64, by time.Time) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM arrivals WHERE contest_id = $1 AND arrived_at <= $2`, contestID, by)
}
