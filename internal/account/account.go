// Package account owns users and how they prove who they are: passwords, logins, API tokens, reset
// links and signing in through GitHub or a school, with their rate limits. It knows nothing of bots, cookies or routes.
package account

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Service has the use cases of accounts. Methods that take an actor check its rights themselves.
type Service struct {
	// OnLeave is called in the transaction that suspends or deletes a user. It may be nil.
	OnLeave func(ctx context.Context, tx *store.Tx, userID int64, deleted bool) error
	// School, unless nil, is where people can sign in besides.
	School *School

	store     *store.Store
	passwords hasher
	limits    limits
}

// New returns the accounts in a database.
func New(db *store.Store) *Service {
	return &Service{store: db, passwords: newHasher(), limits: newLimits()}
}

// Register creates an account with a password, while registration is open.
func (s *Service) Register(ctx context.Context, rawName, password string) (*identity.User, error) {
	return s.RegisterInvited(ctx, rawName, password, "")
}

// RegisterInvited is Register with an invite code, which counts while registration is by invitation.
func (s *Service) RegisterInvited(ctx context.Context, rawName, password, inviteCode string) (*identity.User, error) {
	name, err := newUserName(rawName)
	if err != nil {
		return nil, err
	}
	if err := checkNewPassword(password); err != nil {
		return nil, err
	}
	if err := s.admitNewcomer(ctx, inviteCode); err != nil {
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
		return nil, NameTaken(name.Name)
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

func (s *Service) leave(ctx context.Context, tx *store.Tx, userID int64, deleted bool) error {
	if err := revokeAll(ctx, tx, userID); err != nil || s.OnLeave == nil {
		return err
	}
	return problem.While(s.OnLeave(ctx, tx, userID, deleted), "take the user out of contests")
}
