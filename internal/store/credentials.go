package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/identity"
)

// CredentialKind says what a secret opens.
type CredentialKind string

// The kinds of credential.
const (
	LoginCredential CredentialKind = "login"
	TokenCredential CredentialKind = "token"
	ResetCredential CredentialKind = "reset"
	// FirstLoginCredential sets the first password of an account that a roster made.
	FirstLoginCredential CredentialKind = "first_login"
)

// CreateCredential stores a secret's hash, and clears away expired ones. A lifetime of 0 is for ever.
func (q Queries) CreateCredential(ctx context.Context, userID int64, kind CredentialKind, hash []byte, label string, lifetime time.Duration) error {
	return q.exec(ctx, `WITH expired AS (
			DELETE FROM credentials WHERE id IN (SELECT id FROM credentials WHERE expires_at < now() FOR UPDATE SKIP LOCKED))
		INSERT INTO credentials (user_id, kind, secret_hash, label, expires_at)
		VALUES ($1, $2, $3, $4, now() + nullif($5::interval, '0'))`, userID, kind, hash, label, lifetime)
}

// UserByCredential returns the user whom a live secret belongs to, unless they are barred.
func (q Queries) UserByCredential(ctx context.Context, kind CredentialKind, hash []byte) (*identity.User, error) {
	return q.lookups().user(ctx, `JOIN credentials ON user_id = users.id WHERE kind = $1 AND secret_hash = $2
		AND (expires_at IS NULL OR expires_at > now()) AND NOT suspended AND NOT deleted`, kind, hash)
}

// TouchCredential notes a use, at most once a minute.
func (q Queries) TouchCredential(ctx context.Context, hash []byte) error {
	return q.exec(ctx, `UPDATE credentials SET last_used_at = now()
		WHERE secret_hash = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute')`, hash)
}

// Credentials lists a user's credentials of a kind, newest first.
func (q Queries) Credentials(ctx context.Context, userID int64, kind CredentialKind) ([]identity.Credential, error) {
	return list[identity.Credential](ctx, q, `SELECT id, label, created_at, last_used_at FROM credentials
		WHERE user_id = $1 AND kind = $2 ORDER BY id DESC`, userID, kind)
}

// DeleteCredential removes one of a user's credentials, and reports whether it was there.
func (q Queries) DeleteCredential(ctx context.Context, userID int64, kind CredentialKind, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM credentials WHERE user_id = $1 AND kind = $2 AND id = $3`, userID, kind, id)
}

// DeleteCredentialByHash removes a secret, and reports whether it was there.
func (q Queries) DeleteCredentialByHash(ctx context.Context, hash []byte) (bool, error) {
	return q.changed(ctx, `DELETE FROM credentials WHERE secret_hash = $1`, hash)
}

// DeleteCredentials removes all of a user's credentials of the given kinds.
func (q Queries) DeleteCredentials(ctx context.Context, userID int64, kinds ...CredentialKind) error {
	return q.exec(ctx, `DELETE FROM credentials WHERE user_id = $1 AND kind = ANY($2)`, userID, kinds)
}
