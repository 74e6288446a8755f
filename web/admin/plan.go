package admin

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/reruns"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

var (
	asOfLabel   = locale.New("Time")
	seedsLabel  = locale.New("Seeds a pair")
	budgetLabel = locale.New("Matches a league")
)

// rerunForm is the form as the query fills it in, coming back from a plan, or else with its defaults.
func rerunForm(c contest.Contest, query url.Values) ui.Form {
	if query.Has("format") {
		return ui.Form{Values: query}
	}
	values := url.Values{
		"league": c.Game.Leagues(), "rules": {c.Game.DefaultLeague}, "entrants": {"now"}, zoneField: {"UTC"},
		"format": {string(contest.RoundRobin)}, "seeds_per_pair": {"10"}, "budget": {"10000"}, "seeds": {"fresh"},
		"seeds_per_tie": {strconv.Itoa(contest.DefaultTieSeeds)},
	}
	if c.Seats > 2 {
		values.Set("format", string(contest.Finals))
	}
	if c.Closed(time.Now()) {
		values.Set("entrants", "deadline")
	}
	return ui.Form{Values: values}
}

func readRerun(c contest.Contest, values url.Values) (contest.RerunRequest, error) {
	f := fields{Values: values}
	request := contest.RerunRequest{Format: contest.Format(f.Get("format")), ReuseSeeds: f.Get("seeds") == "last", Rebuild: f.Has("rebuild")}
	request.Everyone, request.WithoutHouse = f.Has("everyone"), f.Has("without_house")
	leagues := values["league"]
	if request.Everyone && f.Has("rules") {
		leagues = []string{f.Get("rules")}
	}
	for _, league := range leagues {
		request.Divisions = append(request.Divisions, c.DivisionNames(league)...)
	}
	switch f.Get("entrants") {
	case "deadline":
		if c.Deadline == nil {
			f.refuse("this contest has no deadline; choose a time")
		} else {
			request.AsOf = new(c.Deadline.UTC())
		}
	case "time":
		request.AsOf = f.time("as_of", asOfLabel, nil)
		if request.AsOf == nil {
			f.refuse("give the time at which to take the entrants")
		}
	}
	switch request.Format {
	case contest.Finals:
		request.Budget = f.number("budget", budgetLabel)
	case contest.Knockout:
		readKnockout(&f, &request)
	default:
		request.SeedsPerPair = f.number("seeds_per_pair", seedsLabel)
	}
	return request, f.err
}

// openRerun finds the one among a contest's reruns that has not been closed.
func openRerun(reruns []contest.Rerun) (contest.Rerun, bool) {
	i := slices.IndexFunc(reruns, func(rerun contest.Rerun) bool { return rerun.ClosedAt == nil })
	if i < 0 {
		return contest.Rerun{}, false
	}
	return reruns[i], true
}

// newRerun leads to the open rerun if there is one, since a contest has one at a time.
func (p pages) newRerun(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	reruns, err := p.contests.Reruns.List(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	if open, ok := openRerun(reruns); ok {
		return ui.Redirect(w, r, rerunPath(open.ID), locale.Text{})
	}
	runs, err := p.contests.Standings.Runs(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, newRerunPage(c, runs, rerunForm(c, r.Form)))
}

func (p pages) refuseRerun(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error) error {
	runs, err := p.contests.Standings.Runs(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, func(f ui.Form) templ.Component { return newRerunPage(c, runs, f) })
}

func (p pages) planRerun(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	request, err := readRerun(c, r.Form)
	if err != nil {
		return p.refuseRerun(w, r, c, err)
	}
	plan, err := p.contests.Reruns.Plan(r.Context(), ui.User(r.Context()), c, request)
	if err != nil {
		return p.refuseRerun(w, r, c, err)
	}
	r.Form.Del("lang")
	return ui.Render(w, r, planPage(c, request, plan, r.Form.Encode()))
}

func (p pages) startRerun(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	request, err := readRerun(c, r.Form)
	if err != nil {
		return p.refuseRerun(w, r, c, err)
	}
	rerun, err := p.contests.Reruns.Start(r.Context(), ui.User(r.Context()), c, request)
	if err != nil {
		return p.refuseRerun(w, r, c, err)
	}
	return ui.Redirect(w, r, rerunPath(rerun.ID), locale.Text{})
}

func leaguesByTitle(ctx context.Context, c contest.Contest) (choices []ui.Choice) {
	for _, league := range c.Game.Leagues() {
		choices = append(choices, ui.Choice{Value: league, Label: parts.DivisionTitles(ctx, c, c.DivisionNames(league))})
	}
	return choices
}

func entrantsOf(plan reruns.Plan) (all []contest.Entrant) {
	for _, league := range plan.Leagues {
		all = append(all, league.Entrants...)
	}
	return all
}

func pinnedLate(entrants []contest.Entrant) []contest.Entrant {
	return slices.DeleteFunc(slices.Clone(entrants), func(e contest.Entrant) bool { return !e.PinnedLate })
}

// byCause groups omissions, in the order of their causes' names.
func byCause(omissions []contest.Omission) (groups [][]contest.Omission) {
	grouped := map[contest.OmissionCause][]contest.Omission{}
	for _, omission := range omissions {
		grouped[omission.Cause] = append(grouped[omission.Cause], omission)
	}
	for _, cause := range slices.Sorted(maps.Keys(grouped)) {
		groups = append(groups, grouped[cause])
	}
	return groups
}
