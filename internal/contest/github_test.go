package contest_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/source/githubtest"
	"github.com/botarena/botarena/internal/store"
)

func draftFrom(url string, include ...string) submissions.Request {
	return submissions.Request{Bot: "bot", Divisions: []string{"silver"}, URL: url, Include: include, Draft: true}
}

func (a *arena) awaitLog(id int64, words string) {
	a.t.Helper()
	a.Await("the log says "+words, func() (any, bool) { return a.log(id), strings.Contains(a.log(id), words) })
}

// awaitBuilt does not wait out a back-off.
func (a *arena) awaitBuilt(id int64) (built contest.Submission) {
	a.t.Helper()
	a.Await("the draft is built", func() (any, bool) {
		a.Exec(`UPDATE river_job SET scheduled_at = now(), state = 'available' WHERE state = 'scheduled'`)
		built = must(a.Contests.Submissions.Submission(a.t.Context(), a.Admin, id))
		return a.log(id), built.Status == contest.Built
	})
	return built
}

func TestAnOutageOfAnyLengthKeepsThePinnedCommit(t *testing.T) {
	a := start(t, "pacman", true)
	repository := a.GitHub.Repository("ada/bot")
	commit := repository.Push("main", map[string]string{"bot.c": pacman(), ".seed": "7", "README.md": "# bot"})
	outage := githubtest.Failure{Path: "/archive/", Status: http.StatusServiceUnavailable, Page: "<h1>Unavailable</h1>"}
	a.GitHub.Fail(outage, outage)
	id := must(a.submit(a.User("ada"), draftFrom("github.com/ada/bot", ".seed")))
	a.awaitLog(id, "GitHub is unavailable")
	repository.Push("main", map[string]string{"bot.c": "pushed after the deadline"})
	pinnedAt := time.Now().Add(-48 * time.Hour).Truncate(time.Second)
	a.Exec(`UPDATE submissions SET accepted_at = $2, pinned_at = $2 WHERE id = $1 AND pinned_at IS NOT NULL`, id, pinnedAt)

	built := a.awaitBuilt(id)
	if built.Origin.Commit != commit || !built.PinnedAt.Equal(pinnedAt) || strings.Count(a.log(id), "Pinned") != 1 || a.GitHub.Calls() != 4 {
		t.Errorf("after %d calls it is pinned to %s at %s:\n%s", a.GitHub.Calls(), built.Origin.Commit, built.PinnedAt, a.log(id))
	}
	if !slices.Equal(built.Report.LeftOut, []string{"README.md"}) {
		t.Errorf("%q is left out", built.Report.LeftOut)
	}
}

func TestAnAdminSeesABadTokenAndSubmissionsGoOn(t *testing.T) {
	a := startWith(t, servertest.Options{Games: []string{"pacman"}, NoWorker: true, GitHubToken: "expired"})
	a.GitHub.Revoke("expired")
	a.GitHub.Repository("ada/bot").Push("main", map[string]string{"bot.c": pacman()})
	a.AddWorker()
	var budgets []contest.GitHubBudget
	a.Await("the token is shown as refused", func() (any, bool) {
		budgets = must(a.Contests.Operations.GitHubBudgets(t.Context(), a.Admin))
		return budgets, len(budgets) == 2 && budgets[0].IsRefused() && budgets[0].Refusal == "Bad credentials"
	})
	ada := a.User("ada")
	a.awaitBuilt(must(a.submit(ada, draftFrom("github.com/ada/bot"))))
	budgets = must(a.Contests.Operations.GitHubBudgets(t.Context(), a.Admin))
	// The calls were for the repository, its commit and its archive.
	if left := budgets[1].Left(time.Now()); budgets[1].HasToken() || left != 60-3 || strings.Contains(budgets[0].Credential, "expired") {
		t.Errorf("the budgets are %+v", budgets)
	}
	_, err := a.Contests.Operations.GitHubBudgets(t.Context(), ada)
	a.refused(err, problem.Forbidden, "")
}

func TestWorkersSpendFromOneBudget(t *testing.T) {
	a := start(t, "pacman", false)
	a.GitHub.Repository("ada/bot").Push("main", map[string]string{"bot.c": pacman()})
	location := must(source.ParseURL("github.com/ada/bot"))
	newWorker := func() *source.GitHub {
		return must(source.NewGitHub(a.GitHub.URL, "")).Sharing(store.GitHubLedger{DB: a.Store})
	}
	a.GitHub.SetQuota("", 2, time.Hour)
	must(newWorker().Fetch(t.Context(), location))

	var others sync.WaitGroup
	var told atomic.Int32
	for range 8 {
		others.Go(func() {
			if _, err := newWorker().Fetch(t.Context(), location); err != nil && strings.Contains(err.Error(), "rate limit") {
				told.Add(1)
			}
		})
	}
	others.Wait()
	if told.Load() != 8 || a.GitHub.Calls() != 2 {
		t.Errorf("%d of 8 other workers were told to wait, and %d calls were made of the 2 allowed", told.Load(), a.GitHub.Calls())
	}
}
