package schedule

import (
	"context"
	"errors"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/store"
)

// releaseBuilds queues each owner's next build once their last is over. As an owner has one in the queue at a time,
// nobody waits for more than one of anybody else's.
func (s *scheduler) releaseBuilds(ctx context.Context) (err error) {
	defer problem.Doing(&err, "queue the builds whose turn has come")
	waiting, err := s.DB.BuildsBehindOthers(ctx)
	if err != nil || len(waiting) == 0 {
		return err
	}
	workers, err := s.DB.LiveWorkers(ctx)
	if err != nil {
		return err
	}
	parked, err := s.Queue.ParkedSubmissions(ctx)
	if err != nil {
		return err
	}
	waiting = slices.DeleteFunc(waiting, func(b store.WaitingBuild) bool { return slices.Contains(parked, b.ID) })
	for _, build := range buildsDue(waiting, workers) {
		err = errors.Join(err, s.DB.InTx(ctx, func(tx *store.Tx) error { return s.releaseBuild(ctx, tx, build) }))
	}
	return err
}

// buildsDue picks the held builds that nothing stands before. One that no worker can run stands only before its own language.
func buildsDue(waiting []store.WaitingBuild, workers []contest.Worker) (due []store.WaitingBuild) {
	queued := map[int64][]string{}
	for _, build := range waiting {
		if !build.Held {
			queued[build.OwnerID] = append(queued[build.OwnerID], build.Language)
		}
	}
	for _, build := range waiting {
		standsBefore := func(language string) bool { return language == build.Language || contest.AnyCanRun(workers, language) }
		if build.Held && !slices.ContainsFunc(queued[build.OwnerID], standsBefore) {
			due = append(due, build)
			queued[build.OwnerID] = append(queued[build.OwnerID], build.Language)
		}
	}
	return due
}

func (s *scheduler) releaseBuild(ctx context.Context, tx *store.Tx, build store.WaitingBuild) error {
	_, held, err := holdSubmission(ctx, tx, build.ID)
	if err != nil || !held {
		return err
	}
	wanted, err := tx.ReleaseBuild(ctx, build.ID)
	if err != nil || !wanted {
		return err
	}
	return s.Queue.AddBuilds(ctx, tx, queue.Urgent, queue.Build{SubmissionID: build.ID, Languages: []string{build.Language}})
}
