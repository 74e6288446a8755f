package store

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
)

// TeamName returns the keys of a team's name, which must differ only from those of its contest's other teams.
func TeamName(contestID int64, name, key string) UserName {
	scoped := fmt.Sprint("team/", contestID, "/", key)
	return UserName{Name: name, Key: scoped, Shape: scoped}
}

// Teams lists a contest's teams by name, with those that everyone has left.
func (q Queries) Teams(ctx context.Context, contestID int64) ([]contest.Team, error) {
	return list[contest.Team](ctx, q, `SELECT t.id, t.name,
			ARRAY(SELECT u.name FROM participants p JOIN users u ON u.id = p.user_id WHERE p.team_id = t.id ORDER BY lower(u.name)) AS members
		FROM users t WHERE t.team_of = $1 ORDER BY lower(t.name), t.id`, contestID)
}

// CreateTeam adds a team that has no member yet. An organiser's has 0 for its founder. It returns 0 when the name is taken.
func (q Queries) CreateTeam(ctx context.Context, contestID, founderID int64, name UserName) (int64, error) {
	return value[int64](ctx, q, `WITH made AS (INSERT INTO users (name, name_key, name_shape, created_for, team_of, founder_id)
		VALUES ($1, $2, $3, $4, $4, nullif($5::bigint, 0)) ON CONFLICT DO NOTHING RETURNING id) SELECT coalesce(max(id), 0) FROM made`, name.Name, name.Key, name.Shape, contestID, founderID)
}

// CountTeamsFounded counts the teams of a contest that a user founded, and that have not been deleted.
func (q Queries) CountTeamsFounded(ctx context.Context, contestID, userID int64) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM users WHERE team_of = $1 AND founder_id = $2`, contestID, userID)
}

// OwnerFor returns a user's team in a contest as it is now, or else the user.
func (q Queries) OwnerFor(ctx context.Context, contestID, userID int64) (int64, error) {
	return value[int64](ctx, q, `SELECT coalesce((SELECT team_id FROM participants WHERE contest_id = $1 AND user_id = $2), $2)`, contestID, userID)
}

// SetTeam puts a participant in a team, or with 0 in none. Only package lifecycle calls it.
func (tx *Tx) SetTeam(ctx context.Context, contestID, userID, teamID int64) error {
	return tx.exec(ctx, `WITH used AS (DELETE FROM team_invitations WHERE user_id = $2 AND team_id = $3)
		UPDATE participants SET team_id = nullif($3::bigint, 0) WHERE contest_id = $1 AND user_id = $2`, contestID, userID, teamID)
}

// CountMembers counts a team's members.
func (q Queries) CountMembers(ctx context.Context, teamID int64) (int, error) {
	return value[int](ctx, q, `SELECT count(*) FROM participants WHERE team_id = $1`, teamID)
}

// CloseTeam ends the invitations of a team that everyone has left. One that never had a bot is deleted, which frees its name.
func (tx *Tx) CloseTeam(ctx context.Context, teamID int64) error {
	if err := tx.exec(ctx, `DELETE FROM team_invitations WHERE team_id = $1`, teamID); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM users WHERE id = $1 AND team_of IS NOT NULL
		AND NOT EXISTS (SELECT FROM bots WHERE owner_id = $1) AND NOT EXISTS (SELECT FROM comparisons WHERE owner_id = $1)`, teamID)
}

// Invitation is a team's offer of a place to a user.
type Invitation struct {
	TeamID, UserID int64
	User           string
}

// Invitations lists the open invitations of a contest's teams.
func (q Queries) Invitations(ctx context.Context, contestID int64) ([]Invitation, error) {
	return list[Invitation](ctx, q, `SELECT i.team_id, i.user_id, u.name AS user FROM team_invitations i
		JOIN users t ON t.id = i.team_id JOIN users u ON u.id = i.user_id WHERE t.team_of = $1 AND NOT u.deleted ORDER BY lower(u.name)`, contestID)
}

// AddInvitation invites a user, unless they are invited already.
func (q Queries) AddInvitation(ctx context.Context, teamID, userID int64) error {
	return q.exec(ctx, `INSERT INTO team_invitations VALUES ($1, $2) ON CONFLICT DO NOTHING`, teamID, userID)
}

// DeleteInvitation ends an invitation to one of a contest's teams, and reports whether it was there.
func (q Queries) DeleteInvitation(ctx context.Context, contestID, teamID, userID int64) (bool, error) {
	return q.changed(ctx, `DELETE FROM team_invitations WHERE team_id = $2 AND user_id = $3
		AND team_id IN (SELECT id FROM users WHERE team_of = $1)`, contestID, teamID, userID)
}

// BotsPlayedBy lists a user's bots, and in place of them their team's in each contest where they have one.
func (q Queries) BotsPlayedBy(ctx context.Context, userID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`WHERE b.owner_id = ANY($1::bigint || ARRAY(SELECT team_id FROM participants WHERE user_id = $1))
		AND b.owner_id = coalesce((SELECT team_id FROM participants WHERE contest_id = b.contest_id AND user_id = $1), $1)
		AND `+listed("b.contest_id", "$2")+` ORDER BY b.contest_id, b.id`, userID, insiderOf(ctx))
}

// BotsIn lists an owner's bots in one contest.
func (q Queries) BotsIn(ctx context.Context, contestID, ownerID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`WHERE b.contest_id = $1 AND b.owner_id = $2 ORDER BY b.id`, contestID, ownerID)
}
