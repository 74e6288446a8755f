package schedule

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/store"
)

// rerunCursor is a run of a rerun that has deals left to plan. They are numbered, so a count is all that is stored.
type rerunCursor struct {
	run  store.Run
	next int64
}

// advanceReruns moves reruns on to their next status, and returns the runs that want deals.
func (s *scheduler) advanceReruns(ctx context.Context) ([]*rerunCursor, error) {
	reruns, err := s.Store.UnfinishedReruns(ctx)
	var cursors []*rerunCursor
	for _, rerun := range reruns {
		runs, runsErr := s.Store.RunsOfRerun(ctx, rerun.ID)
		err = errors.Join(err, runsErr)
		if rerun.Status != store.RerunPlaying || allComplete(runs) {
			err = errors.Join(err, s.Store.InTx(ctx, func(tx *store.Tx) error { return s.advanceRerun(ctx, tx, rerun.ID) }))
			continue
		}
		for _, run := range runs {
			if run.DealsPlanned < run.DealsTotal && s.boards[run.ID] != nil {
				cursors = append(cursors, &rerunCursor{run: run, next: run.DealsPlanned})
			}
		}
	}
	return cursors, err
}

func allComplete(runs []store.Run) bool {
	return !slices.ContainsFunc(runs, func(run store.Run) bool { return !run.Complete })
}

func (s *scheduler) advanceRerun(ctx context.Context, tx *store.Tx, id int64) error {
	rerun, err := tx.LockRerun(ctx, id)
	if err != nil {
		return err
	}
	switch rerun.Status {
	case store.RerunWaiting:
		if pending, err := tx.CountPendingBefore(ctx, rerun.ContestID, rerun.EntrantsAsOf); err != nil || pending > 0 {
			return err
		}
		return s.freeze(ctx, tx, rerun)
	case store.RerunBuilding:
		if due, err := tx.CountRebuildsDue(ctx, id); err != nil || due > 0 {
			return err
		}
		return tx.SetRerunStatus(ctx, id, store.RerunPlaying)
	case store.RerunPlaying:
		if runs, err := tx.RunsOfRerun(ctx, id); err != nil || !allComplete(runs) {
			return err
		}
		return tx.SetRerunStatus(ctx, id, store.RerunFinished)
	}
	return nil
}

// freeze fixes a rerun's entrants, and only then draws its seeds.
func (s *scheduler) freeze(ctx context.Context, tx *store.Tx, rerun store.Rerun) error {
	c, err := s.ContestIn(ctx, tx.Queries, rerun.ContestID)
	if err != nil {
		return err
	}
	leagues, err := c.PlanLeagues(ctx, tx.Queries, rerun.Request, rerun.EntrantsAsOf)
	if err != nil {
		return err
	}
	for _, league := range leagues {
		if err := s.freezeLeague(ctx, tx, rerun, league); err != nil {
			return err
		}
	}
	if rerun.Request.Rebuild {
		return tx.SetRerunStatus(ctx, rerun.ID, store.RerunBuilding)
	}
	return tx.SetRerunStatus(ctx, rerun.ID, store.RerunPlaying)
}

func (s *scheduler) freezeLeague(ctx context.Context, tx *store.Tx, rerun store.Rerun, league contest.LeaguePlan) (err error) {
	run := store.Run{
		ContestID: rerun.ContestID, League: league.League, State: store.RunUnpublished,
		Format: rerun.Request.Format, RerunID: rerun.ID, DealsTotal: league.Deals,
	}
	if rerun.Request.ReuseSeeds {
		if run.SeedKey, err = contest.LastSeeds(ctx, tx.Queries, rerun.ContestID, league); err != nil {
			return err
		}
	}
	if run.SeedKey == nil {
		run.SeedKey = []byte(rand.Text())
	}
	if run.ID, err = tx.CreateRun(ctx, run); err != nil {
		return err
	}
	if err := tx.FreezeEntrants(ctx, run.ID, league.Entrants, rerun.Request.Rebuild); err != nil {
		return err
	}
	if rerun.Request.Rebuild {
		var builds []queue.Build
		for _, entrant := range league.Entrants {
			builds = append(builds, queue.Build{SubmissionID: entrant.SubmissionID, RunID: run.ID, Languages: []string{entrant.Language}})
		}
		if err := s.Queue.AddBuilds(ctx, tx, queue.Idle, builds...); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, store.StaleRun.Of(run.ID))
}

// planRerunDeal plans the next deal of the run that is least far along.
func (s *scheduler) planRerunDeal(b *batch, cursors []*rerunCursor) bool {
	slices.SortFunc(cursors, func(x, y *rerunCursor) int { return cmp.Compare(x.progress(), y.progress()) })
	for _, cursor := range cursors {
		if cursor.next == cursor.run.DealsTotal {
			continue
		}
		on := s.boards[cursor.run.ID]
		first, second, seed := s.pairing(on, cursor.next)
		m := on.contest.NewMatch(store.RerunMatch, on.run.League, seedAt(cursor.run.SeedKey, seed))
		if b.addPair(on, m, queue.Normal, first, second) {
			cursor.next++
			return true
		}
	}
	return false
}

func (c *rerunCursor) progress() float64 { return float64(c.next) / float64(c.run.DealsTotal) }

// pairing says who meets in a deal, and on which seed of the list. All of an unpublished run's players are its entrants.
func (s *scheduler) pairing(on *board, deal int64) (first, second int, seed int64) {
	var sides [2][]int
	var contenders []int
	for number, p := range on.players {
		sides[p.seat] = append(sides[p.seat], number)
		if !p.Disqualified {
			contenders = append(contenders, number)
		}
	}
	if on.run.Format == store.Finals {
		// Finals favour the contenders for the top, but only once everyone has played.
		if i := slices.IndexFunc(contenders, func(number int) bool { return on.players[number].games == 0 }); i >= 0 {
			first, second = contenders[i], on.ratings.Opponent(contenders[i], contenders, s.random)
		} else {
			first, second = on.ratings.FinalsPair(contenders, s.random)
		}
		// There is no pair only if all of one side were disqualified, and then any deal uses up the budget.
		if second >= 0 {
			return first, second, deal
		}
	}
	return roundRobin(sides, deal)
}

// roundRobin numbers the pairs so that all meet on one seed before any on the next, and so that
// everyone has played about as often at any moment. The second side is empty where seats are alike.
func roundRobin(sides [2][]int, deal int64) (first, second int, seed int64) {
	n, others := int64(len(sides[0])), int64(len(sides[1]))
	if others > 0 {
		pair := deal % (n * others)
		return sides[0][pair%n], sides[1][(pair%n+pair/n)%others], deal / (n * others)
	}
	pairs := n * (n - 1) / 2
	pair := deal % pairs
	return sides[0][pair%n], sides[0][(pair%n+1+pair/n)%n], deal / pairs
}

// seedAt derives a rerun's list of seeds from its secret key. Reruns reuse stored keys, so this must not change.
func seedAt(key []byte, index int64) int64 {
	sum := sha256.Sum256(binary.BigEndian.AppendUint64(slices.Clone(key), uint64(index)))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}
