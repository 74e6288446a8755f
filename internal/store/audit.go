package store

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
)

// Audit records an action. Call it in the transaction that performs the action.
func (q Queries) Audit(ctx context.Context, actorID int64, action, subject, detail string) error {
	return q.exec(ctx, `INSERT INTO audit_log (actor_id, action, subject, detail) VALUES ($1, $2, $3, $4)`,
		actorID, action, subject, detail)
}

// AuditLog lists entries, newest first, with IDs below before; 0 starts at the newest.
func (q Queries) AuditLog(ctx context.Context, before int64, limit int) ([]identity.AuditEntry, error) {
	return list[identity.AuditEntry](ctx, q, `SELECT audit_log.id, actor_id, users.name AS actor, action, subject, detail, audit_log.created_at
		FROM audit_log JOIN users ON users.id = actor_id
		WHERE $1::bigint = 0 OR audit_log.id < $1 ORDER BY audit_log.id DESC LIMIT $2`, before, limit)
}
