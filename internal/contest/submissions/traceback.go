package submissions

import (
	"context"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/match"
)

// traceback is what a version that failed its trial wrote to stderr on the turn of its fault.
func (s *Service) traceback(ctx context.Context, version contest.Summary) (string, error) {
	if version.Status != contest.Failed {
		return "", nil
	}
	stored, err := s.db.TrialFaultLog(ctx, version.ID)
	if err != nil || stored == nil {
		return "", err
	}
	log, err := match.DecodeLog(stored)
	if err != nil || len(log) == 0 {
		return "", err
	}
	_, text := match.SplitDrawing(log[len(log)-1])
	return strings.TrimRight(contest.Storable(string(text)), "\n"), nil
}
