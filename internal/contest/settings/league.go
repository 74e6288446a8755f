package settings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/ranking"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// changeLeagues follows a change of the setting League, which has been stored. It seals the leaderboards of the
// leagues that go, and opens those that come.
func (s *Service) changeLeagues(ctx context.Context, tx *store.Tx, played *game.Game, contestID int64) error {
	after, err := s.catalog.ContestIn(ctx, tx.Queries, contestID)
	if err != nil {
		return err
	}
	before := after
	before.Game = played
	if err := after.CheckPlayable(); err != nil {
		return err
	}
	inUse, err := tx.DivisionsInUse(ctx, before.ID, identity.HouseID)
	if err != nil {
		return err
	}
	for _, division := range before.Game.Divisions {
		if slices.Contains(inUse, division.Name) && len(after.DivisionsOf(division.League)) == 0 {
			return problem.New(problem.Conflict,
				"contestants have bots in %s, so that league must stay; to rank everyone in one table, give them one final", division.Title)
		}
	}
	// Owners are locked before runs.
	if err := tx.LockOwner(ctx, identity.HouseID); err != nil {
		return err
	}
	runs, err := tx.RunsOf(ctx, before.ID)
	if err != nil {
		return err
	}
	for _, run := range runs {
		switch {
		case run.State == contest.RunUnpublished || run.State == contest.RunCurrent && run.Final:
			return problem.New(problem.Conflict, "the leagues cannot change while a rerun is open or a final is published")
		case run.State == contest.RunCurrent && len(after.DivisionsOf(run.League)) == 0:
			if err := ranking.Retire(ctx, tx, before, run.ID); err != nil {
				return err
			}
		}
	}
	if err := s.addRunsAndHouseBots(ctx, tx, after); err != nil {
		return err
	}
	for _, league := range after.Game.Leagues() {
		if err := tx.StaleRuns(ctx, after.ID, league, 0); err != nil {
			return err
		}
	}
	return nil
}
