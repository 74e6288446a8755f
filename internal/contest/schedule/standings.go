package schedule

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// errBeingDeleted has a refresh tried again, since the deletion may yet fail.
var errBeingDeleted = errors.New("its contest is being deleted")

// refreshRun brings a run up to date, and returns its board if it takes matches.
func (r *refresher) refreshRun(ctx context.Context, runID int64) (_ *board, err error) {
	defer problem.Doing(&err, "run %d", runID)
	run, err := r.DB.RunByID(ctx, runID)
	if problem.Is(err, problem.NotFound) {
		return nil, nil // its contest was deleted
	}
	if err != nil || run.State != contest.RunCurrent && run.State != contest.RunUnpublished {
		return nil, err
	}
	c, err := r.Catalog.ContestAt(ctx, r.DB.Queries, run.ContestID, run.GameVersionID)
	switch {
	case problem.From(err) != nil:
		return nil, nil // its game is gone, as the start reported, and its table stays as it is
	case err != nil || c.GameMissing || len(c.DivisionsOf(run.League)) == 0:
		return nil, err
	case run.Final:
		return nil, errors.Join(r.turnAway(ctx, c, run), r.recordEvents(ctx, c, run))
	case run.SealedAt != nil:
		return nil, errors.Join(r.watchPublished(ctx, c, run), r.recordEvents(ctx, c, run))
	}
	return r.refreshOpen(ctx, c, run)
}

func (r *refresher) refreshOpen(ctx context.Context, c contest.Contest, run store.Run) (*board, error) {
	// This comes first so that whoever submits during a long first reading need not wait for another refresh.
	if err := r.remember(ctx, c, run); err != nil {
		return nil, err
	}
	if run.State == contest.RunCurrent {
		if err := r.DB.AddActiveEntries(ctx, run, c.DivisionNames(run.League)); err != nil {
			return nil, err
		}
	}
	b, err := r.fit(ctx, c, run)
	if err != nil {
		return nil, err
	}
	saved := false
	err = r.DB.InTx(ctx, func(tx *store.Tx) error {
		saved, err = b.store(ctx, tx)
		return err
	})
	if err != nil || !saved {
		return nil, err
	}
	if run.State != contest.RunCurrent {
		return b, nil
	}
	return b, errors.Join(b.announce(ctx, r.DB), r.recordEvents(ctx, c, run))
}

// store saves a table unless it is frozen, and reports false if its run has been sealed meanwhile.
func (b *board) store(ctx context.Context, tx *store.Tx) (open bool, err error) {
	// Standings are derived, and every start derives them again.
	if err := tx.CommitWithoutWaiting(ctx); err != nil {
		return false, err
	}
	// Its deletion takes the same rows in another order.
	held, err := tx.HoldContests(ctx, b.Contest.ID)
	if err != nil || len(held) == 0 {
		return false, cmp.Or(err, errBeingDeleted)
	}
	// This is read after the fit, so that a table which is saved has no match from after a freeze.
	stored, err := tx.RunByID(ctx, b.Run.ID)
	if err != nil {
		return false, err
	}
	b.Run.FrozenAt = stored.FrozenAt
	if stored.FrozenAt != nil {
		return stored.Open(), tx.Notify(ctx, topic.Standings.Of(stored.ID)) // open pages then say that it is frozen
	}
	// A ruling has given a knockout more to play.
	if b.Knockout != nil && stored.Complete && !b.Run.Complete {
		if err := tx.LockContest(ctx, b.Contest.ID); err != nil {
			return false, err
		}
		if err := tx.ReopenRun(ctx, b.Run.ID); err != nil {
			return false, err
		}
	}
	return b.Save(ctx, tx)
}

// remember reads all matches of a run, unless that has been done.
func (r *refresher) remember(ctx context.Context, c contest.Contest, run store.Run) error {
	if r.memories[run.ID] != nil {
		return nil
	}
	began := time.Now()
	r.memories[run.ID] = &ranking.Memory{GiveWay: r.giveWay}
	err := r.memories[run.ID].Read(ctx, r.DB.Queries, c, run)
	r.firstReading = time.Since(began) - r.paused
	return err
}

func (r *refresher) fit(ctx context.Context, c contest.Contest, run store.Run) (*board, error) {
	if err := r.remember(ctx, c, run); err != nil {
		return nil, err
	}
	table, err := r.memories[run.ID].Fit(ctx, r.DB.Queries, c, run)
	if err != nil {
		return nil, err
	}
	b := newBoard(table)
	if run.State != contest.RunCurrent {
		return b, nil
	}
	if above, promotes := c.Above(b.Divisions[0].Name); promotes {
		b.finalAbove, err = lifecycle.HasFinal(ctx, r.DB.Queries, c, above.Name)
	}
	b.setTargets()
	return b, err
}

// watchPublished leaves a published table as the leaderboard until the ladder has something to add to it or take
// from it. A new run then goes on from it, and the table stays among the past runs.
func (r *refresher) watchPublished(ctx context.Context, c contest.Contest, run store.Run) error {
	b, err := r.fit(ctx, c, run)
	if err != nil {
		return err
	}
	newcomers, err := r.DB.LacksEntries(ctx, run, c.DivisionNames(run.League))
	if err != nil {
		return err
	}
	if !newcomers && !b.Differs() && len(b.owed) == 0 {
		return b.announce(ctx, r.DB)
	}
	return r.DB.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		run, err := tx.LockRun(ctx, run.ID)
		if err != nil || run.State != contest.RunCurrent {
			return err
		}
		_, err = ranking.Continue(ctx, tx, run)
		return err
	})
}

// turnAway ends the wait of the versions that would play in a league that has its final.
func (r *refresher) turnAway(ctx context.Context, c contest.Contest, final store.Run) error {
	unranked, err := r.DB.UnrankedIn(ctx, c.ID, c.DivisionNames(final.League))
	if err != nil {
		return err
	}
	step := contest.Warn("The final has been published, so no more rated matches are played, and its table stays as it is")
	for _, id := range unranked {
		if err := r.DB.InTx(ctx, func(tx *store.Tx) error { return lifecycle.Rank(ctx, tx, id, step) }); err != nil {
			return err
		}
	}
	return nil
}

// announce tells the submissions that have played their first rated games, and promotes those that have earned it.
func (b *board) announce(ctx context.Context, db *store.Store) error {
	for _, p := range b.players {
		if p.Status != contest.Playing || p.Standing.Games == 0 && !p.Disqualified {
			continue
		}
		if err := db.InTx(ctx, func(tx *store.Tx) error { return lifecycle.Rank(ctx, tx, p.SubmissionID, b.firstRank(p)) }); err != nil {
			return err
		}
	}
	return b.promote(ctx, db)
}

func (b *board) firstRank(p player) contest.LogLine {
	switch {
	case p.Disqualified:
		return contest.Warn("It is not rated, since its bot is disqualified")
	case b.Run.FrozenAt != nil:
		return contest.Note("It has played its first rated games. The leaderboard is frozen, so its rank is not shown yet")
	case !p.Standing.Shown:
		return contest.Note("Rated %.0f. It is not on this leaderboard, since its bot has moved on", p.Standing.Rating)
	}
	return contest.Note("First rank: %d, rated %.0f. It is provisional, and firms up as games are played", p.Standing.Rank, p.Standing.Rating)
}
