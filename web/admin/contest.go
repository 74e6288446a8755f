package admin

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/ui"
)

// desk is the day-to-day of one contest.
type desk struct {
	contest.Contest
	announcements []store.Announcement
	reruns        []store.Rerun
	disqualified  []store.Bot
}

func (p pages) desk(ctx context.Context, c contest.Contest) (d desk, err error) {
	d.Contest = c
	d.announcements, err = p.contests.Store.Announcements(ctx, c.ID)
	if err != nil {
		return d, err
	}
	d.reruns, err = p.contests.Store.RerunsOf(ctx, c.ID)
	if err != nil {
		return d, err
	}
	d.disqualified, err = p.contests.Store.DisqualifiedBots(ctx, c.ID)
	return d, err
}

func (p pages) manage(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	d, err := p.desk(r.Context(), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, deskPage(d, ui.Form{}))
}

func (p pages) announce(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	d, err := p.desk(r.Context(), c)
	if err != nil {
		return err
	}
	if err := p.contests.Announce(r.Context(), ui.User(r.Context()), c, r.Form.Get("body")); err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return deskPage(d, f) })
	}
	return ui.Redirect(w, r, contestPath(c.Slug), locale.New("The announcement is posted.", "お知らせを投稿しました。"))
}

func (p pages) deleteAnnouncement(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	if err := p.contests.DeleteAnnouncement(r.Context(), ui.User(r.Context()), c, ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestPath(c.Slug), locale.New("The announcement is deleted.", "お知らせを削除しました。"))
}
