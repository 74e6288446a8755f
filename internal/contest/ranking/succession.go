package ranking

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// All functions here need the contest's lock.

// Publish seals a rerun's run, and makes it its league's leaderboard.
func Publish(ctx context.Context, tx *store.Tx, c contest.Contest, run store.Run, final bool) (err error) {
	defer problem.Doing(&err, "publish run %d", run.ID)
	current, err := tx.CurrentRun(ctx, c.ID, run.League)
	if err != nil {
		return err
	}
	if current.FrozenAt != nil && !final {
		return problem.New(problem.Conflict, "the leaderboard is frozen: publish this as the final, which ends the freeze, or unfreeze it first")
	}
	if err := Retire(ctx, tx, c, current.ID); err != nil {
		return err
	}
	if err := seal(ctx, tx, c, run.ID); err != nil {
		return err
	}
	if err := tx.MarkPublished(ctx, run.ID, current.ID, final); err != nil {
		return err
	}
	return tx.SetRunState(ctx, run.ID, contest.RunCurrent)
}

// RollBack brings back the leaderboard that a published run replaced.
func RollBack(ctx context.Context, tx *store.Tx, c contest.Contest, published store.Run) (err error) {
	defer problem.Doing(&err, "roll back run %d", published.ID)
	current, err := tx.CurrentRun(ctx, c.ID, published.League)
	if err != nil {
		return err
	}
	if current.ID != published.ID && current.BaseID != published.ID {
		return problem.New(problem.Conflict, "a later rerun has been published; roll that one back first")
	}
	if current.FrozenAt != nil {
		return problem.New(problem.Conflict, "the leaderboard is frozen: unfreeze it first")
	}
	if err := Retire(ctx, tx, c, current.ID); err != nil {
		return err
	}
	earlier, err := tx.LockRun(ctx, published.ReplacedID)
	if err != nil {
		return err
	}
	if err := tx.SetRunState(ctx, earlier.ID, contest.RunCurrent); err != nil {
		return err
	}
	switch {
	case earlier.Final:
		reason := locale.New("It became the leaderboard again, with the rulings made in the meantime")
		return ReviseForDisqualifications(ctx, tx, c, earlier, contest.Ruling{Reason: reason})
	case earlier.RerunID == 0:
		return tx.SetSealed(ctx, earlier.ID, false) // a ladder was never published, and simply goes on
	}
	return nil
}

// Continue lets the ladder go on from a published table that is not a final, and returns the run that does so.
func Continue(ctx context.Context, tx *store.Tx, published store.Run) (_ int64, err error) {
	defer problem.Doing(&err, "go on from run %d", published.ID)
	ladder := published.Run
	ladder.Format = contest.Ladder
	return succeed(ctx, tx, published, ladder)
}

// Revise puts a new revision in the place of a final, which stays beside it as it was.
func Revise(ctx context.Context, tx *store.Tx, c contest.Contest, final store.Run, ruling contest.Ruling) (err error) {
	defer problem.Doing(&err, "revise run %d", final.ID)
	revision := final.Run
	revision.Revision++
	revision.Ruling = ruling
	id, err := succeed(ctx, tx, final, revision)
	if err != nil {
		return err
	}
	return seal(ctx, tx, c, id)
}

// ReviseForDisqualifications is Revise if one of a final's entrants has been disqualified or reinstated since it was made.
func ReviseForDisqualifications(ctx context.Context, tx *store.Tx, c contest.Contest, final store.Run, ruling contest.Ruling) error {
	entries, err := tx.Entries(ctx, final.ID)
	if err != nil || !slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Excluded != e.Disqualified }) {
		return err
	}
	return Revise(ctx, tx, c, final, ruling)
}

// succeed makes a new run current in place of a sealed one, with its entries and its matches.
func succeed(ctx context.Context, tx *store.Tx, sealed store.Run, next contest.Run) (int64, error) {
	if err := tx.SetRunState(ctx, sealed.ID, contest.RunPast); err != nil {
		return 0, err
	}
	next.State, next.RerunID, next.BaseID = contest.RunCurrent, 0, cmp.Or(sealed.BaseID, sealed.ID)
	id, err := tx.CreateRun(ctx, store.Run{Run: next})
	if err != nil {
		return 0, err
	}
	if err := tx.CopyEntries(ctx, sealed.ID, id); err != nil {
		return 0, err
	}
	return id, tx.Notify(ctx, topic.StaleRun.Of(id), topic.Contest.Of(sealed.ContestID))
}

// Retire seals a league's current run, and puts it among the past ones. The caller gives the league another.
func Retire(ctx context.Context, tx *store.Tx, c contest.Contest, runID int64) error {
	if err := seal(ctx, tx, c, runID); err != nil {
		return err
	}
	return tx.SetRunState(ctx, runID, contest.RunPast)
}

// seal fits a run one last time, so that its table and its matches agree for good.
func seal(ctx context.Context, tx *store.Tx, c contest.Contest, runID int64) error {
	run, err := tx.LockRun(ctx, runID)
	if err != nil || run.SealedAt != nil {
		return err
	}
	if err := tx.CancelRunMatches(ctx, run.ID); err != nil {
		return err
	}
	if len(c.DivisionsOf(run.League)) > 0 {
		table, err := Fit(ctx, tx.Queries, c, run)
		if err != nil {
			return err
		}
		if table.Knockout != nil && !table.Knockout.Bracket.Settled() {
			return problem.New(problem.Conflict, "a ruling has changed the bracket, and its new games have yet to be played")
		}
		if _, err := table.Save(ctx, tx); err != nil {
			return err
		}
	}
	return tx.SetSealed(ctx, run.ID, true)
}
