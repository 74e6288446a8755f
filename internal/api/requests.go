package api

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

const (
	smallBodyBytes = 256 << 10
	// submissionBodyBytes holds the largest submission in base64, with its names.
	submissionBodyBytes = 2 * source.MaxSubmissionBytes
	bodyTimeout         = 2 * time.Minute
)

// caller is a request's context, with who made it. A visitor has a nil user.
type caller struct {
	context.Context
	*callState
}

// callState is what the API learns of a request as it goes.
type callState struct {
	received time.Time
	user     *identity.User
	// reader is a visitor until the token has been looked up.
	reader   identity.Reader
	token    string
	language locale.Language
	// job is nil in a light call.
	job *limit.Job
	// arrival is nil unless the call submits code.
	arrival *submissions.Arrival
}

type callKey struct{}

func callerOf(ctx context.Context) caller { return caller{ctx, ctx.Value(callKey{}).(*callState)} }

// say returns a text in the caller's language.
func (c caller) say(text locale.Text) string { return text.In(c.language) }

// userID is 0 for a visitor.
func (c caller) userID() int64 {
	if c.user == nil {
		return 0
	}
	return c.user.ID
}

// receive prepares every request, and turns a panic into an answer.
func (s *server) receive(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		state := &callState{received: time.Now(), language: locale.Preferred(r.Header.Get("Accept-Language"))}
		r = r.WithContext(identity.WithReader(context.WithValue(r.Context(), callKey{}, state), &state.reader))
		defer func() {
			if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too
				panic(cause)
			} else if cause != nil {
				s.refuse(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			}
		}()
		w.Header().Set("Cache-Control", "no-store")
		if strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") {
			r.Header.Del("Content-Type") // curl's default, whatever it sends
		}
		if contest.Storable(r.URL.Path) != r.URL.Path {
			s.noSuchCall(w, r)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// admit refuses a call before its body is read, if it can.
func (s *server) admit(call route) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humachi.Unwrap(ctx)
		err := s.authorise(r, call)
		if err == nil && r.ContentLength > call.bodyBytes {
			err = tooLarge(call.bodyBytes)
		}
		if err != nil {
			discardBody(w, r)
			s.refuse(w, r, err)
			return
		}
		next(ctx)
	}
}

// authorise finds out who is calling. A bad token is refused even where none is needed.
func (s *server) authorise(r *http.Request, call route) (err error) {
	c := callerOf(r.Context())
	// Another scheme is a proxy's business.
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		c.token = strings.TrimSpace(token)
		c.user, err = s.Accounts.UserByToken(c, c.token)
		if err != nil {
			return err
		}
		c.reader.User = c.user
	}
	if call.access == anyone {
		return nil
	}
	// This comes first, so that a private contest is answered for like one that does not exist, whatever else is wrong.
	contestID, err := s.contestNamedBy(r, call)
	switch {
	case err != nil:
		return err
	case c.user == nil:
		return problem.New(problem.Unauthorized, "this call needs the header Authorization: Bearer TOKEN; POST /api/v1/tokens gives one")
	case call.access == organisers:
		return identity.RequireOrganiser(c.user, contestID)
	case call.access == admins:
		return identity.RequireAdmin(c.user)
	}
	return nil
}

// contestNamedBy finds the contest that a call's path begins by naming, or naming something in. It is 0 if there is none.
func (s *server) contestNamedBy(r *http.Request, call route) (int64, error) {
	parts := strings.Split(call.pattern, "/") // such as "POST ", "bots", "{id}", "withdraw"
	if len(parts) < 3 {
		return 0, nil
	}
	return s.Contests.Catalog.ContestIDOf(r.Context(), parts[1], chi.URLParam(r, strings.Trim(parts[2], "{}")))
}

func tooLarge(most int64) error {
	return problem.New(problem.TooLarge,
		"the request is too large: this call takes %d KiB. A source file may have 1 MiB, a submission 8 MiB and an archive 64 MiB", most>>10)
}

// discardBody lets a client finish sending, within reason. Many would report a broken pipe, and not the refusal.
func discardBody(w http.ResponseWriter, r *http.Request) {
	const most = 2 * source.MaxArchiveBytes
	if r.ContentLength == 0 || r.ContentLength > most || r.Header.Get("Expect") != "" {
		return
	}
	if http.NewResponseController(w).SetReadDeadline(time.Now().Add(2*time.Second)) == nil {
		_, _ = io.CopyN(io.Discard, r.Body, most) // the refusal follows either way
	}
}
