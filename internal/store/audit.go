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

// auditSubjectExists tells whether an entry's subject, which is a contest's slug or begins like "bot 7", is still stored.
// A contest that is newer than the entry has only taken over a deleted one's slug.
const auditSubjectExists = `CASE WHEN action LIKE 'user.%' THEN false ELSE CASE substring(subject FROM '^([a-z]+) \d')
	WHEN 'bot' THEN EXISTS (SELECT FROM bots WHERE id = ` + auditSubjectID + `)
	WHEN 'match' THEN EXISTS (SELECT FROM matches WHERE id = ` + auditSubjectID + `)
	WHEN 'rerun' THEN EXISTS (SELECT FROM reruns WHERE id = ` + auditSubjectID + `)
	WHEN 'submission' THEN EXISTS (SELECT FROM submissions WHERE id = ` + auditSubjectID + `)
	ELSE EXISTS (SELECT FROM contests c WHERE c.slug = subject AND c.created_at <= audit_log.created_at) END END`

const auditSubjectID = `substring(subject FROM '\d{1,18}')::bigint`

// AuditLog lists entries, newest first, with IDs below before; 0 starts at the newest.
func (q Queries) AuditLog(ctx context.Context, before int64, limit int) ([]identity.AuditEntry, error) {
	return list[identity.AuditEntry](ctx, q, `SELECT audit_log.id, users.name AS actor, action, subject, detail, audit_log.created_at,
			`+auditSubjectExists+` AS subject_exists
		FROM audit_log JOIN users ON users.id = actor_id
		WHERE $1::bigint = 0 OR audit_log.id < $1 ORDER BY audit_log.id DESC LIMIT $2`, before, limit)
}
