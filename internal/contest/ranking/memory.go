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
	// versions numbers the submissions as they first turn up, so that a fit need not look one up for every seat.
	versions map[int64]int32
}

// remembered is a run's matches in the order of their ids.
type remembered struct {
	matches []rememberedMatch
	// seats and ranks hold those of all matches in a row, which saves two slices for each. A planned match has ranks of 0.
	seats []int32
	ranks []uint8
	// The first settled matches are all played, and are not read again. Of those, voided no longer count.
	settled int
	voided  []int64
}

type rememberedMatch struct {
	id, seed         int64
	seats, faultMask uint8
	played, ladder   bool
}

// Read catches up with the run's matches. Fit does so too, so this only moves the long first reading to an earlier time.
func (m *Memory) Read(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) error {
	if m.versions == nil {
		m.versions = map[int64]int32{}
		if run.BaseID == 0 {
			m.own.reserve(int(run.Played+run.Played/16), c.Seats)
		}
	}
	if err := m.read(ctx, q, run.BaseID, &m.base); err != nil {
		return err
	}
	return m.read(ctx, q, run.ID, &m.own)
}

func (m *Memory) read(ctx context.Context, q store.Queries, runID int64, r *remembered) (err error) {
	r.forgetUnsettled()
	var last int64
	if r.settled > 0 {
		last = r.matches[r.settled-1].id
		r.voided, err = q.VoidMatchIDs(ctx, runID)
		if err != nil {
			return err
		}
	}
	err = q.EachCountedMatch(ctx, runID, last, func(match *store.CountedMatch) {
		m.add(r, match)
		if (len(r.matches)-r.settled)%readBatch == 0 && m.GiveWay != nil {
			m.GiveWay()
		}
	})
	played := r.settled
	for played < len(r.matches) && r.matches[played].played {
		played++
	}
	r.settled = max(r.settled, played-rereadMatches)
	return err
}

func (m *Memory) add(r *remembered, match *store.CountedMatch) {
	played := len(match.Ranks) > 0
	r.matches = append(r.matches, rememberedMatch{
		id: match.ID, seed: match.Seed, seats: uint8(len(match.Seats)), faultMask: uint8(match.FaultMask), played: played, ladder: match.Ladder,
	})
	for seat, id := range match.Seats {
		version, known := m.versions[id]
		if !known {
			version = int32(len(m.versions))
			m.versions[id] = version
		}
		var rank uint8
		if played {
			rank = uint8(match.Ranks[seat])
		}
		r.seats, r.ranks = append(r.seats, version), append(r.ranks, rank)
	}
}

// each visits the matches that count, with their versions and ranks by seat.
func (r *remembered) each(visit func(match *rememberedMatch, versions []int32, ranks []uint8)) {
	voided, end := r.voided, 0
	for i := range r.matches {
		match, start := &r.matches[i], end
		end += int(match.seats)
		for len(voided) > 0 && voided[0] < match.id {
			voided = voided[1:]
		}
		if len(voided) == 0 || voided[0] != match.id {
			visit(match, r.seats[start:end], r.ranks[start:end])
		}
	}
}

// reserve spares a large run's first fit the copies of growing, which come to five times its size.
func (r *remembered) reserve(matches, seats int) {
	r.matches, r.seats, r.ranks = slices.Grow(r.matches, matches), slices.Grow(r.seats, matches*seats), slices.Grow(r.ranks, matches*seats)
}

func (r *remembered) forgetUnsettled() {
	seats := len(r.seats)
	for _, dropped := range r.matches[r.settled:] {
		seats -= int(dropped.seats)
	}
	r.matches, r.seats, r.ranks = r.matches[:r.settled], r.seats[:seats], r.ranks[:seats]
}
