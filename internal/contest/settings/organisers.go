package settings

import (
	"context"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Organisers lists, for an organiser, those who were appointed. Admins organise every contest without that.
func (s *Service) Organisers(ctx context.Context, actor *identity.User, c contest.Contest) ([]identity.Profile, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	return s.db.Organisers(ctx, c.ID)
}

// AddOrganiser lets an organiser appoint another.
func (s *Service) AddOrganiser(ctx context.Context, actor *identity.User, c contest.Contest, name string) error {
	return s.changeOrganisers(ctx, actor, c, "organiser.add", name, func(tx *store.Tx, user *identity.User) error {
		if !user.IsPerson() {
			return problem.New(problem.Invalid, "%s is not a person's account, and cannot be changed", user.Name)
		}
		// Whoever made such an account can still make a link into it.
		if user.CreatedFor != 0 && !user.CanLogIn() {
			return problem.New(problem.Invalid, "nobody has logged in as %s yet; appoint them once they have", user.Name)
		}
		return tx.AddOrganiser(ctx, c.ID, user.ID)
	})
}

// RemoveOrganiser lets an organiser end an appointment, their own too.
func (s *Service) RemoveOrganiser(ctx context.Context, actor *identity.User, c contest.Contest, name string) error {
	return s.changeOrganisers(ctx, actor, c, "organiser.remove", name, func(tx *store.Tx, user *identity.User) error {
		found, err := tx.RemoveOrganiser(ctx, c.ID, user.ID)
		if err == nil && !found {
			err = problem.New(problem.NotFound, "%s is not one of this contest's organisers", user.Name)
		}
		return err
	})
}

func (s *Service) changeOrganisers(ctx context.Context, actor *identity.User, c contest.Contest, action, rawName string,
	do func(*store.Tx, *identity.User) error,
) error {
	return s.Change(ctx, actor, c, action, func(tx *store.Tx) (string, error) {
		name, err := account.CleanName(rawName)
		if err != nil {
			return "", err
		}
		user, err := tx.KnownUser(ctx, account.NameKey(name))
		if err != nil {
			return "", err
		}
		if err := do(tx, user); err != nil {
			return "", err
		}
		return user.Name, tx.Notify(ctx, topic.Access)
	})
}
