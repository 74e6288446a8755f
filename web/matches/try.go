package matches

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// ownVersionsOffered bounds how many of each of the reader's bots' versions the form lists.
const ownVersionsOffered = 10

func seatField(seat int) string { return fmt.Sprint("seat", seat+1) }

// tryForm is what may be put in each seat.
type tryForm struct {
	contest contest.Contest
	// groups are by role.
	groups map[string][]parts.ChoiceGroup
}

func (p pages) showTry(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Catalog.Contest(ctx, ui.PathText(r, "slug"))
	err = cmp.Or(err, identity.RequireUser(ui.User(ctx)), c.CheckPlayable())
	if err != nil {
		return err
	}
	// A link that names the seats, as from a match, may mean a smaller table than the contest's.
	seats := c.Seats
	if r.Form.Has(seatField(0)) {
		seats = slices.Min(c.Game.SeatCounts)
	}
	for _, field := range []string{"submission", "opponent"} {
		if err := p.seatNamed(ctx, c, r.Form, ui.FormID(r, field), field == "opponent"); err != nil {
			return err
		}
	}
	form, err := p.tryForm(r, c)
	if err != nil {
		return err
	}
	if err := p.fillSeats(r, form, seats); err != nil {
		return err
	}
	return ui.Render(w, r, tryPage(form, ui.Form{Values: r.Form}))
}

// seatNamed puts a version that a link named in the first seat of its role, or in the second if it is an opponent.
func (p pages) seatNamed(ctx context.Context, c contest.Contest, values url.Values, id int64, opponent bool) error {
	if id == 0 {
		return nil
	}
	version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
	if err != nil {
		return err
	}
	seat := slices.Index(c.Seating(version.Role, 1, 0), 1)
	if opponent && c.Game.Symmetric() {
		seat = 1
	}
	values.Set(seatField(seat), parts.ID(version.ID))
	return nil
}

// fillSeats gives each empty one of the first seats its first choice, which is the reader's newest version if they have one.
// Where seats are alike, the others go to the anchor of the first one's league instead.
func (p pages) fillSeats(r *http.Request, f tryForm, seats int) error {
	ctx, rules := r.Context(), f.contest.Game
	for seat := range seats {
		groups := f.groups[rules.RoleOf(seat).Name]
		if r.Form.Has(seatField(seat)) || len(groups) == 0 {
			continue
		}
		group := groups[0]
		if seat > 0 && rules.Symmetric() {
			first, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), ui.FormID(r, seatField(0)))
			if err != nil {
				return err
			}
			league := parts.DivisionTitle(ctx, f.contest, first.Division)
			group = groups[max(0, slices.IndexFunc(groups, func(g parts.ChoiceGroup) bool { return g.Label == league }))]
		}
		r.Form.Set(seatField(seat), group.Choices[0].Value)
	}
	return nil
}

func (p pages) tryForm(r *http.Request, c contest.Contest) (tryForm, error) {
	ctx := r.Context()
	form := tryForm{contest: c, groups: map[string][]parts.ChoiceGroup{}}
	own, err := p.ownVersions(ctx, c)
	if err != nil {
		return form, err
	}
	boards, err := p.cache.Boards(ctx, c)
	if err != nil {
		return form, err
	}
	for _, role := range c.Game.Roles {
		if len(own[role.Name]) > 0 {
			form.groups[role.Name] = []parts.ChoiceGroup{{Label: ui.Tr(ctx, "Your bots"), Choices: own[role.Name]}}
		}
	}
	for _, board := range boards {
		form.groups[board.Division.Role] = parts.AddOpponents(ctx, form.groups[board.Division.Role], board.Division, board.Rows)
	}
	for seat := range slices.Max(c.Game.SeatCounts) {
		role := c.Game.RoleOf(seat).Name
		form.groups[role], err = p.offerChosen(ctx, form.groups[role], ui.FormID(r, seatField(seat)))
		if err != nil {
			return form, err
		}
	}
	return form, nil
}

// offerChosen makes sure that a version which is already chosen is among the choices.
func (p pages) offerChosen(ctx context.Context, groups []parts.ChoiceGroup, id int64) ([]parts.ChoiceGroup, error) {
	if id == 0 || parts.Offers(groups, id) {
		return groups, nil
	}
	version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
	if problem.Is(err, problem.NotFound) {
		return groups, nil
	}
	return append(groups, parts.ChosenGroup(ctx, version)), err
}

// ownVersions lists by role what the reader has that can play, each bot's newest first.
func (p pages) ownVersions(ctx context.Context, c contest.Contest) (map[string][]ui.Choice, error) {
	bots, err := p.contests.Submissions.BotsOf(ctx, ui.UserID(ctx))
	if err != nil {
		return nil, err
	}
	own := map[string][]ui.Choice{}
	for _, bot := range slices.Backward(bots) {
		if bot.ContestID != c.ID {
			continue
		}
		versions, err := p.contests.Submissions.Versions(ctx, ui.User(ctx), bot.ID)
		if err != nil {
			return nil, err
		}
		versions = slices.DeleteFunc(versions, func(v contest.Submission) bool { return v.Status == contest.Failed })
		for _, version := range versions[:min(len(versions), ownVersionsOffered)] {
			own[bot.Role] = append(own[bot.Role], ui.Choice{Value: parts.ID(version.ID), Label: bot.Name + " " + parts.VersionName(ctx, version.Version)})
		}
	}
	return own, nil
}

func (p pages) try(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Catalog.Contest(ctx, ui.PathText(r, "slug"))
	err = cmp.Or(err, identity.RequireUser(ui.User(ctx)))
	if err != nil {
		return err
	}
	request := matches.TryRequest{League: r.PostForm.Get("league")}
	for seat := range slices.Max(c.Game.SeatCounts) {
		if id := ui.FormID(r, seatField(seat)); id != 0 || seat < slices.Min(c.Game.SeatCounts) {
			request.Seats = append(request.Seats, id)
		}
	}
	var id int64
	var refusal error
	request.Seed, refusal = parts.ParseSeed(r.PostForm.Get("seed"))
	if refusal == nil {
		id, refusal = p.contests.Matches.Try(ctx, ui.User(ctx), c, request)
	}
	if refusal == nil {
		return ui.Redirect(w, r, parts.MatchPath(id), locale.Text{})
	}
	form, err := p.tryForm(r, c)
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, func(typed ui.Form) templ.Component { return tryPage(form, typed) })
}

func leagueChoices(ctx context.Context, c contest.Contest) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "That of the first bot")}}
	for _, league := range c.Game.Leagues() {
		choices = append(choices, ui.Choice{Value: league, Label: parts.LeagueTitle(ctx, c, league)})
	}
	return choices
}
