package standings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
)

// Finals returns the names of the divisions whose leaderboard is a final, in the game's order.
func (s *Service) Finals(ctx context.Context, c contest.Contest) ([]string, error) {
	boards, err := s.Boards(ctx, c)
	var divisions []string
	for _, board := range boards {
		if board.Run.Final {
			divisions = append(divisions, board.Division.Name)
		}
	}
	return divisions, err
}

// Revisions lists a final as it was published and all its revisions, newest first. It is empty for any other run.
func (s *Service) Revisions(ctx context.Context, c contest.Contest, run contest.Run) ([]contest.Run, error) {
	if !run.Final {
		return nil, nil
	}
	public, err := s.Runs(ctx, nil, c)
	return slices.DeleteFunc(public, func(other contest.Run) bool { return other.PublishedID() != run.PublishedID() }), err
}
