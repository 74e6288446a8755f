package queue

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Task is a kind of work for grading or checking a contest.
type Task string

// The tasks. An Assess's ID names a reference bot, a series of games against one, or a sheet of answers.
const (
	BuildReference Task = "build_reference"
	PlayReference  Task = "play_reference"
	AnswerInputs   Task = "answer_inputs"
)

// Assess does one task that an organiser has asked for.
type Assess struct {
	Task      Task     `json:"task"`
	ID        int64    `json:"id"`
	Languages []string `json:"languages"`
	// ForFinals puts it before the ladder.
	ForFinals bool `json:"-"`
}

// Kind names the job in River.
func (Assess) Kind() string { return "assess" }

// AddAssessments queues tasks. Those that run bots get the match slots that rated matches leave.
func (q *Queue) AddAssessments(ctx context.Context, tx *store.Tx, tasks ...Assess) (err error) {
	defer problem.Doing(&err, "queue %d tasks", len(tasks))
	workers, err := tx.LiveWorkers(ctx)
	if err != nil || len(tasks) == 0 {
		return err
	}
	jobs := make([]river.InsertManyParams, len(tasks))
	for i, task := range tasks {
		lane, priority := MatchLane, Idle
		if task.Task == BuildReference {
			lane, priority = BuildLane, Soon
		} else if task.ForFinals {
			lane = SlowLane
		}
		task.Languages = distinct(task.Languages)
		jobs[i] = river.InsertManyParams{Args: task, InsertOpts: &river.InsertOpts{Queue: lane.in(route(workers, task.Languages)), Priority: int(priority)}}
	}
	_, err = q.client.InsertManyTx(ctx, tx.Pgx, jobs)
	return err
}

type assessWorker struct {
	river.WorkerDefaults[Assess]
	handlers Handlers
	draining context.Context
}

func (w *assessWorker) Work(ctx context.Context, job *river.Job[Assess]) error {
	return w.handlers.Assess(ctx, jobOf(w.draining, job.JobRow), job.Args.Task, job.Args.ID)
}
