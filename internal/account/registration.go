package account

import (
	"context"
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
)

// admitNewcomer decides whether someone may make themselves an account, by password or through any provider.
// It counts the attempt first, so that invite codes cannot be guessed.
func (s *Service) admitNewcomer(ctx context.Context, inviteCode string) error {
	if err := s.limits.registrations.Take(limit.Address(ctx)); err != nil {
		return err
	}
	site, err := s.store.Site(ctx)
	if err != nil {
		return problem.While(err, "find out who may register")
	}
	switch site.Registration {
	case contest.OpenRegistration:
		return nil
	case contest.ByInvitation:
		return s.checkInvitation(ctx, strings.TrimSpace(inviteCode))
	default:
		return problem.New(problem.Forbidden, "registration is closed: ask the organiser for an account")
	}
}

func (s *Service) checkInvitation(ctx context.Context, given string) error {
	codes, err := s.store.InviteCodes(ctx)
	if err != nil {
		return problem.While(err, "read the invite codes")
	}
	if !slices.ContainsFunc(codes, func(code string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(code)) == 1 }) {
		return problem.New(problem.Forbidden, "registration is by invitation: ask the organiser for an invite code or a link")
	}
	return nil
}
