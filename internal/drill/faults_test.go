//go:build linux && drill

package drill

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/localdb"
)

const handBackLimit = 30 * time.Second

// faults are caused in this order, each just after a wave of submissions. Each returns what it measured.
var faults = []struct {
	name  string
	cause func(*testing.T, *league) string
}{
	{"a worker is killed during a build", func(t *testing.T, l *league) string { return l.killWorker(t, "build") }},
	{"a worker is killed during a match", func(t *testing.T, l *league) string { return l.killWorker(t, "play") }},
	{"a worker stutters", stutter},
	{"a worker is paused and comes back", pause},
	{"a worker is cut off inside a transaction", cutOff},
	{"a worker's disk is full", fillCache},
	{"a job keeps failing", park},
	{"a worker is killed while it installs a game", installWhileAWorkerDies},
	{"a referee is killed during a match", killReferee},
	{"a match is paused, and its worker is killed", killWithAPausedMatch},
	{"a worker gets SIGTERM", drain},
	{"the web process is killed", func(t *testing.T, l *league) string { return l.restartWeb(t, l.web.kill) }},
	{"the web process gets SIGTERM", func(t *testing.T, l *league) string { return l.restartWeb(t, l.web.terminate) }},
	{"PostgreSQL is down for 20 s", stopPostgres},
	{"PostgreSQL crashes", crashPostgres},
	{"all workers are killed", killAll},
}

// hold is the jobs that a worker had when it was struck.
type hold struct {
	since    time.Time
	ids      []int64
	attempts []int64
}

// holdOf is for a worker that can do nothing any more.
func (l *league) holdOf(t *testing.T, w worker) hold {
	h := hold{since: time.Now()}
	for _, job := range column[[]int64](t, l.db, `SELECT ARRAY[id, attempt] `+heldBy, w.id) {
		h.ids, h.attempts = append(h.ids, job[0]), append(h.attempts, job[1])
	}
	if len(h.ids) == 0 {
		t.Fatal("the worker held no job, so the fault shows nothing")
	}
	return h
}

// awaitHandBack checks that every job starts again in time.
func (l *league) awaitHandBack(t *testing.T, h hold) string {
	await(t, "the jobs to run again", func() bool {
		return l.db.count(t, `FROM river_job JOIN unnest($1::bigint[], $2::bigint[]) held (id, attempt) USING (id, attempt)
			WHERE state <> 'completed'`, h.ids, h.attempts) == 0
	})
	took := time.Since(h.since)
	if took > handBackLimit {
		t.Errorf("the jobs %v ran again after %s; the limit is %s", h.ids, took, handBackLimit)
	}
	return fmt.Sprintf("%d jobs ran again within %.1f s", len(h.ids), took.Seconds())
}

// feed keeps the league from settling.
func (l *league) feed(t *testing.T) {
	if l.db.count(t, `FROM river_job WHERE finalized_at IS NULL`) == 0 {
		l.enterWave(t)
	}
}

func (l *league) awaitResult(t *testing.T) {
	before := l.played(t)
	await(t, "play to go on", func() bool {
		l.feed(t)
		return l.played(t) > before
	})
}

// awaitWork waits until a worker completes a job that it takes from now on.
func (l *league) awaitWork(t *testing.T, w worker) {
	now := time.Now()
	await(t, "the worker to work again", func() bool {
		l.feed(t)
		return l.db.count(t, `FROM river_job WHERE state = 'completed' AND attempted_by[cardinality(attempted_by)] = $1 AND attempted_at > $2`, w.id, now) > 0
	})
}

func (l *league) freezeAtWork(t *testing.T, w worker, kind string) {
	w.freezeAtWork(t, l.db, kind, func() { l.enterWave(t) })
}

func (l *league) killWorker(t *testing.T, kind string) string {
	victim := l.workers[0]
	l.freezeAtWork(t, victim, kind)
	held := l.holdOf(t, victim)
	victim.kill(t)
	defer func() { l.workers[0] = l.startWorker(t) }()
	return l.awaitHandBack(t, held)
}

// stutter pauses a worker for longer than any turn, but not so long that it is given up.
func stutter(t *testing.T, l *league) string {
	const times = 10
	for range times {
		l.freezeAtWork(t, l.workers[1], "play")
		time.Sleep(1500 * time.Millisecond)
		l.workers[1].signal(t, syscall.SIGCONT)
		time.Sleep(100 * time.Millisecond)
	}
	return fmt.Sprint(times, " pauses of 1.5 s")
}

func pause(t *testing.T, l *league) string {
	victim := l.workers[1]
	l.freezeAtWork(t, victim, "play")
	measured := l.awaitHandBack(t, l.holdOf(t, victim))
	victim.signal(t, syscall.SIGCONT)
	l.awaitWork(t, victim)
	return measured
}

