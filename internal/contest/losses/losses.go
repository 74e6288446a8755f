// Package losses answers "why do I lose?": it breaks a version's rated results down by opponent, seat and deal, and says
// which differences are more than chance. It works from matches that the reader may see, and stores nothing.
package losses

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
)

const (
	// Window is how many of a version's latest matches are looked at, so that the cost does not grow with the database.
	Window = 1000
	// listed is the length of the lists of worst losses and slowest turns.
	listed = 5
)

// Report is how one version has done in one run.
type Report struct {
	Overall Group
	// Lost counts the matches in which it was not first, and Faults those in which it faulted.
	Lost, Faults int

	Opponents Factor
	// Seats has no groups where the version always has the same seat.
	Seats Factor
	// Deals has a factor for each of the game's tags. Untagged counts the matches that have none.
	Deals    []Factor
	Untagged int

	// Worst has its faults first, and then the losses by the most points. Slowest is by its slowest turn.
	Worst, Slowest []contest.Match
}

// Service is safe for concurrent use.
type Service struct{ matches *matches.Service }

// New returns the service.
func New(played *matches.Service) *Service { return &Service{played} }

// Report looks at the latest matches that count for a row of a leaderboard.
func (s *Service) Report(ctx context.Context, actor *identity.User, c contest.Contest, row contest.Row) (_ Report, err error) {
	defer problem.Doing(&err, "break down the results of submission %d", row.SubmissionID)
	played, err := s.matches.List(ctx, actor, contest.MatchFilter{SubmissionID: row.SubmissionID, RunID: row.RunID, Counted: true, Limit: Window})
	if err != nil {
		return Report{}, err
	}
	if c.Game.BuiltIn() && !c.GameMissing {
		addTags(c.Game, played)
	}
	return analyse(row.SubmissionID, played), nil
}

// addTags deals each seed again. A match that today's rules cannot deal stays without tags.
func addTags(g *game.Game, played []contest.Match) {
	bySeed := map[int64][]game.Tag{}
	for i, m := range played {
		tags, known := bySeed[*m.Seed]
		if !known {
			tags, _ = g.DealTags(game.Setup{Seed: *m.Seed, League: m.League, Seats: len(m.Players), Options: m.Options})
			bySeed[*m.Seed] = tags
		}
		played[i].Tags = tags
	}
}

func analyse(version int64, played []contest.Match) Report {
	var r Report
	var results []result
	for _, m := range played {
		seat := m.SeatOf(version)
		results = append(results, result{Match: m, seat: seat, share: m.Share(seat)})
		if m.Players[seat].Rank > 1 {
			r.Lost++
		}
		if m.Players[seat].Faulted() {
			r.Faults++
		}
		if len(m.Tags) == 0 {
			r.Untagged++
		}
	}
	r.Overall = newGroup(results)
	r.Opponents, r.Seats, r.Deals = byOpponent(results), bySeat(results), byTag(results)
	markFindings(r.Factors())
	r.Worst, r.Slowest = worst(results, r.Opponents), slowest(results)
	return r
}

// Factors lists all ways in which the results are broken down.
func (r Report) Factors() []Factor { return append([]Factor{r.Opponents, r.Seats}, r.Deals...) }

// worst breaks ties, which are all there is in a game without points, by how well the version usually does against the winner.
func worst(results []result, opponents Factor) []contest.Match {
	usual := map[int64]float64{}
	for _, g := range opponents.Groups {
		usual[g.Opponent.BotID] = g.Low
	}
	surprise := func(r result) float64 {
		return usual[r.Seated[slices.IndexFunc(r.Players, func(p contest.SeatResult) bool { return p.Rank == 1 })].BotID]
	}
	setbacks := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.own().Rank == 1 })
	return firstBy(setbacks, func(a, b result) int {
		return cmp.Or(cmp.Compare(a.Lead(a.seat), b.Lead(b.seat)), cmp.Compare(surprise(b), surprise(a)))
	})
}

func slowest(results []result) []contest.Match {
	timed := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.own().MaxMicros == 0 })
	return firstBy(timed, func(a, b result) int { return cmp.Compare(b.own().MaxMicros, a.own().MaxMicros) })
}

func firstBy(results []result, order func(a, b result) int) []contest.Match {
	slices.SortStableFunc(results, order)
	var first []contest.Match
	for _, r := range results[:min(listed, len(results))] {
		first = append(first, r.Match)
	}
	return first
}
