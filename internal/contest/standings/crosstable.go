package standings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
)

// Window is the part of a cross table that is wanted: how many rows and columns to skip, and to take.
type Window struct{ Top, Left, Height, Width int }

// CrossTable is a Window on who beat whom in a run. Where roles differ, rows are the first and columns the second.
type CrossTable struct {
	Rows, Columns contest.Leaderboard
	// Cells is by row and then column, from the row's side.
	Cells [][]contest.Pairing
}

// CrossTable returns a part of the cross table of a board's run.
func (s *Service) CrossTable(ctx context.Context, c contest.Contest, board contest.Board, window Window) (table CrossTable, err error) {
	defer problem.Doing(&err, "read the cross table of run %d", board.Run.ID)
	divisions := c.DivisionsOf(board.Run.League)
	board.Division = divisions[0]
	table.Rows, err = s.Leaderboard(ctx, board, contest.RowFilter{Offset: window.Top, Limit: window.Height})
	if err != nil {
		return table, err
	}
	board.Division = divisions[len(divisions)-1]
	table.Columns, err = s.Leaderboard(ctx, board, contest.RowFilter{Offset: window.Left, Limit: window.Width})
	if err != nil {
		return table, err
	}
	own, opponents := submissionIDs(table.Rows), submissionIDs(table.Columns)
	for range own {
		table.Cells = append(table.Cells, make([]contest.Pairing, len(opponents)))
	}
	pairings, err := s.db.Pairings(ctx, board.Run, own, opponents)
	for _, pairing := range pairings {
		table.Cells[slices.Index(own, pairing.OwnID)][slices.Index(opponents, pairing.OpponentID)] = pairing
	}
	return table, err
}

func submissionIDs(page contest.Leaderboard) []int64 {
	ids := make([]int64, len(page.Rows))
	for i, row := range page.Rows {
		ids[i] = row.SubmissionID
	}
	return ids
}
