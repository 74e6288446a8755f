package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/rating"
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
	var comparison contest.Comparison
	s.Await("the weaker version has lost, and a seed has been weighed", func() (any, bool) {
		comparison = must(s.Store.ComparisonByID(t.Context(), id))(t)
		return comparison, comparison.Result.Pairs > 0 && len(must(s.Contests.Comparisons.Setbacks(t.Context(), comparison, 1))(t)) > 0
	})
	owner.leadsTo(owner.post(page + "/stop"))
	s.Settle()

	comparison = must(s.Store.ComparisonByID(t.Context(), id))(t)
	verdict := map[rating.Verdict]string{rating.Undecided: "Cannot tell", rating.Worse: "Worse"}[comparison.Result.Verdict]
	worst := must(s.Contests.Comparisons.Setbacks(t.Context(), comparison, 1))(t)[0]
	low := strings.Replace(fmt.Sprintf("%+.0f …", comparison.Result.Low), "-", "−", 1)
	shown := owner.get(page).says(botName+" v1 against "+botName+" v2", low, fmt.Sprint(*worst.Seed))
	if got := shown.where("data-verdict", string(comparison.Result.Verdict)); len(got) != 1 || !comparison.Done || !strings.HasPrefix(textOf(got[0]), verdict) {
		t.Errorf("the page does not give the verdict of %+v", comparison)
	}
	if len(shown.where("href", fmt.Sprint("/matches/", worst.ID))) == 0 || len(owner.get(form).where("href", page)) != 1 {
		t.Error("the worst seed's replay, or the comparison itself, is not linked")
	}
	s.checkPrivate(t, worst)
}

// checkPrivate wants a comparison's game to be for its owner and admins alone, on every route that shows or lists one.
func (s *cup) checkPrivate(t *testing.T, played contest.Match) {
	path := fmt.Sprint("/matches/", played.ID)
	own, house := played.Seated[0], played.Seated[1]
	lists := []string{
		fmt.Sprintf("/bots/%d/matches?submission=%d&against=%d", own.BotID, own.SubmissionID, house.SubmissionID),
		fmt.Sprintf("/bots/%d/matches?submission=%d&against=%d", house.BotID, house.SubmissionID, own.SubmissionID),
	}
	for reader, status := range map[*identity.User]int{nil: 403, s.User("onlooker"): 403, s.entrant: 200, s.Admin: 200} {
		c := newClient(t, s.Server, reader)
		for _, suffix := range []string{"", "/frames", "/frames?teaser=1", "/download", "/input/1", "/stderr/1"} {
			c.get(path + suffix).is(status)
		}
		for _, list := range lists {
			page := c.get(fmt.Sprint(list, "&before=", played.ID+1)).is(200)
			if listed := slices.Contains(linksOf(page), path); listed != (status == 200) {
				t.Errorf("%s lists the game to %+v: %t", page.request, reader, listed)
			}
		}
		if status == 200 {
			continue
		}
		c.get("/contests/yard/matches").is(200).omits("Comparison")
		for _, page := range []string{"/bots/%[1]d", "/bots/%[1]d/matches", "/submissions/%[2]d"} {
			c.get(fmt.Sprintf(page, house.BotID, house.SubmissionID)).is(200).omits("Comparison")
		}
	}
}
