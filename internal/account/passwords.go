package account

import (
	"context"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Bounds of a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

func checkNewPassword(password string) error {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		return problem.New(problem.Invalid, "a password has %d to %d characters, and this one has %d", MinPasswordLength, MaxPasswordLength, length)
	}
	return nil
}

// Authenticate returns the user whose name and password these are.
func (s *Service) Authenticate(ctx context.Context, name, password string) (*identity.User, error) {
	user, err := s.userByName(identity.WithoutReader(ctx), name) // a visitor knows of no private contest's accounts
	if err != nil && !problem.Is(err, problem.NotFound) {
		return nil, err
	}
	right, err := s.tryPassword(ctx, user, password)
	if err != nil {
		return nil, err
	}
	if !right {
		return nil, problem.New(problem.Unauthorized, "the name or the password is wrong")
	}
	return unlessSuspended(user)
}

func unlessSuspended(user *identity.User) (*identity.User, error) {
	if user.Suspended {
		return nil, problem.New(problem.Forbidden, "this account is suspended; ask the organiser")
	}
	return user, nil
}

// tryPassword spends one of the client's attempts. A nil user has no right password.
func (s *Service) tryPassword(ctx context.Context, user *identity.User, password string) (right bool, err error) {
	var id int64
	var hash string
	if user != nil {
		id = user.ID
		hash, err = s.store.PasswordHash(ctx, id)
		if err != nil {
			return false, problem.While(err, "read the password hash of user %d", id)
		}
	}
	forgive, err := s.limits.attemptLogin(limit.Address(ctx), id)
	if err != nil {
		return false, err
	}
	if len(password) > maxTypedBytes {
		return false, nil
	}
	right, err = s.passwords.matches(ctx, hash, password)
	if right {
		forgive()
	}
	return right, problem.While(err, "check the password of user %d", id)
}

func (s *Service) confirmPassword(ctx context.Context, user *identity.User, password string) error {
	right, err := s.tryPassword(ctx, user, password)
	if err == nil && !right {
		return problem.New(problem.Invalid, "your current password is wrong")
	}
	return err
}

// ChangePassword sets the actor's password and ends all their logins. API tokens stay valid.
// Someone who has only used GitHub has no current password to give.
func (s *Service) ChangePassword(ctx context.Context, actor *identity.User, current, password string) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	if err := checkNewPassword(password); err != nil {
		return err
	}
	if actor.HasPassword {
		if err := s.confirmPassword(ctx, actor, current); err != nil {
			return err
		}
	}
	hash, err := s.passwords.hash(ctx, password)
	if err != nil {
		return err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.SetPasswordHash(ctx, actor.ID, hash); err != nil {
			return err
		}
		return tx.DeleteCredentials(ctx, actor.ID, store.LoginCredential, store.ResetCredential)
	})
	return problem.While(err, "change the password of user %d", actor.ID)
}

// UserByReset returns whose password a reset link would set.
func (s *Service) UserByReset(ctx context.Context, secret string) (*identity.User, error) {
	return s.userBySecret(ctx, store.ResetCredential, secret, staleReset())
}

// ResetPassword uses up a reset link. As the account may have been stolen, its logins and tokens end.
func (s *Service) ResetPassword(ctx context.Context, secret, password string) (*identity.User, error) {
	user, err := s.UserByReset(ctx, secret)
	if err != nil {
		return nil, err
	}
	if err := checkNewPassword(password); err != nil {
		return nil, err
	}
	hash, err := s.passwords.hash(ctx, password)
	if err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		unused, err := tx.DeleteCredentialByHash(ctx, digest(secret))
		if err != nil {
			return err
		}
		if !unused {
			return staleReset()
		}
		if err := tx.SetPasswordHash(ctx, user.ID, hash); err != nil {
			return err
		}
		return revokeAll(ctx, tx, user.ID)
	})
	return user, problem.While(err, "reset the password of user %d", user.ID)
}

func staleReset() error {
	return problem.New(problem.NotFound, "this link has been used or has expired; ask an admin for a new one")
}
