package accounts

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) showFirstLogin(w http.ResponseWriter, r *http.Request) error {
	user, err := p.accounts.UserByFirstLogin(r.Context(), ui.PathText(r, "secret"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, resetPage(user, ui.Form{}))
}

func (p pages) firstLogin(w http.ResponseWriter, r *http.Request) error {
	secret := ui.PathText(r, "secret")
	user, err := p.accounts.UserByFirstLogin(r.Context(), secret)
	if err != nil {
		return err
	}
	_, slug, err := p.accounts.FirstLogin(r.Context(), secret, r.PostForm.Get("password"))
	if err != nil {
		return ui.Refuse(w, r, err, func(form ui.Form) templ.Component { return resetPage(user, form) })
	}
	return p.enter(w, r, user, parts.ContestPath(slug), locale.Sprintf("Welcome. From now on, log in as %s with your password.", user.Name))
}
