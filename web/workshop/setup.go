package workshop

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// setupForm chooses whom the working copy meets, where, and on which seed.
type setupForm struct {
	contest contest.Contest
	typed   ui.Form
	// opponents has one for each seat beside the reader's at the largest table. The first few of them play.
	opponents []int64
	playing   int
	// groups are by the role of their versions.
	groups map[string][]parts.ChoiceGroup
}

// setupForm starts from the reader's last setup, or the match in ?match=, and then takes what the request names.
func (p pages) setupForm(r *http.Request, s screen) (setupForm, error) {
	ctx, c := r.Context(), s.desk.Contest
	setup, err := s.desk.Setup(ctx)
	if err != nil {
		return setupForm{}, err
	}
	if r.Form.Has("match") && s.report != nil {
		setup = s.report.again(setup, s.desk.Bot.Role)
	}
	if r.Form.Has("opponent") {
		setup.Opponents = parts.ParseOpponents(c, r.Form["opponent"])
	}
	f := setupForm{contest: c, opponents: make([]int64, slices.Max(c.Game.SeatCounts)-1)}
	f.playing = copy(f.opponents, c.FitOpponents(setup.Opponents))
	values := url.Values{"plays_in": {setup.Division}, "seat": {strconv.Itoa(setup.Seat)}, "seed": {seedText(setup.Seed)}}
	for _, name := range []string{"seat", "seed", "plays_in"} {
		if r.Form.Has(name) {
			values.Set(name, r.Form.Get(name))
		}
	}
	if r.Method == http.MethodGet && r.Form.Has("division") {
		values.Set("plays_in", r.Form.Get("division"))
	}
	if players := int(ui.FormID(r, "players")); slices.Contains(c.Game.SeatCounts, players) {
		f.playing = players - 1
	}
	values.Set("players", strconv.Itoa(f.playing+1))
	f.typed = ui.Form{Values: values}
	f.groups, err = p.opponents(ctx, s, f.opponents)
	return f, err
}

func (p pages) opponents(ctx context.Context, s screen, chosen []int64) (map[string][]parts.ChoiceGroup, error) {
	groups := map[string][]parts.ChoiceGroup{}
	own := parts.ChoiceGroup{Label: ui.Tr(ctx, "Your bots")}
	for _, version := range s.history.versions {
		if version.Status != contest.Failed {
			own.Choices = append(own.Choices, ui.Choice{Value: parts.ID(version.ID), Label: version.Bot + " " + parts.VersionName(ctx, version.Version)})
		}
	}
	if len(own.Choices) > 0 {
		groups[s.desk.Bot.Role] = []parts.ChoiceGroup{own}
	}
	boards, err := p.cache.Boards(ctx, s.desk.Contest)
	if err != nil {
		return nil, err
	}
	for _, board := range boards {
		groups[board.Division.Role] = parts.AddOpponents(ctx, groups[board.Division.Role], board.Division, board.Rows)
	}
	for _, id := range chosen {
		version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
		if problem.Is(err, problem.NotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if version.ContestID == s.desk.Contest.ID && !parts.Offers(groups[version.Role], id) {
			groups[version.Role] = append(groups[version.Role], parts.ChosenGroup(ctx, version))
		}
	}
	return groups, nil
}

func (f setupForm) divisionChoices(ctx context.Context) (choices []ui.Choice) {
	for _, division := range f.contest.Game.Divisions {
		choices = append(choices, ui.Choice{Value: division.Name, Label: ui.In(ctx, division.Title)})
	}
	return choices
}

func (f setupForm) playerChoices() (choices []ui.Choice) {
	for _, count := range slices.Sorted(slices.Values(f.contest.Game.SeatCounts)) {
		choices = append(choices, ui.Choice{Value: strconv.Itoa(count), Label: strconv.Itoa(count)})
	}
	return choices
}

func chosen(id int64) ui.Form { return ui.Form{Values: url.Values{"opponent": {parts.ID(id)}}} }
