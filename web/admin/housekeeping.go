package admin

import (
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func housekeepingPath(slug string) string { return contestPath(slug) + "/housekeeping" }

// showHousekeeping answers with the page, and with why one of its forms was refused, if it was.
func (p pages) showHousekeeping(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error) error {
	organisers, err := p.contests.Settings.Organisers(r.Context(), ui.User(r.Context()), c)
	return respond(w, r, func(f ui.Form) templ.Component { return housekeepingPage(c, organisers, f) }, err, refusal)
}

func (p pages) housekeeping(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	return p.showHousekeeping(w, r, c, nil)
}

func (p pages) addOrganiser(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Settings.AddOrganiser(r.Context(), ui.User(r.Context()), c, r.Form.Get("organiser")); err != nil {
		return p.showHousekeeping(w, r, c, err)
	}
	return ui.Redirect(w, r, housekeepingPath(c.Slug), locale.New("The organisers are changed."))
}

func (p pages) removeOrganiser(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	actor, name := ui.User(r.Context()), r.Form.Get("name")
	if err := p.contests.Settings.RemoveOrganiser(r.Context(), actor, c, name); err != nil {
		return p.showHousekeeping(w, r, c, err)
	}
	next := housekeepingPath(c.Slug)
	if name == actor.Name && !actor.IsAdmin {
		next = "/" // they have just shut themselves out of this page
	}
	return ui.Redirect(w, r, next, locale.New("The organisers are changed."))
}

func (p pages) setArchived(archived bool, notice locale.Text) ui.Handler {
	return p.inContest(func(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
		if err := p.contests.Settings.SetArchived(r.Context(), ui.User(r.Context()), c, archived); err != nil {
			return p.showHousekeeping(w, r, c, err)
		}
		return ui.Redirect(w, r, housekeepingPath(c.Slug), notice)
	})
}

func (p pages) copyContest(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	copied, err := p.contests.Settings.Copy(r.Context(), ui.User(r.Context()), c, strings.TrimSpace(r.Form.Get("slug")), r.Form.Get("title"))
	if err != nil {
		return p.showHousekeeping(w, r, c, err)
	}
	return ui.Redirect(w, r, contestPath(copied.Slug)+"/settings", locale.New("This is the copy. It has no dates yet."))
}

func (p pages) deleteContest(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Settings.Delete(r.Context(), ui.User(r.Context()), c, r.Form.Get("proof")); err != nil {
		return p.showHousekeeping(w, r, c, err)
	}
	return ui.Redirect(w, r, "/admin", locale.New("The contest is deleted."))
}
