package admin

import (
	"context"
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) loadUsers(r *http.Request) (formPage, error) {
	page := ui.PageNumber(r)
	users, err := p.accounts.Users(r.Context(), ui.User(r.Context()), r.Form.Get("q"), (page-1)*perPage, perPage+1)
	users, more := onePage(users)
	return func(f ui.Form) templ.Component { return usersPage(users, page, more, f) }, err
}

func (p pages) users(w http.ResponseWriter, r *http.Request) error {
	page, err := p.loadUsers(r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, page(ui.Form{Values: r.Form}))
}

func (p pages) createUser(w http.ResponseWriter, r *http.Request) error {
	user, refusal := p.accounts.CreateUser(r.Context(), ui.User(r.Context()), r.Form.Get("name"))
	if refusal == nil {
		return ui.Redirect(w, r, userPath(user.ID), locale.New(
			"The account is created. To let its owner log in, send them a password link."))
	}
	page, err := p.loadUsers(r)
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, page)
}

func (p pages) loadUser(ctx context.Context, id int64) (formPage, error) {
	return p.loadUserWithLink(ctx, id, "")
}

func (p pages) loadUserWithLink(ctx context.Context, id int64, link string) (formPage, error) {
	user, err := p.accounts.UserByID(ctx, ui.User(ctx), id)
	if err != nil {
		return nil, err
	}
	bots, err := p.contests.Submissions.BotsOf(ctx, id)
	return func(f ui.Form) templ.Component { return userPage(user, bots, link, f) }, err
}

func (p pages) user(w http.ResponseWriter, r *http.Request) error { return show(w, r, p.loadUser) }

func (p pages) setAdmin(isAdmin bool) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := p.accounts.SetAdmin(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"), isAdmin)
		return p.userChanged(w, r, err, !isAdmin)
	}
}

func (p pages) setSuspended(suspended bool) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := p.accounts.SetSuspended(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"), suspended, r.Form.Get("reason"))
		return p.userChanged(w, r, err, suspended)
	}
}

func (p pages) renameUser(w http.ResponseWriter, r *http.Request) error {
	return p.userChanged(w, r, p.accounts.Rename(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"), r.Form.Get("name")), false)
}

func (p pages) deleteUser(w http.ResponseWriter, r *http.Request) error {
	return p.userChanged(w, r, p.accounts.DeleteUser(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"), r.Form.Get("proof")), true)
}

// userChanged leads back to the user's page, unless admins have just shut themselves out of it.
func (p pages) userChanged(w http.ResponseWriter, r *http.Request, err error, shutsOut bool) error {
	if err != nil {
		return showRefusal(w, r, err, p.loadUser)
	}
	id := ui.PathID(r, "id")
	path := userPath(id)
	if shutsOut && id == ui.UserID(r.Context()) {
		path = "/"
	}
	return ui.Redirect(w, r, path, locale.New("The account is changed."))
}

// resetLink answers with the link itself, which is shown once and kept nowhere.
func (p pages) resetLink(w http.ResponseWriter, r *http.Request) error {
	ctx, id := r.Context(), ui.PathID(r, "id")
	path, err := p.accounts.CreateResetLink(ctx, ui.User(ctx), id)
	if err != nil {
		return showRefusal(w, r, err, p.loadUser)
	}
	page, err := p.loadUserWithLink(ctx, id, ui.VisitOf(ctx).Origin+path)
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", "no-store")
	return ui.Render(w, r, page(ui.Form{}))
}
