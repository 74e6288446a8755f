package store

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/topic"
)

// Move is one answer in a game against a person. Number counts a seat's answers from 0.
type Move struct {
	Seat   int
	Number int
	Line   []byte
	Micros int64
}

// Moves lists the answers given so far in a game against a person.
func (q Queries) Moves(ctx context.Context, matchID int64) ([]Move, error) {
	return list[Move](ctx, q, `SELECT seat, number, line, micros FROM moves WHERE match_id = $1 ORDER BY seat, number`, matchID)
}

// AddMove stores an answer, and reports false if that answer was already given.
func (q Queries) AddMove(ctx context.Context, matchID int64, move Move) (bool, error) {
	return q.changed(ctx, `INSERT INTO moves (match_id, seat, number, line, micros) VALUES ($1, $2, $3, coalesce($4::bytea, ''), $5)
		ON CONFLICT DO NOTHING RETURNING pg_notify($6, $7)`, matchID, move.Seat, move.Number, move.Line, move.Micros, channel, topic.Match.Of(matchID))
}

// OpenGames lists the games that a user has begun and not finished.
func (q Queries) OpenGames(ctx context.Context, userID int64) ([]Match, error) {
	return list[Match](ctx, q, selectMatches+`WHERE m.requested_by = $1 AND m.kind = 'human' AND m.status IN `+unplayedStatuses+
		` AND `+readable("m.contest_id", "$2")+` ORDER BY m.id`, userID, insiderOf(ctx))
}

// ExpireGames calls off the games against people in which nobody has moved for a while.
func (q Queries) ExpireGames(ctx context.Context, idle time.Duration) error {
	return q.exec(ctx, `UPDATE matches m SET status = 'cancelled'
		WHERE kind = 'human' AND status IN `+unplayedStatuses+`
			AND greatest(created_at, (SELECT max(at) FROM moves WHERE match_id = m.id)) < now() - $1::interval
		RETURNING pg_notify($2, $3 || ':' || id)`, idle, channel, topic.Match)
}

// DeleteMove takes back an answer that was refused.
func (q Queries) DeleteMove(ctx context.Context, matchID int64, move Move) error {
	return q.exec(ctx, `DELETE FROM moves WHERE match_id = $1 AND seat = $2 AND number = $3`, matchID, move.Seat, move.Number)
}
