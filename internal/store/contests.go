package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
)

var aContest = locale.New("contest")

// settingsArgs holds the settings that anyone may read, by column.
func settingsArgs(s contest.Settings) pgx.NamedArgs {
	return pgx.NamedArgs{
		"title":               s.Title,
		"description":         s.Description,
		"contact_url":         s.ContactURL,
		"visibility":          s.Visibility,
		"registration_closed": s.RegistrationClosed,
		"limits":              s.Limits,
		"languages":           s.Languages,
		"options":             s.Options,
		"seats":               s.Seats,
		"bots_per_user":       s.BotsPerUser,
		"team_size":           s.TeamSize,
		"ladder_games":        s.LadderGames,
		"direct_entry":        s.DirectEntry,
		"league":              s.League,
		"hide_house_source":   s.HideHouseSource,
		"publish_after_end":   s.PublishAfterEnd,
		"opens_at":            s.OpensAt,
		"deadline":            s.Deadline,
	}
}

var (
	settingsColumns = strings.Join(slices.Sorted(maps.Keys(settingsArgs(contest.Settings{}))), ", ")
	settingsValues  = "@" + strings.ReplaceAll(settingsColumns, ", ", ", @")
	contestColumns  = `SELECT id, slug, game_version_id, invite_only, created_at, archived_at,
		` + houseHidden + ` AS house_hidden, ` + publishingBarred + ` AS publishing_barred,
		(SELECT paused_at IS NOT NULL FROM game_versions v WHERE v.id = game_version_id) AS game_paused, ` + settingsColumns
)

// finalsColumns say which finals a contest c has. They are read only for a reader, since a worker's role may not see reruns.
const finalsColumns = `ARRAY(SELECT league FROM runs WHERE contest_id = c.id AND state = 'current' AND final) AS final_leagues,
	EXISTS (SELECT FROM runs r JOIN runs published ON published.id = coalesce(r.base_id, r.id) JOIN reruns ON reruns.id = published.rerun_id
		WHERE r.contest_id = c.id AND r.state = 'current' AND r.final AND request @> '{"everyone": true}') AS final_for_everyone`

// Contests lists the contests, oldest first. Like all that are read here, they lack their Game: see package catalog.
func (q Queries) Contests(ctx context.Context) ([]contest.Contest, error) {
	columns := contestColumns
	if identity.ReaderOf(ctx) != nil {
		columns += `, ` + finalsColumns
	}
	return list[contest.Contest](ctx, q, columns+` FROM contests c WHERE `+listed("c.id", "$1")+` ORDER BY id`, insiderOf(ctx))
}

// ContestBySlug finds a contest by its name in addresses.
func (q Queries) ContestBySlug(ctx context.Context, slug string) (contest.Contest, error) {
	return q.contest(ctx, `slug = $1`, contest.Storable(slug))
}

// ContestByID finds a contest.
func (q Queries) ContestByID(ctx context.Context, id int64) (contest.Contest, error) {
	return q.contest(ctx, `id = $1`, id)
}

func (q Queries) contest(ctx context.Context, condition string, key any) (contest.Contest, error) {
	if identity.ReaderOf(ctx) == nil {
		return one[contest.Contest](ctx, q.lookups(), aContest, contestColumns+` FROM contests c WHERE `+condition, key)
	}
	return one[contest.Contest](ctx, q.lookups(), aContest, contestColumns+`, `+finalsColumns+`, `+newsColumn("$3")+`
		FROM contests c WHERE `+condition+` AND `+readable("c.id", "$2"),
		key, insiderOf(ctx), readerID(ctx))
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

// CreateContest adds a contest and returns its id.
func (q Queries) CreateContest(ctx context.Context, slug string, gameVersionID int64, settings contest.AllSettings) (int64, error) {
	args := settingsArgs(settings.Settings)
	args["invite_code"], args["slug"], args["game_version"] = settings.InviteCode, slug, gameVersionID
	return value[int64](ctx, q, `INSERT INTO contests (`+settingsColumns+`, invite_code, slug, game_version_id)
		VALUES (`+settingsValues+`, @invite_code, @slug, @game_version) RETURNING id`, args)
}

// UpdateContest replaces a contest's settings, and counts a revision. Hold the contest's lock since reading them.
func (tx *Tx) UpdateContest(ctx context.Context, id int64, settings contest.AllSettings) error {
	args := settingsArgs(settings.Settings)
	args["invite_code"], args["id"] = settings.InviteCode, id
	return tx.exec(ctx, `UPDATE contests SET (`+settingsColumns+`, invite_code) = (`+settingsValues+`, @invite_code),
		revision = revision + 1 WHERE id = @id`, args)
}

// AddParticipant lets a user into a contest, unless they are in it.
func (q Queries) AddParticipant(ctx context.Context, contestID, userID int64) error {
	return q.exec(ctx, `INSERT INTO participants (contest_id, user_id) VALUES ($1, $2) ON CONFLICT DO NOTHING`, contestID, userID)
}

// IsParticipant reports whether a user is in a contest.
func (q Queries) IsParticipant(ctx context.Context, contestID, userID int64) (bool, error) {
	return value[bool](ctx, q, `SELECT EXISTS (SELECT FROM participants WHERE contest_id = $1 AND user_id = $2)`, contestID, userID)
}

// Announcements lists a contest's announcements, newest first.
func (q Queries) Announcements(ctx context.Context, contestID int64) ([]contest.Announcement, error) {
	return list[contest.Announcement](ctx, q, `SELECT id, body, created_at, edited_at FROM announcements WHERE contest_id = $1 ORDER BY id DESC`, contestID)
}

// AddAnnouncement posts an announcement.
func (q Queries) AddAnnouncement(ctx context.Context, contestID int64, body string) error {
	return q.exec(ctx, `INSERT INTO announcements (contest_id, body) VALUES ($1, $2)`, contestID, body)
}

// EditAnnouncement replaces an announcement's text, and reports whether it was there. The same text again is no edit.
func (q Queries) EditAnnouncement(ctx context.Context, contestID, id int64, body string) (bool, error) {
	return q.changed(ctx, `UPDATE announcements SET body = $3, edited_at = CASE body WHEN $3 THEN edited_at ELSE now() END
		WHERE contest_id = $1 AND id = $2`, contestID, id, body)
}

// DeleteAnnouncement removes an announcement, and reports whether it was there.
func (q Queries) DeleteAnnouncement(ctx context.Context, contestID, id int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM announcements WHERE contest_id = $1 AND id = $2`, contestID, id)
}
