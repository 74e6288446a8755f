package cache

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/live"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// update is one rendering of a feed.
type update struct {
	event   *ui.Packed
	private bool
}

// ended is the update of a feed that has no content any more.
var ended = &update{}

// feeds are those that someone follows.
type feeds struct {
	hub *live.Hub
	// turns keeps the renderings after a change to half of the cores, and one client's many feeds from delaying another's.
	turns *limit.Gate

	mutex sync.Mutex
	open  map[feedKey]*broadcast
}

type feedKey struct {
	page, topics string
	language     locale.Language
}

func newFeeds(hub *live.Hub) *feeds {
	cores := max(1, match.Cores()/2)
	return &feeds{hub: hub, turns: limit.NewGate(cores, cores), open: map[feedKey]*broadcast{}}
}

// broadcast is one feed in one language.
type broadcast struct {
	Feed
	// client is its first follower.
	client string
	// joined asks for a rendering, since a new follower's page may be newer than the last.
	joined chan struct{}
	stop   context.CancelFunc
	// followers each hold the latest update that they have not yet taken. The mutex of feeds guards the map.
	followers map[chan *update]bool
}

// follow returns a feed's updates, of which one may repeat the last. The first follower starts it, and the last stops it.
func (f *feeds) follow(feed Feed, visit *ui.Visit, client string) (updates <-chan *update, leave func()) {
	key := feedKey{feed.Page.String(), strings.Join(feed.Topics, "\n"), visit.Language}
	own := make(chan *update, 1)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	b := f.open[key]
	if b == nil {
		// Nothing of this reader but their language may reach what others are sent.
		anyone := &ui.Visit{Language: visit.Language, Here: feed.Page, Assets: visit.Assets, Logger: visit.Logger, Site: visit.Site}
		ctx, stop := context.WithCancel(ui.WithVisit(context.Background(), anyone))
		b = &broadcast{Feed: feed, client: client, joined: make(chan struct{}, 1), stop: stop, followers: map[chan *update]bool{}}
		f.open[key] = b
		go f.run(ctx, b)
	}
	b.followers[own] = true
	b.askForRendering()
	return own, func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		delete(b.followers, own)
		if len(b.followers) == 0 {
			b.stop()
			delete(f.open, key)
		}
	}
}

func (b *broadcast) askForRendering() {
	select {
	case b.joined <- struct{}{}:
	default:
	}
}

func (f *feeds) run(ctx context.Context, b *broadcast) {
	changes, cancel := f.hub.Subscribe(b.Topics...)
	defer cancel()
	var last *update
	for {
		select {
		case <-ctx.Done():
			return
		case <-changes:
		case <-b.joined:
		}
		drain(changes)
		drain(b.joined)
		// Whoever joins during the rendering waits for the next.
		followers := f.followersOf(b)
		next, err := f.render(ctx, b, last)
		if err == nil {
			last = next
			send(followers, next)
		} else if ctx.Err() == nil {
			ui.VisitOf(ctx).Logger.Warn("could not render a live part; trying again", "page", b.Page.Path, "error", err)
			b.askForRendering()
		}
		select {
		case <-ctx.Done():
		case <-time.After(b.Pace):
		}
	}
}

func (f *feeds) followersOf(b *broadcast) []chan *update {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Collect(maps.Keys(b.followers))
}

// render returns the last update itself if nothing has changed.
func (f *feeds) render(ctx context.Context, b *broadcast, last *update) (_ *update, err error) {
	leave, err := f.turns.Enter(ctx, b.client)
	if err != nil {
		return nil, err
	}
	defer leave()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, loadTimeout)
	defer cancel()
	content, private, err := b.Build(ctx)
	if problem.From(err) != nil {
		return ended, nil // each follower's own page will say what is wrong
	}
	if err != nil {
		return nil, err
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := content.Render(ctx, html); err != nil {
		return nil, err
	}
	event := ui.PartEvent(html.String())
	if last != nil && last != ended && last.private == private && last.event.Holds(event) {
		return last, nil
	}
	return &update{event: ui.Pack(event), private: private}, nil
}

// send never waits: a slow follower misses updates, and gets the latest.
func send(followers []chan *update, next *update) {
	for _, follower := range followers {
		drain(follower)
		follower <- next
	}
}

func drain[T any](channel <-chan T) {
	select {
	case <-channel:
	default:
	}
}
