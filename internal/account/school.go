package account

import (
	"context"
	"crypto/rand"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// SignInWithSchool returns the user who linked the school's account. Without one, it takes over the unused account that
// a roster made for that student id, or else registers a new one. An equal name proves nothing, so it never leads into an account.
func (s *Service) SignInWithSchool(ctx context.Context, school SchoolIdentity, inviteCode string) (user *identity.User, err error) {
	defer problem.Doing(&err, "sign in subject %q of %s", school.Subject, school.Issuer)
	user, err = s.store.UserBySchool(ctx, school.Issuer, school.Subject)
	if problem.Is(err, problem.NotFound) {
		user, err = s.claimRosterAccount(ctx, school)
	}
	if problem.Is(err, problem.NotFound) {
		user, err = s.registerFromSchool(ctx, school, inviteCode)
	}
	if err != nil {
		return nil, err
	}
	if _, err := unlessSuspended(user); err != nil {
		return nil, err
	}
	return user, s.takeRosterPlaces(ctx, user, school)
}

func (s *Service) registerFromSchool(ctx context.Context, school SchoolIdentity, inviteCode string) (user *identity.User, err error) {
	if err := s.admitNewcomer(ctx, inviteCode); err != nil {
		return nil, err
	}
	err = s.store.InTx(ctx, func(tx *store.Tx) error {
		user, err = createFirstFree(ctx, tx, school.Username, "user-"+rand.Text()[:8])
		if err != nil {
			return err
		}
		user.HasSchool = true
		return tx.SetSchool(ctx, user.ID, school.Issuer, school.Subject)
	})
	return user, err
}

// LinkSchool lets the actor sign in through the school from now on.
func (s *Service) LinkSchool(ctx context.Context, actor *identity.User, school SchoolIdentity) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	err := s.store.SetSchool(ctx, actor.ID, school.Issuer, school.Subject)
	if store.IsDuplicate(err) {
		return problem.New(problem.Conflict, "that school account is linked to another user")
	}
	if err == nil {
		err = s.takeRosterPlaces(ctx, actor, school)
	}
	return problem.While(err, "link user %d to the school", actor.ID)
}

// UnlinkSchool ends the actor's signing in through the school.
func (s *Service) UnlinkSchool(ctx context.Context, actor *identity.User) error {
	if err := requirePassword(actor); err != nil {
		return err
	}
	return problem.While(s.store.SetSchool(ctx, actor.ID, "", ""), "unlink user %d from the school", actor.ID)
}

// requirePassword refuses someone who would be left without a way in.
func requirePassword(actor *identity.User) error {
	if actor != nil && !actor.HasPassword {
		return problem.New(problem.Conflict, "set a password first, or you could not log in again")
	}
	return identity.RequireUser(actor)
}
