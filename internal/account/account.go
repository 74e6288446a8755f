// Package account owns users and how they prove who they are: passwords, logins, API tokens, reset
// links and GitHub sign-in, with their rate limits. It knows nothing of contests, cookies or routes.
package account

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Service has the use cases of accounts. Methods that take an actor check its rights themselves.
type Service struct {
	// OnLeave is called in the transaction that suspends or deletes a user. It may be nil.
	OnLeave func(ctx context.Context, tx *store.Tx, userID int64, deleted bool) error

	store     *store.Store
	passwords hasher
	limits    limits
}

// New returns the accounts in a database.
func New(db *store.Store) *Service {
	return &Service{store: db, passwords: newHasher(), limits: newLimits()}
}

// Register creates an account with a password.
func (s *Service) Register(ctx context.Context, rawName, password string) (*identity.User, error) {
	name, err := newUserName(rawName)
	if err != nil {
		return nil, err
	}
	if err := checkNewPassword(password); err != nil {
		return nil, err
	}
	if err := s.limits.registrations.Take(limit.Address(ctx)); err != nil {
		return nil, err
	}
	hash, err := s.passwords.hash(ctx, password)
	if err != nil {
		return nil, err
	}
	return createUser(ctx, s.store.Queries, name, hash)
}

func createUser(ctx context.Context, q store.Queries, name store.UserName, passwordHash string) (*identity.User, error) {
	created, err := q.CreateUser(ctx, name, passwordHash)
	if err != nil {
		return nil, problem.While(err, "create user %q", name.Name)
	}
	if !created {
		return nil, nameTaken(name.Name)
	}
	user, err := q.UserByNameKey(ctx, name.Key)
	return user, problem.While(err, "read the new user %q", name.Name)
}

// Profile finds what anyone may know of a user, by any spelling of the name.
func (s *Service) Profile(ctx context.Context, rawName string) (identity.Profile, error) {
	user, err := s.userByName(ctx, rawName)
	if err != nil {
		return identity.Profile{}, err
	}
	return user.Profile, nil
}

// User finds an account by name, for an admin or its holder.
func (s *Service) User(ctx context.Context, actor *identity.User, rawName string) (*identity.User, error) {
	user, err := s.userByName(ctx, rawName)
	return managed(actor, user, err)
}

// UserByID is User by id.
func (s *Service) UserByID(ctx context.Context, actor *identity.User, id int64) (*identity.User, error) {
	user, err := s.store.UserByID(ctx, id)
	return managed(actor, user, err)
}

func managed(actor, user *identity.User, err error) (*identity.User, error) {
	if err == nil && (actor == nil || actor.ID != user.ID) {
		err = identity.RequireAdmin(actor)
	}
	if err != nil {
		return nil, err
	}
	return user, nil
}

func (s *Service) userByName(ctx context.Context, rawName string) (*identity.User, error) {
	name, err := CleanName(rawName)
	if err != nil {
		return nil, problem.New(problem.NotFound, "there is no such user")
	}
	user, err := s.store.KnownUser(ctx, NameKey(name))
	return user, problem.While(err, "find user %q", name)
}

// Delete erases the actor's own account. Its row stays under an anonymous name, so that the results of
// those who played its bots do not change. The proof is the password, or the name if there is none.
func (s *Service) Delete(ctx context.Context, actor *identity.User, proof string) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	if actor.HasPassword {
		if err := s.confirmPassword(ctx, actor, proof); err != nil {
			return err
		}
	} else if len(proof) > maxTypedBytes || NameKey(proof) != NameKey(actor.Name) {
		return problem.New(problem.Invalid, "type your name to confirm")
	}
	err := s.keepingAnAdmin(ctx, func(tx *store.Tx) error {
		if err := tx.AnonymiseUser(ctx, actor.ID, keysOf(fmt.Sprint(deletedPrefix, actor.ID))); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, "user.delete", fmt.Sprint("user ", actor.ID), ""); err != nil {
			return err
		}
		return s.leave(ctx, tx, actor.ID, true)
	})
	return problem.While(err, "delete user %d", actor.ID)
}

func (s *Service) leave(ctx context.Context, tx *store.Tx, userID int64, deleted bool) error {
	if err := revokeAll(ctx, tx, userID); err != nil || s.OnLeave == nil {
		return err
	}
	return problem.While(s.OnLeave(ctx, tx, userID, deleted), "take the user out of contests")
}
