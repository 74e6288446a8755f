// Package following lets a user star rivals, and tells them what has happened to their own bots and to those.
// The scheduler and a submission's moves record the events. Stars are private to their user.
package following

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// MaxStars bounds the bots that one user follows, since every refresh of a leaderboard looks at them.
const MaxStars = 100

// Service is safe for concurrent use.
type Service struct{ db *store.Store }

// New returns the service.
func New(db *store.Store) *Service { return &Service{db} }

// Star lets the actor follow a bot.
func (s *Service) Star(ctx context.Context, actor *identity.User, botID int64) (err error) {
	defer problem.Doing(&err, "star bot %d", botID)
	bot, err := s.find(ctx, actor, botID)
	if err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockOwner(ctx, actor.ID); err != nil {
			return err
		}
		if err := tx.AddStar(ctx, actor.ID, bot.ID); err != nil {
			return err
		}
		starred, err := tx.StarredBots(ctx, actor.ID)
		if err != nil {
			return err
		}
		if len(starred) > MaxStars {
			return problem.New(problem.Conflict, "you can follow %d bots; take the star from one first", MaxStars)
		}
		// The refresh notes who is ahead now.
		return tx.StaleRuns(ctx, bot.ContestID, "", bot.ID)
	})
}

// Unstar undoes Star.
func (s *Service) Unstar(ctx context.Context, actor *identity.User, botID int64) (err error) {
	defer problem.Doing(&err, "take the star from bot %d", botID)
	if _, err := s.find(ctx, actor, botID); err != nil {
		return err
	}
	return s.db.RemoveStar(ctx, actor.ID, botID)
}

func (s *Service) find(ctx context.Context, actor *identity.User, botID int64) (contest.Bot, error) {
	if err := identity.RequireUser(actor); err != nil {
		return contest.Bot{}, err
	}
	return s.db.BotByID(ctx, botID)
}

// Follows reports whether the actor, who may be nil, has starred a bot.
func (s *Service) Follows(ctx context.Context, actor *identity.User, bot contest.Bot) (bool, error) {
	if actor == nil {
		return false, nil
	}
	return s.db.HasStar(ctx, actor.ID, bot.ID)
}

// Rivals lists the bots that the actor has starred.
func (s *Service) Rivals(ctx context.Context, actor *identity.User) ([]contest.Bot, error) {
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	return s.db.StarredBots(ctx, actor.ID)
}

// Events lists, newest first, what has happened to the actor's bots, and their rivals' promotions.
func (s *Service) Events(ctx context.Context, actor *identity.User, limit int) (_ []contest.Event, err error) {
	defer problem.Doing(&err, "list events")
	if err := identity.RequireUser(actor); err != nil {
		return nil, err
	}
	rows, err := s.db.EventsFor(ctx, actor.ID, limit)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, row := range rows {
		ids = append(ids, row.SubmissionID, row.RivalSubmissionID)
	}
	versions, err := s.db.Seats(ctx, ids)
	if err != nil {
		return nil, err
	}
	events := make([]contest.Event, len(rows))
	for i, row := range rows {
		events[i] = row.Event
		events[i].Subject, events[i].Rival = versions[row.SubmissionID], versions[row.RivalSubmissionID]
	}
	return events, nil
}
