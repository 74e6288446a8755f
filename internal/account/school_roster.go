package account

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// A student id is typed by an organiser, so it opens nothing but an account that their own roster made and that nobody has
// used. Once the student has taken that over, its first-login links are dead, so the organiser is left no way in.

// eachRosterAccount locks the unused accounts that rosters made for a student, oldest first, and visits them until visit returns false.
func (s *Service) eachRosterAccount(ctx context.Context, school SchoolIdentity, visit func(*store.Tx, *identity.User) (more bool, err error)) error {
	ids, err := s.store.RosterAccounts(ctx, school.StudentIDs)
	if err != nil {
		return err
	}
	for _, id := range ids {
		more := true
		err := s.store.InTx(ctx, func(tx *store.Tx) error {
			if err := tx.LockOwner(ctx, id); err != nil {
				return err
			}
			account, err := tx.UserByID(ctx, id)
			if err != nil || !AwaitsFirstLogin(account, account.CreatedFor) {
				return err
			}
			more, err = visit(tx, account)
			return err
		})
		if err != nil || !more {
			return err
		}
	}
	return nil
}

// claimRosterAccount links a student to the first account that waits for them. Its error is NotFound if none does.
func (s *Service) claimRosterAccount(ctx context.Context, school SchoolIdentity) (*identity.User, error) {
	err := s.eachRosterAccount(ctx, school, func(tx *store.Tx, account *identity.User) (bool, error) {
		if err := tx.SetSchool(ctx, account.ID, school.Issuer, school.Subject); err != nil {
			return false, err
		}
		return false, revokeAll(ctx, tx, account.ID)
	})
	if err != nil {
		return nil, problem.While(err, "take over an account from a roster")
	}
	return s.store.UserBySchool(ctx, school.Issuer, school.Subject)
}

// takeRosterPlaces gives a student, who has an account, the places that rosters made further accounts for.
// So a student in two classes has one account, and so has one who signed in before the roster came.
func (s *Service) takeRosterPlaces(ctx context.Context, user *identity.User, school SchoolIdentity) error {
	err := s.eachRosterAccount(ctx, school, func(tx *store.Tx, spare *identity.User) (bool, error) {
		moved, err := tx.MovePlaces(ctx, spare.ID, user.ID)
		if err != nil || !moved {
			return true, err
		}
		if err := tx.Audit(ctx, user.ID, "user.merge", spare.Name, user.Name); err != nil {
			return true, err
		}
		if err := tx.Notify(ctx, topic.Labels.Of(spare.CreatedFor)); err != nil {
			return true, err
		}
		return true, Erase(ctx, tx, spare.ID)
	})
	return problem.While(err, "give user %d their places on rosters", user.ID)
}
