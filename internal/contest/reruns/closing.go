package reruns

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// closing is a move of a rerun to a status that it stays in, and what that does to its runs.
type closing struct {
	action string
	from   []contest.RerunStatus
	to     contest.RerunStatus
	apply  func(ctx context.Context, tx *store.Tx, c contest.Contest, runs []store.Run) (detail string, err error)
}

// Cancel stops a rerun that is still open.
func (s *Service) Cancel(ctx context.Context, actor *identity.User, id int64) error {
	open := []contest.RerunStatus{contest.RerunWaiting, contest.RerunBuilding, contest.RerunPlaying, contest.RerunFinished}
	return s.close(ctx, actor, id, closing{"rerun.cancel", open, contest.RerunCancelled, drop})
}

// Discard closes a finished rerun, and leaves the leaderboards and the bots' programs as they are.
func (s *Service) Discard(ctx context.Context, actor *identity.User, id int64) error {
	return s.close(ctx, actor, id, closing{"rerun.discard", []contest.RerunStatus{contest.RerunFinished}, contest.RerunDiscarded, drop})
}

func drop(ctx context.Context, tx *store.Tx, _ contest.Contest, runs []store.Run) (string, error) {
	for _, run := range runs {
		if _, err := tx.LockRun(ctx, run.ID); err != nil {
			return "", err
		}
		if err := tx.SetRunState(ctx, run.ID, contest.RunDropped); err != nil {
			return "", err
		}
		if err := tx.CancelRunMatches(ctx, run.ID); err != nil {
			return "", err
		}
		if err := tx.DropRebuilds(ctx, run.ID); err != nil {
			return "", err
		}
	}
	return "", nil
}

// Publish seals the tables of all of a finished rerun's runs, and makes them the leaderboards at once.
// As a final they take no more matches; otherwise the ladder goes on from them. If final is nil,
// they are a final once the contest's deadline has passed. A rerun for everyone is always one.
func (s *Service) Publish(ctx context.Context, actor *identity.User, id int64, final *bool) error {
	publish := func(ctx context.Context, tx *store.Tx, c contest.Contest, runs []store.Run) (string, error) {
		now, err := tx.Now(ctx)
		if err != nil {
			return "", err
		}
		rerun, err := tx.RerunByID(ctx, id)
		if err != nil {
			return "", err
		}
		asFinal := c.Closed(now) || rerun.Request.Everyone
		if final != nil {
			asFinal = *final
		}
		if rerun.Request.Everyone && !asFinal {
			return "", problem.New(problem.Conflict, "a rerun for everyone can only be published as the final, as no ladder mixes the leagues")
		}
		if asFinal {
			if err := checkExtensions(ctx, tx, c, id); err != nil {
				return "", err
			}
		}
		// Owners are locked before runs, as the scheduler does.
		for _, run := range runs {
			if err := adoptRebuilds(ctx, tx, run); err != nil {
				return "", err
			}
		}
		for _, run := range runs {
			if err := ranking.Publish(ctx, tx, c, run, asFinal); err != nil {
				return "", err
			}
		}
		if asFinal {
			return "as the final", nil
		}
		return "", nil
	}
	return s.close(ctx, actor, id, closing{"rerun.publish", []contest.RerunStatus{contest.RerunFinished}, contest.RerunPublished, publish})
}

// adoptRebuilds makes the programs that were built for a run their submissions' own.
func adoptRebuilds(ctx context.Context, tx *store.Tx, run store.Run) error {
	rebuilt, err := tx.Rebuilt(ctx, run.ID, nil)
	if err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(rebuilt)) {
		submission, err := tx.LockSubmission(ctx, id)
		if err != nil {
			return err
		}
		submission.ArtifactKey = rebuilt[id]
		if err := tx.SaveSubmission(ctx, submission); err != nil {
			return err
		}
	}
	return nil
}

// RollBack brings back the leaderboards that a published rerun replaced. Its own tables stay among the past runs.
func (s *Service) RollBack(ctx context.Context, actor *identity.User, id int64) error {
	rollBack := func(ctx context.Context, tx *store.Tx, c contest.Contest, runs []store.Run) (string, error) {
		for _, run := range runs {
			if err := ranking.RollBack(ctx, tx, c, run); err != nil {
				return "", err
			}
		}
		return "", nil
	}
	return s.close(ctx, actor, id, closing{"rerun.roll_back", []contest.RerunStatus{contest.RerunPublished}, contest.RerunRolledBack, rollBack})
}

// close changes nothing the second time.
func (s *Service) close(ctx context.Context, actor *identity.User, id int64, move closing) (err error) {
	defer problem.Doing(&err, "%s %d", move.action, id)
	if err := s.catalog.RequireOrganiser(ctx, actor, "reruns", fmt.Sprint(id)); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		rerun, err := tx.LockRerun(ctx, id)
		if err != nil || rerun.Status == move.to {
			return err
		}
		if !slices.Contains(move.from, rerun.Status) {
			return problem.New(problem.Conflict, "that cannot be done while the rerun's status is %q", rerun.Status)
		}
		c, err := s.catalog.ContestIn(ctx, tx.Queries, rerun.ContestID)
		if err != nil {
			return err
		}
		if err := c.CheckNotArchived(); err != nil {
			return err
		}
		runs, err := tx.RunsOfRerun(ctx, id)
		if err != nil {
			return err
		}
		detail, err := move.apply(ctx, tx, c, runs)
		if err != nil {
			return err
		}
		if err := tx.SetRerunStatus(ctx, id, move.to); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, move.action, auditSubject(rerun), detail); err != nil {
			return err
		}
		// Whether a league promotes depends on whether the one above has its final.
		for _, league := range c.Game.Leagues() {
			if err := tx.StaleRuns(ctx, c.ID, league, 0); err != nil {
				return err
			}
		}
		return tx.Notify(ctx, topic.Contest.Of(c.ID))
	})
}
