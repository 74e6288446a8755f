package store

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
)

// UserBySchool returns the user who linked an account at an OpenID Connect provider.
func (q Queries) UserBySchool(ctx context.Context, issuer, subject string) (*identity.User, error) {
	return q.user(ctx, `WHERE oidc_issuer = $1 AND oidc_subject = $2`, issuer, subject)
}

// SetSchool links an account at an OpenID Connect provider, or unlinks it when both are empty.
func (q Queries) SetSchool(ctx context.Context, id int64, issuer, subject string) error {
	return q.exec(ctx, `UPDATE users SET oidc_issuer = nullif($2, ''), oidc_subject = nullif($3, '') WHERE id = $1`, id, issuer, subject)
}

// RosterAccounts lists, oldest first, the accounts without a way in that the rosters of contests that are not archived
// made under one of some student ids. Upper and lower case are the same.
func (q Queries) RosterAccounts(ctx context.Context, studentIDs []string) ([]int64, error) {
	return column[int64](ctx, q, `SELECT u.id FROM users u
		JOIN participants p ON p.user_id = u.id AND p.contest_id = u.created_for JOIN contests c ON c.id = p.contest_id
		WHERE p.student_id <> '' AND lower(p.student_id) IN (SELECT lower(unnest($1::text[]))) AND c.archived_at IS NULL AND NOT `+canLogIn+`
		ORDER BY u.id`, studentIDs)
}

// MovePlaces gives one user another's places in contests, with the real name, team, extension and bots that go with them.
// It reports false, and moves nothing, if both are in one contest already: only its organisers can say which place counts.
func (tx *Tx) MovePlaces(ctx context.Context, fromID, toID int64) (bool, error) {
	shared, err := value[bool](ctx, tx.Queries, `SELECT EXISTS (SELECT FROM participants WHERE user_id = $1 AND contest_id IN (
		SELECT contest_id FROM participants WHERE user_id = $2 UNION SELECT contest_id FROM bots WHERE owner_id = $2))`, fromID, toID)
	if err != nil || shared {
		return false, err
	}
	return true, tx.exec(ctx, `WITH places AS (UPDATE participants SET user_id = $2 WHERE user_id = $1 RETURNING contest_id),
			extended AS (UPDATE extensions SET owner_id = $2 WHERE owner_id = $1),
			invited AS (UPDATE team_invitations SET user_id = $2 WHERE user_id = $1)
		UPDATE bots SET owner_id = $2 WHERE owner_id = $1 AND contest_id IN (TABLE places)`, fromID, toID)
}
