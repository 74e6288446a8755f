package shows

import (
	"context"
	"math"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/excitement"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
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
		replay, rules, err := s.Replay(ctx, Game{id})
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

// Game is a match that a show has revealed. Its number stays in here, and it can be the key of a cache.
type Game struct{ matchID int64 }

// Game returns the game that a contest's show is playing, provided that the show is at a given step.
func (s *Service) Game(ctx context.Context, c contest.Contest, step int) (_ Game, err error) {
	defer problem.Doing(&err, "find the game of the show of %s", c.Slug)
	show, _, err := s.running(ctx, c)
	if err != nil && problem.From(err) == nil {
		return Game{}, err
	}
	if err != nil || show.Step != step || show.MatchID == 0 {
		return Game{}, problem.New(problem.NotFound, "the show is not playing a game at that step")
	}
	return Game{show.MatchID}, nil
}

// Replay returns a game's replay, and the rules that it was played by.
func (s *Service) Replay(ctx context.Context, revealed Game) (*match.Replay, *game.Game, error) {
	row, err := s.db.MatchByID(ctx, revealed.matchID)
	if err != nil {
		return nil, nil, err
	}
	seen, err := matches.Views(ctx, s.db.Queries, row)
	if err != nil {
		return nil, nil, err
	}
	return s.matches.Replay(ctx, seen[0])
}
