package cache

import (
	"bytes"
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/a-h/templ"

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
	relabels   atomic.Int64
	boardsRead atomic.Int64
	boards     *Memo[boardKey, *readings]
	backlogs   *Memo[backlogKey, operations.Backlog]
	pages      *Memo[pageKey, *ui.Packed]
	topics     *Memo[topicsKey, []string]
	access     period
	feeds      *feeds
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
		boards:   NewMemo[boardKey, *readings](32, 24*time.Hour),
		backlogs: NewMemo[backlogKey, operations.Backlog](256, time.Second),
		pages:    NewMemo[pageKey, *ui.Packed](64, time.Second),
		topics:   NewMemo[topicsKey, []string](1024, 10*time.Second),
		feeds:    newFeeds(contests.Live),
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

// Changes belongs in the key of anything that a change to a contest can alter.
func (c *Cache) Changes() int64 { return c.changes.Load() }

// Relabels belongs in the key of anything that holds names: it changes when one may have.
func (c *Cache) Relabels() int64 { return c.relabels.Load() }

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
		body, err := c.pages.Get(r.Context(), key, func(ctx context.Context) (*ui.Packed, error) {
			page, err := build(r.WithContext(ctx))
			if err != nil {
				return nil, err
			}
			var body bytes.Buffer
			err = page.Render(ctx, &body)
			return ui.Pack(body.Bytes()), err
		})
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		body.Send(w, r)
		return nil
	}
}
