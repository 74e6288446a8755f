package cache

import (
	"context"
	"strings"
	"sync"

	"github.com/botarena/botarena/internal/identity"
)

// audience is part of the key of whatever depends on which contests the reader sees. It is 0 for all who see the
// public ones alone, and otherwise the reader's id.
func audience(ctx context.Context) int64 {
	if reader := identity.ReaderOf(ctx); reader != nil && reader.User != nil && reader.User.SeesUnlisted {
		return reader.User.ID
	}
	return 0
}

// topicsKey names the reader, and not only their audience, since a freeze shows a match to its own players alone.
type topicsKey struct {
	topics string
	reader int64
	access context.Context
}

// Topics returns what the reader may follow of some topics, and a context that ends when that may have changed.
func (c *Cache) Topics(ctx context.Context, wanted []string) (allowed []string, valid context.Context, err error) {
	valid = c.access.present()
	key := topicsKey{topics: strings.Join(wanted, "\n"), access: valid}
	if reader := identity.ReaderOf(ctx); reader != nil && reader.User != nil {
		key.reader = reader.User.ID
	}
	allowed, err = c.topics.Get(ctx, key, func(ctx context.Context) ([]string, error) { return c.contests.Catalog.Topics(ctx, wanted) })
	return allowed, valid, err
}

// period is the time since who may see what last changed, as a context that ends with the next change.
type period struct {
	mutex sync.Mutex
	ctx   context.Context
	end   context.CancelFunc
}

func (p *period) present() context.Context {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.ctx
}

// renew ends the present period, if there is one, and begins the next.
func (p *period) renew() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.end != nil {
		p.end()
	}
	p.ctx, p.end = context.WithCancel(context.Background())
}
