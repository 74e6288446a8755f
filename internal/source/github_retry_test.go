package source_test

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/source/githubtest"
)

const botURL = "github.com/me/bot/blob/main/bot.py"

func withBot(t *testing.T) (*githubtest.Server, *githubtest.Repository) {
	server := githubtest.New(t)
	repository := server.Repository("me/bot")
	repository.Push("main", map[string]string{"bot.py": "code"})
	return server, repository
}

func wantRetry(t *testing.T, err error) *source.RetryError {
	t.Helper()
	retry, ok := errors.AsType[*source.RetryError](err)
	if !ok || retry.Cause == nil {
		t.Fatalf("got %#v, want a RetryError with a cause", err)
	}
	return retry
}

func TestGitHubsOwnFaultsAreRetriedAtEveryStep(t *testing.T) {
	server, _ := withBot(t)
	server.SetQuota("", 1000, time.Hour)
	spent := map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": strconv.FormatInt(time.Now().Add(3*time.Hour).Unix(), 10)}
	for _, step := range []string{"/matching-refs/", "/commits/", "/tarball/", "/archive/"} {
		for _, c := range []struct {
			failure       githubtest.Failure
			after         time.Duration
			reason, cause string
		}{
			{githubtest.Failure{Status: http.StatusForbidden, Header: spent}, time.Hour, "rate limit", "403"},
			{githubtest.Failure{Status: http.StatusForbidden, Header: map[string]string{"Retry-After": "7"}}, 7 * time.Second, "rate limit", "403"},
			{githubtest.Failure{Status: http.StatusForbidden, Message: githubtest.SecondaryLimit}, time.Minute, "rate limit", "secondary rate limit"},
			{githubtest.Failure{Status: http.StatusTooManyRequests}, time.Minute, "rate limit", "429"},
			{githubtest.Failure{Status: http.StatusBadGateway, Page: "<h1>Unicorn</h1>"}, 5 * time.Second, "unavailable", "Unicorn"},
			{githubtest.Failure{Status: http.StatusForbidden, Page: "Denied by the firewall"}, 5 * time.Second, "unavailable", "firewall"},
			{githubtest.Failure{Status: http.StatusNotFound, Page: "<h1>nginx</h1>"}, 5 * time.Second, "unavailable", "nginx"},
			{githubtest.Failure{Status: http.StatusOK, Page: "<h1>Sign in to this network</h1>"}, 5 * time.Second, "unavailable", ""},
			{githubtest.Failure{Status: http.StatusGone}, 5 * time.Second, "unavailable", "410"},
			{githubtest.Failure{Status: http.StatusUnauthorized}, 5 * time.Second, "unavailable", "401"},
		} {
			c.failure.Path = step
			server.Fail(c.failure)
			_, err := fetch(t, server, "", botURL)
			retry := wantRetry(t, err)
			if retry.After != c.after || !strings.Contains(retry.Reason.EN, c.reason) || !strings.Contains(retry.Cause.Error(), c.cause) {
				t.Errorf("%+v: got %v after %s, because %v", c.failure, retry, retry.After, retry.Cause)
			}
		}
	}
}

func TestAFailingDownloadKeepsItsCommitAndBacksOff(t *testing.T) {
	server, repository := withBot(t)
	client, location := clientOf(t, server, "secret"), locationOf(t, botURL)
	var wanted source.Wanted
	for waited := time.Duration(0); waited < time.Hour; {
		server.Fail(githubtest.Failure{Path: "/archive/", Status: http.StatusServiceUnavailable})
		fetched, err := client.FetchWanted(t.Context(), location, wanted)
		wanted.Commit, waited = fetched.Commit, waited+wantRetry(t, err).Backoff(waited)
		repository.Push("main", map[string]string{"bot.py": "pushed after the deadline"})
	}
	if calls := server.Calls(); calls > 30 {
		t.Errorf("an hour of failures took %d calls", calls)
	}
	if fetched, err := client.FetchWanted(t.Context(), location, wanted); err != nil || string(fetched.Files["bot.py"]) != "code" {
		t.Errorf("got %q, %v", fetched.Files, err)
	}
}

func TestARefusedTokenIsDoneWithout(t *testing.T) {
	server, repository := withBot(t)
	server.PrivateRepository("me/private").Push("main", map[string]string{"bot.py": "secret"})
	server.Revoke("expired")
	client := clientOf(t, server, "expired")
	for range 2 {
		if fetched, err := client.Fetch(t.Context(), locationOf(t, botURL)); err != nil || fetched.Entry != "bot.py" {
			t.Errorf("got %q, %v", fetched.Files, err)
		}
	}
	_, err := client.Fetch(t.Context(), locationOf(t, "github.com/me/private"))
	wantProblem(t, err, "is private")
	for i, request := range server.Requests() {
		if request.HasToken != (i == 0) {
			t.Errorf("request %d is %+v, and only the first should have the token", i, request)
		}
	}

	repository.RefuseTokens()
	if fetched, err := fetch(t, server, "long-lived", botURL); err != nil || fetched.Entry != "bot.py" {
		t.Errorf("from an organisation that bars the token, got %q, %v", fetched.Files, err)
	}
}

func TestASpentQuotaIsWaitedForWithoutCalling(t *testing.T) {
	server, _ := withBot(t)
	server.SetQuota("", 4, 50*time.Minute)
	client := clientOf(t, server, "")
	if _, err := client.Fetch(t.Context(), locationOf(t, botURL)); err != nil {
		t.Fatal(err)
	}
	// One call is left, which is kept for a submission that has no commit yet.
	for i, wanted := range []source.Wanted{{Commit: "abc"}, {}, {}} {
		_, err := client.FetchWanted(t.Context(), locationOf(t, botURL), wanted)
		if after := wantRetry(t, err).After; after < 49*time.Minute || after > 51*time.Minute || server.Calls() != min(3+i, 4) {
			t.Errorf("try %d is told to wait %s, after %d calls in all", i, after, server.Calls())
		}
	}
}

func TestASecondaryLimitPausesOtherFetchesToo(t *testing.T) {
	server, _ := withBot(t)
	server.Fail(githubtest.Failure{Status: http.StatusForbidden, Message: githubtest.SecondaryLimit})
	client := clientOf(t, server, "secret")
	for range 3 {
		_, err := client.Fetch(t.Context(), locationOf(t, botURL))
		if after := wantRetry(t, err).After; after < 50*time.Second || server.Calls() != 1 {
			t.Errorf("told to wait %s, after %d calls", after, server.Calls())
		}
	}
}

func TestARetiredVersionOfTheAPIIsNotAskedFor(t *testing.T) {
	server, _ := withBot(t)
	server.RetireFirstVersion()
	if _, err := fetch(t, server, "secret", botURL); err != nil {
		t.Error(err)
	}
}
