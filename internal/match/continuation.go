package match

import (
	"context"

	"github.com/botarena/botarena/internal/game"
)

// Continuation plays a match again, as it went up to some turn and freely from there.
//
// A bot's memory cannot be restored, so each is started afresh and sent all its input. Its answers are replaced
// by the stored ones until Seat is asked on Turn. A bot that fails meanwhile has failed, as in any match.
type Continuation struct {
	Original   *Replay
	Seat, Turn int
}

// wrap returns seats that follow the original until the continuation's turn.
func (c *Continuation) wrap(seats []Seat) []Seat {
	free := new(bool)
	wrapped := make([]Seat, len(seats))
	for i, seat := range seats {
		wrapped[i] = &follower{Continuation: c, bot: seat, stored: repeater{c.Original.Replies[i]}, free: free}
	}
	return wrapped
}

type follower struct {
	*Continuation
	bot    Seat
	stored repeater
	// free is shared by all seats, and set once the bots' own answers count.
	free *bool
}

func (f *follower) Ask(ctx context.Context, request game.Request) (Reply, error) {
	own, err := f.bot.Ask(ctx, request)
	if err != nil || request.InputOnly {
		return own, err
	}
	if request.Seat == f.Seat && request.Turn >= f.Turn || own.Fault != nil || len(f.stored.replies) == 0 {
		*f.free = true
	}
	if *f.free {
		return own, nil
	}
	stored, err := f.stored.Ask(ctx, request)
	stored.Time = own.Time
	return stored, err
}
