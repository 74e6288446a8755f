package store

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
)

// ownedBy is the condition that a bot is a user's own, or their team's.
func ownedBy(bot, user string) string {
	return bot + `.owner_id = ANY(ARRAY(SELECT team_id FROM participants WHERE user_id = ` + user + ` AND team_id IS NOT NULL) || ` + user + `)`
}

// StarredBots lists the bots that a user follows.
func (q Queries) StarredBots(ctx context.Context, userID int64) ([]contest.Bot, error) {
	return list[contest.Bot](ctx, q, selectBots+`JOIN stars ON stars.bot_id = b.id
		WHERE stars.user_id = $1 AND `+readable("b.contest_id", "$2")+` ORDER BY b.contest_id, b.id`, userID, insiderOf(ctx))
}

// HasStar reports whether a user follows a bot.
func (q Queries) HasStar(ctx context.Context, userID, botID int64) (bool, error) {
	return value[bool](ctx, q.lookups(), `SELECT EXISTS (SELECT FROM stars WHERE user_id = $1 AND bot_id = $2)`, userID, botID)
}

// AddStar lets a user follow a bot.
func (q Queries) AddStar(ctx context.Context, userID, botID int64) error {
	return q.exec(ctx, `INSERT INTO stars VALUES ($1, $2) ON CONFLICT DO NOTHING`, userID, botID)
}

// RemoveStar also forgets who was ahead, which would be out of date if the star came back.
func (q Queries) RemoveStar(ctx context.Context, userID, botID int64) error {
	return q.exec(ctx, `WITH removed AS (DELETE FROM stars WHERE user_id = $1 AND bot_id = $2)
		DELETE FROM rivalries r USING bots own WHERE r.rival_id = $2 AND own.id = r.bot_id AND `+ownedBy("own", "$1::bigint"), userID, botID)
}

// RemoveStars forgets whom a user follows.
func (q Queries) RemoveStars(ctx context.Context, userID int64) error {
	return q.exec(ctx, `DELETE FROM stars WHERE user_id = $1`, userID)
}

// AddEvent records a promotion or a failure of a version.
func (q Queries) AddEvent(ctx context.Context, kind contest.EventKind, s contest.Summary, division string) error {
	return q.exec(ctx, `INSERT INTO bot_events (bot_id, submission_id, kind, division) VALUES ($1, $2, $3, $4)`, s.BotID, s.ID, kind, division)
}

// AddPassings compares a run's stored table with who was ahead before, for the bots of those who follow a rival in it.
// Ranks jump about at first, so a change counts only once both versions have some games. Two versions that keep
// changing places make one event a day.
func (q Queries) AddPassings(ctx context.Context, runID int64, leastGames int) error {
	return q.exec(ctx, `WITH pairs AS (
			SELECT DISTINCT own.id AS bot_id, rival.id AS rival_id, own.active_id AS own_version, rival.active_id AS rival_version,
				mine.division, theirs.rank < mine.rank AS ahead, least(mine.games, theirs.games) >= $2 AS settled
			FROM stars
			JOIN bots rival ON rival.id = stars.bot_id
			JOIN entries theirs ON theirs.run_id = $1 AND theirs.submission_id = rival.active_id AND theirs.shown
			JOIN bots own ON own.contest_id = rival.contest_id AND own.id <> rival.id AND `+ownedBy("own", "stars.user_id")+`
			JOIN entries mine ON mine.run_id = $1 AND mine.submission_id = own.active_id AND mine.shown AND mine.division = theirs.division
		), changes AS (
			SELECT pairs.*, known.ahead AS was_ahead FROM pairs LEFT JOIN rivalries known USING (bot_id, rival_id)
			WHERE known.ahead IS NULL OR pairs.settled AND known.ahead <> pairs.ahead
		), remembered AS (
			INSERT INTO rivalries SELECT bot_id, rival_id, ahead FROM changes ORDER BY bot_id, rival_id
			ON CONFLICT (bot_id, rival_id) DO UPDATE SET ahead = excluded.ahead
		) INSERT INTO bot_events (bot_id, submission_id, kind, division, rival_submission_id)
		SELECT bot_id, own_version, 'passed', division, rival_version FROM changes WHERE NOT was_ahead AND NOT EXISTS (
			SELECT FROM bot_events WHERE submission_id = own_version AND rival_submission_id = rival_version AND at > now() - interval '1 day')`,
		runID, leastGames)
}

// AddFaultings records the versions on a run's stored table whose count of faults has gained a digit.
func (q Queries) AddFaultings(ctx context.Context, runID int64) error {
	return q.exec(ctx, `INSERT INTO bot_events (bot_id, submission_id, kind, division, faults, games)
		SELECT s.bot_id, s.id, 'faulting', e.division, e.faults, e.games FROM entries e JOIN submissions s ON s.id = e.submission_id
		WHERE e.run_id = $1 AND e.shown AND e.faults > 0 AND NOT EXISTS (
			SELECT FROM bot_events told WHERE told.submission_id = e.submission_id AND told.kind = 'faulting'
				AND told.division = e.division AND length(told.faults::text) >= length(e.faults::text))`, runID)
}

// Event is a contest.Event whose versions are still to be looked up. RivalSubmissionID is 0 without a rival.
type Event struct {
	contest.Event
	SubmissionID, RivalSubmissionID int64
}

// EventsFor lists, newest first, what has happened to a user's bots, and the promotions of the bots that they follow.
func (q Queries) EventsFor(ctx context.Context, userID int64, limit int) ([]Event, error) {
	return list[Event](ctx, q, `WITH followed AS (
			SELECT id, contest_id, true AS own FROM bots WHERE `+ownedBy("bots", "$1::bigint")+`
			UNION ALL SELECT id, contest_id, false FROM stars JOIN bots ON bots.id = stars.bot_id
			WHERE stars.user_id = $1 AND NOT `+ownedBy("bots", "$1::bigint")+`
		) SELECT e.kind, b.contest_id, e.division, e.submission_id, coalesce(e.rival_submission_id, 0) AS rival_submission_id, e.faults, e.games, e.at
		FROM followed b CROSS JOIN LATERAL (
			SELECT * FROM bot_events WHERE bot_id = b.id AND (b.own OR kind = 'promoted') ORDER BY id DESC LIMIT $2) e
		WHERE `+readable("b.contest_id", "$3")+` ORDER BY e.id DESC LIMIT $2`, userID, limit, insiderOf(ctx))
}
