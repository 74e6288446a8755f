package standings

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Bracket returns the knockout of a run that the reader may see.
func (s *Service) Bracket(ctx context.Context, run contest.Run) (_ contest.Bracket, err error) {
	defer problem.Doing(&err, "read the bracket of run %d", run.ID)
	if run.Format != contest.Knockout {
		return contest.Bracket{}, problem.New(problem.NotFound, "run %d is not a knockout, so it has no bracket", run.ID)
	}
	knockout, err := s.db.KnockoutOf(ctx, run)
	if err != nil {
		return contest.Bracket{}, err
	}
	versions, err := s.db.Seats(ctx, slices.Concat(knockout.Lineup...))
	if err != nil {
		return contest.Bracket{}, err
	}
	entries, err := s.db.Entries(ctx, run.ID)
	if err != nil {
		return contest.Bracket{}, err
	}
	excluded := slices.DeleteFunc(entries, func(entry store.Entry) bool { return !entry.Excluded })
	named := contest.Bracket{Bracket: knockout.Bracket, Contenders: make([]contest.Contender, len(knockout.Lineup))}
	for entrant, ids := range knockout.Lineup {
		contender := &named.Contenders[entrant]
		contender.Disqualified = slices.ContainsFunc(excluded, func(entry store.Entry) bool { return slices.Contains(ids, entry.SubmissionID) })
		for _, id := range ids {
			contender.Versions = append(contender.Versions, versions[id])
		}
	}
	return named, nil
}
