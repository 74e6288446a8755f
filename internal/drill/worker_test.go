//go:build linux

package drill

import (
	"os/exec"
	"syscall"
	"testing"
)

// worker is a `botarena worker` that has joined.
type worker struct {
	*process
	id string
}

func workerCommand(t *testing.T, url string, args ...string) *exec.Cmd {
	t.Helper()
	return botarena(t, append([]string{"worker", "--database-url", url, "--workers", "1", "--drain", patience.String()}, args...)...)
}

func startWorker(t *testing.T, db database, url string, args ...string) worker {
	t.Helper()
	return enlist(t, db, workerCommand(t, url, args...))
}

// enlist runs a worker's command, and learns its id from being the only newcomer.
func enlist(t *testing.T, db database, cmd *exec.Cmd) worker {
	t.Helper()
	known := column[string](t, db, `SELECT id FROM workers`)
	w := worker{process: start(t, cmd)}
	await(t, "the worker to join", func() bool {
		if !w.running() {
			t.Fatal("the worker ended")
		}
		for _, id := range column[string](t, db, `SELECT id FROM workers WHERE id <> ALL($1)`, known) {
			w.id = id
		}
		return w.id != ""
	})
	return w
}

// heldBy finds the jobs that River counts as running on worker $1.
const heldBy = `FROM river_job WHERE state = 'running' AND attempted_by[cardinality(attempted_by)] = $1`

// freezeAtWork stops the worker at a moment when it holds a job of the given kind.
// It calls feed whenever the queue has run dry.
func (w worker) freezeAtWork(t *testing.T, db database, kind string, feed func()) {
	t.Helper()
	busy := func() bool { return db.count(t, heldBy+` AND kind = $2`, w.id, kind) > 0 }
	await(t, "the worker to take a "+kind+" job", func() bool {
		if db.count(t, `FROM river_job WHERE finalized_at IS NULL AND kind IN ('build', $1)`, kind) == 0 {
			feed()
		}
		if !busy() {
			return false
		}
		w.signal(t, syscall.SIGSTOP)
		if busy() {
			return true
		}
		w.signal(t, syscall.SIGCONT)
		return false
	})
}

// drain sends SIGTERM to a worker that is frozen in a match, and checks that it finishes that before it leaves.
// It puts off a job that still waits for a slot, which River records as a snooze.
func (w worker) drain(t *testing.T, db database) {
	t.Helper()
	playing := column[int64](t, db, `SELECT jsonb_array_elements(args->'match_ids')::bigint `+heldBy+` AND kind = 'play'`, w.id)
	code := w.end(t, func() {
		w.signal(t, syscall.SIGTERM)
		w.signal(t, syscall.SIGCONT)
	})
	if code != 0 {
		t.Errorf("the worker ended with %d after SIGTERM", code)
	}
	db.forbid(t, "a match dropped on SIGTERM", `SELECT id FROM matches WHERE id = ANY($1) AND status IN ('pending', 'parked')
		AND job_id NOT IN (SELECT id FROM river_job WHERE metadata ? 'snoozes')`, playing)
	db.forbid(t, "a job still held after SIGTERM", `SELECT id, kind `+heldBy, w.id)
	db.forbid(t, "a worker still listed after SIGTERM", `SELECT id FROM workers WHERE id = $1`, w.id)
}
