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
	return new(Memory).Fit(ctx, q, c, run)
}

// Fit gives the same table as the function of that name.
func (m *Memory) Fit(ctx context.Context, q store.Queries, c contest.Contest, run store.Run) (_ *Table, err error) {
	defer problem.Doing(&err, "fit run %d", run.ID)
	if err := m.Read(ctx, q, c, run); err != nil {
		return nil, err
	}
	entries, err := q.Entries(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	t := &Table{Contest: c, Run: run, Divisions: c.DivisionsOf(run.League), Numbers: make(map[int64]int, len(entries))}
	field := t.addPlayers(entries)
	t.Run.Played = 0
	t.Run.ByWins = run.Format == contest.RoundRobin || run.BaseID != 0 && run.ByWins
	field.Games = t.count(m)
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
	t.Players = make([]Player, 0, len(entries))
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
