package contest

import (
	"context"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Leaderboard is a page of a division's standings in one run.
type Leaderboard struct {
	Division game.Division
	Run      store.Run
	Rows     []store.Row
	// Total counts the rows that pass the filter.
	Total int
}

// Leaderboard returns a page of a division's present standings.
func (s *Service) Leaderboard(ctx context.Context, c Contest, division string, filter store.RowFilter) (Leaderboard, error) {
	found, err := c.Rules.Division(division)
	if err != nil {
		return Leaderboard{}, err
	}
	run, err := s.Store.CurrentRun(ctx, c.ID, found.League)
	if err != nil {
		return Leaderboard{}, err
	}
	return s.Standings(ctx, c, run, division, filter)
}

// Standings is Leaderboard for any run, as given by Run.
func (s *Service) Standings(ctx context.Context, c Contest, run store.Run, division string, filter store.RowFilter) (board Leaderboard, err error) {
	board.Run = run
	if board.Division, err = c.Rules.Division(division); err != nil {
		return board, err
	}
	board.Rows, board.Total, err = s.Store.Rows(ctx, run.ID, division, filter)
	return board, err
}

// Run finds a run. One that was never published is for admins only.
func (s *Service) Run(ctx context.Context, actor *store.User, id int64) (store.Run, error) {
	run, err := s.Store.RunByID(ctx, id)
	if err != nil {
		return run, err
	}
	if !run.State.Public() && !isAdmin(actor) {
		return store.Run{}, problem.New(problem.Forbidden, "this belongs to a rerun that has not been published", "この再実行の結果は公開されていません")
	}
	run.SeedKey = nil
	return run, nil
}

// IsBoss reports whether a row is the house bot that guards its division.
func IsBoss(division game.Division, row store.Row) bool {
	return row.OwnerID == store.HouseUserID && row.Bot == division.Boss
}
