package accounts

import (
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// enter logs the browser in under a new secret, and sends it on.
func (p pages) enter(w http.ResponseWriter, r *http.Request, user *identity.User, next string, notice locale.Text) error {
	if err := p.accounts.EndLogin(r.Context(), ui.Cookie(r, ui.LoginCookie)); err != nil {
		return err
	}
	secret, err := p.accounts.StartLogin(r.Context(), user)
	if err != nil {
		return err
	}
	ui.SetCookie(w, r, ui.LoginCookie, secret, account.LoginLifetime)
	return ui.Redirect(w, r, next, notice)
}

func (p pages) showRegister(w http.ResponseWriter, r *http.Request) error {
	return ui.Render(w, r, p.registerPage(ui.Form{Values: r.Form}))
}

func (p pages) register(w http.ResponseWriter, r *http.Request) error {
	user, err := p.accounts.RegisterInvited(r.Context(), r.PostForm.Get("name"), r.PostForm.Get("password"), r.Form.Get("invite"))
	if err != nil {
		return ui.Refuse(w, r, err, p.registerPage)
	}
	return p.enter(w, r, user, r.Form.Get("next"), locale.Sprintf("Welcome, %s.", user.Name))
}

func (p pages) showLogin(w http.ResponseWriter, r *http.Request) error {
	return ui.Render(w, r, p.loginPage(ui.Form{Values: r.Form}))
}

func (p pages) login(w http.ResponseWriter, r *http.Request) error {
	user, err := p.accounts.Authenticate(r.Context(), r.PostForm.Get("name"), r.PostForm.Get("password"))
	if err != nil {
		return ui.Refuse(w, r, err, p.loginPage)
	}
	return p.enter(w, r, user, r.Form.Get("next"), locale.Text{})
}

func (p pages) logout(w http.ResponseWriter, r *http.Request) error {
	if err := p.accounts.EndLogin(r.Context(), ui.Cookie(r, ui.LoginCookie)); err != nil {
		return err
	}
	ui.SetCookie(w, r, ui.LoginCookie, "", 0)
	return ui.Redirect(w, r, "/", locale.New("You are logged out."))
}

func (p pages) showReset(w http.ResponseWriter, r *http.Request) error {
	user, err := p.accounts.UserByReset(r.Context(), ui.PathText(r, "secret"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, resetPage(user, ui.Form{}))
}

func (p pages) reset(w http.ResponseWriter, r *http.Request) error {
	secret := ui.PathText(r, "secret")
	user, err := p.accounts.UserByReset(r.Context(), secret)
	if err != nil {
		return err
	}
	if _, err := p.accounts.ResetPassword(r.Context(), secret, r.PostForm.Get("password")); err != nil {
		return ui.Refuse(w, r, err, func(form ui.Form) templ.Component { return resetPage(user, form) })
	}
	return p.enter(w, r, user, "/", locale.New("Your password is set."))
}
