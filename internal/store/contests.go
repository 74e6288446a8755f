package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

var aContest = locale.New("contest", "コンテスト")

// Settings is what an organiser chooses for a contest.
type Settings struct {
	// Title and Description may be empty, and the game's own are then shown.
	Title       string
	Description string
	ContactURL  string
	Limits      game.Limits
	// Languages that may be submitted; empty allows all.
	Languages []string
	Options   map[string]string
	// BotsPerUser applies to each role; 0 sets no limit.
	BotsPerUser int
	// LadderGames is how many games each new version is given.
	LadderGames int
	// DirectEntry lets contestants start above the lowest league.
	DirectEntry bool
	// InviteCode, unless empty, is needed to join.
	InviteCode string
	OpensAt    *time.Time
	Deadline   *time.Time
}

// Contest is one game with an organiser's settings.
type Contest struct {
	ID   int64
	Slug string
	Game string
	Settings
	CreatedAt time.Time
}

// Contests lists all contests, oldest first.
func (q Queries) Contests(ctx context.Context) ([]Contest, error) {
	return list[Contest](ctx, q, `SELECT * FROM contests ORDER BY id`)
}

// ContestBySlug finds a contest by its name in addresses.
func (q Queries) ContestBySlug(ctx context.Context, slug string) (Contest, error) {
	return one[Contest](ctx, q, aContest, `SELECT * FROM contests WHERE slug = $1`, Text(slug))
}

// ContestByID finds a contest.
func (q Queries) ContestByID(ctx context.Context, id int64) (Contest, error) {
	return one[Contest](ctx, q, aContest, `SELECT * FROM contests WHERE id = $1`, id)
}

func (s Settings) args(more ...any) []any {
	return append([]any{
		s.Title, s.Description, s.ContactURL, s.Limits, s.Languages, s.Options,
		s.BotsPerUser, s.LadderGames, s.DirectEntry, s.InviteCode, s.OpensAt, s.Deadline,
	}, more...)
}

const settingsColumns = `title, description, contact_url, limits, languages, options,
	bots_per_user, ladder_games, direct_entry, invite_code, opens_at, deadline`

// CreateContest adds a contest.
func (q Queries) CreateContest(ctx context.Context, slug, gameName string, settings Settings) (Contest, error) {
	return one[Contest](ctx, q, aContest, `INSERT INTO contests (`+settingsColumns+`, slug, game)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) RETURNING *`, settings.args(slug, gameName)...)
}

// UpdateContest replaces a contest's settings.
func (q Queries) UpdateContest(ctx context.Context, id int64, settings Settings) error {
	return q.exec(ctx, `UPDATE contests SET (`+settingsColumns+`) =
		($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) WHERE id = $13`, settings.args(id)...)
}

// AddMember lets a user into a contest that needs an invitation.
func (q Queries) AddMember(ctx context.Context, contestID, userID int64) error {
	return q.exec(ctx, `INSERT INTO contest_members VALUES ($1, $2) ON CONFLICT DO NOTHING`, contestID, userID)
}

// IsMember reports whether a user has joined a contest.
func (q Queries) IsMember(ctx context.Context, contestID, userID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM contest_members WHERE contest_id = $1 AND user_id = $2)`, contestID, userID)
}

// Announcement is an organiser's message to a contest.
type Announcement struct {
	ID        int64
	Body      string
	CreatedAt time.Time
}

// Announcements lists a contest's announcements, newest first.
func (q Queries) Announcements(ctx context.Context, contestID int64) ([]Announcement, error) {
	return list[Announcement](ctx, q, `SELECT id, body, created_at FROM announcements WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// AddAnnouncement posts an announcement.
func (q Queries) AddAnnouncement(ctx context.Context, contestID int64, body string) error {
	return q.exec(ctx, `INSERT INTO announcements (contest_id, body) VALUES ($1, $2)`, contestID, body)
}

// DeleteAnnouncement removes an announcement, and reports whether it was there.
func (q Queries) DeleteAnnouncement(ctx context.Context, contestID, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM announcements WHERE contest_id = $1 AND id = $2`, contestID, id)
}
