//go:build linux && drill

package drill

import (
	"fmt"
	"net"
	"strings"
	"syscall"
	"testing"
)

// slowNap makes a match of Nim take some seconds, and no CPU time.
const slowNap = 0.4

// killWithAPausedMatch leaves one worker with one slot, so that an unrated match can start only by pausing a rated one.
// The first such match has to go on afterwards. The second loses its worker.
func killWithAPausedMatch(t *testing.T, l *league) string {
	l.settle(t)
	for _, w := range l.workers {
		w.terminate(t)
	}
	free := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	check(t, free.Close())
	victim, metrics := l.startWorker(t, "--addr", free.Addr().String()), site{url: "http://" + free.Addr().String()}
	isPaused := func() bool {
		_, text := metrics.request(t, "/metrics", nil)
		return strings.Contains(text, "\nbotarena_paused_matches 1\n")
	}
	slow := l.enterNim(t, slowNap)
	slow.owner.awaitRank(t, slow.id)

	const ratedJobs = `SELECT id ` + heldBy + ` AND id IN (SELECT job_id FROM matches WHERE kind = 'ladder' AND status = 'pending')`
	// pauseOne returns the rated jobs that the worker holds while one of them is paused.
	pauseOne := func() (jobs []int64) {
		await(t, "a rated match to be paused", func() bool {
			if l.db.count(t, `FROM river_job WHERE finalized_at IS NULL`) == 0 {
				l.enterNim(t, slowNap)
			}
			jobs = column[int64](t, l.db, ratedJobs, victim.id)
			if len(jobs) > 0 && l.db.count(t, `FROM matches WHERE kind = 'try' AND status = 'pending'`) == 0 {
				slow.tryNim(t, "")
			}
			return len(jobs) > 0 && isPaused()
		})
		return jobs
	}

	resumed := pauseOne()
	took := await(t, "the paused match to end", func() bool {
		return l.db.count(t, `FROM matches WHERE job_id = ANY($1) AND status = 'pending'`, resumed) == 0
	})
	l.db.forbid(t, "a paused match that was begun again", `SELECT job_id FROM drill_retries WHERE job_id = ANY($1)`, resumed)

	pauseOne()
	victim.signal(t, syscall.SIGSTOP)
	held := l.holdOf(t, victim)
	victim.kill(t)
	for i := range l.workers {
		l.workers[i] = l.startWorker(t)
	}
	return fmt.Sprintf("one went on and was stored within %.1f s; after the kill, %s", took.Seconds(), l.awaitHandBack(t, held))
}
