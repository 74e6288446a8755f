package ranking

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
)

// rereadMatches is how many of a run's latest matches are read at every fit. Ids are reserved before their matches
// are stored, so one may turn up behind a higher id, but not behind this many.
const rereadMatches = 2000

// readBatch is more than a fit reads unless it is the first, and takes about 10 ms.
const readBatch = 5000

// Memory fits one run again and again without reading all of its matches each time, which is most of a large run's
// refresh. A played match can change only by being voided. The zero value is ready, for one goroutine.
type Memory struct {
	// GiveWay, unless nil, is called after every readBatch matches that come from the database. It may sleep.
	GiveWay func()

	base, own remembered
}

// Fit gives the same table as the function of that name.
func (m *Memory) Fit(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) (*Table, error) {
	if run.BaseID == 0 && m.own.matches == nil {
		m.own.reserve(int(run.Played+run.Played/16), c.Seats)
	}
	return fit(ctx, q, c, run, func(visit func(*store.CountedMatch)) error {
		if err := m.base.each(ctx, q, run.BaseID, visit, m.GiveWay); err != nil {
			return err
		}
		return m.own.each(ctx, q, run.ID, visit, m.GiveWay)
	})
}

// remembered is a run's matches from its first up to some id, all of them played.
type remembered struct {
	matches []playedMatch
	// seats and ranks hold those of all matches in a row, which saves two slices for each.
	seats []int64
	ranks []uint8
}

type playedMatch struct {
	id, seed         int64
	seats, faultMask uint8
	ladder           bool
}

// each visits the run's matches that count, in the order of their ids.
func (r *remembered) each(ctx context.Context, q store.Queries, runID int64, visit func(*store.CountedMatch), giveWay func()) error {
	known, last := len(r.matches), int64(0)
	if known > 0 {
		last = r.matches[known-1].id
		voided, err := q.VoidMatchIDs(ctx, runID)
		if err != nil {
			return err
		}
		r.recall(voided, visit)
	}
	allPlayed, read := true, 0
	err := q.EachCountedMatch(ctx, runID, last, func(m *store.CountedMatch) {
		allPlayed = allPlayed && len(m.Ranks) > 0
		if allPlayed {
			r.add(m)
		}
		visit(m)
		read++
		if read%readBatch == 0 && giveWay != nil {
			giveWay()
		}
	})
	r.truncate(max(known, len(r.matches)-rereadMatches))
	return err
}

// recall visits the remembered matches, but for some whose ids are given in order.
func (r *remembered) recall(voided []int64, visit func(*store.CountedMatch)) {
	var m store.CountedMatch
	end := 0
	for _, played := range r.matches {
		start := end
		end += int(played.seats)
		if _, void := slices.BinarySearch(voided, played.id); void {
			continue
		}
		m.ID, m.Seed, m.FaultMask, m.Ladder = played.id, played.seed, int(played.faultMask), played.ladder
		m.Seats, m.Ranks = r.seats[start:end], m.Ranks[:0]
		for _, rank := range r.ranks[start:end] {
			m.Ranks = append(m.Ranks, int(rank))
		}
		visit(&m)
	}
}

// reserve spares a large run's first fit the copies of growing, which come to five times its size.
func (r *remembered) reserve(matches, seats int) {
	r.matches, r.seats, r.ranks = make([]playedMatch, 0, matches), make([]int64, 0, matches*seats), make([]uint8, 0, matches*seats)
}

func (r *remembered) add(m *store.CountedMatch) {
	r.matches = append(r.matches, playedMatch{id: m.ID, seed: m.Seed, seats: uint8(len(m.Seats)), faultMask: uint8(m.FaultMask), ladder: m.Ladder})
	r.seats = append(r.seats, m.Seats...)
	for _, rank := range m.Ranks {
		r.ranks = append(r.ranks, uint8(rank))
	}
}

func (r *remembered) truncate(matches int) {
	seats := len(r.seats)
	for _, dropped := range r.matches[matches:] {
		seats -= int(dropped.seats)
	}
	r.matches, r.seats, r.ranks = r.matches[:matches], r.seats[:seats], r.ranks[:seats]
}
