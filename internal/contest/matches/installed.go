package matches

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// readQuestion fills in a game of an installed game, from what its worker has stored.
func (s *Service) readQuestion(ctx context.Context, g *HumanGame) error {
	var frames []json.RawMessage
	if g.Status == contest.MatchDone {
		replay, _, err := s.Replay(ctx, g.Match)
		if err != nil {
			return err
		}
		frames, err = replay.SeenBy(g.Seat)
		if err != nil {
			return err
		}
	} else {
		question, err := s.db.MoveQuestion(ctx, g.ID)
		if err != nil || question == nil {
			return err
		}
		frames, g.Number, g.YourTurn = question.Frames, question.Number, !question.Answered && g.Status.Unplayed()
		if g.YourTurn {
			g.Help = question.MoveHelp
		}
	}
	for _, frame := range frames {
		g.Frames = append(g.Frames, frame)
	}
	return nil
}

// awaitVerdict waits for the worker to take or refuse a move, since only it can ask the referee.
// If none does in time, the move stays stored, and is judged when one is back.
func (s *Service) awaitVerdict(ctx context.Context, matchID int64, move store.Move) error {
	const patience, longestPause = 20 * time.Second, 250 * time.Millisecond
	began := time.Now()
	for pause := 10 * time.Millisecond; time.Since(began) < patience; pause = min(2*pause, longestPause) {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
		// A refusal deletes the move in the transaction that stores its reason, so the moves are read first.
		moves, err := s.db.Moves(ctx, matchID)
		if err != nil {
			return err
		}
		question, err := s.db.MoveQuestion(ctx, matchID)
		switch {
		case err != nil || question == nil || question.Answered || question.Number != move.Number:
			return err
		case !slices.ContainsFunc(moves, func(m store.Move) bool { return m.Seat == move.Seat && m.Number == move.Number }):
			return &problem.Problem{Kind: problem.Invalid, Message: question.Refusal}
		}
	}
	return nil
}
