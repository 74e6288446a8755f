package contest

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Prepare runs at every start. In an empty database it creates a contest for each of the named games.
// It then gives all contests the leagues and house bots that this release of their game has.
func (s *Service) Prepare(ctx context.Context, firstGames ...string) error {
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, store.HouseUserID); err != nil {
			return err
		}
		existing, err := tx.Contests(ctx)
		if err != nil {
			return err
		}
		if len(existing) == 0 {
			if existing, err = s.createFirstContests(ctx, tx, firstGames); err != nil {
				return err
			}
		}
		for _, stored := range existing {
			c, err := s.withRules(stored, nil)
			if err == nil {
				err = s.furnish(ctx, tx, c)
			}
			if err != nil {
				return fmt.Errorf("prepare the contest %s: %w", stored.Slug, err)
			}
		}
		return nil
	})
}

func (s *Service) createFirstContests(ctx context.Context, tx *store.Tx, games []string) ([]store.Contest, error) {
	for _, name := range games {
		rules, err := s.Games.Find(name)
		if err != nil {
			return nil, err
		}
		settings, err := s.checkSettings(rules, DefaultSettings(rules))
		if err != nil {
			return nil, err
		}
		if _, err := tx.CreateContest(ctx, name, name, settings); err != nil {
			return nil, err
		}
	}
	return tx.Contests(ctx)
}

// furnish adds the runs and house bots that a contest lacks.
func (s *Service) furnish(ctx context.Context, tx *store.Tx, c Contest) error {
	for _, league := range c.Rules.Leagues() {
		_, err := tx.CurrentRun(ctx, c.ID, league)
		if problem.Is(err, problem.NotFound) {
			_, err = tx.CreateRun(ctx, store.Run{ContestID: c.ID, League: league, State: store.RunCurrent, Format: store.Ladder})
		}
		if err != nil {
			return err
		}
	}
	for _, division := range c.Rules.Divisions {
		for i, name := range division.HouseBots {
			priority := queue.Normal
			if i == 0 {
				priority = queue.Soon // every trial waits for the anchor
			}
			if err := s.enterHouseBot(ctx, tx, c, division, name, priority); err != nil {
				return fmt.Errorf("house bot %s: %w", name, err)
			}
		}
	}
	return tx.Notify(ctx, store.ContestChanged.Of(c.ID))
}

// houseKey tells apart the bots that one house bot is in its several divisions.
func houseKey(division, name string) string { return division + "/" + name }

func (s *Service) enterHouseBot(ctx context.Context, tx *store.Tx, c Contest, division game.Division, name string, priority queue.Priority) error {
	house, err := c.Rules.HouseBot(name, division.Role)
	if err != nil {
		return err
	}
	files, entry, err := c.Rules.HouseFiles(house)
	if err != nil {
		return err
	}
	wanted := store.Bot{ContestID: c.ID, OwnerID: store.HouseUserID, Role: division.Role, Name: name, Division: division.Name}
	bot, err := findOrCreateBot(ctx, tx, wanted, houseKey(division.Name, name))
	if err != nil {
		return err
	}
	versions, err := tx.Versions(ctx, bot.ID)
	if err != nil {
		return err
	}
	if len(versions) > 0 && versions[0].Status != store.Failed && versions[0].SourceHash == source.Files(files).Hash() {
		return nil
	}
	code, err := s.Examine(c, division.Role, files, "", entry)
	if err != nil {
		return err
	}
	submission := store.Submission{BotID: bot.ID, Division: division.Name, Public: true}
	if submission.AcceptedAt, err = tx.Now(ctx); err != nil {
		return err
	}
	// The hash of all its files, not only of those that it needs, shows whether a release changed it.
	code.Files = files
	if submission.ID, err = tx.CreateSubmission(ctx, submission, false); err != nil {
		return err
	}
	return s.QueueBuild(ctx, tx, submission, code, priority)
}

// HouseOpponents lists the house's playing versions that a bot of a division can meet, the anchor first.
// One that is not built yet has the id 0.
func (c Contest) HouseOpponents(ctx context.Context, q store.Queries, own game.Division) ([]int64, error) {
	var opponents []int64
	for _, division := range c.DivisionsOf(own.League) {
		if division.Role == own.Role && !c.Rules.Symmetric() {
			continue
		}
		for _, name := range division.HouseBots {
			bot, err := q.BotByName(ctx, c.ID, store.HouseUserID, division.Role, houseKey(division.Name, name))
			if err != nil {
				return nil, err
			}
			opponents = append(opponents, bot.ActiveID)
		}
	}
	return opponents, nil
}
