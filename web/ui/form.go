package ui

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
)

const (
	// maxFormBytes is far above any form but an organiser's and the submit form, which has limits of its own.
	maxFormBytes = 64 << 10
	// maxAdminFormBytes fits the longest description with every byte escaped.
	maxAdminFormBytes = 512 << 10
)

// Form is what a form's fields show, and why it was refused, if it was. The zero Form is a blank one.
type Form struct {
	Values  url.Values
	Problem *problem.Problem
}

// Get returns the value of a field.
func (f Form) Get(name string) string { return f.Values.Get(name) }

// Has reports whether a value is among those of a field, as for a ticked box.
func (f Form) Has(name, value string) bool { return slices.Contains(f.Values[name], value) }

// Choice is one option of a Select.
type Choice struct{ Value, Label string }

// ParseForm reads the query, and a URL-encoded body of at most some bytes, into r.Form.
func ParseForm(w http.ResponseWriter, r *http.Request, maxBytes int64) error {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		r.Body = http.MaxBytesReader(w, r.Body, maxBytes)
	}
	if err := r.ParseForm(); err != nil {
		return Unreadable(err)
	}
	if !IsText(r.URL.Path) {
		return NoSuchPage()
	}
	for name, values := range r.Form {
		if !IsText(name) || !IsText(strings.Join(values, " ")) {
			return NotText(name)
		}
	}
	return nil
}

// IsText reports whether the database can hold a string as it is.
func IsText(s string) bool { return contest.Storable(s) == s }

// NotText is the refusal of a field that fails IsText.
func NotText(field string) error {
	return problem.New(problem.Invalid, "the field %.200q is not UTF-8 text; type it again", field)
}

// Unreadable explains a failure to read a request's body.
func Unreadable(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problem.New(problem.TooLarge, "this form takes at most %s; send less", Bytes(tooLarge.Limit))
	}
	return problem.New(problem.Invalid, "the request arrived damaged; reload the page and try again")
}

// PathID returns a number in the path, such as {id}. Anything else there gives 0, which names nothing.
func PathID(r *http.Request, name string) int64 { return ParseID(chi.URLParam(r, name)) }

// FormID returns a number in the query or form, or 0.
func FormID(r *http.Request, name string) int64 { return ParseID(r.Form.Get(name)) }

// ParseID reads a number that is not negative. Anything else gives 0.
func ParseID(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0
	}
	return max(n, 0)
}

// PathText returns a part of the path, unescaped.
func PathText(r *http.Request, name string) string {
	text := chi.URLParam(r, name)
	// chi routes on the escaped path only when that differs from the usual escaping.
	if unescaped, err := url.PathUnescape(text); err == nil && r.URL.RawPath != "" {
		return unescaped
	}
	return text
}

// PageNumber returns ?page=, which counts from 1.
func PageNumber(r *http.Request) int {
	const beyondAnyList = 1_000_000
	return int(min(max(FormID(r, "page"), 1), beyondAnyList))
}
