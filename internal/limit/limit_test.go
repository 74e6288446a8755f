package limit

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/botarena/botarena/internal/problem"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestClientsTakeTurnsAtAGate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := NewGate(1, 1)
		served := make(chan string, 8)
		for client := range strings.SplitSeq("aaaaabbc", "") {
			go func() {
				leave, err := gate.Enter(t.Context(), client)
				if err != nil {
					t.Error(err)
					return
				}
				defer leave()
				served <- client
				time.Sleep(time.Second)
			}()
			synctest.Wait()
		}
		var order strings.Builder
		for range cap(served) {
			order.WriteString(<-served)
		}
		if order.String() != "abcabaaa" {
			t.Errorf("they were served in the order %s", &order)
		}
		time.Sleep(time.Minute)
		synctest.Wait() // the last to be served has yet to leave
		if gate.free != 1 || len(gate.clients) != 0 || len(gate.turns) != 0 {
			t.Errorf("the idle gate is %+v", gate)
		}
	})
}

func TestOneClientLeavesASlotForOthersAndMayStopWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate := NewGate(2, 1)
		leave, err := gate.Enter(t.Context(), "a")
		check(t, err)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := gate.Enter(impatient, "a"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second slot for the same client: %v", err)
		}
		_, err = gate.Enter(t.Context(), "b")
		check(t, err)
		leave()
		leave()
		if gate.free != 1 {
			t.Errorf("%d slots are free, want 1", gate.free)
		}
	})
}

func TestRateCountsEachKeyForAPeriod(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rate := NewRate(1, 5*time.Minute)
		check(t, rate.Take("a"))
		check(t, rate.Take("b"))
		if err := rate.Take("a"); !problem.Is(err, problem.RateLimited) || !strings.Contains(err.Error(), "5 min") {
			t.Errorf("the second attempt: %v", err)
		}
		rate.Forget("a")
		check(t, rate.Take("a"))
		time.Sleep(5 * time.Minute)
		check(t, rate.Take("a"))
	})
}

func TestQuotaTellsAGreedyClientFromABusyServer(t *testing.T) {
	quota := NewQuota(1, 2)
	check(t, quota.Take("a"))
	if err := quota.Take("a"); !problem.Is(err, problem.RateLimited) {
		t.Errorf("past a client's share: %v", err)
	}
	check(t, quota.Take("b"))
	if err := quota.Take("c"); !problem.Is(err, problem.Unavailable) {
		t.Errorf("past the total: %v", err)
	}
	quota.Return("a", 1)
	check(t, quota.Take("c"))
}

func TestAJobPassesBodiesOfAnySizeAndLeavesNothingBehind(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	work := NewWork()
	for size, lane := range map[int]Lane{0: Submissions, spoolMemoryBytes: Submissions, spoolMemoryBytes + 1: Uploads, 3<<20 + 1: Uploads} {
		sent := bytes.Repeat([]byte("seven b"), size)[:size]
		job, err := work.Begin("a")
		check(t, err)
		check(t, job.Receive(iotest.HalfReader(bytes.NewReader(sent))))
		if job.BodyLane() != lane {
			t.Errorf("%d bytes go to lane %d, want %d", size, job.BodyLane(), lane)
		}
		check(t, job.Wait(t.Context(), lane))
		job.Header().Add("Set-Cookie", "b=2")
		job.WriteHeader(http.StatusAccepted)
		_, err = io.Copy(job, job.Body())
		check(t, err)
		answer := httptest.NewRecorder()
		answer.Header().Add("Set-Cookie", "a=1")
		check(t, job.Send(answer))
		job.Close()
		if !bytes.Equal(answer.Body.Bytes(), sent) || answer.Code != http.StatusAccepted || len(answer.Header().Values("Set-Cookie")) != 2 {
			t.Errorf("%d bytes came back as %d, with status %d and %v", size, answer.Body.Len(), answer.Code, answer.Header())
		}
	}
	left, err := os.ReadDir(folder)
	check(t, err)
	if len(left) > 0 || len(work.disk.held) > 0 || len(work.jobs.held) > 0 {
		t.Errorf("left behind: files %v, disk %v, jobs %v", left, work.disk.held, work.jobs.held)
	}
}

// stalledReader is a client that takes no answer until its channel is closed.
type stalledReader struct {
	http.ResponseWriter
	resume chan struct{}
}

func (r stalledReader) Write(p []byte) (int, error) {
	<-r.resume
	return len(p), nil
}

// A slot that stayed taken would show as a deadlock.
func TestASlowReaderHoldsNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		work, resume := NewWork(), make(chan struct{})
		defer close(resume)
		for range 3 {
			job, err := work.Begin("a")
			check(t, err)
			check(t, job.Wait(t.Context(), Submissions))
			check(t, job.Wait(t.Context(), Uploads))
			_, err = io.WriteString(job, "the answer")
			check(t, err)
			go func() {
				defer job.Close()
				if err := job.Send(stalledReader{httptest.NewRecorder(), resume}); err != nil {
					t.Error(err)
				}
			}()
		}
	})
}

func TestAJobSaysWhoseFaultAFailureIs(t *testing.T) {
	work := NewWork()
	work.disk = NewQuota(1, 1)
	job, err := work.Begin("a")
	check(t, err)
	defer job.Close()
	if err := job.Receive(iotest.ErrReader(io.ErrUnexpectedEOF)); !errors.Is(err, ErrUnreadable) {
		t.Errorf("a body that was cut short: %v", err)
	}
	if err := job.Receive(bytes.NewReader(make([]byte, 2<<20))); !problem.Is(err, problem.RateLimited) {
		t.Errorf("a body past the client's share: %v", err)
	}
	_, _ = job.Write(make([]byte, 2<<20))
	answer := httptest.NewRecorder()
	if err := job.Send(answer); !problem.Is(err, problem.RateLimited) || answer.Body.Len() > 0 {
		t.Errorf("an answer past the client's share: %v, and %d bytes of it were sent", err, answer.Body.Len())
	}
}
