package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

// Site reads the site's settings.
func (q Queries) Site(ctx context.Context) (contest.SiteSettings, error) {
	return one[contest.SiteSettings](ctx, q, locale.New("site"), `SELECT name, front_text, logo, registration, invite_code FROM site`)
}

// LockSite makes changes to the site's settings and pictures happen one after another.
func (tx *Tx) LockSite(ctx context.Context) error { return tx.exec(ctx, `SELECT FROM site FOR UPDATE`) }

// UpdateSite replaces the site's settings. Hold its lock since reading them.
func (tx *Tx) UpdateSite(ctx context.Context, s contest.SiteSettings) error {
	return tx.exec(ctx, `UPDATE site SET (name, front_text, logo, registration, invite_code) = ($1, $2, $3, $4, $5)`,
		s.Name, s.FrontText, s.Logo, s.Registration, s.InviteCode)
}

// ClaimFirstStart reports true once in the life of a database.
func (tx *Tx) ClaimFirstStart(ctx context.Context) (bool, error) {
	return tx.changed(ctx, `UPDATE site SET first_contests_made = true WHERE NOT first_contests_made`)
}

// InviteCodes lists the codes that invite someone to the site: its own, and those of the contests that can be joined.
func (q Queries) InviteCodes(ctx context.Context) ([]string, error) {
	return column[string](ctx, q, `SELECT invite_code FROM site WHERE invite_code <> ''
		UNION ALL SELECT invite_code FROM contests WHERE invite_code <> '' AND NOT registration_closed AND archived_at IS NULL`)
}
