package accounts

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// settings is what the settings page shows. Each of its forms is refused in its own place.
type settings struct {
	tokens   []identity.Credential
	newToken string
	forms    map[string]ui.Form
}

func (p pages) showSettings(w http.ResponseWriter, r *http.Request) error {
	return p.renderSettings(w, r, "")
}

func (p pages) renderSettings(w http.ResponseWriter, r *http.Request, newToken string) error {
	tokens, err := p.accounts.Tokens(r.Context(), ui.User(r.Context()))
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	return ui.Render(w, r, p.settingsPage(settings{tokens: tokens, newToken: newToken}))
}

func (p pages) refuseSetting(w http.ResponseWriter, r *http.Request, which string, refusal error) error {
	tokens, err := p.accounts.Tokens(r.Context(), ui.User(r.Context()))
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, func(form ui.Form) templ.Component {
		return p.settingsPage(settings{tokens: tokens, forms: map[string]ui.Form{which: form}})
	})
}

func (p pages) changePassword(w http.ResponseWriter, r *http.Request) error {
	user := ui.User(r.Context())
	if err := p.accounts.ChangePassword(r.Context(), user, r.PostForm.Get("current"), r.PostForm.Get("password")); err != nil {
		return p.refuseSetting(w, r, "password", err)
	}
	return p.enter(w, r, user, "/settings",
		locale.New("Your password is changed, and your other browsers are logged out."))
}

func (p pages) createToken(w http.ResponseWriter, r *http.Request) error {
	token, err := p.accounts.CreateToken(r.Context(), ui.User(r.Context()), r.PostForm.Get("label"))
	if err != nil {
		return p.refuseSetting(w, r, "token", err)
	}
	return p.renderSettings(w, r, token)
}

func (p pages) revokeToken(w http.ResponseWriter, r *http.Request) error {
	if err := p.accounts.RevokeToken(r.Context(), ui.User(r.Context()), ui.PathID(r, "id")); err != nil {
		return err
	}
	return ui.Redirect(w, r, "/settings", locale.New("The token is revoked."))
}

func (p pages) unlinkGitHub(w http.ResponseWriter, r *http.Request) error {
	if err := p.accounts.UnlinkGitHub(r.Context(), ui.User(r.Context())); err != nil {
		return p.refuseSetting(w, r, "github", err)
	}
	return ui.Redirect(w, r, "/settings", locale.New("GitHub is unlinked."))
}

func (p pages) unlinkSchool(w http.ResponseWriter, r *http.Request) error {
	if err := p.accounts.UnlinkSchool(r.Context(), ui.User(r.Context())); err != nil {
		return p.refuseSetting(w, r, "school", err)
	}
	return ui.Redirect(w, r, "/settings", locale.New("Your school account is unlinked."))
}

func (p pages) deleteAccount(w http.ResponseWriter, r *http.Request) error {
	if err := p.accounts.Delete(r.Context(), ui.User(r.Context()), r.PostForm.Get("proof")); err != nil {
		return p.refuseSetting(w, r, "delete", err)
	}
	ui.SetCookie(w, r, ui.LoginCookie, "", 0)
	return ui.Redirect(w, r, "/", locale.New("Your account is deleted."))
}
