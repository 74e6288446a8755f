package shows

import (
	"context"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/excitement"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// maxDuels bounds the games between a table's best two among which one is chosen.
const maxDuels = 200

// acts reads a rerun's results, the lowest league first, with the rulings made since it was published.
// It leaves out a league or a role in which no contestant has a rank, and has none while the rerun is being played.
func (s *Service) acts(ctx context.Context, c contest.Contest, rerunID int64) ([]*act, error) {
	runs, err := s.db.RunsOf(ctx, c.ID)
	if err != nil {
		return nil, err
	}
	var acts []*act
	for _, run := range slices.Backward(runs) {
		if run.RerunID != rerunID {
			continue
		}
		if !run.Complete {
			return nil, nil
		}
		latest := runs[slices.IndexFunc(runs, func(other store.Run) bool { return other.ID == run.ID || other.Final && other.BaseID == run.ID })]
		found, err := s.actsOf(ctx, c, latest.Run)
		if err != nil {
			return nil, err
		}
		acts = append(acts, found...)
	}
	return slices.DeleteFunc(acts, func(a *act) bool { return len(contest.PodiumOf(a.placings).Places) == 0 }), nil
}

func (s *Service) actsOf(ctx context.Context, c contest.Contest, run contest.Run) ([]*act, error) {
	if run.Format == contest.Knockout {
		whole, err := s.standings.Bracket(ctx, run)
		return []*act{{divisions: c.DivisionNames(run.League), bracket: &whole, placings: whole.Placings()}}, err
	}
	var acts []*act
	for _, division := range c.DivisionNames(run.League) {
		rows, _, err := s.db.Rows(ctx, run.ID, division, contest.RowFilter{Limit: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		table := &act{divisions: []string{division}, placings: contest.PlacingsOf(rows)}
		acts = append(acts, table)
		if len(rows) < 2 {
			continue
		}
		filter := contest.MatchFilter{SubmissionID: rows[0].SubmissionID, OpponentSubmissionID: rows[1].SubmissionID, Counted: true, Limit: maxDuels}
		duels, err := s.db.Matches(ctx, nil, filter, run)
		if err != nil {
			return nil, err
		}
		for _, duel := range duels {
			table.duels = append(table.duels, duel.ID)
		}
	}
	return acts, nil
}

// mostExciting returns 0 if none of some matches has a replay any more.
func (s *Service) mostExciting(ctx context.Context, ids []int64) (int64, error) {
	best, bestValue := int64(0), -1.0
	for _, id := range ids {
		replay, rules, err := s.replay(ctx, Game{id})
		if problem.Is(err, problem.NotFound) {
			continue
		}
		if err != nil {
			return 0, err
		}
		score, err := excitement.Of(rules, replay)
		if err != nil {
			return 0, err
		}
		if score.Value > bestValue {
			best, bestValue = id, score.Value
		}
	}
	return best, nil
}
