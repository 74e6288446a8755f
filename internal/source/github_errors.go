package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

const (
	firstWait = 5 * time.Second
	// maxBackoff bounds the wait after an outage, and maxWait any wait that GitHub asks for.
	maxBackoff = 10 * time.Minute
	maxWait    = time.Hour
)

// RetryError means that GitHub cannot answer now, through no fault of the contestant.
type RetryError struct {
	// After is the least time to wait.
	After  time.Duration
	Reason locale.Text
	// Cause is for the server's log.
	Cause error
	// isOutage means that nobody has said how long the trouble will last.
	isOutage bool
}

func (e *RetryError) Error() string { return e.Reason.EN }

func (e *RetryError) Unwrap() error { return e.Cause }

// Backoff returns how long to wait, for work that has been failing for a time. In an outage that
// doubles with each try.
func (e *RetryError) Backoff(failingFor time.Duration) time.Duration {
	if !e.isOutage {
		return e.After
	}
	return max(e.After, min(failingFor, maxBackoff))
}

func outage(cause error) error {
	return &RetryError{After: firstWait, Cause: cause, isOutage: true, Reason: locale.New(
		"GitHub is unavailable at the moment; waiting to retry")}
}

func rateLimited(wait time.Duration, cause error) error {
	return &RetryError{After: wait, Cause: cause, Reason: locale.Sprintf(
		"GitHub's rate limit is reached; waiting %d s to retry. Pasting or uploading the code needs no wait", int(wait.Round(time.Second).Seconds()))}
}

// messageOf returns what a refusal says, and leaves its body to be read again.
func messageOf(response *http.Response) string {
	if response.StatusCode < http.StatusBadRequest {
		return ""
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 16<<10)) // what did arrive is enough for a log
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	var refusal struct{ Message string }
	if err := json.Unmarshal(body, &refusal); err != nil {
		refusal.Message = string(body)
	}
	return fmt.Sprintf("%.300s", strings.ToValidUTF8(strings.Join(strings.Fields(strings.ReplaceAll(refusal.Message, "\x00", "")), " "), ""))
}

// isRateLimit knows that a secondary limit may come with no header at all.
func isRateLimit(response *http.Response, message string) bool {
	said := strings.Contains(strings.ToLower(message), "rate limit") || strings.Contains(message, "abuse detection")
	told := response.Header.Get("X-RateLimit-Remaining") == "0" || response.Header.Get("Retry-After") != ""
	return response.StatusCode == http.StatusTooManyRequests || response.StatusCode == http.StatusForbidden && (said || told)
}

func isBlockedRepository(response *http.Response, message string) bool {
	return response.StatusCode == http.StatusUnavailableForLegalReasons ||
		response.StatusCode == http.StatusForbidden && strings.Contains(strings.ToLower(message), "access blocked")
}

// refusesCaller reports whether the trouble is who is asking: a bad token, or one that an organisation does not admit.
func refusesCaller(response *http.Response, message string) bool {
	forbidden := response.StatusCode == http.StatusForbidden && !isRateLimit(response, message) && !isBlockedRepository(response, message)
	return forbidden || response.StatusCode == http.StatusUnauthorized
}

// isPassing reports whether a refusal is about anything other than what was asked for.
func isPassing(response *http.Response, message string) bool {
	switch response.StatusCode {
	case http.StatusNotFound, http.StatusConflict, http.StatusUnprocessableEntity:
		// The API never sends a page, so that comes from a proxy or from a wrong address in the settings.
		return strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
	}
	return response.StatusCode >= http.StatusBadRequest && !isBlockedRepository(response, message)
}

func passingRefusal(response *http.Response, message string) error {
	cause := fmt.Errorf("%s%s answered %s: %s", response.Request.URL.Host, response.Request.URL.Path, response.Status, message)
	if isRateLimit(response, message) {
		return rateLimited(waitFor(response.Header), cause)
	}
	return outage(cause)
}

func waitFor(header http.Header) time.Duration {
	wait := time.Minute // GitHub's advice when it names no time
	seconds, secondsErr := strconv.Atoi(header.Get("Retry-After"))
	reset, resetErr := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	if secondsErr == nil {
		wait = time.Duration(seconds) * time.Second
	} else if resetErr == nil && header.Get("X-RateLimit-Remaining") == "0" {
		wait = time.Until(time.Unix(reset+1, 0))
	}
	return min(max(wait, time.Second), maxWait)
}

func statusOf(response *github.Response) int {
	if response == nil || response.Response == nil {
		return 0
	}
	return response.StatusCode
}

// explain turns the failure of an API call into a Problem or a *RetryError. It goes by the status,
// because go-github leaves many failures untyped.
func (f *fetch) explain(response *github.Response, err error) error {
	if retry, ok := errors.AsType[*RetryError](err); ok {
		return retry
	}
	switch statusOf(response) {
	case http.StatusNotFound:
		return f.notFound()
	case http.StatusConflict:
		return problem.New(problem.Invalid, "the repository %s is empty: push your bot first", f.name())
	case http.StatusUnprocessableEntity:
		return problem.New(problem.NotFound, "the branch, tag or commit %q was not found in %s: check the URL", cmp.Or(f.at.Ref, "HEAD"), f.name())
	case http.StatusForbidden, http.StatusUnavailableForLegalReasons:
		return problem.New(problem.Invalid, "GitHub has blocked access to %s: paste or upload the code instead", f.name())
	}
	return outage(fmt.Errorf("call GitHub for %s: %w", f.name(), err))
}

func (f *fetch) name() string { return cmp.Or(f.at.Gist, f.at.Owner+"/"+f.at.Repository) }

// notFound is the same for missing and private, so that a token reveals no private name.
func (f *fetch) notFound() error {
	if f.at.Gist != "" {
		return problem.New(problem.NotFound, "the gist %s was not found: check the URL", f.at.Gist)
	}
	return problem.New(problem.NotFound,
		"the repository %s was not found, or is private: check the URL, make it public, or upload the code", f.name())
}
