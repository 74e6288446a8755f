package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/store"
)

// planComparisons shares the room that rated matches leave among the comparisons.
func (s *scheduler) planComparisons(ctx context.Context, b *batch) error {
	if !b.hasRoom() {
		return nil
	}
	hungry, err := s.Store.HungryComparisons(ctx)
	for err == nil && len(hungry) > 0 && b.hasRoom() {
		comparison := hungry[0]
		hungry = hungry[1:]
		var planned bool
		planned, err = s.planComparisonSeed(ctx, b, comparison)
		if comparison.Planned++; planned && comparison.Planned < comparison.Budget {
			hungry = append(hungry, comparison)
		}
	}
	return err
}

// planComparisonSeed plans two games on one seed: the versions against each other from both seats,
// or, where seats differ, each against the same house bot.
func (s *scheduler) planComparisonSeed(ctx context.Context, b *batch, comparison store.Comparison) (bool, error) {
	newer, err := s.Store.SubmissionByID(ctx, comparison.NewID)
	if err != nil {
		return false, err
	}
	c, err := s.ContestByID(ctx, newer.ContestID)
	if err != nil {
		return false, err
	}
	division, err := c.Rules.Division(comparison.Division)
	if err != nil {
		return false, err
	}
	games := [][]int64{{comparison.NewID, comparison.OldID}, {comparison.OldID, comparison.NewID}}
	if !c.Rules.Symmetric() {
		house, err := c.HouseOpponents(ctx, s.Store.Queries, division)
		opponent := int64(0)
		if err == nil {
			opponent = house[comparison.Planned%len(house)]
		}
		if opponent == 0 {
			return false, err
		}
		games = [][]int64{c.Seats(newer.Role, comparison.NewID, opponent), c.Seats(newer.Role, comparison.OldID, opponent)}
	}
	seated, err := s.Store.SubmissionsByID(ctx, slices.Concat(games...))
	if err != nil {
		return false, err
	}
	var languages []string
	millis := 0
	for _, submission := range seated {
		languages, millis = append(languages, submission.Language), max(millis, submission.MatchMillis)
	}
	var matches []store.Match
	seed := contest.NewSeed()
	for _, seats := range games {
		m := c.NewMatch(store.CompareMatch, division.League, seed, seats...)
		m.ComparisonID = comparison.ID
		matches = append(matches, m)
	}
	return b.add(matches, queue.Idle, millis, languages...), nil
}
