package jobs

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/contest/work"
)

const (
	// longestRetry stays under River's scheduling interval, beyond which a retry would wait up to 5 s more.
	longestRetry  = 4 * time.Second
	diskFullRetry = 4 * time.Second
	// preparationTimeout is far beyond any download's or build's own limit.
	preparationTimeout = 15 * time.Minute
)

type fetchWorker struct {
	river.WorkerDefaults[queue.Fetch]
	work *work.Worker
}

func (*fetchWorker) Timeout(*river.Job[queue.Fetch]) time.Duration { return preparationTimeout }

func (w *fetchWorker) Work(ctx context.Context, job *river.Job[queue.Fetch]) error {
	return w.work.Fetch(ctx, job.Args.SubmissionID, queue.Priority(job.Priority))
}

type buildWorker struct {
	river.WorkerDefaults[queue.Build]
	work *work.Worker
}

func (*buildWorker) Timeout(*river.Job[queue.Build]) time.Duration { return preparationTimeout }

func (w *buildWorker) Work(ctx context.Context, job *river.Job[queue.Build]) error {
	if job.Args.RunID != 0 {
		return w.work.Rebuild(ctx, job.Args.RunID, job.Args.SubmissionID)
	}
	return w.work.Build(ctx, job.Args.SubmissionID)
}

type playWorker struct {
	river.WorkerDefaults[queue.Play]
	work     *work.Worker
	draining context.Context
}

func (w *playWorker) Work(ctx context.Context, job *river.Job[queue.Play]) error {
	if !strings.HasPrefix(job.Queue, queue.HumanLane.In("")) {
		return w.work.Play(ctx, job.Args.MatchIDs)
	}
	// A person may think for minutes, so a worker that is stopping hands the game on at once.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.draining, cancel)()
	err := w.work.Play(ctx, job.Args.MatchIDs)
	if err != nil && w.draining.Err() != nil {
		return &work.NotYetError{Cause: err}
	}
	return err
}

// supervise notes which jobs are running, and decides which errors use up an attempt.
func (w *Worker) supervise(ctx context.Context, job *rivertype.JobRow, do func(context.Context) error) error {
	defer w.running.add(job.ID)()
	err := do(ctx)
	if notYet, ok := errors.AsType[*work.NotYetError](err); ok {
		return river.JobSnooze(notYet.After)
	}
	if work.IsDiskFull(err) {
		slog.Error("the disk is full; jobs wait until there is room", "job", job.ID, "kind", job.Kind, "error", err)
		return river.JobSnooze(diskFullRetry)
	}
	if err != nil && ctx.Err() == nil {
		slog.Warn("a job failed", "job", job.ID, "kind", job.Kind, "attempt", job.Attempt, "of", job.MaxAttempts, "error", err)
	}
	return err
}

// quickRetries suits failures that pass in seconds, such as a restart of the database.
type quickRetries struct{}

func (quickRetries) NextRetry(job *rivertype.JobRow) time.Time {
	return time.Now().Add(min(time.Duration(job.Attempt)*time.Second/2, longestRetry))
}
