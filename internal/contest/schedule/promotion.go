package schedule

import (
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/store"
)

// checkpoints are the game counts at which a bot is measured against its boss. Looking after every
// game would sooner or later promote any bot by luck.
var checkpoints = []int{20, 50, 100, 200, 400}

const (
	// promotionConfidence is how sure it must be that the bot is stronger.
	promotionConfidence = 0.99
	// With contenderConfidence, a bot gets the games to its next checkpoint even beyond the ladder's usual number.
	contenderConfidence = 0.8
)

func checkpointsPassed(games int) int {
	passed, _ := slices.BinarySearch(checkpoints, games+1)
	return passed
}

// boss returns the number of the house bot to beat, or -1 where nobody is promoted.
// Behind a frozen table a promotion would tell of results, so it waits for the thaw.
func (b *board) boss() int {
	closed := b.Contest.Closed(time.Now()) && !slices.ContainsFunc(b.players, func(p player) bool { return p.Extended })
	if _, promotes := b.Contest.Above(b.Divisions[0].Name); !promotes || b.finalAbove || closed || b.Run.FrozenAt != nil {
		return -1
	}
	return b.HouseBot(b.Divisions[0].Boss)
}

func (b *board) mayRise(p player) bool {
	return p.Active && !p.Disqualified && !p.IsHouse() && (p.Extended || !b.Contest.Closed(time.Now()))
}

// gamesToContend is the next checkpoint for a bot that has passed one and is probably above the boss, and else 0.
func (b *board) gamesToContend(number, boss int) int {
	passed := checkpointsPassed(b.players[number].Standing.Games)
	if boss < 0 || passed == 0 || passed == len(checkpoints) || b.Ratings.Above(number, boss) < contenderConfidence {
		return 0
	}
	return checkpoints[passed]
}

// promote sends the bots that are confidently above the boss to a trial in the next league.
func (b *board) promote(ctx context.Context, db *store.Store) error {
	boss := b.boss()
	if boss < 0 {
		return nil
	}
	checks := map[int64]int{}
	for number, p := range b.players {
		passed := checkpointsPassed(p.Standing.Games)
		if !b.mayRise(p) || passed <= p.PromotionChecks {
			continue
		}
		if b.Ratings.Above(number, boss) < promotionConfidence {
			checks[p.SubmissionID] = passed
			continue
		}
		if err := db.InTx(ctx, func(tx *store.Tx) error { return b.nominate(ctx, tx, p, passed) }); err != nil {
			return err
		}
	}
	if len(checks) == 0 {
		return nil
	}
	return db.SetPromotionChecks(ctx, b.Run.ID, checks)
}

// nominate asks for the trial. While a newer version is on its way, the question is put off.
func (b *board) nominate(ctx context.Context, tx *store.Tx, p player, checks int) error {
	submission, held, err := holdSubmission(ctx, tx, p.SubmissionID)
	if err != nil || !held {
		return err
	}
	versions, err := tx.Versions(ctx, p.BotID)
	if err != nil || slices.ContainsFunc(versions, func(v store.Submission) bool { return v.Status.Pending() || v.TrialDivision != "" }) {
		return err
	}
	next, _ := b.Contest.Above(p.Division)
	if err := lifecycle.Nominate(ctx, tx, b.Contest, submission, next.Name, p.Standing.Games); err != nil {
		return err
	}
	return tx.SetPromotionChecks(ctx, b.Run.ID, map[int64]int{p.SubmissionID: checks})
}
