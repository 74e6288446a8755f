package store

import (
	"context"
	"time"
)

// unbuilt holds for a submission s that has its source, and awaits or is in its build.
const unbuilt = `s.status IN ('queued', 'building') AND s.source_hash IS NOT NULL`

// WaitingBuild is a submission that awaits or is in its build.
type WaitingBuild struct {
	ID, OwnerID int64
	Language    string
	// Held means that it has no job yet.
	Held bool
}

// HoldBuild marks a submission's build as one for the scheduler to queue.
func (tx *Tx) HoldBuild(ctx context.Context, id int64) error {
	return tx.exec(ctx, `UPDATE submissions SET build_held = true WHERE id = $1`, id)
}

// ReleaseBuild takes that mark away, and reports whether the build is still wanted. Hold the owner's lock.
func (tx *Tx) ReleaseBuild(ctx context.Context, id int64) (bool, error) {
	return tx.changed(ctx, `UPDATE submissions s SET build_held = false WHERE id = $1 AND build_held AND `+unbuilt, id)
}

// BuildsBehindOthers lists, oldest first, all waiting builds of the owners who have one that is held.
func (q Queries) BuildsBehindOthers(ctx context.Context) ([]WaitingBuild, error) {
	return list[WaitingBuild](ctx, q, `WITH waiting AS (
			SELECT s.id, b.owner_id, s.language, s.build_held AS held FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE `+unbuilt+`
		) SELECT * FROM waiting WHERE owner_id IN (SELECT owner_id FROM waiting WHERE held) ORDER BY id`)
}

// SetBuildTime records how long a submission's compiler ran, for the estimates of those who wait.
func (tx *Tx) SetBuildTime(ctx context.Context, id int64, took time.Duration) error {
	return tx.exec(ctx, `UPDATE submissions SET build_millis = $2 WHERE id = $1`, id, took.Milliseconds())
}

// HoldArtifact reports whether a program is stored, and keeps it from being deleted until the transaction ends.
func (tx *Tx) HoldArtifact(ctx context.Context, key string) (bool, error) {
	return tx.changed(ctx, `SELECT FROM artifacts WHERE key = $1 FOR KEY SHARE`, key)
}
