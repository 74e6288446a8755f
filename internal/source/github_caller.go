package source

import (
	"fmt"
	"log/slog"
	"net/http"
	"time"
)

// AnyGitHubVersion makes the calls of a GitHub client without the version of the API that the library names. A named
// version is retired in time, and then every call fails. The fields that botarena reads are in all of them.
func AnyGitHubVersion(next http.RoundTripper) http.RoundTripper { return anyVersion{next} }

type anyVersion struct{ next http.RoundTripper }

func (a anyVersion) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Del("X-GitHub-Api-Version")
	return a.next.RoundTrip(request)
}

// caller makes the API calls of one fetch. It spends from the budget, adds the token, and goes on
// without the token if GitHub refuses that: everything that a fetch wants is public.
type caller struct {
	*GitHub
	// withoutToken never goes back to false, so the token cannot skip the check that a repository is public.
	withoutToken bool
	isRetry      bool
}

// RoundTrip returns a *RetryError in place of an answer that says only to come back later.
func (c *caller) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != c.api.Scheme || request.URL.Host != c.api.Host {
		return http.DefaultTransport.RoundTrip(request)
	}
	for {
		if err := c.spend(request); err != nil {
			return nil, err
		}
		attempt := request.Clone(request.Context())
		if !c.withoutToken {
			attempt.Header.Set("Authorization", "Bearer "+c.token)
		}
		response, err := http.DefaultTransport.RoundTrip(attempt)
		if err != nil {
			return nil, err
		}
		message := messageOf(response)
		err = c.record(request, response, message)
		if err == nil && !isPassing(response, message) {
			return response, nil
		}
		_ = response.Body.Close()
		switch {
		case err != nil:
			return nil, err
		case c.withoutToken || !refusesCaller(response, message):
			return nil, passingRefusal(response, message)
		}
		slog.WarnContext(request.Context(), "GitHub refused the token, so the call is made without it",
			"path", request.URL.Path, "status", response.StatusCode, "message", message)
		c.withoutToken = true
	}
}

func (c *caller) credential() string {
	if c.withoutToken {
		return Anonymous
	}
	return c.Credential()
}

func (c *caller) spend(request *http.Request) error {
	var wait time.Duration
	var resting bool
	err := c.ledger.Update(request.Context(), c.credential(), func(b *Budget, now time.Time) {
		resting = b.isResting(now)
		if !resting {
			wait = b.spend(now, c.isRetry)
		}
	})
	switch {
	case err != nil:
		return outage(fmt.Errorf("count a call to GitHub: %w", err))
	case resting && !c.withoutToken:
		c.withoutToken = true
		return c.spend(request)
	case wait > 0:
		return rateLimited(wait, fmt.Errorf("the %s budget of calls to GitHub is spent", c.credential()))
	}
	return nil
}

func (c *caller) record(request *http.Request, response *http.Response, message string) error {
	err := c.ledger.Update(request.Context(), c.credential(), func(b *Budget, now time.Time) {
		if response.StatusCode == http.StatusUnauthorized && !c.withoutToken {
			b.RefusedAt, b.Refusal = now, message
			return // its headers are those of a caller without a token
		}
		if response.StatusCode < http.StatusBadRequest {
			b.RefusedAt, b.Refusal = time.Time{}, ""
		}
		b.record(response.Header, now)
		if isRateLimit(response, message) {
			b.PausedUntil = now.Add(waitFor(response.Header))
		}
	})
	if err != nil {
		return outage(fmt.Errorf("record GitHub's quota: %w", err))
	}
	return nil
}
