package teams

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Invite offers a user a place in the actor's team. Members and open invitations together stay within the team size.
func (s *Service) Invite(ctx context.Context, actor *identity.User, c contest.Contest, name string) (err error) {
	defer problem.Doing(&err, "invite to a team in %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx, teamID int64) error {
		if teamID == 0 {
			return inNoTeam()
		}
		user, err := findInvitee(ctx, tx, c, name)
		if err != nil {
			return err
		}
		if _, inATeam := user.Teams[c.ID]; inATeam {
			return problem.New(problem.Conflict, "%s is in a team already", user.Name)
		}
		members, err := tx.CountMembers(ctx, teamID)
		if err != nil {
			return err
		}
		invitations, err := tx.Invitations(ctx, c.ID)
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(invitations, func(i store.Invitation) bool { return i.TeamID != teamID || i.UserID == user.ID })
		if members+len(others) >= c.TeamSize {
			return problem.New(problem.Conflict, "a team has at most %d members, and yours is full with its members and invitations", c.TeamSize)
		}
		return tx.AddInvitation(ctx, teamID, user.ID)
	})
}

// findInvitee finds someone who takes part in a contest, or could join it freely.
func findInvitee(ctx context.Context, tx *store.Tx, c contest.Contest, rawName string) (*identity.User, error) {
	name, err := account.CleanName(rawName)
	if err != nil {
		return nil, err
	}
	user, err := tx.KnownUser(ctx, account.NameKey(name))
	if err != nil && !problem.Is(err, problem.NotFound) {
		return nil, err
	}
	if user == nil || !user.IsPerson() || !c.OpenToAll() && !identity.Participates(user, c.ID) {
		return nil, problem.New(problem.Invalid, "nobody called %s can take part in this contest; give the name of their account", name)
	}
	return user, nil
}

// Uninvite takes back an invitation of the actor's team.
func (s *Service) Uninvite(ctx context.Context, actor *identity.User, c contest.Contest, name string) (err error) {
	defer problem.Doing(&err, "take back an invitation in %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx, teamID int64) error {
		invitations, err := tx.Invitations(ctx, c.ID)
		if err != nil {
			return err
		}
		key := account.NameKey(name)
		at := slices.IndexFunc(invitations, func(i store.Invitation) bool { return i.TeamID == teamID && account.NameKey(i.User) == key })
		if at < 0 {
			return noSuchInvitation()
		}
		return useInvitation(ctx, tx, c, teamID, invitations[at].UserID)
	})
}

// Accept puts the actor in a team that has invited them. Their own bots are withdrawn.
func (s *Service) Accept(ctx context.Context, actor *identity.User, c contest.Contest, teamID int64) (err error) {
	defer problem.Doing(&err, "join team %d", teamID)
	return s.enter(ctx, actor, c, func(tx *store.Tx) (int64, error) {
		if err := useInvitation(ctx, tx, c, teamID, actor.ID); err != nil {
			return 0, err
		}
		members, err := tx.CountMembers(ctx, teamID)
		if err == nil && members >= c.TeamSize {
			return 0, problem.New(problem.Conflict, "that team is full: a team has at most %d members", c.TeamSize)
		}
		return teamID, err
	})
}

// Decline ends an invitation to the actor.
func (s *Service) Decline(ctx context.Context, actor *identity.User, c contest.Contest, teamID int64) (err error) {
	defer problem.Doing(&err, "decline the invitation of team %d", teamID)
	return s.change(ctx, actor, c, func(tx *store.Tx, _ int64) error { return useInvitation(ctx, tx, c, teamID, actor.ID) })
}

func useInvitation(ctx context.Context, tx *store.Tx, c contest.Contest, teamID, userID int64) error {
	found, err := tx.DeleteInvitation(ctx, c.ID, teamID, userID)
	if err == nil && !found {
		return noSuchInvitation()
	}
	return err
}

func noSuchInvitation() error {
	return problem.New(problem.NotFound, "there is no such invitation; it may have been taken back")
}
