package api

import (
	"net/http"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
)

const listedSetbacks = 10

func (s *server) addComparisons() {
	answer(s, route{
		id: "compare", pattern: "POST /comparisons", access: users, summary: "Test one of your versions against another", status: http.StatusAccepted,
	}, func(c caller, in *withBody[wire.ComparisonRequest]) (wire.Created, error) {
		return created(s.Contests.Comparisons.Start(c, c.user, in.Body.New, in.Body.Old))
	})
	answer(s, route{id: "list-comparisons", pattern: "GET /comparisons", access: users, summary: "Your comparisons"}, s.listComparisons)
	answer(s, route{id: "get-comparison", pattern: "GET /comparisons/{id}", access: users, summary: "A comparison and its worst games"}, s.getComparison)
	perform(s, route{id: "stop-comparison", pattern: "POST /comparisons/{id}/stop", access: users, summary: "End it with the evidence so far"},
		func(c caller, in *byID) error { return s.Contests.Comparisons.Stop(c, c.user, in.ID) })
}

func (s *server) listComparisons(c caller, in *Paging) (wire.Comparisons, error) {
	comparisons, err := s.Contests.Comparisons.Latest(c, c.user, in.reach())
	comparisons, page := pageOf(*in, comparisons)
	return wire.Comparisons{Comparisons: each(comparisons, comparisonOf), Page: page}, err
}

func (s *server) getComparison(c caller, in *byID) (wire.Comparison, error) {
	comparison, err := s.Contests.Comparisons.Comparison(c, c.user, in.ID)
	if err != nil {
		return wire.Comparison{}, err
	}
	setbacks, err := s.Contests.Comparisons.Setbacks(c, comparison, listedSetbacks)
	if err != nil {
		return wire.Comparison{}, err
	}
	described := comparisonOf(comparison)
	described.Setbacks, err = s.describeMatches(c, setbacks)
	return described, err
}

func comparisonOf(c contest.Comparison) wire.Comparison {
	return wire.Comparison{
		ID: c.ID, New: c.NewID, Old: c.OldID, Division: c.Division, Verdict: string(c.Result.Verdict),
		Elo: c.Result.Elo, Low: c.Result.Low, High: c.Result.High, Margin: c.Result.Margin,
		Pairs: c.Result.Pairs, Budget: c.Budget, CreatedAt: c.CreatedAt,
	}
}
