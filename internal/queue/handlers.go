package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/botarena/botarena/internal/outage"
)

const (
	// longestRetry stays under River's scheduling interval, beyond which a retry would wait up to 5 s more.
	longestRetry  = 4 * time.Second
	diskFullRetry = 4 * time.Second
	// preparationTimeout is far beyond any download's or build's own limit.
	preparationTimeout = 15 * time.Minute
)

// Handlers do the jobs. Each must be safe to run twice. An error uses up an attempt, unless it is a
// *NotYetError, a *TooSlowError, a *HopelessError or a full disk.
type Handlers struct {
	Fetch   func(ctx context.Context, submissionID int64, priority Priority) error
	Build   func(ctx context.Context, submissionID int64) error
	Rebuild func(ctx context.Context, runID, submissionID int64) error
	Install func(ctx context.Context, jobID, gameVersionID int64) error
	Play    func(ctx context.Context, job Job, matchIDs []int64) error
	Assess  func(ctx context.Context, job Job, task Task, id int64) error
}

// NotYetError puts a job off without counting as a failure.
type NotYetError struct {
	After time.Duration
	Cause error
}

func (e *NotYetError) Error() string { return fmt.Sprintf("waiting %s: %v", e.After, e.Cause) }

func (e *NotYetError) Unwrap() error { return e.Cause }

// HopelessError parks a job at once, because another attempt would end the same way.
type HopelessError struct{ Cause error }

func (e *HopelessError) Error() string { return e.Cause.Error() }

func (e *HopelessError) Unwrap() error { return e.Cause }

type fetchWorker struct {
	river.WorkerDefaults[Fetch]
	handlers Handlers
}

func (*fetchWorker) Timeout(*river.Job[Fetch]) time.Duration { return preparationTimeout }

func (w *fetchWorker) Work(ctx context.Context, job *river.Job[Fetch]) error {
	return w.handlers.Fetch(ctx, job.Args.SubmissionID, Priority(job.Priority))
}

type buildWorker struct {
	river.WorkerDefaults[Build]
	handlers Handlers
}

func (*buildWorker) Timeout(*river.Job[Build]) time.Duration { return preparationTimeout }

func (w *buildWorker) Work(ctx context.Context, job *river.Job[Build]) error {
	if job.Args.RunID != 0 {
		return w.handlers.Rebuild(ctx, job.Args.RunID, job.Args.SubmissionID)
	}
	return w.handlers.Build(ctx, job.Args.SubmissionID)
}

type playWorker struct {
	river.WorkerDefaults[Play]
	handlers Handlers
	draining context.Context
}

func (w *playWorker) Work(ctx context.Context, job *river.Job[Play]) error {
	told := jobOf(w.draining, job.JobRow)
	if told.Lane != HumanLane {
		return w.handlers.Play(ctx, told, job.Args.MatchIDs)
	}
	// A person may think for minutes, so a worker that is stopping hands the game on at once.
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.draining, cancel)()
	err := w.handlers.Play(ctx, told, job.Args.MatchIDs)
	if err != nil && w.draining.Err() != nil {
		return &NotYetError{Cause: err}
	}
	return err
}

// supervise notes which jobs are running, and decides which errors use up an attempt.
func (w *Consumer) supervise(ctx context.Context, job *rivertype.JobRow, do func(context.Context) error) error {
	w.running.start(job.ID)
	defer func() { w.running.end(job.ID, time.Now()) }()
	err := do(ctx)
	if notYet, ok := errors.AsType[*NotYetError](err); ok {
		return river.JobSnooze(notYet.After)
	}
	if _, tooSlow := errors.AsType[*TooSlowError](err); tooSlow {
		if err := w.queue.moveToLane(ctx, job.ID, jobOf(ctx, job).Lane.Slower()); err != nil {
			return err
		}
		return river.JobSnooze(0)
	}
	if hopeless, ok := errors.AsType[*HopelessError](err); ok {
		slog.Error("a job cannot succeed, and waits for an admin", "job", job.ID, "kind", job.Kind, "error", err)
		return river.JobCancel(hopeless)
	}
	if outage.IsDiskFull(err) {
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
