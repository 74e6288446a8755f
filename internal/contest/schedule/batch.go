package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// A pool's queue holds at least shallowQueue deals a slot, and up to deepQueue while they are so
// quick that all of them take under queuedMillis a slot.
const (
	shallowQueue = 2
	deepQueue    = 8
	queuedMillis = 600
)

// rerunShare is how often a rerun has the first choice: every fourth deal. It also gets all that the ladder leaves.
const rerunShare = 4

// pool is the live workers that have the same languages, and the deals that they have before them.
type pool struct {
	contest.Worker
	deals, millis int
}

func (p *pool) hasRoom() bool {
	return p.deals < shallowQueue*p.Slots || p.deals < deepQueue*p.Slots && p.millis < queuedMillis*p.Slots
}

// batch is the deals of one round of planning.
type batch struct {
	pools []*pool
	slots int
	// busy counts the queued ladder deals of each submission, and placing marks those that are their subjects.
	busy    map[int64]int
	placing map[int64]bool
	deals   []queue.Deal
}

func (s *scheduler) openBatch(ctx context.Context) (*batch, error) {
	workers, err := s.DB.LiveWorkers(ctx)
	if err != nil {
		return nil, err
	}
	b := &batch{busy: map[int64]int{}, placing: map[int64]bool{}}
	byName := map[string]*pool{}
	for _, worker := range workers {
		b.slots += worker.Slots
		if known := byName[worker.Pool]; known != nil {
			known.Slots += worker.Slots
			continue
		}
		byName[worker.Pool] = &pool{Worker: worker}
		b.pools = append(b.pools, byName[worker.Pool])
	}
	planned, err := s.DB.PlannedDeals(ctx)
	if err != nil {
		return nil, err
	}
	var jobs []int64
	for _, deal := range planned {
		jobs = append(jobs, deal.JobID)
	}
	pools, err := s.Queue.Pools(ctx, jobs)
	for _, deal := range planned {
		if p := byName[pools[deal.JobID]]; p != nil {
			p.deals, p.millis = p.deals+1, p.millis+deal.Millis
			b.note(deal.Kind, deal.SubjectID, deal.Seats)
		}
	}
	return b, err
}

func (b *batch) note(kind contest.MatchKind, subject int64, seats []int64) {
	if kind != contest.LadderMatch {
		return
	}
	b.placing[subject] = true
	for _, id := range seats {
		b.busy[id]++
	}
}

func (b *batch) hasRoom() bool { return slices.ContainsFunc(b.pools, (*pool).hasRoom) }

// poolFor returns the least loaded pool that has the languages, or nil. Unless urgent, it must have room.
func (b *batch) poolFor(urgent bool, languages ...string) *pool {
	var best *pool
	for _, p := range b.pools {
		if (urgent || p.hasRoom()) && p.CanRun(languages...) && (best == nil || p.deals*best.Slots < best.deals*p.Slots) {
			best = p
		}
	}
	return best
}

// add queues matches that are expected to take some milliseconds each, and reports false if no pool can take them.
func (b *batch) add(matches []store.Match, priority queue.Priority, millis int, languages ...string) bool {
	p := b.poolFor(priority == queue.Urgent, languages...)
	if p == nil {
		return false
	}
	p.deals, p.millis = p.deals+1, p.millis+millis*len(matches)
	b.note(matches[0].Kind, matches[0].SubjectID, matches[0].Seats)
	b.deals = append(b.deals, queue.Deal{Matches: matches, Languages: languages, Lane: queue.MatchLane, Priority: priority, Pool: p.Pool})
	return true
}

