package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/store"
)

func (s *cup) comparison(t *testing.T) {
	owner, form := newClient(t, s.Server, s.entrant), fmt.Sprintf("/bots/%d/compare", s.mrX.BotID)
	owner.get(form).is(200).says("needs two versions")
	better := s.Ranked(s.Submit(s.entrant, "yard", "mrx", botName, s.house(t, "heuristic")))
	random, heuristic := fmt.Sprint(s.mrX.ID), fmt.Sprint(better.ID)
	owner.get(form).holds("new", heuristic, "old", random)
	owner.get(form+"?new="+random).holds("new", random, "old", heuristic)
	owner.post(form, "new", random, "old", random).is(422).says("two different versions").holds("new", random, "old", random)

	page := owner.post(form, "new", random, "old", heuristic).is(303).location
	var id int64
	must(fmt.Sscanf(page, "/comparisons/%d", &id))(t)
	var comparison store.Comparison
	s.Until("the weaker version has lost, and a seed has been weighed", func() bool {
		comparison = must(s.Store.ComparisonByID(t.Context(), id))(t)
		return comparison.Result.Pairs > 0 && len(must(s.Contests.Setbacks(t.Context(), comparison, 1))(t)) > 0
	})
	owner.leadsTo(owner.post(page + "/stop"))
	s.Settle()

	comparison = must(s.Store.ComparisonByID(t.Context(), id))(t)
	verdict := map[rating.Verdict]string{rating.Undecided: "Cannot tell", rating.Worse: "Worse"}[comparison.Result.Verdict]
	worst := must(s.Contests.Setbacks(t.Context(), comparison, 1))(t)[0]
	low := strings.Replace(fmt.Sprintf("%+.0f …", comparison.Result.Low), "-", "−", 1)
	shown := owner.get(page).says(botName+" v1 against "+botName+" v2", low, fmt.Sprint(worst.Seed))
	if got := shown.where("data-verdict", string(comparison.Result.Verdict)); len(got) != 1 || !comparison.Done || !strings.HasPrefix(textOf(got[0]), verdict) {
		t.Errorf("the page does not give the verdict of %+v", comparison)
	}
	if len(shown.where("href", fmt.Sprint("/matches/", worst.ID))) == 0 || len(owner.get(form).where("href", page)) != 1 {
		t.Error("the worst seed's replay, or the comparison itself, is not linked")
	}
}
