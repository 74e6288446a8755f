package work

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"

	"github.com/botarena/botarena/internal/store"
)

// broadcastPace is how often a try-out's new frames are stored. A match that is over sooner stores none.
const broadcastPace = 250 * time.Millisecond

// broadcast stores the frames of a match while it is played, beside it, so that the database never holds up a turn.
type broadcast struct {
	db *store.Store
	// next is the batch that is stored next, without its frames.
	next store.LiveFrames

	mu     sync.Mutex
	unsent []json.RawMessage
}

// startBroadcast returns a context for the match, which ends with errCalledOff once nobody wants its result any more.
func (w *Executor) startBroadcast(ctx context.Context, matchID int64) (_ context.Context, show func(json.RawMessage), stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	b := &broadcast{db: w.DB, next: store.LiveFrames{MatchID: matchID, Take: time.Now().UnixMilli()}}
	over := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { b.run(ctx, over, cancel) })
	return ctx, b.add, func() {
		// Cancelling first would cut off a query, and cost its connection.
		close(over)
		running.Wait()
		cancel(nil)
	}
}

func (b *broadcast) add(frame json.RawMessage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unsent = append(b.unsent, frame)
}

func (b *broadcast) run(ctx context.Context, over <-chan struct{}, cancel context.CancelCauseFunc) {
	for {
		select {
		case <-time.After(broadcastPace):
		case <-over:
			return
		}
		wanted, err := b.send(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			slog.Debug("could not store a try-out's latest frames; trying again", "match", b.next.MatchID, "error", err)
		case !wanted:
			cancel(errCalledOff)
			return
		}
	}
}

// send stores the frames that are new, and reports whether the match is still to be played.
func (b *broadcast) send(ctx context.Context) (wanted bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	batch := b.next
	b.mu.Lock()
	batch.Frames = b.unsent
	b.mu.Unlock()
	wanted, err = b.db.AddLiveFrames(ctx, batch)
	if err != nil {
		return false, err
	}
	b.next.FirstFrame += len(batch.Frames)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unsent = b.unsent[len(batch.Frames):]
	return wanted, nil
}
