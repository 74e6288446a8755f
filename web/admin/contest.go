package admin

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

// management is what an organiser looks after in one contest.
type management struct {
	contest.Contest
	inviteCode    string
	workload      workload
	announcements []contest.Announcement
	reruns        []contest.Rerun
	disqualified  []contest.Bot
}

func (p pages) loadManagement(ctx context.Context, c contest.Contest) (d management, err error) {
	settings, err := p.contests.Settings.All(ctx, ui.User(ctx), c)
	if err != nil {
		return d, err
	}
	d.Contest, d.inviteCode = c, settings.InviteCode
	d.announcements, err = p.contests.Settings.Announcements(ctx, c)
	if err != nil {
		return d, err
	}
	d.reruns, err = p.contests.Reruns.List(ctx, ui.User(ctx), c)
	if err != nil {
		return d, err
	}
	d.workload, err = p.contestWorkload(ctx, c)
	if err != nil {
		return d, err
	}
	d.disqualified, err = p.contests.Rulings.Disqualified(ctx, c)
	return d, err
}

func (p pages) manage(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	d, err := p.loadManagement(r.Context(), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, managePage(d, nil))
}

// announced leads back to the page, or shows it with a refusal at the announcement that the path names.
func (p pages) announced(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error, notice locale.Text) error {
	if refusal == nil {
		return ui.Redirect(w, r, contestPath(c.Slug), notice)
	}
	if problem.Is(refusal, problem.NotFound) {
		return refusal
	}
	d, err := p.loadManagement(r.Context(), c)
	return respond(w, r, func(f ui.Form) templ.Component { return managePage(d, map[int64]ui.Form{ui.PathID(r, "id"): f}) }, err, refusal)
}

func (p pages) announce(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	err := p.contests.Settings.Announce(r.Context(), ui.User(r.Context()), c, r.Form.Get("body"))
	return p.announced(w, r, c, err, locale.New("The announcement is posted."))
}

func (p pages) editAnnouncement(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	err := p.contests.Settings.EditAnnouncement(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id"), r.Form.Get("text"))
	return p.announced(w, r, c, err, locale.New("The announcement is changed."))
}

func (p pages) deleteAnnouncement(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.Settings.DeleteAnnouncement(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestPath(c.Slug), locale.New("The announcement is deleted."))
}
