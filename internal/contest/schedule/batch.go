package schedule

import (
	"context"
	"maps"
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

// load is the deals of one lane that a pool has before it.
type load struct{ deals, millis int }

// pool is the live workers that have the same languages.
type pool struct {
	contest.Worker
	loads map[queue.Lane]load
}

// hasRoom is always so for a newcomer's first deal.
func (p *pool) hasRoom(lane queue.Lane) bool {
	l := p.loads[lane]
	return lane == queue.TrialLane || l.deals < shallowQueue*p.Slots || l.deals < deepQueue*p.Slots && l.millis < queuedMillis*p.Slots
}

func (p *pool) add(lane queue.Lane, millis int) {
	p.loads[lane] = load{p.loads[lane].deals + 1, p.loads[lane].millis + millis}
}

// batch is the deals of one round of planning.
type batch struct {
	pools []*pool
	slots int
	// busy counts the queued ladder deals of each submission, and placing marks those that are their subjects.
	busy    map[int64]int
	placing map[int64]bool
	deals   []queue.Deal
	// millis is how long they are expected to take together.
	millis int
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
		byName[worker.Pool] = &pool{Worker: worker, loads: map[queue.Lane]load{}}
		b.pools = append(b.pools, byName[worker.Pool])
	}
	planned, err := s.DB.PlannedDeals(ctx)
	if err != nil {
		return nil, err
	}
	byJob := map[int64]store.PlannedDeal{}
	for _, deal := range planned {
		byJob[deal.JobID] = deal
	}
	places, err := s.Queue.Places(ctx, slices.Collect(maps.Keys(byJob)))
	for _, place := range places {
		if p := byName[place.Pool]; p != nil {
			deal := byJob[place.JobID]
			p.add(place.Lane, deal.Millis)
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

func (b *batch) hasRoom(lane queue.Lane) bool {
	return slices.ContainsFunc(b.pools, func(p *pool) bool { return p.hasRoom(lane) })
}

// poolFor returns the least loaded pool that has the languages and room in a lane, or nil.
func (b *batch) poolFor(lane queue.Lane, languages ...string) *pool {
	var best *pool
	for _, p := range b.pools {
		if p.hasRoom(lane) && p.CanRun(languages...) && (best == nil || p.loads[lane].deals*best.Slots < best.loads[lane].deals*p.Slots) {
			best = p
		}
	}
	return best
}

// add queues matches that are expected to take some milliseconds each, and reports false if no pool can take them.
func (b *batch) add(matches []store.Match, lane queue.Lane, priority queue.Priority, millis int, languages ...string) bool {
	p := b.poolFor(lane, languages...)
	if p == nil {
		return false
	}
	p.add(lane, millis*len(matches))
	b.millis += max(millis, 1) * len(matches)
	b.note(matches[0].Kind, matches[0].SubjectID, matches[0].Seats)
	b.deals = append(b.deals, queue.Deal{Matches: matches, Languages: languages, Lane: lane, Priority: priority, Pool: p.Pool})
	return true
}

// addDeal queues a rated deal: a table of players on one seed, each in every seat where seats are alike.
func (b *batch) addDeal(on *board, template store.Match, lane queue.Lane, priority queue.Priority, table []int) bool {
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
	added := b.add(matches, lane, priority, on.millisOf(table), on.languagesOf(table)...)
	if !added {
		return false
	}
	for _, m := range matches {
		on.count(m)
	}
	return true
}

// fill tops up the queue: newcomers first, then finals, the ladder and reruns, and comparisons with what is left.
func (s *scheduler) fill(ctx context.Context, reruns []*rerunCursor) error {
	b, err := s.openBatch(ctx)
	if err != nil {
		return err
	}
	s.placeNewcomers(b)
	for planned := true; planned && b.hasRoom(queue.SlowLane); {
		planned = s.planRerunDeal(b, queue.SlowLane, reruns)
	}
	for planned := true; planned && b.hasRoom(queue.MatchLane); {
		planned = s.planRatedDeal(b, reruns)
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

// planRatedDeal shares the workers' time between the ladder and the reruns. Each gets all that the other leaves,
// and time that was not asked for is not saved up.
func (s *scheduler) planRatedDeal(b *batch, reruns []*rerunCursor) bool {
	first := func() bool { return s.planShare(b, -contest.RerunShare, func() bool { return s.planLadderDeal(b) }) }
	second := func() bool {
		return s.planShare(b, 1-contest.RerunShare, func() bool { return s.planRerunDeal(b, queue.MatchLane, reruns) })
	}
	if s.rerunLead <= 0 {
		first, second = second, first
	}
	planned := first()
	if !planned {
		s.rerunLead = 0
		planned = second()
	}
	return planned
}

// planShare counts some part of what plan adds to the batch towards the reruns' lead.
func (s *scheduler) planShare(b *batch, part float64, plan func() bool) bool {
	before := b.millis
	planned := plan()
	s.rerunLead += part * float64(b.millis-before)
	return planned
}

// dropDealsOfClosedRuns is for runs that were sealed, dropped or deleted since their board was fitted. It returns the others.
func (b *batch) dropDealsOfClosedRuns(ctx context.Context, tx *store.Tx, reruns []*rerunCursor) (open []int64, err error) {
	var contests, runs []int64
	for _, deal := range b.deals {
		contests, runs = append(contests, deal.Matches[0].ContestID), append(runs, deal.Matches[0].RunID)
	}
	for _, cursor := range reruns {
		contests, runs = append(contests, cursor.run.ContestID), append(runs, cursor.run.ID)
	}
	held, open, err := holdOpenRuns(ctx, tx, contests, runs)
	b.deals = slices.DeleteFunc(b.deals, func(d queue.Deal) bool {
		m := d.Matches[0]
		return !slices.Contains(held, m.ContestID) || m.RunID != 0 && !slices.Contains(open, m.RunID)
	})
	return open, err
}

func (s *scheduler) store(ctx context.Context, tx *store.Tx, b *batch, reruns []*rerunCursor) (err error) {
	defer problem.Doing(&err, "store %d deals", len(b.deals))
	// What a crash loses here is planned again, and no result can be stored before it.
	if err := tx.CommitWithoutWaiting(ctx); err != nil {
		return err
	}
	openRuns, err := b.dropDealsOfClosedRuns(ctx, tx, reruns)
	if err != nil {
		return err
	}
	for _, cursor := range reruns {
		if !cursor.moved() || !slices.Contains(openRuns, cursor.run.ID) {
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
