package queue

// These tests pin what the package assumes of River's table and behaviour. An upgrade of River must pass them unchanged.

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

// NewTestStore is set by the external test package, since storetest imports this one through the migrations.
var NewTestStore func(testing.TB) *store.Store

type rig struct {
	*Queue
	t *testing.T
}

func newRig(t *testing.T) rig {
	t.Parallel()
	q, err := New(NewTestStore(t))
	r := rig{q, t}
	r.check(err)
	return r
}

func (r rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) exec(sql string, args ...any) {
	r.t.Helper()
	_, err := r.db.Pool.Exec(r.t.Context(), sql, args...)
	r.check(err)
}

// addBuild queues the only job of a test, whose id is 1.
func (r rig) addBuild(language string) {
	r.check(r.db.InTx(r.t.Context(), func(tx *store.Tx) error {
		return r.AddBuilds(r.t.Context(), tx, Normal, Build{SubmissionID: 7, Languages: []string{language}})
	}))
}

func (r rig) work(language string, build func() error) *Consumer {
	ctx, stop := context.WithCancel(context.Background())
	handlers := Handlers{Build: func(context.Context, int64) error { return build() }}
	worker, err := r.Work(ctx, handlers, []contest.Runtime{{Name: language}}, WorkerConfig{Slots: 1, Drain: time.Millisecond})
	r.check(err)
	r.t.Cleanup(func() {
		stop()
		worker.Wait()
	})
	return worker
}

// await waits until the job is described as "STATE ATTEMPT QUEUE".
func (r rig) await(want string) {
	r.t.Helper()
	var got string
	for deadline := time.Now().Add(30 * time.Second); got != want; time.Sleep(10 * time.Millisecond) {
		r.check(r.db.Pool.QueryRow(r.t.Context(), `SELECT concat_ws(' ', state, attempt, queue) FROM river_job`).Scan(&got))
		if time.Now().After(deadline) {
			r.t.Fatalf("the job is %q, want %q", got, want)
		}
	}
}

func succeed() error { return nil }

func TestAJobCommitsWithItsTransaction(t *testing.T) {
	r := newRig(t)
	_ = r.db.InTx(t.Context(), func(tx *store.Tx) error {
		r.check(r.AddFetch(t.Context(), tx, 1, Normal))
		return errors.New("roll back")
	})
	r.addBuild("c")
	counts, err := r.Counts(t.Context())
	r.check(err)
	if want := []contest.JobCount{{Kind: "build", State: "available", Count: 1}}; !slices.Equal(counts, want) {
		t.Errorf("the jobs are %v, want %v", counts, want)
	}
}

func TestAJobWaitsForAPoolThatCanRunIt(t *testing.T) {
	r := newRig(t)
	r.addBuild("rust")
	r.work("c", succeed)
	r.await("available 0 build-unrouted")
	r.work("rust", succeed)
	r.await("completed 1 build-rust")
	if places, err := r.Places(t.Context(), []int64{1, 2}); err != nil || !slices.Equal(places, []Place{{JobID: 1, Lane: BuildLane, Pool: "rust"}}) {
		t.Errorf("the places are %v (%v)", places, err)
	}
}

func TestPuttingAJobOffUsesNoAttemptAndKeepsItsNewQueue(t *testing.T) {
	r := newRig(t)
	r.addBuild("c")
	r.work("c", func() error {
		return errors.Join(&NotYetError{Cause: errors.New("it needs another worker")}, r.Unroute(t.Context(), 1, []string{"go"}))
	})
	r.await("available 0 build-unrouted")
	r.work("go", succeed)
	r.await("completed 1 build-go")
}

func TestFailingJobsAreParkedUntilRetried(t *testing.T) {
	for want, fail := range map[string]func() error{
		"discarded 2": func() error { return errors.New("the cause") },
		"cancelled 1": func() error { return &HopelessError{Cause: errors.New("the cause")} },
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			r.addBuild("c")
			r.exec(`UPDATE river_job SET max_attempts = 2`)
			mended := make(chan struct{})
			r.work("c", func() error {
				select {
				case <-mended:
					return nil
				default:
					return fail()
				}
			})
			r.await(want + " build-c")
			parked, err := r.Parked(t.Context(), 10)
			r.check(err)
			submissions, err := r.ParkedSubmissions(t.Context())
			r.check(err)
			if len(parked) != 1 || !strings.Contains(parked[0].LastError, "the cause") || !slices.Equal(submissions, []int64{7}) {
				t.Fatalf("parked are %+v, of the submissions %v", parked, submissions)
			}
			close(mended)
			r.check(r.db.InTx(t.Context(), func(tx *store.Tx) error { return r.Retry(t.Context(), tx, 1) }))
			r.await(map[int]string{1: "completed 2 build-c", 2: "completed 3 build-c"}[parked[0].Attempt])
		})
	}
}

func TestAPanicUsesAnAttemptAndFreesItsSlot(t *testing.T) {
	r := newRig(t)
	r.addBuild("c")
	calls := make(chan func() error, 2)
	calls <- func() error { panic("a bug") }
	calls <- succeed
	r.work("c", func() error { return (<-calls)() })
	r.await("completed 2 build-c")
}

func TestOnlyLostJobsAreHandedBack(t *testing.T) {
	r := newRig(t)
	r.addBuild("c")
	release := make(chan struct{})
	worker := r.work("c", func() error {
		<-release
		return nil
	})
	r.await("running 1 build-c")
	handedBack := func(by string, at time.Time) int64 {
		count, err := r.handBack(t.Context(), by, worker.running.list(at))
		r.check(err)
		return count
	}
	const longAgo = `attempted_at = now() - interval '1 hour'`
	r.exec(`UPDATE river_job SET ` + longAgo)
	if count := handedBack(worker.self.ID, time.Now()) + handedBack("another", time.Now()); count != 0 {
		t.Errorf("a job that a live worker is running was handed back %d times", count)
	}

	close(release)
	r.await("completed 1 build-c")
	// This is how the job looks between its handler's return and River's storing of that.
	r.exec(`UPDATE river_job SET state = 'running', finalized_at = NULL, ` + longAgo)
	if count := handedBack(worker.self.ID, time.Now()); count != 0 {
		t.Error("a worker took a job that it has just finished for lost")
	}
	handedBack(worker.self.ID, time.Now().Add(2*storingTime))
	r.await("completed 2 build-c")

	r.exec(`UPDATE river_job SET state = 'running', finalized_at = NULL, attempted_by = attempted_by || 'dead'::text`)
	r.await("completed 3 build-c")
}
