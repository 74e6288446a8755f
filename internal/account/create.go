package account

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// CreateUser lets an admin add an account for someone else. Nobody can log in to it until CreateResetLink is used.
func (s *Service) CreateUser(ctx context.Context, actor *identity.User, rawName string) (user *identity.User, err error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	name, err := newUserName(rawName)
	if err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		user, err = createUser(ctx, tx.Queries, name, "")
		if err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "user.create", user.Name, "")
	})
	return user, problem.While(err, "add an account for %q", name.Name)
}
