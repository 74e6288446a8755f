package accounts

import (
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/ui"
)

const (
	// These cookies each hold a departure.
	githubCookie = "botarena_github"
	schoolCookie = "botarena_school"
	// providerPatience is how long signing in at GitHub or the school may take.
	providerPatience = 10 * time.Minute
	schoolCallback   = "/login/school/callback"
)

// departure is what a browser keeps while it signs in elsewhere.
type departure struct {
	ticket, next, invite string
	// userID is who was logged in, and so wants to link an account, or 0.
	userID int64
}

func depart(w http.ResponseWriter, r *http.Request, cookie, ticket string) {
	kept := url.Values{"ticket": {ticket}, "next": {r.Form.Get("next")}, "invite": {r.Form.Get("invite")}}
	if r.Form.Has("link") {
		kept.Set("user", strconv.FormatInt(ui.UserID(r.Context()), 10))
	}
	ui.SetCookie(w, r, cookie, kept.Encode(), providerPatience)
}

// comeBack uses a departure up. Without one, its ticket is empty.
func comeBack(w http.ResponseWriter, r *http.Request, cookie string) departure {
	kept, _ := url.ParseQuery(ui.Cookie(r, cookie)) // A damaged cookie is an absent one.
	ui.SetCookie(w, r, cookie, "", 0)
	return departure{ticket: kept.Get("ticket"), next: kept.Get("next"), invite: kept.Get("invite"), userID: ui.ParseID(kept.Get("user"))}
}

// links reports whether the user who is logged in asked for the link. Anyone else is signing in: on a shared
// computer, the next student must not be linked to the account of one who forgot to log out.
func (d departure) links(r *http.Request) bool {
	return d.userID != 0 && d.userID == ui.UserID(r.Context())
}

// logged passes an error on, and tells the operator the cause of a provider's failure, which its reader is not shown.
func logged(r *http.Request, provider string, err error) error {
	if problem.Is(err, problem.Unavailable) {
		ui.VisitOf(r.Context()).Logger.WarnContext(r.Context(), provider+" sign-in failed", "error", err)
	}
	return err
}

func (p pages) leaveForGitHub(w http.ResponseWriter, r *http.Request) error {
	if !p.github.Enabled() {
		return ui.NoSuchPage()
	}
	address, ticket := p.github.Begin()
	depart(w, r, githubCookie, ticket)
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}

// returnFromGitHub signs someone in, or links GitHub to the account that is logged in.
func (p pages) returnFromGitHub(w http.ResponseWriter, r *http.Request) error {
	if !p.github.Enabled() {
		return ui.NoSuchPage()
	}
	ctx, kept := r.Context(), comeBack(w, r, githubCookie)
	identity, err := p.github.Finish(ctx, kept.ticket, r.Form)
	if err != nil {
		return logged(r, "GitHub", err)
	}
	if kept.links(r) {
		if err := p.accounts.LinkGitHub(ctx, ui.User(ctx), identity); err != nil {
			return err
		}
		return ui.Redirect(w, r, "/settings", locale.Sprintf("You can now sign in as %s at GitHub.", identity.Login))
	}
	user, err := p.accounts.SignInWithGitHub(ctx, identity, kept.invite)
	if err != nil {
		return err
	}
	return p.enter(w, r, user, kept.next, locale.Text{})
}

// leaveForSchool sends the browser on by a page, since the content policy holds a form's redirects to known
// sites, and a school's provider may pass it through any number of others.
func (p pages) leaveForSchool(w http.ResponseWriter, r *http.Request) error {
	if p.accounts.School == nil {
		return ui.NoSuchPage()
	}
	address, ticket, err := p.accounts.School.Begin(r.Context(), ui.VisitOf(r.Context()).Origin+schoolCallback)
	if err != nil {
		return logged(r, "school", err)
	}
	depart(w, r, schoolCookie, ticket)
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Refresh", "0; url="+address)
	return ui.Render(w, r, p.leavingPage(address))
}

// returnFromSchool signs someone in, or links the school to the account that is logged in.
func (p pages) returnFromSchool(w http.ResponseWriter, r *http.Request) error {
	if p.accounts.School == nil {
		return ui.NoSuchPage()
	}
	ctx, kept := r.Context(), comeBack(w, r, schoolCookie)
	identity, err := p.accounts.School.Finish(ctx, ui.VisitOf(ctx).Origin+schoolCallback, kept.ticket, r.Form)
	if err != nil {
		return logged(r, "school", err)
	}
	if kept.links(r) {
		if err := p.accounts.LinkSchool(ctx, ui.User(ctx), identity); err != nil {
			return err
		}
		return ui.Redirect(w, r, "/settings", locale.New("You can sign in through your school."))
	}
	user, err := p.accounts.SignInWithSchool(ctx, identity, kept.invite)
	if err != nil {
		return err
	}
	return p.enter(w, r, user, kept.next, locale.Sprintf("Welcome, %s.", user.Name))
}
