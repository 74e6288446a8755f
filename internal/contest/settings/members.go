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
	if err := c.CheckNotArchived(); err != nil {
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
	refusal := problem.New(problem.Forbidden, "this contest needs its invite code: ask the organiser for it")
	return s.checkCode(ctx, actor, c.ID, code, settings.InviteCode, refusal)
}

// AcceptInvitation is Join for a contest that the actor may not see yet. Without the right code, a private contest
// is refused in the same words, and under the same limit, as one that does not exist.
func (s *Service) AcceptInvitation(ctx context.Context, actor *identity.User, slug, code string) (err error) {
	defer problem.Doing(&err, "accept an invitation to %.40q", slug)
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	c, err := s.db.ContestBySlug(ctx, slug)
	if err == nil {
		return s.Join(ctx, actor, c, code)
	}
	c, err = s.db.ContestBySlug(identity.WithoutReader(ctx), slug)
	var settings contest.AllSettings
	if err == nil && !c.RegistrationClosed && c.ArchivedAt == nil {
		settings, err = s.db.AllSettings(ctx, c.ID)
	}
	if err != nil && !problem.Is(err, problem.NotFound) {
		return err
	}
	refusal := problem.New(problem.NotFound, "no contest can be joined with this address and invite code; check the link, or ask the organiser")
	if err := s.checkCode(ctx, actor, 0, code, settings.InviteCode, refusal); err != nil {
		return err
	}
	return s.db.AddParticipant(ctx, c.ID, actor.ID)
}

// checkCode counts guesses by contest. With 0, those at all unseen contests count together.
func (s *Service) checkCode(ctx context.Context, actor *identity.User, contestID int64, given, code string, refusal error) error {
	given = strings.TrimSpace(given)
	if given == "" {
		return refusal // that is no guess
	}
	user := fmt.Sprint(contestID, "/", actor.ID)
	if err := s.guessesByUser.Take(user); err != nil {
		return err
	}
	if err := s.guessesByAddress.Take(fmt.Sprint(contestID, "/", limit.Address(ctx))); err != nil {
		return err
	}
	if subtle.ConstantTimeCompare([]byte(given), []byte(code)) != 1 {
		return refusal
	}
	s.guessesByUser.Forget(user)
	return nil
}
