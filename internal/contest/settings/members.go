package settings

import (
	"context"
	"crypto/subtle"
	"fmt"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
)

// Attempts at a contest's invite code in ten minutes. A whole lecture hall may join from one address.
const (
	guessesOfAUser     = 10
	guessesOfAnAddress = 1000
)

// NeedsInvite reports whether the actor must give the invite code before submitting.
func (s *Service) NeedsInvite(ctx context.Context, actor *identity.User, c contest.Contest) (bool, error) {
	if !c.InviteOnly || c.RegistrationClosed {
		return false, nil
	}
	inside, err := s.isInside(ctx, actor, c)
	return !inside, err
}

// isInside asks the database, since the actor may have joined after their account was read.
func (s *Service) isInside(ctx context.Context, actor *identity.User, c contest.Contest) (bool, error) {
	if actor == nil || identity.Organises(actor, c.ID) {
		return actor != nil, nil
	}
	return s.db.IsParticipant(ctx, c.ID, actor.ID)
}

// Admit is Join for those who may not take part without it, and lets all others pass.
func (s *Service) Admit(ctx context.Context, actor *identity.User, c contest.Contest, code string) error {
	if c.OpenToAll() {
		return nil
	}
	return s.Join(ctx, actor, c, code)
}

// Join makes the actor a participant, given the contest's invite code if it has one.
// It changes nothing for those who take part in the contest or organise it.
func (s *Service) Join(ctx context.Context, actor *identity.User, c contest.Contest, code string) (err error) {
	defer problem.Doing(&err, "join %s", c.Slug)
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	inside, err := s.isInside(ctx, actor, c)
	if err != nil || inside {
		return err
	}
	if !c.OpenToAll() {
		if err := s.checkInvitation(ctx, actor, c, code); err != nil {
			return err
		}
	}
	return s.db.AddParticipant(ctx, c.ID, actor.ID)
}

func (s *Service) checkInvitation(ctx context.Context, actor *identity.User, c contest.Contest, code string) error {
	settings, err := s.db.AllSettings(ctx, c.ID)
	if err != nil {
		return err
	}
	if settings.RegistrationClosed || settings.InviteCode == "" {
		return problem.New(problem.Forbidden, "registration for this contest is closed: ask the organiser to add you")
	}
	return s.checkCode(ctx, actor, c, strings.TrimSpace(code), settings.InviteCode)
}

func (s *Service) checkCode(ctx context.Context, actor *identity.User, c contest.Contest, given, code string) error {
	refusal := problem.New(problem.Forbidden, "this contest needs its invite code: ask the organiser for it")
	if given == "" {
		return refusal // that is no guess
	}
	user := fmt.Sprint(c.ID, "/", actor.ID)
	if err := s.guessesByUser.Take(user); err != nil {
		return err
	}
	if err := s.guessesByAddress.Take(fmt.Sprint(c.ID, "/", limit.Address(ctx))); err != nil {
		return err
	}
	if subtle.ConstantTimeCompare([]byte(given), []byte(code)) != 1 {
		return refusal
	}
	s.guessesByUser.Forget(user)
	return nil
}
