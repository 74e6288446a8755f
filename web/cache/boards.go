package cache

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/botarena/botarena/internal/contest"
)

const (
	boardLifetime = 30 * time.Second
	// largeBoardRows take about 10 ms to read.
	largeBoardRows = 1000
)

type boardKey struct {
	run      int64
	division string
}

// boardState changes with a leaderboard's rows.
type boardState struct{ fitted, relabels int64 }

// Board is all of a division's standings in one run.
type Board struct {
	contest.Board
	Rows []contest.Row
	// Boss is an index into Rows, or -1.
	Boss int
	// Languages lists those of the rows, in order.
	Languages []string
	// Reading is another number whenever Rows may be others. It belongs in the key of what is made of them.
	Reading int64

	state  boardState
	readAt time.Time
}

// RowOf finds a bot on some leaderboards, or returns nil.
func RowOf(boards []Board, bot contest.Bot) *contest.Row {
	for _, board := range boards {
		if board.Division.Name != bot.Division {
			continue
		}
		for i := range board.Rows {
			if board.Rows[i].BotID == bot.ID {
				return &board.Rows[i]
			}
		}
	}
	return nil
}

// IsFinal reports whether a division's leaderboard, among some, is a final.
func IsFinal(boards []Board, division string) bool {
	return slices.ContainsFunc(boards, func(board Board) bool { return board.Division.Name == division && board.Run.Final })
}

// readings are those of one leaderboard.
type readings struct {
	// byRefresh holds only the latest ones, since a board is large and is refreshed every few seconds.
	byRefresh *Memo[boardState, Board]
	last      atomic.Pointer[Board]
}

func (c *Cache) readingsOf(ctx context.Context, of contest.Board) *readings {
	found, _ := c.boards.Get(ctx, boardKey{of.Run.ID, of.Division.Name}, func(context.Context) (*readings, error) {
		return &readings{byRefresh: NewMemo[boardState, Board](2, boardLifetime)}, nil
	})
	return found
}

func (c *Cache) stateOf(of contest.Board) boardState {
	state := boardState{relabels: c.Relabels()}
	if of.Run.FittedAt != nil {
		state.fitted = of.Run.FittedAt.UnixMicro()
	}
	return state
}

// Board reads a leaderboard once for each refresh of its ratings.
func (c *Cache) Board(ctx context.Context, of contest.Board) (Board, error) {
	known, state := c.readingsOf(ctx, of), c.stateOf(of)
	board, err := known.byRefresh.Get(ctx, state, func(ctx context.Context) (Board, error) {
		all, err := c.contests.Standings.Leaderboard(ctx, of, contest.RowFilter{Limit: math.MaxInt32})
		if err != nil {
			return Board{}, err
		}
		languages := map[string]bool{}
		for _, row := range all.Rows {
			languages[row.Language] = true
		}
		board := Board{
			Board: of, Rows: all.Rows, Languages: slices.Sorted(maps.Keys(languages)),
			Boss:    slices.IndexFunc(all.Rows, func(row contest.Row) bool { return row.IsBoss(of.Division) }),
			Reading: c.boardsRead.Add(1), state: state, readAt: time.Now(),
		}
		known.last.Store(&board)
		return board, nil
	})
	board.Board = of
	return board, err
}

// RecentBoard is Board for a page that follows its Feed. While a large ladder's new rows are read, which would hold up
// every reader, it returns those of the refresh before.
func (c *Cache) RecentBoard(ctx context.Context, of contest.Board) (Board, error) {
	last, state := c.readingsOf(ctx, of).last.Load(), c.stateOf(of)
	standsIn := last != nil && len(last.Rows) >= largeBoardRows && time.Since(last.readAt) < boardLifetime && last.state.relabels == state.relabels
	if !standsIn || last.state == state || of.Run.State != contest.RunCurrent || !of.Run.Open() {
		return c.Board(ctx, of)
	}
	go func() { _, _ = c.Board(ctx, of) }() // Should it go on failing, readers are told once the last one is too old.
	board := *last
	board.Board = of
	return board, nil
}

// Boards returns the present leaderboards of a contest, in the order of its divisions.
func (c *Cache) Boards(ctx context.Context, of contest.Contest) ([]Board, error) {
	present, err := c.contests.Standings.Boards(ctx, of)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, len(present))
	for i, board := range present {
		boards[i], err = c.Board(ctx, board)
		if err != nil {
			return nil, err
		}
	}
	return boards, nil
}
