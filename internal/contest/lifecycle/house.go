package lifecycle

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// HouseKey is the key of a house bot's name. It tells apart the bots that one house bot is in its several divisions.
func HouseKey(division, name string) string { return division + "/" + name }

// FindOrCreateBot returns the owner's bot whose name has a key.
func FindOrCreateBot(ctx context.Context, tx *store.Tx, wanted contest.Bot, nameKey string) (contest.Bot, error) {
	bot, err := tx.BotByName(ctx, wanted.ContestID, wanted.OwnerID, wanted.Role, nameKey)
	if problem.Is(err, problem.NotFound) {
		return tx.CreateBot(ctx, wanted, nameKey)
	}
	return bot, err
}

// HouseOpponents lists the house's versions that a bot of a division can meet, the anchor first.
// One that is still being built has the id 0, and one that could not be built is left out.
func HouseOpponents(ctx context.Context, q store.Queries, c contest.Contest, own game.Division) ([]int64, error) {
	var opponents []int64
	for _, division := range c.DivisionsOf(own.League) {
		if division.Role == own.Role && !c.Game.Symmetric() {
			continue
		}
		for _, name := range division.HouseBots {
			bot, err := q.BotByName(ctx, c.ID, identity.HouseID, division.Role, HouseKey(division.Name, name))
			if problem.Is(err, problem.NotFound) {
				continue
			}
			if err != nil {
				return nil, err
			}
			coming, err := playsOrWill(ctx, q, bot)
			if err != nil {
				return nil, err
			}
			if coming {
				opponents = append(opponents, bot.ActiveID)
			}
		}
	}
	return opponents, nil
}

func playsOrWill(ctx context.Context, q store.Queries, bot contest.Bot) (bool, error) {
	if bot.ActiveID != 0 {
		return true, nil
	}
	versions, err := q.Versions(ctx, bot.ID)
	// A version may have passed since the bot was read.
	return slices.ContainsFunc(versions, func(v store.Submission) bool { return v.Status != contest.Failed }), err
}
