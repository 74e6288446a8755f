// Package slots shares a worker's match slots between urgent and long work. It tells a match when to pause
// and when to go on, and knows nothing of matches, bots or the database.
//
// Within a class the first to come is served first, and is never paused for a later one. So a class has at most
// as many matches begun as there are slots, which bounds the memory of those that are paused.
package slots

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Class is how urgent a piece of work is. A class pauses those after it.
type Class int

// The classes. The first two are for matches that may turn out to be quick, which no build pauses.
const (
	// NewTry is a try-out that has only just begun.
	NewTry Class = iota
	// NewTrial is a version's trial or first rated deal that has only just begun.
	NewTrial
	// LongTry is a try-out that has proved slow.
	LongTry
	// Awaited is a slow trial, or a deal of the finals.
	Awaited
	// Background is all else.
	Background

	// Classes is their number.
	Classes = iota
)

const (
	// overdue ranks before every class.
	overdue Class = -1
	noClass Class = Classes
)

// BackgroundShare is the part of the slots' time that the background gets, however much else there is to do.
const BackgroundShare = 0.1

// shares keeps each class from starving. None gets more than half a slot in this way.
var shares = [Classes]float64{LongTry: 0.25, Awaited: 0.25, Background: BackgroundShare}

const (
	// leastCatchUp is how far a class falls behind its share before it catches up, so that pauses are rare.
	leastCatchUp = time.Second
	// recheck is how often a waiter looks whether its class is overdue, for when no match is running to do so.
	recheck = 250 * time.Millisecond
	// buildPatience is how long a build waits for a match to reach the end of its turn.
	buildPatience = time.Second
)

// Gate is safe for concurrent use.
type Gate struct {
	slots, cores int
	readers      *Readers

	mu sync.Mutex
	// tickets are in the order in which they joined their class.
	tickets []*Ticket
	builds  int
	// owed is how far each class is behind its share, as of settledAt.
	owed      [Classes]time.Duration
	settledAt time.Time
	// catchingUp is the class that goes first until it is owed nothing, or noClass.
	catchingUp Class
	// changed is closed and replaced whenever a slot is taken or given up.
	changed chan struct{}
	pauses  int64
}

// New returns a gate for a machine with some cores. Where there are no more of them than slots, builds pause matches,
// and a crowd of readers pauses the background.
func New(slots, cores int, readers *Readers) *Gate {
	return &Gate{slots: slots, cores: max(slots, cores), readers: readers, catchingUp: noClass, changed: make(chan struct{})}
}

// Enter waits for a slot. The caller must leave it.
func (g *Gate) Enter(ctx context.Context, class Class) (*Ticket, error) {
	t := &Ticket{gate: g, class: class}
	g.change(func() { g.tickets = append(g.tickets, t) })
	if err := g.await(ctx, func() bool { return t.running }); err != nil {
		t.Leave()
		return nil, err
	}
	return t, nil
}

// Build frees a core for a compiler, which would otherwise take thinking time from a bot that goes by the wall clock.
// It waits only for a match to pause, and briefly. The caller must call done.
func (g *Gate) Build(ctx context.Context) (done func()) {
	g.change(func() { g.builds++ })
	ctx, cancel := context.WithTimeout(ctx, buildPatience)
	defer cancel()
	_ = g.await(ctx, func() bool { return !slices.ContainsFunc(g.tickets, g.isInTheWay) }) // it goes ahead either way
	return func() { g.change(func() { g.builds-- }) }
}

// Pauses counts the matches that are paused now, and all pauses so far.
func (g *Gate) Pauses() (now int, ever int64) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.count(func(t *Ticket) bool { return t.begun && !t.running }), g.pauses
}

// change makes an edit under the lock, and hands out the slots that are free after it.
func (g *Gate) change(edit func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.settle(time.Now())
	edit()
	for next := g.next(); next != nil && g.hasRoomFor(next); next = g.next() {
		next.running, next.begun = true, true
		g.announce()
	}
}

func (g *Gate) announce() {
	close(g.changed)
	g.changed = make(chan struct{})
}

// await waits until a condition holds, which it asks under the lock.
func (g *Gate) await(ctx context.Context, condition func() bool) error {
	for {
		var holds bool
		var changed chan struct{}
		g.change(func() { holds, changed = condition(), g.changed })
		if holds {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(recheck):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// settle counts the time since the last change for those who held slots, and picks a class to catch up.
func (g *Gate) settle(now time.Time) {
	passed := now.Sub(g.settledAt)
	g.settledAt = now
	var present, running [Classes]int
	for _, t := range g.tickets {
		present[t.class]++
		if t.running {
			running[t.class]++
			t.held += passed
		}
	}
	for class := range Class(Classes) {
		if present[class] == 0 {
			g.owed[class] = 0
			continue
		}
		due := min(shares[class]*float64(g.slots), 0.5)
		g.owed[class] += time.Duration((due - float64(running[class])) * float64(passed))
		g.owed[class] = min(max(g.owed[class], -leastCatchUp), 2*leastCatchUp)
	}
	if g.catchingUp != noClass && g.owed[g.catchingUp] > 0 {
		return
	}
	g.catchingUp = noClass
	if most := slices.Max(g.owed[:]); most >= leastCatchUp {
		g.catchingUp = Class(slices.Index(g.owed[:], most))
	}
}

// rank is a ticket's class, unless it is the one by which its class catches up.
func (g *Gate) rank(t *Ticket) Class {
	if t.class == g.catchingUp && g.count(func(other *Ticket) bool { return other != t && other.class == t.class && other.running }) == 0 {
		return overdue
	}
	return t.class
}

// next is the waiting ticket that gets the next slot, or nil.
func (g *Gate) next() (best *Ticket) {
	for _, t := range g.tickets {
		if !t.running && (best == nil || g.rank(t) < g.rank(best)) {
			best = t
		}
	}
	return best
}

func (g *Gate) hasRoomFor(t *Ticket) bool {
	return g.running() < min(g.slots, g.coresFor(t))
}

func (g *Gate) isInTheWay(t *Ticket) bool { return t.running && g.running() > g.coresFor(t) }

// coresFor is how many are left for matches, once all else that goes before a ticket has its own.
func (g *Gate) coresFor(t *Ticket) int {
	switch rank := g.rank(t); {
	case rank < LongTry:
		return g.cores
	case rank < Background:
		return g.cores - g.builds
	}
	return g.cores - g.builds - g.readers.Cores()
}

func (g *Gate) running() int { return g.count(func(t *Ticket) bool { return t.running }) }

func (g *Gate) count(matches func(*Ticket) bool) (count int) {
	for _, t := range g.tickets {
		if matches(t) {
			count++
		}
	}
	return count
}
