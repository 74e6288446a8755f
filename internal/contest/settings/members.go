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
	switch {
	case !c.InviteOnly || identity.IsAdmin(actor):
		return false, nil
	case actor == nil:
		return true, nil
	}
	member, err := s.db.IsMember(ctx, c.ID, actor.ID)
	return !member, err
}

// Admit is Join for those who still need the invite code, and lets all others pass.
func (s *Service) Admit(ctx context.Context, actor *identity.User, c contest.Contest, code string) error {
	needed, err := s.NeedsInvite(ctx, actor, c)
	if err != nil || !needed {
		return err
	}
	return s.Join(ctx, actor, c, code)
}

// Join lets the actor into a contest, given its invite code if it has one.
func (s *Service) Join(ctx context.Context, actor *identity.User, c contest.Contest, code string) (err error) {
	defer problem.Doing(&err, "join %s", c.Slug)
	if err := identity.RequireUser(actor); err != nil {
		return err
	}
	settings, err := s.db.AllSettings(ctx, c.ID)
	if err != nil {
		return err
	}
	if settings.InviteCode != "" {
		if err := s.checkCode(ctx, actor, c, strings.TrimSpace(code), settings.InviteCode); err != nil {
			return err
		}
	}
	return s.db.AddMember(ctx, c.ID, actor.ID)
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
