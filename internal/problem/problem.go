// Package problem separates errors that a person may read from internal failures.
// Any error that is not a *Problem is the platform's fault: it is logged, and never shown or scored.
package problem

import (
	"errors"
	"net/http"

	"github.com/botarena/botarena/internal/locale"
)

// Kind says what sort of refusal a Problem is.
type Kind int

// The kinds of refusal.
const (
	Invalid Kind = iota + 1
	NotFound
	Unauthorized
	Forbidden
	Conflict
	TooLarge
	RateLimited
	Unavailable
)

// HTTPStatus is the status that pages and the API answer with.
func (k Kind) HTTPStatus() int {
	return map[Kind]int{
		Invalid:      http.StatusUnprocessableEntity,
		NotFound:     http.StatusNotFound,
		Unauthorized: http.StatusUnauthorized,
		Forbidden:    http.StatusForbidden,
		Conflict:     http.StatusConflict,
		TooLarge:     http.StatusRequestEntityTooLarge,
		RateLimited:  http.StatusTooManyRequests,
		Unavailable:  http.StatusServiceUnavailable,
	}[k]
}

// Problem says what happened and what to do about it.
type Problem struct { //nolint:errname // named as in RFC 9457, whose form it takes in the API
	Kind    Kind
	Message locale.Text
	// Choices lists the values that would have been accepted, when there are only a few.
	Choices []string
}

// New formats a Problem as locale.Sprintf does.
func New(kind Kind, english string, args ...any) *Problem {
	return &Problem{Kind: kind, Message: locale.Sprintf(english, args...)}
}

func (p *Problem) Error() string { return p.Message.EN }

// From returns the Problem in an error's chain, or nil for an internal failure.
func From(err error) *Problem {
	p, _ := errors.AsType[*Problem](err)
	return p
}

// Is reports whether err is a Problem of the given kind.
func Is(err error, kind Kind) bool {
	p := From(err)
	return p != nil && p.Kind == kind
}

// AsInvalid turns "no such thing" about a value in a request into a refusal of the request. Other errors stay as they are.
func AsInvalid(err error) error {
	if p := From(err); p != nil && p.Kind == NotFound {
		return &Problem{Kind: Invalid, Message: p.Message, Choices: p.Choices}
	}
	return err
}
