package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

var aComparison = locale.New("comparison")

const selectComparisons = `SELECT id, owner_id, new_id, old_id, division, budget, planned, result, done, created_at, contest_id FROM comparisons
	CROSS JOIN LATERAL (SELECT b.contest_id FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE s.id = new_id) place `

// ComparisonByID finds a comparison.
func (q Queries) ComparisonByID(ctx context.Context, id int64) (contest.Comparison, error) {
	return one[contest.Comparison](ctx, q, aComparison, selectComparisons+`WHERE id = $1 AND `+readable("place.contest_id", "$2"), id, insiderOf(ctx))
}

// LockComparison finds a comparison and keeps others from changing it.
func (tx *Tx) LockComparison(ctx context.Context, id int64) (contest.Comparison, error) {
	return one[contest.Comparison](ctx, tx.Queries, aComparison, selectComparisons+`WHERE id = $1 FOR NO KEY UPDATE OF comparisons`, id)
}

// ComparisonsOf lists some owners' latest comparisons, newest first.
func (q Queries) ComparisonsOf(ctx context.Context, ownerIDs []int64, limit int) ([]contest.Comparison, error) {
	return list[contest.Comparison](ctx, q, selectComparisons+`WHERE owner_id = ANY($1) AND `+readable("place.contest_id", "$3")+`
		ORDER BY id DESC LIMIT $2`, ownerIDs, limit, insiderOf(ctx))
}

// ComparisonsWantingSeeds lists the comparisons that want more seeds, those that have had fewest first.
func (q Queries) ComparisonsWantingSeeds(ctx context.Context) ([]contest.Comparison, error) {
	return list[contest.Comparison](ctx, q, selectComparisons+`WHERE NOT done AND planned < budget ORDER BY planned, id`)
}

// CreateComparison adds a comparison and returns its id.
func (q Queries) CreateComparison(ctx context.Context, c contest.Comparison) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO comparisons (owner_id, new_id, old_id, division, budget)
		VALUES ($1, $2, $3, $4, $5) RETURNING id`, c.OwnerID, c.NewID, c.OldID, c.Division, c.Budget)
}

// CountPlannedSeed records that a comparison was given one more seed.
func (q Queries) CountPlannedSeed(ctx context.Context, id int64) error {
	return q.exec(ctx, `UPDATE comparisons SET planned = planned + 1 WHERE id = $1`, id)
}

// SaveComparison stores the evidence so far.
func (q Queries) SaveComparison(ctx context.Context, c contest.Comparison) error {
	return q.exec(ctx, `UPDATE comparisons SET result = $2, done = $3 WHERE id = $1 RETURNING pg_notify($4, $5)`,
		c.ID, c.Result, c.Done, channel, topic.Comparison.Of(c.ID))
}

// ComparisonMatches lists all matches of a comparison in the order in which they were planned.
func (q Queries) ComparisonMatches(ctx context.Context, id int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.comparison_id = $1 ORDER BY m.id`, id)
}
