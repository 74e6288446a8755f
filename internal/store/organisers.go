package store

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
)

// Organisers lists those who were appointed to organise a contest.
func (q Queries) Organisers(ctx context.Context, contestID int64) ([]identity.Profile, error) {
	return list[identity.Profile](ctx, q, `SELECT id, name, deleted, created_at FROM users JOIN organisers ON user_id = id
		WHERE contest_id = $1 ORDER BY lower(name), id`, contestID)
}

// AddOrganiser appoints a user, unless they are appointed.
func (q Queries) AddOrganiser(ctx context.Context, contestID, userID int64) error {
	return q.exec(ctx, `INSERT INTO organisers VALUES ($1, $2) ON CONFLICT DO NOTHING`, contestID, userID)
}

// RemoveOrganiser ends an appointment, and reports whether there was one.
func (q Queries) RemoveOrganiser(ctx context.Context, contestID, userID int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM organisers WHERE contest_id = $1 AND user_id = $2`, contestID, userID)
}

// CopyOrganisers appoints one contest's organisers to another.
func (q Queries) CopyOrganisers(ctx context.Context, fromID, toID int64) error {
	return q.exec(ctx, `INSERT INTO organisers SELECT $2, user_id FROM organisers WHERE contest_id = $1`, fromID, toID)
}
