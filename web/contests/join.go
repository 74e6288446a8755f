package contests

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// invitation looks nothing up, so it is the same page whether or not the contest exists.
func (p pages) invitation(w http.ResponseWriter, r *http.Request) error {
	return ui.Render(w, r, invitationPage(ui.PathText(r, "slug"), ui.Form{Values: r.Form}))
}

func (p pages) join(w http.ResponseWriter, r *http.Request) error {
	slug := ui.PathText(r, "slug")
	if err := p.contests.Settings.AcceptInvitation(r.Context(), ui.User(r.Context()), slug, r.PostForm.Get("code")); err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return invitationPage(slug, f) })
	}
	return ui.Redirect(w, r, parts.ContestPath(slug), locale.New("You have joined the contest."))
}
