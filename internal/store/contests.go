package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
)

var aContest = locale.New("contest")

const (
	settingsColumns = `title, description, contact_url, limits, languages, options, seats,
		bots_per_user, ladder_games, direct_entry, opens_at, deadline`
	selectContests = `SELECT id, slug, game_version_id, invite_code <> '' AS invite_only, created_at,
		(SELECT paused_at IS NOT NULL FROM game_versions v WHERE v.id = game_version_id) AS game_paused, ` + settingsColumns + ` FROM contests `
)

// Contests lists all contests, oldest first. Like all that are read here, they lack their Game: see package catalog.
func (q Queries) Contests(ctx context.Context) ([]contest.Contest, error) {
	return list[contest.Contest](ctx, q, selectContests+`ORDER BY id`)
}

// ContestBySlug finds a contest by its name in addresses.
func (q Queries) ContestBySlug(ctx context.Context, slug string) (contest.Contest, error) {
	return one[contest.Contest](ctx, q, aContest, selectContests+`WHERE slug = $1`, contest.Storable(slug))
}

// ContestByID finds a contest.
func (q Queries) ContestByID(ctx context.Context, id int64) (contest.Contest, error) {
	return one[contest.Contest](ctx, q, aContest, selectContests+`WHERE id = $1`, id)
}

// AllSettings reads a contest's settings with the secret ones.
func (q Queries) AllSettings(ctx context.Context, contestID int64) (contest.AllSettings, error) {
	return one[contest.AllSettings](ctx, q, aContest, `SELECT invite_code, revision, `+settingsColumns+` FROM contests WHERE id = $1`, contestID)
}

// LockContest makes changes to a contest's settings, reruns and current runs happen one after another.
// Take it before any owner's lock.
func (tx *Tx) LockContest(ctx context.Context, id int64) error {
	return tx.exec(ctx, `SELECT FROM contests WHERE id = $1 FOR NO KEY UPDATE`, id)
}

func settingsArgs(s contest.AllSettings, more ...any) []any {
	return append([]any{
		s.Title, s.Description, s.ContactURL, s.Limits, s.Languages, s.Options, s.Seats,
		s.BotsPerUser, s.LadderGames, s.DirectEntry, s.OpensAt, s.Deadline, s.InviteCode,
	}, more...)
}

// CreateContest adds a contest and returns its id.
func (q Queries) CreateContest(ctx context.Context, slug string, gameVersionID int64, settings contest.AllSettings) (int64, error) {
	return value[int64](ctx, q, `INSERT INTO contests (`+settingsColumns+`, invite_code, slug, game_version_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) RETURNING id`, settingsArgs(settings, slug, gameVersionID)...)
}

// UpdateContest replaces a contest's settings, and counts a revision. Hold the contest's lock since reading them.
func (tx *Tx) UpdateContest(ctx context.Context, id int64, settings contest.AllSettings) error {
	return tx.exec(ctx, `UPDATE contests SET (`+settingsColumns+`, invite_code) =
		($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13), revision = revision + 1 WHERE id = $14`, settingsArgs(settings, id)...)
}

// AddMember lets a user into a contest that needs an invitation.
func (q Queries) AddMember(ctx context.Context, contestID, userID int64) error {
	return q.exec(ctx, `INSERT INTO contest_members VALUES ($1, $2) ON CONFLICT DO NOTHING`, contestID, userID)
}

// IsMember reports whether a user has joined a contest.
func (q Queries) IsMember(ctx context.Context, contestID, userID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM contest_members WHERE contest_id = $1 AND user_id = $2)`, contestID, userID)
}

// Announcements lists a contest's announcements, newest first.
func (q Queries) Announcements(ctx context.Context, contestID int64) ([]contest.Announcement, error) {
	return list[contest.Announcement](ctx, q, `SELECT id, body, created_at FROM announcements WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// AddAnnouncement posts an announcement.
func (q Queries) AddAnnouncement(ctx context.Context, contestID int64, body string) error {
	return q.exec(ctx, `INSERT INTO announcements (contest_id, body) VALUES ($1, $2)`, contestID, body)
}

// DeleteAnnouncement removes an announcement, and reports whether it was there.
func (q Queries) DeleteAnnouncement(ctx context.Context, contestID, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM announcements WHERE contest_id = $1 AND id = $2`, contestID, id)
}