// addDeal queues a rated deal: a table of players on one seed, each in every seat where seats are alike.
func (b *batch) addDeal(on *board, template store.Match, priority queue.Priority, table []int) bool {
	if on.Contest.GamePaused {
		return false
	}
	slices.SortStableFunc(table, func(x, y int) int { return on.players[x].Side - on.players[y].Side })
	var seats []int64
	for _, number := range table {
		seats = append(seats, on.players[number].SubmissionID)
	}
	var matches []store.Match
	for _, seating := range rating.Rotations(seats)[:on.Contest.MatchesPerDeal()] {
		template.RunID, template.Seats = on.Run.ID, seating
		matches = append(matches, template)
	}
	added := b.add(matches, priority, on.millisOf(table), on.languagesOf(table)...)
	if !added {
		return false
	}
	for _, m := range matches {
		on.count(m)
	}
	return true
}

// fill tops up the queue: newcomers first, then the ladder and reruns, and comparisons with what is left.
func (s *scheduler) fill(ctx context.Context, reruns []*rerunCursor) error {
	b, err := s.openBatch(ctx)
	if err != nil {
		return err
	}
	s.placeNewcomers(b)
	for b.hasRoom() {
		planned := s.planRatedDeal(b, reruns)
		if !planned {
			break
		}
		s.turn++
	}
	if err := s.planComparisons(ctx, b); err != nil {
		return err
	}
	if len(b.deals) == 0 && !slices.ContainsFunc(reruns, (*rerunCursor).moved) {
		return nil
	}
	if err := s.DB.InTx(ctx, func(tx *store.Tx) error { return s.store(ctx, tx, b, reruns) }); err != nil {
		return err
	}
	for _, deal := range b.deals {
		if on := s.boards[deal.Matches[0].RunID]; on != nil {
			on.plannedSince = append(on.plannedSince, deal.Matches...)
		}
	}
	return nil
}

// planRatedDeal gives the first choice to the ladder, and every few turns to the reruns.
func (s *scheduler) planRatedDeal(b *batch, reruns []*rerunCursor) bool {
	first := func() bool { return s.planLadderDeal(b) }
	second := func() bool { return s.planRerunDeal(b, reruns) }
	if s.turn%rerunShare == 0 {
		first, second = second, first
	}
	planned := first()
	if !planned {
		planned = second()
	}
	return planned
}

// dropDealsOfClosedRuns is for runs that were sealed or dropped since their board was fitted.
func (b *batch) dropDealsOfClosedRuns(ctx context.Context, tx *store.Tx) error {
	var runs []int64
	for _, deal := range b.deals {
		runs = append(runs, deal.Matches[0].RunID)
	}
	open, err := tx.HoldOpenRuns(ctx, runs)
	b.deals = slices.DeleteFunc(b.deals, func(d queue.Deal) bool {
		return d.Matches[0].RunID != 0 && !slices.Contains(open, d.Matches[0].RunID)
	})
	return err
}

func (s *scheduler) store(ctx context.Context, tx *store.Tx, b *batch, reruns []*rerunCursor) (err error) {
	defer problem.Doing(&err, "store %d deals", len(b.deals))
	// What a crash loses here is planned again, and no result can be stored before it.
	if err := tx.CommitWithoutWaiting(ctx); err != nil {
		return err
	}
	if err := b.dropDealsOfClosedRuns(ctx, tx); err != nil {
		return err
	}
	for _, cursor := range reruns {
		if !cursor.moved() {
			continue
		}
		open, err := tx.AdvanceDeals(ctx, cursor.run.ID, cursor.run.DealsPlanned, cursor.next)
		if err != nil {
			return err
		}
		// A deal that was passed over ends no match, so nothing else would tell the run that it is complete.
		if cursor.next == cursor.run.DealsTotal {
			if err := tx.Notify(ctx, topic.StaleRun.Of(cursor.run.ID)); err != nil {
				return err
			}
		}
		if !open {
			b.deals = slices.DeleteFunc(b.deals, func(d queue.Deal) bool { return d.Matches[0].RunID == cursor.run.ID })
		}
	}
	for _, deal := range b.deals {
		if id := deal.Matches[0].ComparisonID; id != 0 {
			if err := tx.CountPlannedSeed(ctx, id); err != nil {
				return err
			}
		}
	}
	return s.Queue.AddDeals(ctx, tx, b.deals...)
}
