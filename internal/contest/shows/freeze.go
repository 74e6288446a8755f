package shows

import (
	"context"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// FreezeTime returns when a contest's leaderboards freeze, which may be still to come, or nil. Anyone may know.
func (s *Service) FreezeTime(ctx context.Context, c contest.Contest) (*time.Time, error) {
	return s.db.FreezeOf(ctx, c.ID)
}

// Freeze makes a contest's leaderboards stand still from a time on, or with nil from now, while its ladders play on.
// A time that has not come can be changed. Freezing now what is frozen changes nothing.
func (s *Service) Freeze(ctx context.Context, actor *identity.User, c contest.Contest, at *time.Time) (err error) {
	defer problem.Doing(&err, "freeze the leaderboards of %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		if err := contest.CheckTime(locale.New("time of the freeze"), at); err != nil {
			return err
		}
		earlier, err := tx.FreezeOf(ctx, c.ID)
		if err != nil {
			return err
		}
		now, err := tx.Now(ctx)
		if err != nil {
			return err
		}
		frozen := earlier != nil && !earlier.After(now)
		switch {
		case frozen && at == nil:
			return nil
		case frozen:
			return problem.New(problem.Conflict, "the leaderboards are already frozen; unfreeze them before you choose another time")
		case at == nil:
			at = &now
		case at.Before(now):
			return problem.New(problem.Invalid, "that time has passed, and what was played since has been seen; choose a later time, or freeze now")
		}
		if err := tx.SetFreeze(ctx, c.ID, *at); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "contest.freeze", c.Slug, at.UTC().Format(time.DateTime+" MST"))
	})
}

// Unfreeze brings the leaderboards up to date, or calls off a freeze that is still to come.
func (s *Service) Unfreeze(ctx context.Context, actor *identity.User, c contest.Contest) (err error) {
	defer problem.Doing(&err, "unfreeze the leaderboards of %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx) error {
		deleted, err := tx.DeleteFreeze(ctx, c.ID)
		if err != nil || !deleted {
			return err
		}
		for _, league := range c.Game.Leagues() {
			if err := tx.StaleRuns(ctx, c.ID, league, 0); err != nil {
				return err
			}
		}
		return tx.Audit(ctx, actor.ID, "contest.unfreeze", c.Slug, "")
	})
}
