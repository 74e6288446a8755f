package schedule

import (
	"slices"

	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// planKnockoutGame queues the first game that a bracket lacks and a pool can take. Later ties become due with the
// refresh that settles the ones before them.
func (b *batch) planKnockoutGame(on *board, lane queue.Lane) bool {
	if on.Contest.GamePaused {
		return false
	}
	for _, m := range on.Due {
		seated := on.numbersOf(m)
		added := b.add([]store.Match{m}, lane, queue.Normal, on.millisOf(seated), on.languagesOf(seated)...)
		if added {
			on.count(m)
			return true
		}
	}
	return false
}

// strikeOff takes a planned match off the games that a bracket lacks. It is nearly always the first, so those before it are moved.
func (b *board) strikeOff(planned store.Match) {
	i := slices.IndexFunc(b.Due, func(m store.Match) bool { return m.Seed == planned.Seed && slices.Equal(m.Seats, planned.Seats) })
	if i >= 0 {
		copy(b.Due[1:], b.Due[:i])
		b.Due = b.Due[1:]
	}
}
