package store

import (
	"context"
	"encoding/json"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
)

// MoveQuestion is the latest that a person who plays an installed game was asked. It holds only what their seat may know.
type MoveQuestion struct {
	contest.MoveHelp
	// Number is that of the Move that answers it.
	Number int
	Frames []json.RawMessage
	// Refusal says why the last answer was not taken. That answer's Move is deleted.
	Refusal locale.Text
	// Answered means that an answer was taken.
	Answered bool
}

// MoveQuestion returns a game's latest question, or nil before the first.
func (q Queries) MoveQuestion(ctx context.Context, matchID int64) (*MoveQuestion, error) {
	return value[*MoveQuestion](ctx, q, `SELECT (SELECT question FROM questions WHERE match_id = $1)`, matchID)
}

// PutMoveQuestion replaces a game's question.
func (q Queries) PutMoveQuestion(ctx context.Context, matchID int64, question MoveQuestion) error {
	return q.exec(ctx, `INSERT INTO questions VALUES ($1, $2) ON CONFLICT (match_id) DO UPDATE SET question = $2 RETURNING pg_notify($3, $4)`,
		matchID, question, channel, topic.Match.Of(matchID))
}

// DeleteOldQuestions deletes those of games that are over.
func (q Queries) DeleteOldQuestions(ctx context.Context) error {
	return q.exec(ctx, `DELETE FROM questions WHERE (SELECT status NOT IN `+unplayedStatuses+` FROM matches WHERE id = match_id)`)
}
