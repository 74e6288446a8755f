package ui

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"mime"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/outage"
	"github.com/botarena/botarena/internal/problem"
)

// Handler answers a request whose query and URL-encoded form are parsed and hold only storable text.
// An error that it returns, before writing anything, becomes an error page.
type Handler func(w http.ResponseWriter, r *http.Request) error

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	maxBytes := int64(maxFormBytes)
	if user := User(r.Context()); user != nil && (user.IsAdmin || len(user.OrganiserOf) > 0) {
		maxBytes = maxAdminFormBytes
	}
	err := ParseForm(w, r, maxBytes)
	if err == nil {
		err = h(w, r)
	}
	if err != nil {
		Fail(w, r, err)
	}
}

// Render answers with a page.
func Render(w http.ResponseWriter, r *http.Request, page templ.Component) error {
	return render(w, r, http.StatusOK, page)
}

// Refuse shows a form again with the reason for its refusal. An internal error is passed on instead,
// unless it is an outage, after which the same form will do.
func Refuse(w http.ResponseWriter, r *http.Request, err error, page func(Form) templ.Component) error {
	refusal := problem.From(err)
	if explained := outage.Explain(err); explained != nil {
		refusal = explained
		logFailure(r, err)
	}
	if refusal == nil {
		return err
	}
	return render(w, r, refusal.Kind.HTTPStatus(), page(Form{Values: r.Form, Problem: refusal}))
}

// render builds the whole page first, so that a failure half way can still become an error page.
func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) error {
	visit := VisitOf(r.Context())
	visit.notice = Cookie(r, noticeCookie)
	if visit.notice != "" {
		SetCookie(w, r, noticeCookie, "", 0)
	}
	body := templ.GetBuffer()
	defer templ.ReleaseBuffer(body)
	if err := page.Render(r.Context(), body); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // A reader who has left needs no error page.
	return nil
}

// Redirect sends the browser to a path of this site, where a notice, unless zero, says what was done.
func Redirect(w http.ResponseWriter, r *http.Request, path string, notice locale.Text) error {
	if !notice.IsZero() {
		SetCookie(w, r, noticeCookie, In(r.Context(), notice), time.Minute)
	}
	status := http.StatusSeeOther
	if r.Header.Get("Botarena-Script") != "" {
		status = http.StatusOK // the script goes there itself: if fetch followed, it would use up the notice
	}
	http.Redirect(w, r, LocalPath(path), status)
	return nil
}

// Download answers with a file to save.
func Download(w http.ResponseWriter, r *http.Request, name, contentType string, content []byte) error {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	return nil
}

// Fail answers with the page for an error. A visitor who needs an account is led to the login.
// An internal error is logged under a reference, which is all that the page shows of it.
func Fail(w http.ResponseWriter, r *http.Request, err error) {
	ctx := r.Context()
	var message string
	status := http.StatusInternalServerError
	switch refusal := problem.From(err); {
	case errors.Is(ctx.Err(), context.Canceled):
		return
	case refusal == nil:
		message = Tr(ctx, "The fault is ours, not yours. It is in the server's log as %s.", logFailure(r, err))
		if explained := outage.Explain(err); explained != nil {
			status, message = explained.Kind.HTTPStatus(), Sentence(ctx, explained.Message)
		}
	case refusal.Kind == problem.Unauthorized && r.Method != http.MethodPost:
		http.Redirect(w, r, LoginPath(ctx, "/login"), http.StatusSeeOther)
		return
	default:
		status, message = refusal.Kind.HTTPStatus(), Sentence(ctx, refusal.Message)
	}
	if err := render(w, r, status, errorPage(status, message)); err != nil {
		http.Error(w, strconv.Itoa(status), status)
	}
}

func logFailure(r *http.Request, err error) (reference string) {
	reference = rand.Text()[:8]
	VisitOf(r.Context()).Logger.ErrorContext(r.Context(), "page failed", "reference", reference, "method", r.Method, "route", r.Pattern, "error", err)
	return reference
}

// NoSuchPage is the refusal of an address that means nothing.
func NoSuchPage() error {
	return problem.New(problem.NotFound, "there is no page at this address")
}

// Routes are handlers by "METHOD /path/{name}".
type Routes map[string]Handler

// AddTo registers the routes.
func (routes Routes) AddTo(router chi.Router) {
	for route, handler := range routes {
		method, pattern, _ := strings.Cut(route, " ")
		router.Method(method, pattern, handler)
	}
}
