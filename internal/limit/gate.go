package limit

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

// Gate lets a few pieces of work run at once, and queues the rest. Clients take turns: however much one of them has
// queued, another waits for at most one piece of it, besides what is running. Nobody is refused.
//
// Work inside a gate must never wait for a client's network, or that client could keep a slot for minutes.
type Gate struct {
	slotsEach int

	mutex   sync.Mutex
	free    int
	clients map[string]*queue
	// turns has the queues of clients, with the one that was served longest ago first.
	turns []*queue
}

// queue is one client's work.
type queue struct {
	running int
	// waiting holds a channel for each piece of work, which is closed to admit it.
	waiting []chan struct{}
}

// NewGate returns a gate with some slots, of which one client may fill slotsEach.
func NewGate(slots, slotsEach int) *Gate {
	return &Gate{slotsEach: slotsEach, free: slots, clients: map[string]*queue{}}
}

// Enter waits for a slot, and fails only when the context ends. Calling leave frees the slot; further calls do nothing.
func (g *Gate) Enter(ctx context.Context, client string) (leave func(), err error) {
	admitted := g.join(client)
	leave = sync.OnceFunc(func() { g.leave(client, admitted) })
	select {
	case <-admitted:
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		leave()
		return nil, fmt.Errorf("wait for a turn: %w", err)
	}
	return leave, nil
}

func (g *Gate) join(client string) chan struct{} {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	q := g.clients[client]
	if q == nil {
		q = &queue{}
		g.clients[client] = q
		g.turns = append(g.turns, q)
	}
	admitted := make(chan struct{})
	q.waiting = append(q.waiting, admitted)
	g.admit()
	return admitted
}

// leave ends a piece of work, whether it is running or still waiting.
func (g *Gate) leave(client string, admitted chan struct{}) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	q := g.clients[client]
	if i := slices.Index(q.waiting, admitted); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	} else {
		q.running--
		g.free++
		g.moveToBack(q) // behind those who came while it ran
	}
	if q.running == 0 && len(q.waiting) == 0 {
		delete(g.clients, client)
		g.removeTurn(q)
	}
	g.admit()
}

// admit fills the free slots.
func (g *Gate) admit() {
	for g.free > 0 {
		i := slices.IndexFunc(g.turns, func(q *queue) bool { return len(q.waiting) > 0 && q.running < g.slotsEach })
		if i < 0 {
			return
		}
		q := g.turns[i]
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
		q.running++
		g.free--
		g.moveToBack(q)
	}
}

func (g *Gate) moveToBack(q *queue) {
	g.removeTurn(q)
	g.turns = append(g.turns, q)
}

func (g *Gate) removeTurn(q *queue) {
	g.turns = slices.DeleteFunc(g.turns, func(other *queue) bool { return other == q })
}
