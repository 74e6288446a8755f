package source

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// RetryError means that GitHub cannot answer now, through no fault of the contestant.
type RetryError struct {
	After  time.Duration
	Reason locale.Text
	// Cause is for the server's log.
	Cause error
}

func (e *RetryError) Error() string { return e.Reason.EN }

func (e *RetryError) Unwrap() error { return e.Cause }

func outage(cause error) error {
	return &RetryError{After: 5 * time.Second, Cause: cause, Reason: locale.New(
		"GitHub is unavailable at the moment; waiting to retry", "現在 GitHub に接続できません。しばらく待って再試行します")}
}

func statusOf(response *github.Response) int {
	if response == nil || response.Response == nil {
		return 0
	}
	return response.StatusCode
}

// explain goes by the status and headers, because go-github leaves many failures untyped.
func (f fetch) explain(response *github.Response, err error) error {
	status := statusOf(response)
	if status == 0 {
		return outage(err)
	}
	name := cmp.Or(f.at.Gist, f.at.Owner+"/"+f.at.Repository)
	spent := response.Header.Get("X-RateLimit-Remaining") == "0"
	limited := spent || response.Header.Get("Retry-After") != "" || strings.Contains(err.Error(), "rate limit")
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && limited:
		wait := waitFor(response.Header, spent)
		return &RetryError{After: wait, Cause: err, Reason: locale.Sprintf(
			"GitHub's rate limit is reached; waiting %d s to retry. Pasting or uploading the code needs no wait",
			"GitHub のレート制限に達しました。%d 秒後に再試行します。貼り付けやアップロードなら待たずに提出できます", int(wait.Seconds()))}
	case status == http.StatusNotFound, status == http.StatusGone:
		return f.notFound()
	case status == http.StatusConflict:
		return problem.New(problem.Invalid, "the repository %s is empty: push your bot first",
			"リポジトリ %s は空です。先にボットを push してください", name)
	case status == http.StatusUnprocessableEntity:
		return problem.New(problem.NotFound, "the branch, tag or commit %q was not found in %s: check the URL",
			"%[2]s に %[1]q というブランチ、タグ、コミットはありません。URL を確認してください", cmp.Or(f.at.Ref, "HEAD"), name)
	case status == http.StatusUnauthorized:
		return problem.New(problem.Unavailable,
			"GitHub refuses this server's token: tell the organiser, and paste or upload the code meanwhile",
			"このサーバーのトークンが GitHub に拒否されました。主催者に連絡し、それまでは貼り付けかアップロードで提出してください")
	case status == http.StatusForbidden, status == http.StatusUnavailableForLegalReasons:
		return problem.New(problem.Invalid, "GitHub has blocked access to %s: paste or upload the code instead",
			"GitHub が %s へのアクセスをブロックしています。貼り付けかアップロードで提出してください", name)
	}
	return outage(err)
}

func waitFor(header http.Header, spent bool) time.Duration {
	wait := time.Minute // GitHub's advice when it names no time
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && spent {
		wait = time.Until(time.Unix(reset+1, 0))
	}
	return min(max(wait, time.Second), time.Hour)
}

// notFound is the same for missing and private, so that a token reveals no private name.
func (f fetch) notFound() error {
	if f.at.Gist != "" {
		return problem.New(problem.NotFound, "the gist %s was not found: check the URL", "Gist %s が見つかりません。URL を確認してください", f.at.Gist)
	}
	return problem.New(problem.NotFound,
		"the repository %s/%s was not found, or is private: check the URL, make it public, or upload the code",
		"リポジトリ %s/%s は存在しないか非公開です。URL を確認するか、公開にするか、コードをアップロードしてください", f.at.Owner, f.at.Repository)
}
