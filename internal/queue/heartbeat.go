package queue

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/botarena/botarena/internal/disk"
	"github.com/botarena/botarena/internal/topic"
)

// beatInterval is a quarter of the time after which the store takes a worker for dead.
const beatInterval = 3 * time.Second

// firstBeatPatience is long, since a failure stops the process, and a site that starts under a rush has a queue for its connections.
const firstBeatPatience = 2 * time.Minute

// keepAlive beats until the worker has drained, and then signs it off.
func (w *Consumer) keepAlive(ctx context.Context) {
	defer close(w.stopped)
	defer w.heart.Pool.Close()
	ticker := time.NewTicker(beatInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if err := w.beat(ctx, false); err != nil {
				slog.Warn("could not send the worker's heartbeat", "error", err)
			}
		case <-w.client.Stopped():
			ctx, cancel := context.WithTimeout(ctx, beatInterval)
			defer cancel()
			if err := errors.Join(w.queue.db.RemoveWorker(ctx, w.self.ID), w.queue.db.Notify(ctx, topic.Queue)); err != nil {
				slog.Warn("could not sign the worker off", "error", err)
			}
			return
		}
	}
}

// beat says that this worker lives, and takes over the jobs of those that do not.
func (w *Consumer) beat(ctx context.Context, first bool) error {
	patience := 2 * beatInterval
	if first {
		patience = firstBeatPatience
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	db := w.queue.db
	self := w.self
	self.DiskIsLow = disk.IsLow(w.cache)
	wasMissing, err := w.heart.Heartbeat(ctx, self)
	if err != nil {
		return err
	}
	if wasMissing {
		if err := db.Notify(ctx, topic.Queue); err != nil {
			return err
		}
	}
	// After an outage of the database all workers look dead, so the others get a beat's time to report.
	if !wasMissing || first {
		handedBack, err := w.queue.handBack(ctx, w.self.ID, w.running.list(time.Now()))
		if err != nil {
			return err
		}
		if handedBack > 0 {
			slog.Warn("jobs of a lost worker run again", "jobs", handedBack)
		}
	}
	return w.queue.adopt(ctx, w.self.Pool, w.Languages())
}
