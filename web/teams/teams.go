// Package teams has the page on which everyone sees a contest's teams, and participants form theirs.
package teams

import (
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

type pages struct{ contests *services.Services }

// Routes adds the page to a router.
func Routes(router chi.Router, contests *services.Services) {
	p, teams := pages{contests}, contests.Teams
	ui.Routes{
		"GET /contests/{slug}/teams": p.show,
		"POST /contests/{slug}/teams": p.act(locale.New("Your team is created. Invite its other members."),
			func(r *http.Request, actor *identity.User, c contest.Contest) error {
				_, err := teams.Create(r.Context(), actor, c, r.Form.Get("name"))
				return err
			}),
		"POST /contests/{slug}/teams/leave": p.act(locale.New("You have left the team."),
			func(r *http.Request, actor *identity.User, c contest.Contest) error {
				return teams.Leave(r.Context(), actor, c)
			}),
		"POST /contests/{slug}/teams/invite":       p.act(locale.New("The invitation is on their page of this contest's teams."), forInvitee(teams.Invite)),
		"POST /contests/{slug}/teams/uninvite":     p.act(locale.New("The invitation is taken back."), forInvitee(teams.Uninvite)),
		"POST /contests/{slug}/teams/{id}/accept":  p.act(locale.New("You have joined the team."), forTeam(teams.Accept)),
		"POST /contests/{slug}/teams/{id}/decline": p.act(locale.New("The invitation is declined."), forTeam(teams.Decline)),
	}.AddTo(router)
}

type action func(*http.Request, *identity.User, contest.Contest) error

func forInvitee(do func(context.Context, *identity.User, contest.Contest, string) error) action {
	return func(r *http.Request, actor *identity.User, c contest.Contest) error {
		return do(r.Context(), actor, c, r.Form.Get("invitee"))
	}
}

func forTeam(do func(context.Context, *identity.User, contest.Contest, int64) error) action {
	return func(r *http.Request, actor *identity.User, c contest.Contest) error {
		return do(r.Context(), actor, c, ui.PathID(r, "id"))
	}
}

func (p pages) show(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Catalog.Contest(ctx, ui.PathText(r, "slug"))
	if err != nil {
		return err
	}
	overview, err := p.contests.Teams.Overview(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, teamsPage(c, overview, ui.Form{}))
}

// act does something, and leads back to the page.
func (p pages) act(notice locale.Text, do action) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		ctx := r.Context()
		c, err := p.contests.Catalog.Contest(ctx, ui.PathText(r, "slug"))
		if err != nil {
			return err
		}
		refusal := do(r, ui.User(ctx), c)
		if refusal == nil {
			return ui.Redirect(w, r, parts.TeamsPath(c.Slug), notice)
		}
		overview, err := p.contests.Teams.Overview(ctx, ui.User(ctx), c)
		if err != nil {
			return err
		}
		return ui.Refuse(w, r, refusal, func(f ui.Form) templ.Component { return teamsPage(c, overview, f) })
	}
}
