// Package teams lets participants form teams by invitation. A team owns its members' bots, and counts as one user:
// package lifecycle has what joining and leaving do to bots. Organisers form teams through package participants.
package teams

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// maxFounded keeps one person from getting a fresh quota and rate limit with team after team.
const maxFounded = 3

// Service is safe for concurrent use.
type Service struct {
	db       *store.Store
	settings *settings.Service
}

// New returns the service.
func New(db *store.Store, members *settings.Service) *Service {
	return &Service{db: db, settings: members}
}

// Overview is a contest's teams as one reader sees them.
type Overview struct {
	// Teams has those that have members.
	Teams []contest.Team
	// Own is nil unless the reader is in a team. Invited names those whom that team has invited.
	Own     *contest.Team
	Invited []string
	// Invitations are the teams that have invited the reader.
	Invitations []contest.Team
	// SoloBots are the reader's own bots, which do not play while they are in a team.
	SoloBots []contest.Bot
}

// Overview lists a contest's teams, with the actor's own part in them.
func (s *Service) Overview(ctx context.Context, actor *identity.User, c contest.Contest) (o Overview, err error) {
	defer problem.Doing(&err, "list the teams of %s", c.Slug)
	o.Teams, err = s.db.Teams(ctx, c.ID)
	o.Teams = slices.DeleteFunc(o.Teams, func(team contest.Team) bool { return len(team.Members) == 0 })
	if err != nil || actor == nil {
		return o, err
	}
	ownerID, err := s.db.OwnerFor(ctx, c.ID, actor.ID)
	if err != nil {
		return o, err
	}
	invitations, err := s.db.Invitations(ctx, c.ID)
	if err != nil {
		return o, err
	}
	invitedBy := map[int64]bool{}
	for _, invitation := range invitations {
		if invitation.TeamID == ownerID {
			o.Invited = append(o.Invited, invitation.User)
		}
		if invitation.UserID == actor.ID {
			invitedBy[invitation.TeamID] = true
		}
	}
	for _, team := range o.Teams {
		if team.ID == ownerID {
			o.Own = &team
		}
		if invitedBy[team.ID] {
			o.Invitations = append(o.Invitations, team)
		}
	}
	o.SoloBots, err = s.db.BotsIn(ctx, c.ID, actor.ID)
	return o, err
}

// CheckChangeable refuses participants' changes to teams when only organisers form them, and after the deadline.
// An extension does not count here, or others could share it by joining.
func CheckChangeable(c contest.Contest, now time.Time) error {
	switch {
	case c.TeamSize == 0:
		return problem.New(problem.Forbidden, "in this contest only the organisers form and change teams")
	case c.Closed(now):
		return problem.New(problem.Forbidden, "the deadline has passed, so only the organisers can change teams")
	}
	return nil
}

// change runs under the contest's lock, which puts all changes of its teams in a row. TeamID is the actor's, or 0.
func (s *Service) change(ctx context.Context, actor *identity.User, c contest.Contest, work func(tx *store.Tx, teamID int64) error) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	if err := cmp.Or(c.CheckNotArchived(), CheckChangeable(c, time.Now())); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		ownerID, err := tx.OwnerFor(ctx, c.ID, actor.ID)
		if err != nil {
			return err
		}
		if ownerID == actor.ID {
			return work(tx, 0)
		}
		return work(tx, ownerID)
	})
}

// enter puts the actor, who must be in no team yet, in the one that choose returns.
func (s *Service) enter(ctx context.Context, actor *identity.User, c contest.Contest, choose func(*store.Tx) (int64, error)) error {
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	// A team's invitation is no way round the contest's own.
	if err := s.settings.Admit(ctx, actor, c, ""); err != nil {
		return err
	}
	return s.change(ctx, actor, c, func(tx *store.Tx, current int64) error {
		if current != 0 {
			return problem.New(problem.Conflict, "you are in a team already; leave it first")
		}
		teamID, err := choose(tx)
		if err != nil {
			return err
		}
		if err := tx.AddParticipant(ctx, c.ID, actor.ID); err != nil {
			return err
		}
		return lifecycle.MoveToTeams(ctx, tx, c.ID, lifecycle.TeamMove{UserID: actor.ID, TeamID: teamID})
	})
}

// Create founds a team, with the actor as its first member.
func (s *Service) Create(ctx context.Context, actor *identity.User, c contest.Contest, rawName string) (id int64, err error) {
	defer problem.Doing(&err, "create a team in %s", c.Slug)
	err = s.enter(ctx, actor, c, func(tx *store.Tx) (int64, error) {
		name, err := account.CleanName(rawName)
		if err != nil {
			return 0, err
		}
		if err := checkNotAPerson(ctx, tx, actor, name); err != nil {
			return 0, err
		}
		founded, err := tx.CountTeamsFounded(ctx, c.ID, actor.ID)
		if err != nil {
			return 0, err
		}
		if founded >= maxFounded {
			return 0, problem.New(problem.RateLimited, "you have founded %d teams here, which is the limit; join one, or ask the organiser", founded)
		}
		id, err = tx.CreateTeam(ctx, c.ID, actor.ID, store.TeamName(c.ID, name, account.NameKey(name)))
		if err == nil && id == 0 {
			return 0, account.NameTaken(name)
		}
		return id, err
	})
	return id, err
}

// checkNotAPerson keeps a team from passing for someone else, or for the house, on a leaderboard.
func checkNotAPerson(ctx context.Context, tx *store.Tx, actor *identity.User, name string) error {
	user, err := tx.KnownUser(ctx, account.NameKey(name))
	if problem.Is(err, problem.NotFound) || err == nil && user.ID == actor.ID {
		return nil
	}
	return cmp.Or(err, account.NameTaken(name))
}

// Leave takes the actor out of their team, which keeps its bots.
func (s *Service) Leave(ctx context.Context, actor *identity.User, c contest.Contest) (err error) {
	defer problem.Doing(&err, "leave a team in %s", c.Slug)
	return s.change(ctx, actor, c, func(tx *store.Tx, teamID int64) error {
		if teamID == 0 {
			return inNoTeam()
		}
		return lifecycle.MoveToTeams(ctx, tx, c.ID, lifecycle.TeamMove{UserID: actor.ID})
	})
}

func inNoTeam() error { return problem.New(problem.Conflict, "you are in no team here") }
