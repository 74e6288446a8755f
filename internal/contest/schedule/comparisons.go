package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/comparisons/evidence"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

// planComparisons shares the room that rated matches leave among the comparisons.
func (s *scheduler) planComparisons(ctx context.Context, b *batch) error {
	if !b.hasRoom(queue.MatchLane) {
		return nil
	}
	waiting, err := s.DB.ComparisonsWantingSeeds(ctx)
	for err == nil && len(waiting) > 0 && b.hasRoom(queue.MatchLane) {
		comparison := waiting[0]
		waiting = waiting[1:]
		var planned bool
		planned, err = s.planComparisonSeed(ctx, b, comparison)
		comparison.Planned++
		if planned && comparison.Planned < comparison.Budget {
			waiting = append(waiting, comparison)
		}
	}
	return err
}

// planComparisonSeed plans two games on one seed. A comparison that can never be played is ended as it stands.
func (s *scheduler) planComparisonSeed(ctx context.Context, b *batch, comparison contest.Comparison) (_ bool, err error) {
	defer problem.Doing(&err, "plan comparison %d", comparison.ID)
	newer, err := s.DB.SubmissionByID(ctx, comparison.NewID)
	if err != nil {
		return false, err
	}
	c, division, games, err := s.seatComparison(ctx, comparison, newer)
	if problem.From(err) != nil {
		return false, s.DB.InTx(ctx, func(tx *store.Tx) error { return evidence.Weigh(ctx, tx, comparison.ID, true) })
	}
	if err != nil || games == nil || c.GamePaused {
		return false, err
	}
	seated, err := s.DB.SubmissionsByID(ctx, slices.Concat(games...))
	if err != nil {
		return false, err
	}
	var languages []string
	for _, submission := range seated {
		languages = append(languages, submission.Language)
	}
	millis := 0
	for _, id := range games[0] {
		millis += seated[id].MatchMillis
	}
	var matches []store.Match
	seed := contest.NewSeed()
	for _, seats := range games {
		m := store.NewMatch(c, contest.CompareMatch, division.League, seed, seats...)
		m.ComparisonID = comparison.ID
		matches = append(matches, m)
	}
	return b.add(matches, queue.MatchLane, queue.Idle, millis, c.WithReferee(languages...)...), nil
}

// seatComparison sets the versions against each other from both seats of two. At a larger table, or where seats
// differ, each takes the same seat against the same house bot; games is nil while that is being built.
func (s *scheduler) seatComparison(ctx context.Context, comparison contest.Comparison, newer store.Submission,
) (c contest.Contest, division game.Division, games [][]int64, err error) {
	c, err = s.Catalog.ContestByID(ctx, newer.ContestID)
	if err != nil {
		return c, division, nil, err
	}
	if err := c.CheckGamePresent(); err != nil {
		return c, division, nil, err
	}
	division, err = c.Game.Division(comparison.Division)
	if err != nil || c.Game.Symmetric() && c.Seats == 2 {
		return c, division, rating.Rotations([]int64{comparison.NewID, comparison.OldID}), err
	}
	house, err := lifecycle.HouseOpponents(ctx, s.DB.Queries, c, division)
	if err == nil && len(house) == 0 {
		err = problem.New(problem.Conflict, "there is no house bot to compare against")
	}
	if err != nil || slices.Contains(house, 0) {
		return c, division, nil, err
	}
	opponent, shift := house[comparison.Planned%len(house)], comparison.Planned/len(house)%int(c.MatchesPerDeal())
	for _, version := range []int64{comparison.NewID, comparison.OldID} {
		games = append(games, rating.Rotations(c.Seating(newer.Role, version, opponent))[shift])
	}
	return c, division, games, nil
}
