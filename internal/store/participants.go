package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// Participants lists everyone in a contest, by student id and then by name.
func (q Queries) Participants(ctx context.Context, contestID int64) ([]contest.Participant, error) {
	return list[contest.Participant](ctx, q, `SELECT p.user_id, u.name, p.real_name, p.student_id, coalesce(p.team_id, p.user_id) AS owner_id,
			coalesce((SELECT name FROM users WHERE id = p.team_id), '') AS team, u.created_for IS DISTINCT FROM p.contest_id AS existing_account,
			`+canLogIn+` AS logged_in, x.until AS extension
		FROM participants p JOIN users u ON u.id = p.user_id
		LEFT JOIN extensions x ON x.contest_id = p.contest_id AND x.owner_id = coalesce(p.team_id, p.user_id)
		WHERE p.contest_id = $1 AND NOT u.deleted
		ORDER BY p.student_id = '', length(p.student_id), p.student_id, lower(u.name), u.id`, contestID)
}

// BotsProgress lists the bots in a contest that have a version, but for the house's.
func (q Queries) BotsProgress(ctx context.Context, contestID int64) ([]contest.BotProgress, error) {
	return list[contest.BotProgress](ctx, q, `SELECT b.id, b.owner_id, b.name, coalesce(b.active_id, 0) AS active_id,
			b.disqualification <> '' AS disqualified, coalesce(place.division, b.division) AS division,
			coalesce(place.rank, 0) AS rank, coalesce(place.games, 0) AS games, coalesce(place.faults, 0) AS faults, sent.versions
		FROM bots b
		JOIN LATERAL (SELECT json_agg(json_build_object('id', id, 'version', version, 'status', status, 'accepted_at', accepted_at) ORDER BY id) AS versions
			FROM submissions WHERE bot_id = b.id AND version > 0 AND same_as IS NULL) sent ON sent.versions IS NOT NULL
		LEFT JOIN (SELECT DISTINCT ON (s.bot_id) s.bot_id, e.division, e.rank, e.games, e.faults
			FROM runs r JOIN entries e ON e.run_id = r.id JOIN submissions s ON s.id = e.submission_id
			WHERE r.contest_id = $1 AND r.state = 'current' AND e.shown ORDER BY s.bot_id, r.final DESC, r.id DESC) place ON place.bot_id = b.id
		WHERE b.contest_id = $1 AND b.owner_id <> $2 ORDER BY b.id`, contestID, identity.HouseID)
}

// RosterEntry is what a contest's organisers know of a participant.
type RosterEntry struct {
	UserID    int64  `json:"user_id"`
	RealName  string `json:"real_name"`
	StudentID string `json:"student_id"`
	// TeamID is only for an account that is new, and so has no bot to withdraw. Package lifecycle moves all others.
	TeamID int64 `json:"team_id"`
}

// SaveParticipants adds people to a contest, or changes their real names and student ids.
func (q Queries) SaveParticipants(ctx context.Context, contestID int64, people []RosterEntry) error {
	return q.exec(ctx, `INSERT INTO participants (contest_id, user_id, real_name, student_id, team_id)
		SELECT $1, user_id, real_name, student_id, nullif(team_id, 0)
		FROM json_to_recordset($2) AS person (user_id bigint, real_name text, student_id text, team_id bigint)
		ON CONFLICT (contest_id, user_id) DO UPDATE SET real_name = excluded.real_name, student_id = excluded.student_id`, contestID, people)
}

// DeleteParticipant takes someone out of a contest, with their own extension and their invitations.
func (q Queries) DeleteParticipant(ctx context.Context, contestID, userID int64) error {
	return q.exec(ctx, `WITH extension AS (DELETE FROM extensions WHERE contest_id = $1 AND owner_id = $2),
			invitations AS (DELETE FROM team_invitations WHERE user_id = $2 AND team_id IN (SELECT id FROM users WHERE team_of = $1))
		DELETE FROM participants WHERE contest_id = $1 AND user_id = $2`, contestID, userID)
}

// ParticipantAccounts lists the accounts of a contest's participants.
func (q Queries) ParticipantAccounts(ctx context.Context, contestID int64) ([]identity.User, error) {
	return list[identity.User](ctx, q, selectUsers+`WHERE users.id IN (SELECT user_id FROM participants WHERE contest_id = $1)`, contestID)
}

// UsersNamedLike lists the accounts that keep some names from being registered.
func (q Queries) UsersNamedLike(ctx context.Context, names []UserName) ([]identity.User, error) {
	keys, shapes := make([]string, len(names)), make([]string, len(names))
	for i, name := range names {
		keys[i], shapes[i] = name.Key, name.Shape
	}
	return list[identity.User](ctx, q, selectUsers+`WHERE users.id IN (SELECT id FROM users WHERE name_key = ANY($1)
		UNION SELECT id FROM users WHERE name_shape = ANY($2))`, keys, shapes)
}

// CreateRosterUsers adds accounts that nobody can log in to yet, and returns their ids by key. Names that are taken are left out.
func (q Queries) CreateRosterUsers(ctx context.Context, contestID int64, names []UserName) (map[string]int64, error) {
	return value[map[string]int64](ctx, q, `WITH made AS (
			INSERT INTO users (name, name_key, name_shape, created_for)
			SELECT "Name", "Key", "Shape", $1 FROM json_to_recordset($2) AS wanted ("Name" text, "Key" text, "Shape" text)
			ON CONFLICT DO NOTHING RETURNING id, name_key
		) SELECT coalesce(json_object_agg(name_key, id), '{}') FROM made`, contestID, names)
}

// SetOwnerName renames a person or a team.
func (q Queries) SetOwnerName(ctx context.Context, id int64, name UserName) error {
	return q.exec(ctx, `UPDATE users SET name = $2, name_key = $3, name_shape = $4 WHERE id = $1`, id, name.Name, name.Key, name.Shape)
}
