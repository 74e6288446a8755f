// Package participants lets a contest's organisers say who is in it, by roster or one by one, hand out first-login links,
// follow everyone's progress and grant extensions. Real names and student ids leave it only for organisers.
package participants

import (
	"cmp"
	"context"
	"slices"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Service is safe for concurrent use.
type Service struct{ db *store.Store }

// New returns the service.
func New(db *store.Store) *Service { return &Service{db: db} }

// List returns everyone in a contest, by student id and then by name.
func (s *Service) List(ctx context.Context, actor *identity.User, c contest.Contest) (_ []contest.ParticipantProgress, err error) {
	defer problem.Doing(&err, "list the participants of %s", c.Slug)
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	people, err := s.db.Participants(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	bots, err := s.db.BotsProgress(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	byOwner := map[int64][]contest.BotProgress{}
	for _, bot := range bots {
		byOwner[bot.OwnerID] = append(byOwner[bot.OwnerID], bot)
	}
	all := make([]contest.ParticipantProgress, len(people))
	for i, person := range people {
		all[i] = contest.ParticipantProgress{Participant: person, Bots: byOwner[person.OwnerID]}
	}
	return all, nil
}

// Find returns a participant by any spelling of their account's name.
func (s *Service) Find(ctx context.Context, actor *identity.User, c contest.Contest, name string) (contest.ParticipantProgress, error) {
	all, err := s.List(ctx, actor, c)
	if err != nil {
		return contest.ParticipantProgress{}, err
	}
	return named(all, name, func(p contest.ParticipantProgress) string { return p.Name })
}

func find(ctx context.Context, q store.Queries, c contest.Contest, name string) (contest.Participant, error) {
	people, err := q.Participants(ctx, c.ID)
	if err != nil {
		return contest.Participant{}, err
	}
	return named(people, name, func(p contest.Participant) string { return p.Name })
}

func named[T any](people []T, name string, nameOf func(T) string) (T, error) {
	cleaned, _ := account.CleanName(name) // what is not a name is nobody's
	key := account.NameKey(cleaned)
	at := slices.IndexFunc(people, func(person T) bool { return account.NameKey(nameOf(person)) == key })
	if at < 0 {
		return *new(T), problem.New(problem.NotFound, "this contest has no such participant")
	}
	return people[at], nil
}

// manage runs an organiser's change under the contest's lock, which puts all changes of its participants and teams in a row.
func (s *Service) manage(ctx context.Context, actor *identity.User, c contest.Contest, change func(*store.Tx) error) error {
	if err := cmp.Or(identity.RequireOrganiser(actor, c.ID), c.CheckNotArchived()); err != nil {
		return err
	}
	return s.db.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		return change(tx)
	})
}

// Remove takes someone out of a contest and their team, and withdraws their own bots. Their account stays.
func (s *Service) Remove(ctx context.Context, actor *identity.User, c contest.Contest, name string) (err error) {
	defer problem.Doing(&err, "remove a participant of %s", c.Slug)
	return s.manage(ctx, actor, c, func(tx *store.Tx) error {
		person, err := find(ctx, tx.Queries, c, name)
		if err != nil {
			return err
		}
		if err := lifecycle.RemoveParticipant(ctx, tx, c.ID, person.UserID); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "participant.remove", c.Slug, person.Name)
	})
}