// cutOff strikes at the worst moment: the worker has written a result, and holds its locks.
func cutOff(t *testing.T, l *league) string {
	cable := newLink(t, l.workerURL)
	l.workers[2].terminate(t)
	victim := startWorker(t, l.db, cable.url+"&application_name=victim")
	l.workers[2] = victim

	l.freezeAtWork(t, victim, "play")
	trap := must(l.db.pool.Begin(t.Context()))(t)
	defer trap.Rollback(t.Context()) //nolint:errcheck // it only frees the connection after a failure
	must(trap.Exec(t.Context(), `SET LOCAL lock_timeout = '30s'; LOCK drill_results IN SHARE MODE`))(t)
	victim.signal(t, syscall.SIGCONT)
	await(t, "the worker to store a result", func() bool {
		return l.db.count(t, `FROM pg_locks JOIN pg_stat_activity USING (pid)
			WHERE application_name = 'victim' AND relation = 'drill_results'::regclass AND NOT granted`) > 0
	})
	mend := cable.cut()
	defer mend()
	held := l.holdOf(t, victim)
	check(t, trap.Rollback(t.Context()))

	measured := l.awaitHandBack(t, held)
	mend()
	l.awaitWork(t, victim)
	return measured
}

// fillCache adds a worker that can neither build nor fetch a bot, and later gives it room.
func fillCache(t *testing.T, l *league) string {
	cache := t.TempDir()
	victim := enlist(t, l.db, onSmallDisk(t, workerCommand(t, l.workerURL, "--cache", cache, "--languages", "c,cpp,python"), cache, 900))
	free := victim.fillDisk(t, cache)
	l.enterWave(t)
	said := victim.awaitOutput(t, `(?i).*no space left on device.*|.*disk is full.*`)
	free()
	l.awaitWork(t, victim)
	victim.kill(t)
	return "it said " + strings.TrimSpace(said)
}

func park(t *testing.T, l *league) string {
	await(t, "a planned match", func() bool {
		l.feed(t)
		l.db.execute(t, `INSERT INTO drill_unstorable SELECT id FROM matches WHERE status = 'pending' ORDER BY id DESC LIMIT 1 FOR UPDATE`)
		return l.db.count(t, `FROM drill_unstorable`) > 0
	})
	admin := l.site.logIn(t, "admin", adminPassword)
	parked := awaitParked(t, admin)
	if !strings.Contains(parked.LastError, "the drill refuses this result") {
		t.Errorf("the admin sees %+v", parked)
	}
	l.db.execute(t, `DELETE FROM drill_unstorable`)
	admin.call(t, fmt.Sprint("/jobs/", parked.ID, "/retry"), struct{}{})
	return fmt.Sprintf("parked after %d attempts, and retried", parked.Attempt)
}

// awaitParked returns the one job that an admin comes to see as parked.
func awaitParked(t *testing.T, admin site) wire.ParkedJob {
	var parked []wire.ParkedJob
	await(t, "a job to be parked", func() bool {
		parked = get[wire.ParkedJobs](t, admin, "/jobs").Jobs
		return len(parked) > 0
	})
	if len(parked) != 1 {
		t.Errorf("the admin sees %+v", parked)
	}
	return parked[0]
}

func drain(t *testing.T, l *league) string {
	l.freezeAtWork(t, l.workers[0], "play")
	l.workers[0].drain(t, l.db)
	l.workers[0] = l.startWorker(t)
	return "it finished its matches"
}

func (l *league) restartWeb(t *testing.T, stop func(*testing.T)) string {
	stop(t)
	stopped := time.Now()
	l.web, _ = serve(t, "--addr", strings.TrimPrefix(l.site.url, "http://"), "--database-url", l.url, "--workers", "0")
	return fmt.Sprintf("healthy again after %.1f s", time.Since(stopped).Seconds())
}

// stopPostgres keeps it down until every worker's heartbeat has run out.
func stopPostgres(t *testing.T, l *league) string {
	return l.restartPostgres(t, func() {
		check(t, l.postgres.Stop())
		for _, path := range []string{"/healthz", "/api/v1/contests/pacman/divisions/wood2/leaderboard", "/contests/pacman"} {
			if status, answer := l.site.request(t, path, nil); status != http.StatusServiceUnavailable || !strings.Contains(answer, "database") {
				t.Errorf("without a database, %s answers %d %.300s", path, status, answer)
			}
		}
		time.Sleep(20 * time.Second)
		l.postgres = must(localdb.Start(t.Context(), l.data))(t)
	})
}

// crashPostgres ends it without saving anything, and relies on localdb to start it again.
func crashPostgres(t *testing.T, l *league) string {
	return l.restartPostgres(t, func() {
		pid := l.postgres.PID()
		check(t, syscall.Kill(pid, syscall.SIGQUIT))
		await(t, "PostgreSQL to come back", func() bool { return l.postgres.PID() != pid })
	})
}

func (l *league) restartPostgres(t *testing.T, restart func()) string {
	await(t, "a match to be played", func() bool {
		l.feed(t)
		return l.db.count(t, `FROM river_job WHERE state = 'running' AND kind = 'play'`) > 0
	})
	restart()
	back := time.Now()
	l.db.pool.Reset()
	l.site.awaitHealth(t)
	l.awaitResult(t)
	took := time.Since(back)
	for _, w := range l.workers {
		l.awaitWork(t, w)
	}
	return fmt.Sprintf("the next result came %.1f s after it was back", took.Seconds())
}

// killAll leaves nobody to notice, until a new worker starts.
func killAll(t *testing.T, l *league) string {
	l.freezeAtWork(t, l.workers[0], "play")
	held := l.holdOf(t, l.workers[0])
	for _, w := range l.workers {
		w.kill(t)
	}
	l.workers = []worker{l.startWorker(t)}
	measured := l.awaitHandBack(t, held)
	l.workers = append(l.workers, l.startWorker(t))
	return measured
}
