package work

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
)

// questioner seats a person at an installed game. The site cannot run the referee, so each question is
// stored for it, and each move is judged here.
type questioner struct {
	*table
	// number counts the moves that were taken.
	number int
}

func (t *table) personAtInstalledGame() match.Seat {
	q := &questioner{table: t}
	return &match.Person{Choose: q.choose, Taken: q.taken}
}

func (q *questioner) choose(ctx context.Context, question match.Question) (string, error) {
	move := store.Move{Seat: question.Request.Seat, Number: q.number}
	asked := store.MoveQuestion{
		MoveHelp: contest.MoveHelp{Input: question.Input, Lines: question.Request.LineCount()},
		Number:   q.number, Frames: question.Frames, Refusal: question.Refusal,
	}
	if hints := question.Request.Hints; hints != nil {
		asked.Prompt, asked.Choices = hints.Prompt, hints.Choices
	}
	// After a takeover, the moves that were made already are not asked for again.
	if question.Refusal.IsZero() {
		reply, found, err := q.stored(ctx, move)
		if found || err != nil {
			return reply.Line, err
		}
	}
	err := q.DB.InTx(ctx, func(tx *store.Tx) error {
		if !question.Refusal.IsZero() {
			if err := tx.DeleteMove(ctx, q.matchID, move); err != nil {
				return err
			}
		}
		return tx.PutMoveQuestion(ctx, q.matchID, asked)
	})
	if err != nil {
		return "", err
	}
	reply, err := q.await(ctx, move)
	return reply.Line, err
}

func (q *questioner) taken(ctx context.Context) error {
	q.number++
	// A worker that has taken over must not put an earlier question in place of the latest.
	latest, err := q.DB.MoveQuestion(ctx, q.matchID)
	if err != nil || latest == nil || latest.Number != q.number-1 {
		return err
	}
	latest.Answered = true
	return q.DB.PutMoveQuestion(ctx, q.matchID, *latest)
}
