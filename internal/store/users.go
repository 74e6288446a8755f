package store

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
)

// UserName is a name with the two keys by which it must differ from all others.
type UserName struct{ Name, Key, Shape string }

// canLogIn is identity.User.CanLogIn as a condition on a row of users.
const canLogIn = `(password_hash <> '' OR github_id IS NOT NULL OR oidc_subject IS NOT NULL)`

const selectUsers = `SELECT users.id, name, is_admin, suspended, deleted, team_of IS NOT NULL AS is_team, password_hash <> '' AS has_password,
	github_id IS NOT NULL AS has_github, oidc_subject IS NOT NULL AS has_school,
	users.created_at, coalesce(created_for, 0) AS created_for, organiser_of, participant_of,
	EXISTS (SELECT FROM contests c WHERE c.visibility <> 'public' AND (is_admin OR c.id = ANY(organiser_of || participant_of))) AS sees_unlisted,
	(SELECT json_object_agg(contest_id, team_id) FROM participants WHERE user_id = users.id AND team_id IS NOT NULL) AS teams,
	(SELECT json_object_agg(contest_id, x.until) FROM participants p JOIN extensions x USING (contest_id)
		WHERE p.user_id = users.id AND x.owner_id = coalesce(p.team_id, p.user_id)) AS extensions
	FROM users CROSS JOIN LATERAL (SELECT
		ARRAY(SELECT contest_id FROM organisers WHERE user_id = users.id) AS organiser_of,
		ARRAY(SELECT contest_id FROM participants WHERE user_id = users.id) AS participant_of) roles `

func (q Queries) user(ctx context.Context, clause string, args ...any) (*identity.User, error) {
	user, err := one[identity.User](ctx, q, locale.New("user"), selectUsers+clause, args...)
	if err != nil {
		return nil, err
	}
	return &user, nil
}

// UserByID returns a user, deleted or not.
func (q Queries) UserByID(ctx context.Context, id int64) (*identity.User, error) {
	return q.user(ctx, `WHERE id = $1`, id)
}

// UserByNameKey returns the user whose UserName.Key this is.
func (q Queries) UserByNameKey(ctx context.Context, key string) (*identity.User, error) {
	return q.user(ctx, `WHERE name_key = $1`, key)
}

// KnownUser is UserByNameKey among those whom the reader may know of. An account that a private contest's roster made
// is known only within that contest, until it takes part in another that the reader may open.
func (q Queries) KnownUser(ctx context.Context, key string) (*identity.User, error) {
	return q.user(ctx, `WHERE name_key = $1 AND (created_for IS NULL OR users.id = $3 OR `+readable("users.created_for", "$2")+`
		OR EXISTS (SELECT FROM participants p WHERE p.user_id = users.id AND `+readable("p.contest_id", "$2")+`))`,
		key, insiderOf(ctx), readerID(ctx))
}

// UserByGitHubID returns the user who linked that GitHub account.
func (q Queries) UserByGitHubID(ctx context.Context, id int64) (*identity.User, error) {
	return q.user(ctx, `WHERE github_id = $1`, id)
}

// SearchUsers lists the living accounts whose name contains a text, admins first.
func (q Queries) SearchUsers(ctx context.Context, text string, offset, limit int) ([]identity.User, error) {
	return list[identity.User](ctx, q, selectUsers+`WHERE id <> $1 AND NOT deleted AND team_of IS NULL AND strpos(lower(name), lower($2)) > 0
		ORDER BY is_admin DESC, lower(name), id OFFSET $3 LIMIT $4`, identity.HouseID, text, offset, limit)
}

// CreateUser adds an account. It reports false when the name is taken.
func (q Queries) CreateUser(ctx context.Context, name UserName, passwordHash string) (bool, error) {
	return q.changed(ctx, `INSERT INTO users (name, name_key, name_shape, password_hash) VALUES ($1, $2, $3, $4)
		ON CONFLICT DO NOTHING`, name.Name, name.Key, name.Shape, passwordHash)
}

// PasswordHash returns a user's hash, which is empty when there is no password.
func (q Queries) PasswordHash(ctx context.Context, id int64) (string, error) {
	return value[string](ctx, q, `SELECT password_hash FROM users WHERE id = $1`, id)
}

// SetPasswordHash replaces a user's password.
func (q Queries) SetPasswordHash(ctx context.Context, id int64, hash string) error {
	return q.exec(ctx, `UPDATE users SET password_hash = $2 WHERE id = $1`, id, hash)
}

// SetGitHubID links a GitHub account, or unlinks it when githubID is 0.
func (q Queries) SetGitHubID(ctx context.Context, id, githubID int64) error {
	return q.exec(ctx, `UPDATE users SET github_id = nullif($2::bigint, 0) WHERE id = $1`, id, githubID)
}

// SetAdmin grants or takes the admin's rights.
func (q Queries) SetAdmin(ctx context.Context, id int64, isAdmin bool) error {
	return q.exec(ctx, `UPDATE users SET is_admin = $2 WHERE id = $1`, id, isAdmin)
}

// SetSuspended bars a user or lets them back.
func (q Queries) SetSuspended(ctx context.Context, id int64, suspended bool) error {
	return q.exec(ctx, `UPDATE users SET suspended = $2 WHERE id = $1`, id, suspended)
}

// AnonymiseUser erases all that identifies an account, and keeps its row. Questions that everyone has read stay.
func (q Queries) AnonymiseUser(ctx context.Context, id int64, name UserName) error {
	return q.exec(ctx, `WITH organised AS (DELETE FROM organisers WHERE user_id = $1),
			asked AS (DELETE FROM contest_questions WHERE asker_id = $1 AND NOT to_all)
		UPDATE users SET name = $2, name_key = $3, name_shape = $4, password_hash = '', github_id = NULL,
			oidc_issuer = NULL, oidc_subject = NULL, is_admin = false, deleted = true WHERE id = $1`, id, name.Name, name.Key, name.Shape)
}

// LockAdmins makes changes to who is an admin take turns, until the transaction ends.
func (tx *Tx) LockAdmins(ctx context.Context) error {
	return tx.exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('botarena admins'))`)
}

// CountAdmins counts the admins who are able to log in.
func (q Queries) CountAdmins(ctx context.Context) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM users
		WHERE is_admin AND NOT suspended AND `+canLogIn)
}
