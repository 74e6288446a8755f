package accounts

import (
	"net/http"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

const (
	// githubCookie holds the ticket of a sign-in and the page to end on, a space apart.
	githubCookie   = "botarena_github"
	githubPatience = 10 * time.Minute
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
	user, err := p.accounts.Register(r.Context(), r.PostForm.Get("name"), r.PostForm.Get("password"))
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

func (p pages) leaveForGitHub(w http.ResponseWriter, r *http.Request) error {
	if !p.github.Enabled() {
		return ui.NoSuchPage()
	}
	address, ticket := p.github.Begin()
	ui.SetCookie(w, r, githubCookie, ticket+" "+r.Form.Get("next"), githubPatience)
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}

// returnFromGitHub signs a visitor in, or links GitHub to the account that is logged in.
func (p pages) returnFromGitHub(w http.ResponseWriter, r *http.Request) error {
	if !p.github.Enabled() {
		return ui.NoSuchPage()
	}
	ctx := r.Context()
	ticket, next, _ := strings.Cut(ui.Cookie(r, githubCookie), " ")
	ui.SetCookie(w, r, githubCookie, "", 0)
	identity, err := p.github.Finish(ctx, ticket, r.Form)
	if problem.Is(err, problem.Unavailable) {
		ui.VisitOf(ctx).Logger.WarnContext(ctx, "GitHub sign-in failed", "error", err)
	}
	if err != nil {
		return err
	}
	if user := ui.User(ctx); user != nil {
		if err := p.accounts.LinkGitHub(ctx, user, identity); err != nil {
			return err
		}
		return ui.Redirect(w, r, "/settings", locale.Sprintf("You can now sign in as %s at GitHub.", identity.Login))
	}
	user, err := p.accounts.SignInWithGitHub(ctx, identity)
	if err != nil {
		return err
	}
	return p.enter(w, r, user, next, locale.Text{})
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
