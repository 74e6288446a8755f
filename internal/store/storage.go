package store

import (
	"context"
	"time"
)

// StoredBytes adds up the sources and built programs of a user's submissions. What several share counts once.
func (q Queries) StoredBytes(ctx context.Context, ownerID int64) (int64, error) {
	return value[int64](ctx, q, `WITH own AS (SELECT source_hash, artifact_key FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.owner_id = $1)
		SELECT (SELECT coalesce(sum(octet_length(archive)), 0) FROM sources WHERE hash = ANY(ARRAY(SELECT source_hash FROM own)))
			+ (SELECT coalesce(sum(octet_length(archive)), 0) FROM artifacts WHERE key = ANY(ARRAY(SELECT artifact_key FROM own)))`, ownerID)
}

// ClearOldDrafts takes source and program from a user's drafts of some age, and deletes those that nothing else uses.
// It returns the drafts' ids. Hold the owner's lock.
func (tx *Tx) ClearOldDrafts(ctx context.Context, ownerID int64, age time.Duration) ([]int64, error) {
	ids, err := column[int64](ctx, tx.Queries, `SELECT s.id FROM submissions s JOIN bots b ON b.id = s.bot_id
		WHERE b.owner_id = $1 AND s.version = 0 AND s.source_hash IS NOT NULL
			AND s.status NOT IN `+pendingStatuses+` AND s.accepted_at < now() - $2::interval AND`+draftIsIdle, ownerID, age)
	if err != nil {
		return nil, err
	}
	return ids, tx.clearDrafts(ctx, ids)
}

func (tx *Tx) clearDrafts(ctx context.Context, ids []int64) error {
	type cleared struct{ SourceHash, ArtifactKey *string }
	drafts, err := list[cleared](ctx, tx.Queries, `UPDATE submissions s SET source_hash = NULL, artifact_key = NULL
		FROM submissions old WHERE old.id = s.id AND s.id = ANY($1) RETURNING old.source_hash, old.artifact_key`, ids)
	if err != nil {
		return err
	}
	var hashes, keys []*string
	for _, draft := range drafts {
		hashes, keys = append(hashes, draft.SourceHash), append(keys, draft.ArtifactKey)
	}
	return tx.deleteUnused(ctx, hashes, keys)
}

// deleteUnused deletes those of some sources and programs that nothing refers to any more.
func (tx *Tx) deleteUnused(ctx context.Context, hashes, keys []*string) error {
	return tx.exec(ctx, `WITH unused AS (
			DELETE FROM sources WHERE hash IN (SELECT hash FROM sources WHERE hash = ANY($1)
				AND NOT EXISTS (SELECT FROM submissions WHERE source_hash = hash) FOR UPDATE SKIP LOCKED)
		) DELETE FROM artifacts WHERE key IN (SELECT key FROM artifacts WHERE key = ANY($2)
			AND NOT EXISTS (SELECT FROM submissions WHERE artifact_key = key)
			AND NOT EXISTS (SELECT FROM entries WHERE artifact_key = key) FOR UPDATE SKIP LOCKED)`, hashes, keys)
}
