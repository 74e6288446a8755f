// Package ranking turns a run's stored matches into its table, and seals tables and passes a leaderboard from
// one run to the next. The scheduler and an organiser's rulings both use it. It checks no rights and plans no match.
package ranking

import (
	"context"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// AnchorRating is the rating of each run's anchor, which is the first house bot of its first division.
const AnchorRating = 1500

// Table is a run as its stored matches have it.
type Table struct {
	Contest   contest.Contest
	Run       store.Run
	Divisions []game.Division
	// Players are numbered as in Ratings, and Numbers finds them by submission.
	Players []Player
	Numbers map[int64]int
	Ratings *rating.Ratings
	// Unplayed holds the players of each match that is planned, by seat.
	Unplayed    [][]int
	NewestMatch int64
	// Knockout is nil unless the run is one. Due holds the games that its bracket lacks, and that can be played now.
	Knockout *store.Knockout
	Due      []store.Match
}

// Player is one version in a table.
type Player struct {
	store.Entry
	Standing contest.Standing
	// Side is the index of its division among the run's.
	Side int
}

// IsHouse reports whether the player is a house bot.
func (p *Player) IsHouse() bool { return p.OwnerID == identity.HouseID }

// Fit rates a run from its stored matches alone. The game must still have its league.
func Fit(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) (*Table, error) {
	return fit(ctx, q, c, run, func(visit func(*store.CountedMatch)) error {
		if err := q.EachCountedMatch(ctx, run.BaseID, 0, visit); err != nil {
			return err
		}
		return q.EachCountedMatch(ctx, run.ID, 0, visit)
	})
}

// matchSource visits the matches of a run and of its base.
type matchSource func(visit func(*store.CountedMatch)) error

func fit(ctx context.Context, q store.Queries, c contest.Contest, run store.Run, eachMatch matchSource) (_ *Table, err error) {
	defer problem.Doing(&err, "fit run %d", run.ID)
	entries, err := q.Entries(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	t := &Table{Contest: c, Run: run, Divisions: c.DivisionsOf(run.League), Numbers: make(map[int64]int, len(entries))}
	field := t.addPlayers(entries)
	pairs := int64(c.Seats * (c.Seats - 1) / 2)
	field.Games = make([]rating.Duel, 0, pairs*(run.Played+run.Played/16))

	t.Run.Played = 0
	t.Run.ByWins = run.Format == contest.RoundRobin || run.BaseID != 0 && run.ByWins
	var seated []int
	err = eachMatch(func(m *store.CountedMatch) {
		t.NewestMatch = max(t.NewestMatch, m.ID)
		seated = seated[:0]
		excluded := false
		for _, id := range m.Seats {
			number, known := t.Numbers[id]
			if !known {
				return // its division is no longer in the game
			}
			seated = append(seated, number)
			excluded = excluded || t.Players[number].Disqualified
		}
		if len(m.Ranks) == 0 {
			t.Unplayed = append(t.Unplayed, slices.Clone(seated))
			return
		}
		// A rerun's progress counts every match, while a revision tells how many still stand.
		if !excluded || run.Revision == 0 {
			t.Run.Played++
		}
		if !excluded {
			t.Run.ByWins = t.Run.ByWins && !m.Ladder
			t.record(seated, m)
			field.Games = rating.AppendMatch(field.Games, seated, m.Ranks, m.Seed)
		}
	})
	if err != nil {
		return nil, err
	}
	t.Run.Complete = run.Complete || run.RerunID != 0 && run.DealsPlanned == run.DealsTotal && len(t.Unplayed) == 0
	t.Ratings = rating.Fit(field)
	t.rank()
	if run.Format == contest.Knockout && run.SealedAt == nil {
		return t, t.rankByBracket(ctx, q)
	}
	return t, nil
}

func (t *Table) addPlayers(entries []store.Entry) rating.Field {
	field := rating.Field{Seats: t.Contest.Seats, Anchor: -1, AnchorRating: AnchorRating}
	for _, entry := range entries {
		side := slices.IndexFunc(t.Divisions, func(d game.Division) bool { return d.Name == entry.Division })
		if side < 0 {
			continue
		}
		t.Numbers[entry.SubmissionID] = len(t.Players)
		t.Players = append(t.Players, Player{Entry: entry, Side: side, Standing: contest.Standing{SubmissionID: entry.SubmissionID}})
		if !t.Contest.Game.Symmetric() {
			field.Role = append(field.Role, side)
		}
	}
	field.Players = len(t.Players)
	if house := t.Divisions[0].HouseBots; len(house) > 0 {
		field.Anchor = t.HouseBot(house[0])
	}
	return field
}

// record counts a match for each of its seats. MeanPlace holds the sum of places until rank divides it.
func (t *Table) record(seated []int, m *store.CountedMatch) {
	for seat, number := range seated {
		standing := &t.Players[number].Standing
		standing.Games++
		standing.Faults += m.FaultMask >> seat & 1
		standing.MeanPlace++
		for otherSeat, other := range seated {
			if otherSeat == seat {
				continue
			}
			earned := contest.HalfPoints(m.Ranks[seat], m.Ranks[otherSeat])
			standing.MeanPlace += float64(2-earned) / 2
			switch {
			case other == number: // a house bot that fills several seats neither beats itself nor loses to itself
			case earned == 2:
				standing.Wins++
			case earned == 1:
				standing.Draws++
			default:
				standing.Losses++
			}
		}
	}
}

// HouseBot returns the number of a house bot of the first division, or -1. Should a release have
// changed it, the newest version that has a place is meant.
func (t *Table) HouseBot(name string) int {
	for number := len(t.Players) - 1; number >= 0; number-- {
		if p := &t.Players[number]; p.IsHouse() && p.Bot == name && p.Side == 0 {
			return number
		}
	}
	return -1
}

// Save stores the table, and reports false if the run has been sealed meanwhile.
func (t *Table) Save(ctx context.Context, tx *store.Tx) (saved bool, err error) {
	defer problem.Doing(&err, "store the table of run %d", t.Run.ID)
	standings := make([]store.EntryStanding, len(t.Players))
	for i, p := range t.Players {
		standings[i] = store.EntryStanding{Standing: p.Standing, Excluded: p.Disqualified}
	}
	saved, err = tx.SaveStandings(ctx, t.Run, standings)
	if err != nil || !saved {
		return false, err
	}
	if t.Knockout != nil {
		if err := tx.SaveKnockout(ctx, t.Run.ID, *t.Knockout); err != nil {
			return false, err
		}
	}
	topics := []string{topic.Standings.Of(t.Run.ID)}
	if t.Run.State == contest.RunUnpublished {
		topics = append(topics, topic.Rerun.Of(t.Run.RerunID))
	}
	shown, err := tx.HasShow(ctx, t.Run.RerunID)
	if err != nil {
		return false, err
	}
	if shown { // a ruling may have paused it
		topics = append(topics, topic.Contest.Of(t.Run.ContestID))
	}
	return true, tx.Notify(ctx, topics...)
}

// Differs reports whether other versions belong on the table than when it was stored.
func (t *Table) Differs() bool {
	return slices.ContainsFunc(t.Players, func(p Player) bool { return p.Shown != p.Standing.Shown || p.Excluded != p.Disqualified })
}

func rounded(value, scale float64) float64 { return math.Round(value*scale) / scale }
