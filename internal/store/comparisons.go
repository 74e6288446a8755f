package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/rating"
)

var aComparison = locale.New("comparison", "比較")

// Comparison asks whether one of a user's versions is better than another.
type Comparison struct {
	ID           int64
	OwnerID      int64
	NewID, OldID int64
	Division     string
	// Budget and Planned count seeds.
	Budget    int
	Planned   int
	Result    rating.Comparison
	Done      bool
	CreatedAt time.Time
}

// ComparisonByID finds a comparison.
func (q Queries) ComparisonByID(ctx context.Context, id int64) (Comparison, error) {
	return one[Comparison](ctx, q, aComparison, `SELECT * FROM comparisons WHERE id = $1`, id)
}

// LockComparison finds a comparison and keeps others from changing it.
func (tx *Tx) LockComparison(ctx context.Context, id int64) (Comparison, error) {
	return one[Comparison](ctx, tx.Queries, aComparison, `SELECT * FROM comparisons WHERE id = $1 FOR NO KEY UPDATE`, id)
}

// ComparisonsOf lists a user's latest comparisons, newest first.
func (q Queries) ComparisonsOf(ctx context.Context, ownerID int64, limit int) ([]Comparison, error) {
	return list[Comparison](ctx, q, `SELECT * FROM comparisons WHERE owner_id = $1 ORDER BY id DESC LIMIT $2`, ownerID, limit)
}

// HungryComparisons lists the comparisons that want more seeds, those that have had fewest first.
func (q Queries) HungryComparisons(ctx context.Context) ([]Comparison, error) {
	return list[Comparison](ctx, q, `SELECT * FROM comparisons WHERE NOT done AND planned < budget ORDER BY planned, id`)
}

// CreateComparison adds a comparison and returns its id.
func (q Queries) CreateComparison(ctx context.Context, c Comparison) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO comparisons (owner_id, new_id, old_id, division, budget)
		VALUES ($1, $2, $3, $4, $5) RETURNING id`, c.OwnerID, c.NewID, c.OldID, c.Division, c.Budget)
}

// CountPlannedSeed records that a comparison was given one more seed.
func (q Queries) CountPlannedSeed(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE comparisons SET planned = planned + 1 WHERE id = $1`, id)
}

// SaveComparison stores the evidence so far.
func (q Queries) SaveComparison(ctx context.Context, c Comparison) error {
	return q.exec(ctx, `UPDATE comparisons SET result = $2, done = $3 WHERE id = $1 RETURNING pg_notify($4, $5)`,
		c.ID, c.Result, c.Done, channel, ComparisonChanged.Of(c.ID))
}

// ComparisonMatches lists all matches of a comparison in the order in which they were planned.
func (q Queries) ComparisonMatches(ctx context.Context, id int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.comparison_id = $1 ORDER BY m.id`, id)
}
