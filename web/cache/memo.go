// Package cache keeps what many readers ask for at once. A key names the state that its value came from, so nothing
// has to be invalidated. It also names either the audience, or something that the reader has just been able to look up.
package cache

import (
	"context"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// loadTimeout bounds a load, which outlives the reader who began it because others wait for it too.
const loadTimeout = 30 * time.Second

// Memo keeps the values used last. Readers who want the same key at once share one load.
type Memo[K comparable, V any] struct {
	lifetime time.Duration

	mutex   sync.Mutex
	entries *simplelru.LRU[K, *entry[V]]
}

type entry[V any] struct {
	expires time.Time
	get     func() (V, error)
}

// NewMemo keeps a number of values. Their lifetime bounds how long a change that the key does not tell of goes unseen.
func NewMemo[K comparable, V any](size int, lifetime time.Duration) *Memo[K, V] {
	entries, _ := simplelru.NewLRU[K, *entry[V]](max(size, 1), nil) // Only a size below 1 is refused.
	return &Memo[K, V]{lifetime: lifetime, entries: entries}
}

// Get returns the value of a key, which callers must not change. An error is not kept.
func (m *Memo[K, V]) Get(ctx context.Context, key K, load func(context.Context) (V, error)) (V, error) {
	m.mutex.Lock()
	found, ok := m.entries.Get(key)
	if now := time.Now(); !ok || now.After(found.expires) {
		found = &entry[V]{expires: now.Add(m.lifetime), get: sync.OnceValues(func() (V, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
			defer cancel()
			return load(ctx)
		})}
		m.entries.Add(key, found)
	}
	m.mutex.Unlock()

	value, err := found.get()
	if err != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.entries.Remove(key)
	}
	return value, err
}
