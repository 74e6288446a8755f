package queue

import (
	"testing"
	"time"
)

func TestAWorkerBeatsWhilePagesHoldEveryConnection(t *testing.T) {
	r := newRig(t)
	r.work("c", func() error { return nil })
	watcher, err := r.db.Apart(t.Context())
	r.check(err)
	defer watcher.Pool.Close()
	for range r.db.Pool.Config().MaxConns {
		connection, err := r.db.Pool.Acquire(t.Context())
		r.check(err)
		defer connection.Release()
	}
	var exhausted, seen time.Time
	r.check(watcher.Pool.QueryRow(t.Context(), `SELECT now()`).Scan(&exhausted))
	for !seen.After(exhausted) {
		if time.Since(exhausted) > time.Minute {
			t.Fatalf("the connections ran out at %v, and the worker's last heartbeat is of %v", exhausted, seen)
		}
		time.Sleep(100 * time.Millisecond)
		r.check(watcher.Pool.QueryRow(t.Context(), `SELECT seen_at FROM workers`).Scan(&seen))
	}
}
