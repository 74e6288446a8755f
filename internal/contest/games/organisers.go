package games

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
)

// VersionsFor lists, for a contest's organisers, the installed versions of its game that are ready, newest first.
func (s *Service) VersionsFor(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.Installation, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	all, err := s.db.Installations(ctx)
	versions := slices.DeleteFunc(all, func(v contest.Installation) bool { return v.Game != c.Game.Name || v.Number == 0 })
	slices.SortFunc(versions, func(a, b contest.Installation) int { return b.Number - a.Number })
	return versions, err
}

// FailuresIn lists, for a contest's organisers, its latest matches that the referee of its present version could not finish.
func (s *Service) FailuresIn(ctx context.Context, actor *identity.User, c contest.Contest) ([]contest.RefereeFailure, error) {
	if err := identity.RequireOrganiser(actor, c.ID); err != nil {
		return nil, err
	}
	return s.db.RefereeFailures(ctx, c.GameVersionID, c.ID)
}
