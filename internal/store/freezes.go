package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/identity"
)

// This file is the one place that decides what a freeze hides. A frozen league's table is not stored (see
// Run.FrozenAt), so whatever reads tables, ratings or their history needs no condition. Only matches do.

// frozenSince is the time since which a contest's league has been frozen, or null. Its final ends the freeze.
func frozenSince(contestColumn, leagueColumn string) string {
	return `(SELECT f.at FROM freezes f WHERE f.contest_id = ` + contestColumn + ` AND f.at <= statement_timestamp() AND NOT EXISTS (
		SELECT FROM runs ended WHERE ended.contest_id = f.contest_id AND ended.league = ` + leagueColumn + ` AND ended.state = 'current' AND ended.final))`
}

// unfrozen is the condition that no freeze hides a row of matches, given the table's alias. The parameter takes
// involved or involvedIn. A match that ends after the freeze is for the organisers, the owners of its bots, and
// whoever asked for it. A rerun's matches are hidden by their run instead.
func unfrozen(m, parameter string) string {
	return `(` + parameter + `::bigint[] IS NULL OR ` + m + `.kind = 'rerun'
		OR coalesce(coalesce(` + m + `.finished_at, 'infinity') <= ` + frozenSince(m+".contest_id", m+".league") + `, true)
		OR cardinality(` + parameter + `) > 0 AND (` + m + `.requested_by = ANY(` + parameter + `)
			OR EXISTS (SELECT FROM organisers o WHERE o.contest_id = ` + m + `.contest_id AND o.user_id = ANY(` + parameter + `))
			OR EXISTS (SELECT FROM submissions seated JOIN bots owned ON owned.id = seated.bot_id
				WHERE seated.id = ANY(` + m + `.seats) AND owned.owner_id = ANY(` + parameter + `))))`
}

// involved lists a user and their teams. It is empty for a visitor, and nil for an admin.
func involved(user *identity.User) []int64 {
	if identity.IsAdmin(user) {
		return nil
	}
	return identity.Owners(user)
}

// involvedIn is involved for a context's reader, and nil for the platform's own work.
func involvedIn(ctx context.Context) []int64 {
	if reader := identity.ReaderOf(ctx); reader != nil {
		return involved(reader.User)
	}
	return nil
}

// FreezeOf returns when a contest's leaderboards freeze, which may be still to come, or nil.
func (q Queries) FreezeOf(ctx context.Context, contestID int64) (*time.Time, error) {
	return value[*time.Time](ctx, q, `SELECT (SELECT at FROM freezes WHERE contest_id = $1)`, contestID)
}

// SetFreeze sets that time.
func (q Queries) SetFreeze(ctx context.Context, contestID int64, at time.Time) error {
	return q.exec(ctx, `INSERT INTO freezes (contest_id, at) VALUES ($1, $2) ON CONFLICT (contest_id) DO UPDATE SET at = excluded.at`, contestID, at)
}

// DeleteFreeze reports false if there was none.
func (q Queries) DeleteFreeze(ctx context.Context, contestID int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM freezes WHERE contest_id = $1`, contestID)
}
