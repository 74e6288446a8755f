package account

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// ResetPath followed by a secret is the page where a reset link is used.
const ResetPath = "/reset/"

// EnsureAdmin creates the user `admin` with a password, unless some admin can log in already.
// With an empty password it does nothing: see FirstAdminLink.
func (s *Service) EnsureAdmin(ctx context.Context, password string) error {
	if password == "" {
		return nil
	}
	err := s.withFirstAdmin(ctx, func(tx *store.Tx, admin *identity.User) error {
		hash, err := s.passwords.hash(ctx, password)
		if err != nil {
			return err
		}
		if err := tx.SetPasswordHash(ctx, admin.ID, hash); err != nil {
			return err
		}
		return revokeAll(ctx, tx, admin.ID)
	})
	return problem.While(err, "set the first admin's password")
}

// FirstAdminLink returns the path of a one-time page that sets the password of `admin`,
// or "" when some admin can log in already.
func (s *Service) FirstAdminLink(ctx context.Context) (path string, err error) {
	err = s.withFirstAdmin(ctx, func(tx *store.Tx, admin *identity.User) error {
		path, err = issueReset(ctx, tx, identity.HouseID, admin)
		return err
	})
	return path, problem.While(err, "make the first admin's link")
}

// withFirstAdmin calls equip with the user `admin`, but only while no admin can log in.
func (s *Service) withFirstAdmin(ctx context.Context, equip func(*store.Tx, *identity.User) error) error {
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		admins, err := lockAndCountAdmins(ctx, tx)
		if err != nil || admins > 0 {
			return err
		}
		name := keysOf(adminName)
		if _, err := tx.CreateUser(ctx, name, ""); err != nil {
			return err
		}
		admin, err := tx.UserByNameKey(ctx, name.Key)
		if err != nil {
			return err
		}
		if err := tx.SetAdmin(ctx, admin.ID, true); err != nil {
			return err
		}
		return equip(tx, admin)
	})
}

func lockAndCountAdmins(ctx context.Context, tx *store.Tx) (int, error) {
	if err := tx.LockAdmins(ctx); err != nil {
		return 0, problem.While(err, "lock the admins")
	}
	count, err := tx.CountAdmins(ctx)
	return count, problem.While(err, "count the admins")
}

// keepingAnAdmin commits a change unless it takes away the last admin.
func (s *Service) keepingAnAdmin(ctx context.Context, change func(*store.Tx) error) error {
	return s.store.InTx(ctx, func(tx *store.Tx) error {
		before, err := lockAndCountAdmins(ctx, tx)
		if err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		after, err := tx.CountAdmins(ctx)
		if err == nil && before > 0 && after == 0 {
			return problem.New(problem.Conflict, "this is the last admin; make someone else an admin first")
		}
		return err
	})
}

// manage lets an admin change a living account.
func (s *Service) manage(ctx context.Context, actor *identity.User, userID int64, change func(*store.Tx, *identity.User) error) error {
	if err := identity.RequireAdmin(actor); err != nil {
		return err
	}
	return s.keepingAnAdmin(ctx, func(tx *store.Tx) error {
		user, err := tx.UserByID(ctx, userID)
		if err != nil {
			return err
		}
		if !user.IsPerson() {
			return problem.New(problem.Invalid, "%s is not a person's account, and cannot be changed", user.Name)
		}
		return change(tx, user)
	})
}

// SetAdmin grants or takes the admin's rights.
func (s *Service) SetAdmin(ctx context.Context, actor *identity.User, userID int64, isAdmin bool) error {
	err := s.manage(ctx, actor, userID, func(tx *store.Tx, user *identity.User) error {
		if err := tx.SetAdmin(ctx, userID, isAdmin); err != nil {
			return err
		}
		if isAdmin {
			return tx.Audit(ctx, actor.ID, "user.grant-admin", user.Name, "")
		}
		return tx.Audit(ctx, actor.ID, "user.revoke-admin", user.Name, "")
	})
	return problem.While(err, "change the rights of user %d", userID)
}

// SetSuspended bars a user, ending their logins and tokens and calling OnLeave, or lets them back.
func (s *Service) SetSuspended(ctx context.Context, actor *identity.User, userID int64, suspended bool, reason string) error {
	reason = strings.TrimSpace(contest.Storable(reason))
	err := s.manage(ctx, actor, userID, func(tx *store.Tx, user *identity.User) error {
		if err := tx.SetSuspended(ctx, userID, suspended); err != nil {
			return err
		}
		if !suspended {
			return tx.Audit(ctx, actor.ID, "user.restore", user.Name, reason)
		}
		if err := s.leave(ctx, tx, userID, false); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "user.suspend", user.Name, reason)
	})
	return problem.While(err, "suspend or restore user %d", userID)
}

// CreateResetLink returns the path of a one-time page that sets a user's password. It replaces earlier links.
func (s *Service) CreateResetLink(ctx context.Context, actor *identity.User, userID int64) (path string, err error) {
	err = s.manage(ctx, actor, userID, func(tx *store.Tx, user *identity.User) error {
		if user.Suspended {
			return problem.New(problem.Conflict, "%s is suspended; restore the account first", user.Name)
		}
		path, err = issueReset(ctx, tx, actor.ID, user)
		return err
	})
	return path, problem.While(err, "make a reset link for user %d", userID)
}

func issueReset(ctx context.Context, tx *store.Tx, actorID int64, user *identity.User) (string, error) {
	if err := tx.DeleteCredentials(ctx, user.ID, store.ResetCredential); err != nil {
		return "", err
	}
	secret := rand.Text()
	if err := tx.CreateCredential(ctx, user.ID, store.ResetCredential, digest(secret), "", ResetLifetime); err != nil {
		return "", err
	}
	return ResetPath + secret, tx.Audit(ctx, actorID, "user.reset-link", user.Name, "")
}

// Users lists, for an admin, the accounts whose name contains a text.
func (s *Service) Users(ctx context.Context, actor *identity.User, search string, offset, limit int) ([]identity.User, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	users, err := s.store.SearchUsers(ctx, strings.TrimSpace(contest.Storable(search)), max(offset, 0), max(limit, 0))
	return users, problem.While(err, "search the users")
}

// AuditLog lists, for an admin, entries with IDs below before; 0 starts at the newest.
func (s *Service) AuditLog(ctx context.Context, actor *identity.User, before int64, limit int) ([]identity.AuditEntry, error) {
	if err := identity.RequireAdmin(actor); err != nil {
		return nil, err
	}
	entries, err := s.store.AuditLog(ctx, before, max(limit, 0))
	return entries, problem.While(err, "read the audit log")
}
