package lifecycle

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// WithdrawAll takes some bots off their leaderboards. It needs no game, so that a contest whose game is gone
// cannot keep anyone from leaving.
func WithdrawAll(ctx context.Context, tx *store.Tx, bots []contest.Bot) error {
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	for _, bot := range bots {
		if err := tx.AddActivation(ctx, bot.ID, 0, now); err != nil {
			return err
		}
		if err := tx.StaleRuns(ctx, bot.ContestID, "", bot.ID); err != nil {
			return err
		}
		if err := tx.Notify(ctx, topic.Labels.Of(bot.ContestID)); err != nil {
			return err
		}
	}
	return nil
}

// TeamMove puts a participant in a team, or with a TeamID of 0 in none.
type TeamMove struct{ UserID, TeamID int64 }

// MoveToTeams makes some moves at once, and takes the owners' locks itself. A bot never changes its owner: whoever joins
// a team has their own bots withdrawn, whoever leaves one leaves its bots behind, and the last to leave withdraws them.
func MoveToTeams(ctx context.Context, tx *store.Tx, contestID int64, moves ...TeamMove) (err error) {
	defer problem.Doing(&err, "change the teams of contest %d", contestID)
	var left []int64
	for _, move := range moves {
		from, err := moveToTeam(ctx, tx, contestID, move)
		if err != nil {
			return err
		}
		if from != move.UserID && !slices.Contains(left, from) {
			left = append(left, from)
		}
	}
	for _, teamID := range left {
		if err := closeIfEmpty(ctx, tx, contestID, teamID); err != nil {
			return err
		}
	}
	return tx.Notify(ctx, topic.Access)
}

// moveToTeam returns the owner that the participant had.
func moveToTeam(ctx context.Context, tx *store.Tx, contestID int64, move TeamMove) (int64, error) {
	if err := tx.LockOwner(ctx, move.UserID); err != nil {
		return 0, err
	}
	from, err := tx.OwnerFor(ctx, contestID, move.UserID)
	if err != nil {
		return 0, err
	}
	// With this lock, a submission that is being accepted for the team comes wholly before or after the move.
	if err := tx.LockOwner(ctx, from); err != nil {
		return 0, err
	}
	if err := tx.SetTeam(ctx, contestID, move.UserID, move.TeamID); err != nil {
		return 0, err
	}
	if from == move.UserID && move.TeamID != 0 {
		return from, withdrawOwner(ctx, tx, contestID, move.UserID)
	}
	return from, nil
}

func closeIfEmpty(ctx context.Context, tx *store.Tx, contestID, teamID int64) error {
	members, err := tx.CountMembers(ctx, teamID)
	if err != nil || members > 0 {
		return err
	}
	if err := withdrawOwner(ctx, tx, contestID, teamID); err != nil {
		return err
	}
	return tx.CloseTeam(ctx, teamID)
}

func withdrawOwner(ctx context.Context, tx *store.Tx, contestID, ownerID int64) error {
	bots, err := tx.BotsIn(ctx, contestID, ownerID)
	if err != nil || len(bots) == 0 {
		return err
	}
	return WithdrawAll(ctx, tx, bots)
}

// RemoveParticipant takes someone out of a contest and their team, and withdraws their own bots. It takes the owners' locks itself.
func RemoveParticipant(ctx context.Context, tx *store.Tx, contestID, userID int64) error {
	if err := MoveToTeams(ctx, tx, contestID, TeamMove{UserID: userID}); err != nil {
		return err
	}
	if err := withdrawOwner(ctx, tx, contestID, userID); err != nil {
		return err
	}
	return tx.DeleteParticipant(ctx, contestID, userID)
}
