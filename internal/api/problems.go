package api

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/outage"
	"github.com/botarena/botarena/internal/problem"
)

func newProblem(status int, detail string) *wire.Problem {
	return &wire.Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

// explain says what a caller may know of an error. An internal one is logged under a reference.
func (s *server) explain(ctx context.Context, call string, err error) *wire.Problem {
	c := callerOf(ctx)
	if refusal := problem.From(err); refusal != nil {
		answer := newProblem(refusal.Kind.HTTPStatus(), c.say(refusal.Message))
		answer.Choices = refusal.Choices
		return answer
	}
	reference := rand.Text()[:8]
	if ctx.Err() == nil {
		s.Logger.ErrorContext(ctx, "API call failed", "reference", reference, "call", call, "error", err)
	}
	if outage := outage.Explain(err); outage != nil {
		return newProblem(outage.Kind.HTTPStatus(), c.say(outage.Message))
	}
	return newProblem(http.StatusInternalServerError, c.say(locale.Sprintf(
		"the server failed, through no fault of yours; its log has the cause as %s", reference)))
}

// refuse answers with an error from outside a call's handler.
func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) {
	writeProblem(w, s.explain(r.Context(), r.Method+" "+r.Pattern, err))
}

func writeProblem(w http.ResponseWriter, p *wire.Problem) {
	setProblemHeaders(w.Header().Set, p)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // a reader who has left needs no error
}

func setProblemHeaders(set func(name, value string), p *wire.Problem) {
	set("Content-Type", p.ContentType(""))
	switch p.Status {
	case http.StatusUnauthorized:
		set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		set("Retry-After", "60")
	}
}

func (s *server) noSuchCall(w http.ResponseWriter, r *http.Request) {
	s.refuse(w, r, problem.New(problem.NotFound, "there is no such call; %s/openapi.json lists them all", wire.Prefix))
}

func (s *server) wrongMethod(w http.ResponseWriter, r *http.Request) {
	methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	allowed := strings.Join(slices.DeleteFunc(methods, func(method string) bool {
		return !s.router.Match(chi.NewRouteContext(), method, r.URL.EscapedPath())
	}), ", ")
	w.Header().Set("Allow", allowed)
	writeProblem(w, newProblem(http.StatusMethodNotAllowed, callerOf(r.Context()).say(
		locale.Sprintf("this path takes %s", allowed))))
}

// explainValidation gives huma's own errors the form of ours. Theirs name no cause in the
// detail, and repeat the request, password and all.
func explainValidation(ctx huma.Context, _ string, body any) (any, error) {
	if model, ok := body.(*huma.ErrorModel); ok {
		const mostErrors = 10
		p := newProblem(model.Status, model.Detail)
		var causes []string
		for _, cause := range model.Errors[:min(len(model.Errors), mostErrors)] {
			field := wire.FieldError{Location: fmt.Sprintf("%.200s", cause.Location), Message: fmt.Sprintf("%.200s", cause.Message)}
			p.Errors, causes = append(p.Errors, field), append(causes, strings.TrimPrefix(field.Location+": "+field.Message, ": "))
		}
		if len(causes) > 0 {
			p.Detail = strings.Join(causes, "; ")
		}
		if p.Status == http.StatusRequestEntityTooLarge {
			p.Detail = callerOf(ctx.Context()).say(problem.From(tooLarge(ctx.Operation().MaxBodyBytes)).Message)
		}
		body = p
	}
	if p, ok := body.(*wire.Problem); ok {
		setProblemHeaders(ctx.SetHeader, p)
	}
	return body, nil
}
