package ranking

import (
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/rating"
)

// record is what one version did in a run's matches. It stands apart from Player since a large field's records
// then fit in the processor's cache, and every match reaches for two at random.
type record struct {
	// number is its player's, or -1 if its division is no longer in the game.
	number                             int32
	games, faults, wins, draws, losses int32
	// halfPlaces counts 2 for each seat that finished ahead of it, and 1 for each level with it.
	halfPlaces   int32
	disqualified bool
}

// count goes through the remembered matches. It gives the players their records, and returns the games to rate.
func (t *Table) count(m *Memory) []rating.Duel {
	records := t.emptyRecords(m.versions)
	pairs := t.Contest.Seats * (t.Contest.Seats - 1) / 2
	games := make([]rating.Duel, 0, pairs*(len(m.base.matches)+len(m.own.matches)))
	var seated, places []int
	visit := func(match *rememberedMatch, versions []int32, ranks []uint8) {
		t.NewestMatch = max(t.NewestMatch, match.id)
		seated, places = seated[:0], places[:0]
		excluded := false
		for seat, version := range versions {
			r := &records[version]
			if r.number < 0 {
				return
			}
			seated, places = append(seated, int(r.number)), append(places, int(ranks[seat]))
			excluded = excluded || r.disqualified
		}
		if !match.played {
			t.Unplayed = append(t.Unplayed, slices.Clone(seated))
			return
		}
		// A rerun's progress counts every match, while a revision tells how many still stand.
		if !excluded || t.Run.Revision == 0 {
			t.Run.Played++
		}
		if excluded {
			return
		}
		t.Run.ByWins = t.Run.ByWins && !match.ladder
		for seat, version := range versions {
			records[version].add(seat, versions, places, match.faultMask)
		}
		games = rating.AppendMatch(games, seated, places, match.seed)
	}
	m.base.each(visit)
	m.own.each(visit)
	for _, r := range records {
		if r.games > 0 {
			r.copyTo(&t.Players[r.number].Standing)
		}
	}
	return games
}

func (t *Table) emptyRecords(versions map[int64]int32) []record {
	records := make([]record, len(versions))
	for id, version := range versions {
		records[version].number = -1
		if number, known := t.Numbers[id]; known {
			records[version] = record{number: int32(number), disqualified: t.Players[number].Disqualified}
		}
	}
	return records
}

// add counts a match for one of its seats.
func (r *record) add(seat int, versions []int32, ranks []int, faultMask uint8) {
	r.games++
	r.faults += int32(faultMask >> seat & 1)
	for otherSeat, other := range versions {
		if otherSeat == seat {
			continue
		}
		earned := contest.HalfPoints(ranks[seat], ranks[otherSeat])
		r.halfPlaces += int32(2 - earned)
		switch {
		case other == versions[seat]: // a house bot that fills several seats neither beats itself nor loses to itself
		case earned == 2:
			r.wins++
		case earned == 1:
			r.draws++
		default:
			r.losses++
		}
	}
}

func (r *record) copyTo(s *contest.Standing) {
	s.Games, s.Faults, s.Wins, s.Draws, s.Losses = int(r.games), int(r.faults), int(r.wins), int(r.draws), int(r.losses)
	s.MeanPlace = rounded((float64(r.games)+float64(r.halfPlaces)/2)/float64(r.games), 100)
}
