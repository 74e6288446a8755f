// Package live passes the database's notifications to all who wait for them in this process,
// over one connection. It knows topics only as names.
package live

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/store"
)

// Everything is heard after each (re)connection, since notifications may have been missed.
const Everything = "*"

const reconnectPause = 500 * time.Millisecond

// Hub is safe for concurrent use. It hears nothing until Run is called.
type Hub struct {
	store *store.Store

	mu          sync.Mutex
	subscribers map[string]map[chan struct{}]bool
	observers   map[*func(string)]bool
}

// New returns a hub for a database.
func New(db *store.Store) *Hub {
	return &Hub{store: db, subscribers: map[string]map[chan struct{}]bool{}, observers: map[*func(string)]bool{}}
}

// Run listens until the context ends, reconnecting as often as needed.
func (h *Hub) Run(ctx context.Context) {
	for {
		connected := false
		err := h.store.Listen(ctx, func() { connected = true; h.publish(Everything) }, h.publish)
		if connected && ctx.Err() == nil {
			slog.Warn("lost the database's notifications; reconnecting", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectPause):
		}
	}
}

// Subscribe returns a channel that receives after any of the topics has changed. Changes that come
// faster than they are received merge into one.
func (h *Hub) Subscribe(topics ...string) (changes <-chan struct{}, cancel func()) {
	channel := make(chan struct{}, 1)
	topics = append([]string{Everything}, topics...)
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		if h.subscribers[topic] == nil {
			h.subscribers[topic] = map[chan struct{}]bool{}
		}
		h.subscribers[topic][channel] = true
	}
	return channel, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, topic := range topics {
			delete(h.subscribers[topic], channel)
			if len(h.subscribers[topic]) == 0 {
				delete(h.subscribers, topic)
			}
		}
	}
}

// Audience is the number of subscribers of the best followed of some topics.
func (h *Hub) Audience(topics ...string) (most int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, topic := range topics {
		most = max(most, len(h.subscribers[topic]))
	}
	return most
}

// Observe calls heard with every topic, before subscribers learn of it. It must return quickly and not use the hub.
func (h *Hub) Observe(heard func(topic string)) (cancel func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.observers[&heard] = true
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.observers, &heard)
	}
}

func (h *Hub) publish(topic string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for heard := range h.observers {
		(*heard)(topic)
	}
	for channel := range h.subscribers[topic] {
		select {
		case channel <- struct{}{}:
		default:
		}
	}
}
