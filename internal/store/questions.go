package store

import (
	"context"
	"encoding/json"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

// Question is the latest that a person who plays an installed game was asked. It holds only what their seat may know.
type Question struct {
	contest.MoveHelp
	// Number is that of the Move that answers it.
	Number int
	Frames []json.RawMessage
	// Refusal says why the last answer was not taken. That answer's Move is deleted.
	Refusal locale.Text
	// Answered means that an answer was taken.
	Answered bool
}

// Question returns a game's latest question, or nil before the first.
func (q Queries) Question(ctx context.Context, matchID int64) (*Question, error) {
	return value[*Question](ctx, q, `SELECT (SELECT question FROM questions WHERE match_id = $1)`, matchID)
}

// PutQuestion replaces a game's question.
func (q Queries) PutQuestion(ctx context.Context, matchID int64, question Question) error {
	return q.exec(ctx, `INSERT INTO questions VALUES ($1, $2) ON CONFLICT (match_id) DO UPDATE SET question = $2 RETURNING pg_notify($3, $4)`,
		matchID, question, channel, topic.Match.Of(matchID))
}

// DeleteMove takes back an answer that was refused.
func (q Queries) DeleteMove(ctx context.Context, matchID int64, move Move) error {
	return q.exec(ctx, `DELETE FROM moves WHERE match_id = $1 AND seat = $2 AND number = $3`, matchID, move.Seat, move.Number)
}

// DeleteOldQuestions deletes those of games that are over.
func (q Queries) DeleteOldQuestions(ctx context.Context) error {
	return q.exec(ctx, `DELETE FROM questions WHERE (SELECT status NOT IN `+unplayedStatuses+` FROM matches WHERE id = match_id)`)
}
