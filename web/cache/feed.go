package cache

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// Feed is a live part of a page that is the same for all who may see it. After a change it is rendered and compressed
// once for each language, and sent to all who follow it.
type Feed struct {
	// Page is the address of the page. Feeds with the same Page and Topics are one.
	Page   url.URL
	Topics []string
	// Pace is the least time between two renderings.
	Pace time.Duration
	// Build has no reader, and so sees every contest. It says whether the content is private. A problem ends the
	// feed, upon which its followers fetch their page again.
	Build func(context.Context) (content templ.Component, private bool, err error)
	// Check refuses a reader who may not see the page. Each follower is checked before each private update.
	Check func(context.Context) error
}

// ServeFeed answers with a stream of a feed, for a reader who has just been found to have the right to it.
func (c *Cache) ServeFeed(w http.ResponseWriter, r *http.Request, feed Feed) error {
	if len(r.URL.RawQuery) > ui.MaxStreamQueryBytes {
		return ui.NoSuchPage()
	}
	ctx := r.Context()
	visit, client := ui.VisitOf(ctx), limit.Address(ctx)
	if err := visit.Streams.Take(client); err != nil {
		return err
	}
	defer visit.Streams.Return(client, 1)
	stream := ui.OpenStream(w, r, true)
	defer stream.Close()
	keepOnlyLogin(r)
	updates, leave := c.feeds.follow(feed, visit, client)
	defer leave()

	var sent *update
	heartbeat := time.NewTicker(ui.Heartbeat)
	defer heartbeat.Stop()
	for open := stream.Beat(); open; {
		select {
		case <-ctx.Done():
			return nil
		case <-heartbeat.C:
			open = stream.Beat()
		case next := <-updates:
			if next == sent {
				continue
			}
			if next == ended || next.private && feed.checkAgain(r) != nil {
				stream.Send(ui.Changed())
				return nil
			}
			open, sent = stream.Send(next.event), next
		}
	}
	return nil
}

// keepOnlyLogin frees up to 64 KiB of headers that a stream has no more use for.
func keepOnlyLogin(r *http.Request) {
	login, err := r.Cookie(ui.LoginCookie)
	clear(r.Header)
	if err == nil && ui.User(r.Context()) != nil {
		r.AddCookie(login)
	}
}

// checkAgain checks whoever a request's login belongs to by now.
func (f Feed) checkAgain(r *http.Request) error {
	ctx := identity.WithReader(r.Context(), &identity.Reader{})
	if _, err := ui.VisitOf(ctx).Identify(r.WithContext(ctx)); err != nil {
		return problem.While(err, "identify a follower")
	}
	return f.Check(ctx)
}
