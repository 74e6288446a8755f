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
	"github.com/botarena/botarena/internal/contest/operations"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/ui"
)

// Cache is what several groups of pages read.
type Cache struct {
	contests *services.Services
	// changes counts the notifications that can alter a shared page or the queue.
	changes atomic.Int64
	// relabels counts those that can alter a name, or whether a source is public.
	relabels atomic.Int64
	boards   *Memo[boardKey, Board]
	backlogs *Memo[backlogKey, operations.Backlog]
	pages    *Memo[pageKey, []byte]
	topics   *Memo[topicsKey, []string]
	access   period
}

type boardKey struct {
	run, fitted, relabels int64
	division              string
}

type backlogKey struct{ changes, audience int64 }

type pageKey struct {
	address  string
	language locale.Language
	changes  int64
}

// New returns a cache that follows the service's notifications from now on.
func New(contests *services.Services) *Cache {
	c := &Cache{
		contests: contests,
		boards:   NewMemo[boardKey, Board](32, 30*time.Second),
		backlogs: NewMemo[backlogKey, operations.Backlog](256, time.Second),
		pages:    NewMemo[pageKey, []byte](64, time.Second),
		topics:   NewMemo[topicsKey, []string](1024, 10*time.Second),
	}
	c.access.renew()
	contests.Live.Observe(func(name string) {
		switch subject, _ := topic.Parse(name); subject {
		case topic.Labels, live.Everything:
			c.relabels.Add(1)
			c.changes.Add(1)
		case topic.Access:
			c.access.renew()
			c.changes.Add(1)
		case topic.Standings, topic.Contest, topic.Queue:
			c.changes.Add(1)
		default:
		}
	})
	return c
}

// Board is all of a division's standings in one run.
type Board struct {
	contest.Board
	Rows []contest.Row
	// Boss is an index into Rows, or -1.
	Boss int
	// Languages lists those of the rows, in order.
	Languages []string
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

// Changes belongs in the key of anything that a change to a contest can alter.
func (c *Cache) Changes() int64 { return c.changes.Load() }

// Relabels belongs in the key of anything that holds names: it changes when one may have.
func (c *Cache) Relabels() int64 { return c.relabels.Load() }

// Board reads a leaderboard once for each refresh of its ratings.
func (c *Cache) Board(ctx context.Context, of contest.Board) (Board, error) {
	key := boardKey{run: of.Run.ID, relabels: c.Relabels(), division: of.Division.Name}
	if of.Run.FittedAt != nil {
		key.fitted = of.Run.FittedAt.UnixMicro()
	}
	board, err := c.boards.Get(ctx, key, func(ctx context.Context) (Board, error) {
		all, err := c.contests.Standings.Leaderboard(ctx, of, contest.RowFilter{Limit: math.MaxInt32})
		languages := map[string]bool{}
		for _, row := range all.Rows {
			languages[row.Language] = true
		}
		boss := slices.IndexFunc(all.Rows, func(row contest.Row) bool { return row.IsBoss(of.Division) })
		return Board{Rows: all.Rows, Boss: boss, Languages: slices.Sorted(maps.Keys(languages))}, err
	})
	board.Board = of
	return board, err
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

// Backlog is the queue in the contests that are listed for the reader, with what a visitor may know of each submission.
func (c *Cache) Backlog(ctx context.Context) (operations.Backlog, error) {
	return c.backlogs.Get(ctx, backlogKey{c.changes.Load(), audience(ctx)}, func(ctx context.Context) (operations.Backlog, error) {
		return c.contests.Operations.Backlog(ctx, nil)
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
