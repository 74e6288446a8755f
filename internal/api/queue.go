package api

import (
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

func (s *server) addQueue() {
	answer(s, route{id: "get-queue", pattern: "GET /queue", summary: "What waits for the workers"}, s.getQueue)
	answer(s, route{id: "list-workers", pattern: "GET /workers", access: admins, summary: "The live workers"}, s.listWorkers)
	answer(s, route{id: "list-parked-jobs", pattern: "GET /jobs", access: admins, summary: "The jobs that kept failing"}, s.listParkedJobs)
	perform(s, route{id: "retry-job", pattern: "POST /jobs/{id}/retry", access: admins, summary: "Give one another attempt"},
		func(c caller, in *byID) error { return s.Contests.Operations.RetryJob(c, c.user, in.ID) })
}

func (s *server) getQueue(c caller, in *Paging) (wire.Queue, error) {
	backlog, err := s.Contests.Operations.Backlog(c, c.user)
	waiting, page := pageOf(*in, backlog.Submissions)
	versions := each(waiting, c.version)
	for i := range versions {
		versions[i].WaitSeconds = seconds(backlog.Waits.Submissions[versions[i].ID])
	}
	return wire.Queue{Submissions: versions, Matches: backlog.Matches, Workers: backlog.Workers, Slots: backlog.Slots, Page: page}, err
}

func seconds(d time.Duration) int64 { return int64(d.Round(time.Second).Seconds()) }

func (s *server) listWorkers(c caller, in *Paging) (wire.Workers, error) {
	workers, err := s.Contests.Operations.Workers(c, c.user)
	workers, page := pageOf(*in, workers)
	return wire.Workers{Page: page, Workers: each(workers, func(w contest.Worker) wire.Worker {
		return wire.Worker{
			ID: w.ID, Host: w.Host, Architecture: w.Architecture, Slots: w.Slots, Runtimes: each(w.Languages, runtimeOf),
			StartedAt: w.StartedAt, SeenAt: w.SeenAt,
		}
	})}, err
}

func (s *server) listParkedJobs(c caller, in *Paging) (wire.ParkedJobs, error) {
	jobs, err := s.Contests.Operations.ParkedJobs(c, c.user, in.reach())
	return pageOfJobs(*in, jobs), err
}

func pageOfJobs(paging Paging, jobs []contest.ParkedJob) wire.ParkedJobs {
	jobs, page := pageOf(paging, jobs)
	return wire.ParkedJobs{Page: page, Jobs: each(jobs, func(j contest.ParkedJob) wire.ParkedJob {
		return wire.ParkedJob{ID: j.ID, Kind: j.Kind, Args: j.Args, Attempt: j.Attempt, LastError: j.LastError, ParkedAt: j.ParkedAt}
	})}
}
