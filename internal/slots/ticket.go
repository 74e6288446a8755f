package slots

import (
	"context"
	"slices"
	"time"
)

// Ticket is one piece of work's place at a gate. Its fields are under the gate's lock.
type Ticket struct {
	gate           *Gate
	class          Class
	begun, running bool
	held           time.Duration
}

// Held is how long it has had a slot, which leaves out its pauses.
func (t *Ticket) Held() (held time.Duration) {
	t.gate.change(func() { held = t.held })
	return held
}

// MustPause reports whether its slot is wanted. Ask between turns.
func (t *Ticket) MustPause() (must bool) {
	g := t.gate
	g.change(func() {
		next := g.next()
		must = next != nil && g.rank(next) < g.rank(t) && !g.hasRoomFor(next) || g.isInTheWay(t)
	})
	return must
}

// Pause gives the slot up, and waits to get one again. The ticket must be left even after an error.
func (t *Ticket) Pause(ctx context.Context) error {
	g := t.gate
	g.change(func() {
		t.running = false
		g.pauses++
		g.announce()
	})
	return g.await(ctx, func() bool { return t.running })
}

// Demote moves it to the end of a later class. It reports false, and changes nothing, if that class can fill the
// slots already. The work must then be given up, as it would only wait and hold memory.
func (t *Ticket) Demote(class Class) (demoted bool) {
	g := t.gate
	g.change(func() {
		demoted = g.count(func(other *Ticket) bool { return other.class == class }) < g.slots
		if demoted {
			t.class = class
			g.tickets = append(t.others(), t)
		}
	})
	return demoted
}

// Leave gives up its place for good.
func (t *Ticket) Leave() {
	t.gate.change(func() {
		t.gate.tickets = t.others()
		t.gate.announce()
	})
}

func (t *Ticket) others() []*Ticket {
	return slices.DeleteFunc(t.gate.tickets, func(other *Ticket) bool { return other == t })
}
