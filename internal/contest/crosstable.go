package contest

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/store"
)

// Window is the part of a cross table that is wanted: how many rows and columns to skip, and to take.
type Window struct{ Top, Left, Height, Width int }

// CrossTable is a Window on who beat whom in a run. Where roles differ, rows are the first and columns the second.
type CrossTable struct {
	Rows, Columns Leaderboard
	// Cells is by row and then column, from the row's side.
	Cells [][]store.Pairing
}

// CrossTable returns a part of the cross table of a run, as given by Run.
func (s *Service) CrossTable(ctx context.Context, c Contest, run store.Run, window Window) (table CrossTable, err error) {
	divisions := c.DivisionNames(run.League)
	if table.Rows, err = s.Standings(ctx, c, run, divisions[0], store.RowFilter{Offset: window.Top, Limit: window.Height}); err != nil {
		return table, err
	}
	if table.Columns, err = s.Standings(ctx, c, run, divisions[len(divisions)-1], store.RowFilter{Offset: window.Left, Limit: window.Width}); err != nil {
		return table, err
	}
	own, opponents := table.Rows.submissionIDs(), table.Columns.submissionIDs()
	for range own {
		table.Cells = append(table.Cells, make([]store.Pairing, len(opponents)))
	}
	pairings, err := s.Store.Pairings(ctx, run.ID, own, opponents)
	for _, pairing := range pairings {
		table.Cells[slices.Index(own, pairing.OwnID)][slices.Index(opponents, pairing.OpponentID)] = pairing
	}
	return table, err
}

func (l Leaderboard) submissionIDs() []int64 {
	ids := make([]int64, len(l.Rows))
	for i, row := range l.Rows {
		ids[i] = row.SubmissionID
	}
	return ids
}
