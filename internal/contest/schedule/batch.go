package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/store"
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
	store.Worker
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
	workers, err := s.Store.LiveWorkers(ctx)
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
	queued, err := s.Store.QueuedDeals(ctx)
	for _, deal := range queued {
		if p := byName[deal.Pool]; p != nil {
			p.deals, p.millis = p.deals+1, p.millis+deal.Millis
			b.note(deal.Kind, deal.SubjectID, deal.First, deal.Second)
		}
	}
	return b, err
}

func (b *batch) note(kind store.MatchKind, subject, first, second int64) {
	if kind == store.LadderMatch {
		b.busy[first]++
		b.busy[second]++
		b.placing[subject] = true
	}
}

func (b *batch) hasRoom() bool { return slices.ContainsFunc(b.pools, (*pool).hasRoom) }

// poolFor returns the least loaded pool that has the languages, or nil. Unless urgent, it must have room.
func (b *batch) poolFor(urgent bool, languages ...string) *pool {
	var best *pool
	for _, p := range b.pools {
		if (urgent || p.hasRoom()) && queue.CanRun(p.Worker, languages...) && (best == nil || p.deals*best.Slots < best.deals*p.Slots) {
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
	b.note(matches[0].Kind, matches[0].SubjectID, matches[0].Seats[0], matches[0].Seats[1])
	b.deals = append(b.deals, queue.Deal{Matches: matches, Languages: languages, Lane: queue.MatchLane, Priority: priority, Pool: p.Pool})
	return true
}

// addPair queues a rated deal: two players on one seed, from both seats where seats are alike.
func (b *batch) addPair(on *board, template store.Match, priority queue.Priority, first, second int) bool {
	one, other := &on.players[first], &on.players[second]
	if one.seat > other.seat {
		one, other = other, one
	}
	template.RunID, template.Seats = on.run.ID, []int64{one.SubmissionID, other.SubmissionID}
	matches := []store.Match{template}
	if on.contest.Rules.Symmetric() {
		template.Seats = []int64{other.SubmissionID, one.SubmissionID}
		matches = append(matches, template)
	}
	if !b.add(matches, priority, max(one.MatchMillis, other.MatchMillis), one.Language, other.Language) {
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
		planned := s.turn%rerunShare == 0 && s.planRerunDeal(b, reruns) || s.planLadderDeal(b) || s.planRerunDeal(b, reruns)
		if !planned {
			break
		}
		s.turn++
	}
	if err := s.planComparisons(ctx, b); err != nil || len(b.deals) == 0 {
		return err
	}
	if err := s.Store.InTx(ctx, func(tx *store.Tx) error { return s.store(ctx, tx, b, reruns) }); err != nil {
		return err
	}
	for _, deal := range b.deals {
		if on := s.boards[deal.Matches[0].RunID]; on != nil {
			on.plannedSince = append(on.plannedSince, deal.Matches...)
		}
	}
	return nil
}

func (s *scheduler) store(ctx context.Context, tx *store.Tx, b *batch, reruns []*rerunCursor) error {
	// What a crash loses here is planned again, and no result can be stored before it.
	if err := tx.CommitWithoutWaiting(ctx); err != nil {
		return err
	}
	for _, cursor := range reruns {
		if cursor.next == cursor.run.DealsPlanned {
			continue
		}
		open, err := tx.AdvanceDeals(ctx, cursor.run.ID, cursor.run.DealsPlanned, cursor.next)
		if err != nil {
			return err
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
