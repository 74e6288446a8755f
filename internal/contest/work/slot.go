package work

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/slots"
)

// laneClasses says how urgent the jobs of each lane are at first.
var laneClasses = map[queue.Lane]slots.Class{
	queue.TryLane: slots.NewTry, queue.WatchLane: slots.LongTry,
	queue.TrialLane: slots.NewTrial, queue.SlowLane: slots.Awaited,
	queue.MatchLane: slots.Background, queue.RematchLane: slots.Background,
}

// slot is a job's hold on one of the worker's match slots.
type slot struct {
	*slots.Ticket
	// lane is the job's own, until one of its matches has proved slow.
	lane queue.Lane
	// provedSlow, unless nil, is called when that happens.
	provedSlow func()
}

// takeSlot waits for a slot, which the caller must leave. A worker that is stopping begins nothing new.
func (w *Executor) takeSlot(ctx context.Context, job queue.Job) (*slot, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(job.Draining, cancel)()
	ticket, err := w.gate.Enter(ctx, laneClasses[job.Lane])
	if err != nil && job.Draining.Err() != nil {
		return nil, &queue.NotYetError{Cause: errors.New("its worker is stopping")}
	}
	return &slot{Ticket: ticket, lane: job.Lane}, err
}

// supervise pauses a match that begins now whenever its slot is wanted.
func (s *slot) supervise() match.Supervision {
	began := s.Held()
	mustPause := func() (bool, error) {
		if err := s.demoteIfSlow(began); err != nil {
			return false, err
		}
		return s.MustPause(), nil
	}
	return match.Supervision{MustPause: mustPause, Pause: s.Pause}
}

// demoteIfSlow puts a match behind the quick ones. Its error sends the job to wait in the queue, and start again.
func (s *slot) demoteIfSlow(began time.Duration) error {
	slower := s.lane.Slower()
	if slower == s.lane || s.Held()-began < queue.QuickMatch {
		return nil
	}
	if s.provedSlow != nil {
		s.provedSlow()
	}
	demoted := s.Demote(laneClasses[slower])
	if !demoted {
		return &queue.TooSlowError{}
	}
	s.lane = slower
	return nil
}

// announceLongerWait has the pages that show a submission's wait look again, once its job has had time to move.
func (w *Executor) announceLongerWait(submissionID int64) {
	time.AfterFunc(queue.QuickMatch+time.Second/2, func() {
		ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
		defer cancel()
		if err := w.DB.AddSteps(ctx, submissionID); err != nil {
			slog.Debug("could not announce a longer wait", "submission", submissionID, "error", err)
		}
	})
}
