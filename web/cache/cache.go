package cache

import (
	"bytes"
	"context"
	"maps"
	"math"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/ui"
)

// Cache is what several groups of pages read.
type Cache struct {
	contests *contest.Service
	// changes counts the notifications that can alter a shared page or the queue.
	changes  atomic.Int64
	boards   *Memo[boardKey, Board]
	backlogs *Memo[int64, contest.Backlog]
	pages    *Memo[pageKey, []byte]
}

type boardKey struct {
	run, fitted int64
	division    string
}

type pageKey struct {
	address  string
	language locale.Language
	changes  int64
}

// New returns a cache that follows the service's notifications from now on.
func New(contests *contest.Service) *Cache {
	c := &Cache{
		contests: contests,
		boards:   NewMemo[boardKey, Board](32, 30*time.Second),
		backlogs: NewMemo[int64, contest.Backlog](1, time.Second),
		pages:    NewMemo[pageKey, []byte](64, time.Second),
	}
	contests.Live.Observe(func(topic string) {
		switch subject, _ := store.ParseTopic(topic); subject {
		case store.StandingsChanged, store.ContestChanged, store.QueueChanged, live.Everything:
			c.changes.Add(1)
		default:
		}
	})
	return c
}

// Board is all of a division's standings in one run.
type Board struct {
	Division game.Division
	Run      store.Run
	Rows     []store.Row
	// Boss is an index into Rows, or -1.
	Boss int
	// Languages lists those of the rows, in order.
	Languages []string
}

// RowOf finds a bot on some leaderboards, or returns nil.
func RowOf(boards []Board, bot store.Bot) *store.Row {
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

// Board reads a leaderboard once for each refresh of its ratings.
func (c *Cache) Board(ctx context.Context, run store.Run, division game.Division) (Board, error) {
	key := boardKey{run: run.ID, division: division.Name}
	if run.FittedAt != nil {
		key.fitted = run.FittedAt.UnixMicro()
	}
	board, err := c.boards.Get(ctx, key, func(ctx context.Context) (Board, error) {
		rows, _, err := c.contests.Store.Rows(ctx, run.ID, division.Name, store.RowFilter{Limit: math.MaxInt32})
		languages := map[string]bool{}
		for _, row := range rows {
			languages[row.Language] = true
		}
		boss := slices.IndexFunc(rows, func(row store.Row) bool { return contest.IsBoss(division, row) })
		return Board{Division: division, Rows: rows, Boss: boss, Languages: slices.Sorted(maps.Keys(languages))}, err
	})
	board.Run = run
	return board, err
}

// Boards returns the present leaderboards of a contest, in the order of its divisions.
func (c *Cache) Boards(ctx context.Context, of contest.Contest) ([]Board, error) {
	runs, err := c.contests.Store.RunsOf(ctx, of.ID)
	if err != nil {
		return nil, err
	}
	var boards []Board
	for _, division := range of.Rules.Divisions {
		for _, run := range runs {
			if run.State != store.RunCurrent || run.League != division.League {
				continue
			}
			board, err := c.Board(ctx, run, division)
			if err != nil {
				return nil, err
			}
			boards = append(boards, board)
		}
	}
	return boards, nil
}

// ForgetBoards follows a change to a row that needs no refresh of the ratings, such as publishing its source.
func (c *Cache) ForgetBoards() { c.boards.Clear() }

// Backlog is the queue as a visitor sees it.
func (c *Cache) Backlog(ctx context.Context) (contest.Backlog, error) {
	return c.backlogs.Get(ctx, c.changes.Load(), func(ctx context.Context) (contest.Backlog, error) {
		return c.contests.Backlog(ctx, nil)
	})
}

// Share serves a page with ui.SharedLive parts. After a change, one rendering refreshes all its readers.
func (c *Cache) Share(build func(*http.Request) (templ.Component, error)) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		visit := ui.VisitOf(r.Context())
		if !ui.IsSharedRefresh(r) || visit.User != nil {
			page, err := build(r)
			if err != nil {
				return err
			}
			return ui.Render(w, r, page)
		}
		key := pageKey{visit.Here.String(), visit.Language, c.changes.Load()}
		body, err := c.pages.Get(r.Context(), key, func(ctx context.Context) ([]byte, error) {
			page, err := build(r.WithContext(ctx))
			if err != nil {
				return nil, err
			}
			var body bytes.Buffer
			err = page.Render(ctx, &body)
			return body.Bytes(), err
		})
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(body) // A reader who has left needs no error page.
		return nil
	}
}
