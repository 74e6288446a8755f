package contest

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Rerun is a rerun and its progress. store.RerunChanged tells when it has moved on.
type Rerun struct {
	store.Rerun
	Contest Contest
	// Runs is empty until the entrants are frozen.
	Runs []store.Run
	// Played and Total count matches.
	Played, Total int64
	// Waiting counts the submissions or rebuilds that it waits for.
	Waiting int
}

// Rerun finds a rerun for an admin.
func (s *Service) Rerun(ctx context.Context, actor *store.User, id int64) (rerun Rerun, err error) {
	if err := account.RequireAdmin(actor); err != nil {
		return rerun, err
	}
	if rerun.Rerun, err = s.Store.RerunByID(ctx, id); err != nil {
		return rerun, err
	}
	if rerun.Contest, err = s.ContestByID(ctx, rerun.ContestID); err != nil {
		return rerun, err
	}
	if rerun.Runs, err = s.Store.RunsOfRerun(ctx, id); err != nil {
		return rerun, err
	}
	for i, run := range rerun.Runs {
		rerun.Runs[i].SeedKey = nil
		total := run.DealsTotal * rerun.Contest.MatchesPerDeal()
		rerun.Played, rerun.Total = rerun.Played+min(run.Played, total), rerun.Total+total
	}
	switch rerun.Status {
	case store.RerunWaiting:
		rerun.Waiting, err = s.Store.CountPendingBefore(ctx, rerun.ContestID, rerun.EntrantsAsOf)
	case store.RerunBuilding:
		rerun.Waiting, err = s.Store.CountRebuildsDue(ctx, id)
	}
	return rerun, err
}

// RankChanges returns a page of a division of a rerun's run, beside the ranks on the leaderboard that it replaces.
func (s *Service) RankChanges(ctx context.Context, run store.Run, division string, offset, limit int) ([]store.RankChange, error) {
	oldID := run.ReplacedID
	if oldID == 0 {
		current, err := s.Store.CurrentRun(ctx, run.ContestID, run.League)
		if err != nil {
			return nil, err
		}
		oldID = current.ID
	}
	return s.Store.RankChanges(ctx, run.ID, division, oldID, offset, limit)
}

// CancelRerun stops a rerun that has not finished.
func (s *Service) CancelRerun(ctx context.Context, actor *store.User, id int64) error {
	from := []store.RerunStatus{store.RerunWaiting, store.RerunBuilding, store.RerunPlaying, store.RerunFinished}
	return s.closeRerun(ctx, actor, id, "rerun.cancel", from, store.RerunCancelled, drop)
}

// DiscardRerun closes a finished rerun, and leaves the leaderboards as they are.
func (s *Service) DiscardRerun(ctx context.Context, actor *store.User, id int64) error {
	return s.closeRerun(ctx, actor, id, "rerun.discard", []store.RerunStatus{store.RerunFinished}, store.RerunDiscarded, drop)
}

func drop(ctx context.Context, tx *store.Tx, run store.Run) error {
	return retire(ctx, tx, run.ID, store.RunDropped)
}

func retire(ctx context.Context, tx *store.Tx, runID int64, state store.RunState) error {
	if err := tx.SetRunState(ctx, runID, state, 0); err != nil {
		return err
	}
	return tx.CancelRunMatches(ctx, runID)
}

// PublishRerun makes all of a finished rerun's runs the leaderboards at once.
// The ladder then places those who submitted meanwhile.
func (s *Service) PublishRerun(ctx context.Context, actor *store.User, id int64) error {
	return s.closeRerun(ctx, actor, id, "rerun.publish", []store.RerunStatus{store.RerunFinished}, store.RerunPublished,
		func(ctx context.Context, tx *store.Tx, run store.Run) error {
			current, err := tx.CurrentRun(ctx, run.ContestID, run.League)
			if err != nil {
				return err
			}
			return succeed(ctx, tx, current.ID, run.ID, current.ID)
		})
}

// RollBackRerun brings back the leaderboards that a published rerun replaced.
func (s *Service) RollBackRerun(ctx context.Context, actor *store.User, id int64) error {
	return s.closeRerun(ctx, actor, id, "rerun.roll_back", []store.RerunStatus{store.RerunPublished}, store.RerunRolledBack,
		func(ctx context.Context, tx *store.Tx, run store.Run) error {
			if run.State != store.RunCurrent {
				return problem.New(problem.Conflict, "a later rerun has been published; roll that one back first",
					"これより後の再実行が公開されています。先にそちらを取り消してください")
			}
			return succeed(ctx, tx, run.ID, run.ReplacedID, 0)
		})
}

// succeed makes one run current in place of another.
func succeed(ctx context.Context, tx *store.Tx, oldID, newID, replacedID int64) error {
	if err := retire(ctx, tx, oldID, store.RunPast); err != nil {
		return err
	}
	return tx.SetRunState(ctx, newID, store.RunCurrent, replacedID)
}

// closeRerun moves a rerun to a final status, doing something to each of its runs. Doing so twice changes nothing.
func (s *Service) closeRerun(ctx context.Context, actor *store.User, id int64, action string, from []store.RerunStatus, to store.RerunStatus,
	each func(context.Context, *store.Tx, store.Run) error,
) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		rerun, err := tx.LockRerun(ctx, id)
		if err != nil || rerun.Status == to {
			return err
		}
		if !slices.Contains(from, rerun.Status) {
			return problem.New(problem.Conflict, "that cannot be done while the rerun's status is %q", "再実行の状態が %q のため、その操作はできません", rerun.Status)
		}
		runs, err := tx.RunsOfRerun(ctx, id)
		if err != nil {
			return err
		}
		for _, run := range runs {
			if err := each(ctx, tx, run); err != nil {
				return err
			}
		}
		if err := tx.SetRerunStatus(ctx, id, to); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, action, rerunSubject(rerun), ""); err != nil {
			return err
		}
		return tx.Notify(ctx, store.ContestChanged.Of(rerun.ContestID))
	})
}
