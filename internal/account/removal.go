package account

import (
	"context"
	"fmt"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Delete erases the actor's own account. The proof is the password, or the name if there is none.
func (s *Service) Delete(ctx context.Context, actor *identity.User, proof string) (err error) {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	defer problem.Doing(&err, "delete user %d", actor.ID)
	if actor.HasPassword {
		err = s.confirmPassword(ctx, actor, proof)
	} else if !isNameOf(actor, proof) {
		err = problem.New(problem.Invalid, "type your name to confirm")
	}
	if err != nil {
		return err
	}
	if err := s.checkNotInClass(ctx, actor); err != nil {
		return err
	}
	return s.keepingAnAdmin(ctx, func(tx *store.Tx) error { return s.remove(ctx, tx, actor.ID, actor.ID) })
}

// checkNotInClass keeps the holder of an account from a roster from parting their work from their name while it may be graded.
func (s *Service) checkNotInClass(ctx context.Context, user *identity.User) error {
	if !identity.Participates(user, user.CreatedFor) {
		return nil
	}
	c, err := s.store.ContestByID(ctx, user.CreatedFor)
	if err == nil && c.ArchivedAt == nil {
		err = problem.New(problem.Conflict, "this account was made for the contest %s; until that is archived, only an admin can delete it", c.Slug)
	}
	return err
}

// DeleteUser lets an admin erase an account. The proof is its name.
func (s *Service) DeleteUser(ctx context.Context, actor *identity.User, userID int64, proof string) error {
	err := s.manage(ctx, actor, userID, func(tx *store.Tx, user *identity.User) error {
		if !isNameOf(user, proof) {
			return problem.New(problem.Invalid, "to delete the account, confirm with its name, %s", user.Name)
		}
		return s.remove(ctx, tx, actor.ID, userID)
	})
	return problem.While(err, "delete user %d", userID)
}

func isNameOf(user *identity.User, typed string) bool {
	name, err := CleanName(typed)
	return err == nil && NameKey(name) == NameKey(user.Name)
}

func (s *Service) remove(ctx context.Context, tx *store.Tx, actorID, userID int64) error {
	if err := tx.Audit(ctx, actorID, "user.delete", fmt.Sprint("user ", userID), ""); err != nil {
		return err
	}
	if err := s.leave(ctx, tx, userID, true); err != nil {
		return err
	}
	return Erase(ctx, tx, userID)
}

// Erase takes from an account its name and its ways in. It must have left its contests.
// Its row stays under an anonymous name, so that the results of those who played its bots, and sealed finals, do not change.
func Erase(ctx context.Context, tx *store.Tx, userID int64) error {
	if err := tx.AnonymiseUser(ctx, userID, keysOf(fmt.Sprint(deletedPrefix, userID))); err != nil {
		return err
	}
	return revokeAll(ctx, tx, userID)
}

// Rename lets an admin give an account another name. Its logins, tokens and bots stay, and the old name is free.
func (s *Service) Rename(ctx context.Context, actor *identity.User, userID int64, rawName string) error {
	err := s.manage(ctx, actor, userID, func(tx *store.Tx, user *identity.User) error {
		name, err := newUserName(rawName)
		if err != nil {
			return err
		}
		err = tx.SetOwnerName(ctx, userID, name)
		if store.IsDuplicate(err) {
			return NameTaken(name.Name)
		}
		if err != nil {
			return err
		}
		topics := []string{topic.Labels.Of(0)} // for the caches of a user who takes part in nothing, as an admin does
		for _, contestID := range user.ParticipantOf {
			topics = append(topics, topic.Labels.Of(contestID))
		}
		if err := tx.Notify(ctx, topics...); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "user.rename", user.Name, name.Name)
	})
	return problem.While(err, "rename user %d", userID)
}
