package submissions

import (
	"context"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
)

// SameSource reports whether two submissions have the same files. It is false unless the actor may read both.
func (s *Service) SameSource(ctx context.Context, actor *identity.User, oneID, otherID int64) (_ bool, err error) {
	defer problem.Doing(&err, "compare the sources of submissions %d and %d", oneID, otherID)
	one, err := s.find(ctx, oneID)
	if err != nil {
		return false, err
	}
	other, err := s.find(ctx, otherID)
	if err != nil {
		return false, err
	}
	readable := view(actor, one).Origin != nil && view(actor, other).Origin != nil
	return readable && one.SourceHash == other.SourceHash, nil
}

// OnTrialForPromotion reports whether a submission is being tried under the rules of the league above.
func (s *Service) OnTrialForPromotion(ctx context.Context, id int64) (bool, error) {
	row, err := s.find(ctx, id)
	return row.TrialDivision != "", problem.While(err, "read the promotion of submission %d", id)
}
