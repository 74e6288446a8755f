// Package standings reads leaderboards, past runs and records, and decides which runs a reader may see.
package standings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use.
type Service struct{ db *store.Store }

// New returns the service.
func New(db *store.Store) *Service { return &Service{db: db} }

func maySee(actor *identity.User, run store.Run) bool {
	return run.State.Public() || identity.Organises(actor, run.ContestID)
}

// Run finds a run. One that was never published is for organisers only.
func (s *Service) Run(ctx context.Context, actor *identity.User, id int64) (contest.Run, error) {
	run, err := s.db.RunByID(ctx, id)
	if err != nil {
		return contest.Run{}, err
	}
	if !maySee(actor, run) {
		return contest.Run{}, problem.New(problem.Forbidden, "this belongs to a rerun that has not been published")
	}
	return run.Run, nil
}

// Runs lists those of a contest's runs that the actor may see, newest first.
func (s *Service) Runs(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Run, error) {
	stored, err := s.db.RunsOf(ctx, c.ID)
	var runs []contest.Run
	for _, run := range stored {
		if maySee(actor, run) && len(c.DivisionsOf(run.League)) > 0 {
			runs = append(runs, run.Run)
		}
	}
	return runs, err
}

// Board finds a division in one of its runs, or with 0 in its present one.
func (s *Service) Board(ctx context.Context, actor *identity.User, c contest.Contest, divisionName string, runID int64) (contest.Board, error) {
	division, err := c.Game.Division(divisionName)
	if err != nil {
		return contest.Board{}, err
	}
	if runID == 0 {
		current, err := s.db.CurrentRun(ctx, c.ID, division.League)
		return contest.Board{Division: division, Run: current.Run}, err
	}
	run, err := s.Run(ctx, actor, runID)
	if err != nil {
		return contest.Board{}, err
	}
	if run.ContestID != c.ID || run.League != division.League {
		return contest.Board{}, problem.New(problem.NotFound, "run %d is not one of this division", runID)
	}
	return contest.Board{Division: division, Run: run}, nil
}

// Boards returns a contest's present boards, in the order of its divisions.
func (s *Service) Boards(ctx context.Context, c contest.Contest) ([]contest.Board, error) {
	runs, err := s.db.RunsOf(ctx, c.ID)
	var boards []contest.Board
	for _, division := range c.Game.Divisions {
		current := slices.IndexFunc(runs, func(run store.Run) bool { return run.State == contest.RunCurrent && run.League == division.League })
		if current >= 0 {
			boards = append(boards, contest.Board{Division: division, Run: runs[current].Run})
		}
	}
	return boards, err
}

// Leaderboard returns a page of a board.
func (s *Service) Leaderboard(ctx context.Context, board contest.Board, filter contest.RowFilter) (contest.Leaderboard, error) {
	rows, total, err := s.db.Rows(ctx, board.Run.ID, board.Division.Name, filter)
	return contest.Leaderboard{Board: board, Rows: rows, Total: total}, err
}

// RankChanges returns a page of a rerun's board, beside the ranks on the leaderboard that it replaces.
// For a revision of a final, those are the ranks as first published.
func (s *Service) RankChanges(ctx context.Context, board contest.Board, offset, limit int) (_ []contest.RankChange, err error) {
	defer problem.Doing(&err, "compare the ranks of run %d", board.Run.ID)
	run, err := s.db.RunByID(ctx, board.Run.ID)
	if err != nil {
		return nil, err
	}
	oldID := max(run.ReplacedID, run.BaseID) // a run has at most one of them
	if oldID == 0 {
		current, err := s.db.CurrentRun(ctx, run.ContestID, run.League)
		if err != nil {
			return nil, err
		}
		oldID = current.ID
	}
	return s.db.RankChanges(ctx, run.ID, board.Division.Name, oldID, offset, limit)
}

// LatestRow returns a submission's standing in a current run: where it is shown, or else where it last played.
// It is nil for one that has played no rated game.
func (s *Service) LatestRow(ctx context.Context, submissionID int64) (*contest.Row, error) {
	row, err := s.db.LatestRow(ctx, submissionID)
	if problem.Is(err, problem.NotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &row, nil
}

// Records lists a submission's results in a run by opponent, those that it met most often first.
// With 0, the run is that of its LatestRow.
func (s *Service) Records(ctx context.Context, actor *identity.User, submissionID, runID int64, limit int) (_ []contest.Record, err error) {
	defer problem.Doing(&err, "read the record of submission %d", submissionID)
	if runID == 0 {
		row, err := s.LatestRow(ctx, submissionID)
		if row == nil {
			return nil, err
		}
		runID = row.RunID
	}
	run, err := s.Run(ctx, actor, runID)
	if err != nil {
		return nil, err
	}
	return s.db.Records(ctx, run, submissionID, limit)
}

// History returns the latest points of the ratings of all of a bot's versions, oldest first.
func (s *Service) History(ctx context.Context, botID int64, limit int) ([]contest.RatingPoint, error) {
	return s.db.RatingHistory(ctx, botID, limit)
}
