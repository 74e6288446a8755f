package admin

import (
	"context"
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

const sitePath = "/admin/site"

func (p pages) loadSite(ctx context.Context) (formPage, error) {
	settings, err := p.contests.Site.Settings(ctx, ui.User(ctx))
	if err != nil {
		return nil, err
	}
	stored, err := p.contests.Pictures.List(ctx, ui.User(ctx), contest.Contest{})
	return func(f ui.Form) templ.Component {
		if !f.Values.Has("registration") { // it is not this form that was refused
			f.Values = url.Values{
				"name": {settings.Name}, "front_text": {settings.FrontText}, "registration": {string(settings.Registration)}, "invite_code": {settings.InviteCode},
			}
		}
		return siteSettingsPage(settings, stored, f)
	}, err
}

func (p pages) site(w http.ResponseWriter, r *http.Request) error {
	page, err := p.loadSite(r.Context())
	return respond(w, r, page, err, nil)
}

// siteChanged leads back to the site's settings, or shows them with a refusal.
func (p pages) siteChanged(w http.ResponseWriter, r *http.Request, refusal error, notice locale.Text) error {
	if refusal == nil {
		return ui.Redirect(w, r, sitePath, notice)
	}
	page, err := p.loadSite(r.Context())
	return respond(w, r, page, err, refusal)
}

func (p pages) editSite(r *http.Request, edit func(*contest.SiteSettings)) error {
	return p.contests.Site.Update(r.Context(), ui.User(r.Context()), func(s *contest.SiteSettings) error {
		edit(s)
		return nil
	})
}

func (p pages) saveSite(w http.ResponseWriter, r *http.Request) error {
	err := p.editSite(r, func(s *contest.SiteSettings) {
		s.Name, s.FrontText = r.Form.Get("name"), r.Form.Get("front_text")
		s.Registration, s.InviteCode = contest.Registration(r.Form.Get("registration")), r.Form.Get("invite_code")
	})
	return p.siteChanged(w, r, err, locale.New("The settings are saved."))
}

func (p pages) uploadLogo(w http.ResponseWriter, r *http.Request) error {
	name, _, err := p.addPicture(w, r, contest.Contest{})
	if err == nil {
		err = p.editSite(r, func(s *contest.SiteSettings) { s.Logo = name })
	}
	return p.siteChanged(w, r, err, locale.New("The logo is changed."))
}

func (p pages) removeLogo(w http.ResponseWriter, r *http.Request) error {
	return p.siteChanged(w, r, p.editSite(r, func(s *contest.SiteSettings) { s.Logo = "" }), locale.New("The logo is changed."))
}

func (p pages) uploadSitePicture(w http.ResponseWriter, r *http.Request) error {
	name, markdown, err := p.addPicture(w, r, contest.Contest{})
	if err == nil {
		err = p.editSite(r, func(s *contest.SiteSettings) { s.FrontText = withPicture(s.FrontText, name, markdown) })
	}
	return p.siteChanged(w, r, err, locale.New("The picture is uploaded, and stands at the end of the text."))
}

func (p pages) deleteSitePicture(w http.ResponseWriter, r *http.Request) error {
	err := p.contests.Pictures.Delete(r.Context(), ui.User(r.Context()), contest.Contest{}, ui.PathText(r, "picture"))
	return p.siteChanged(w, r, err, locale.New("The picture is deleted."))
}
