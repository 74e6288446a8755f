package contest_test

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source/githubtest"
)

// awaits waits until a rerun says exactly why it waits, with some words for each submission.
func (a *arena) awaits(rerunID int64, want map[int64]string) {
	a.t.Helper()
	a.Await("the rerun says what it awaits", func() (any, bool) {
		awaited := must(a.Contests.Reruns.Progress(a.t.Context(), a.Admin, rerunID)).Awaited
		return awaited, len(awaited) == len(want) && !slices.ContainsFunc(awaited, func(w contest.Awaited) bool {
			return w.Submission == nil || want[w.Submission.ID] == "" || !strings.Contains(w.Why.EN, want[w.Submission.ID])
		})
	})
}

func TestARerunSaysWhatItAwaitsAndAnOrganiserCanEndTheWait(t *testing.T) {
	a := start(t, "pacman", false)
	ada := a.User("ada")
	a.GitHub.Fail(githubtest.Failure{Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After": "3000"}})
	unanswered := must(a.submit(ada, submissions.Request{Bot: "url", Divisions: []string{"silver"}, URL: "https://github.com/ada/bot"}))
	rejected := a.Submit(ada, "pacman", "silver", "rejected", a.Starter("pacman", "python"))
	barred := a.Submit(ada, "pacman", "silver", "barred", a.Starter("pacman", "python"))
	a.AddWorker("c", "cpp")
	rerun := a.startRerun(roundRobin("silver"))
	a.awaits(rerun, map[int64]string{unanswered: "has not been downloaded", rejected: "No worker has python", barred: "No worker has python"})

	a.refused(a.Contests.Rulings.Reject(t.Context(), ada, rejected, "mine"), problem.Forbidden, "organiser")
	a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(barred).ID, "copied"))
	a.check(a.Contests.Rulings.Reject(t.Context(), a.Admin, rejected, "no Python this year"))
	a.check(a.Contests.Rulings.Reject(t.Context(), a.Admin, unanswered, "GitHub is down"))
	a.finished(rerun)
	if failure := a.Outcome(rejected).Report.Failure.EN; !strings.Contains(failure, "no Python this year") {
		t.Errorf("its owner reads %q", failure)
	}
	a.refused(a.Contests.Rulings.Reject(t.Context(), a.Admin, rejected, "again"), problem.Conflict, "still being checked")
	if left := a.count("river_job WHERE finalized_at IS NULL AND (args->>'submission_id')::bigint = $1", rejected); left != 0 {
		t.Errorf("%d jobs of the rejected submission are left", left)
	}
}

func TestDisqualifyingAnEntrantThatNoWorkerCanRunLetsTheRerunEnd(t *testing.T) {
	for name, rebuild := range map[string]bool{"while playing": false, "while building": true} {
		t.Run(name, func(t *testing.T) {
			a := start(t, "nim", false)
			division := a.c.Game.Divisions[0].Name
			stop := a.AddWorker()
			entrant := a.Submit(a.User("ada"), "nim", division, "bot", a.Starter("nim", "python"))
			a.Settle()
			stop()
			a.AddWorker("cpp")
			request := roundRobin(division)
			request.Rebuild = rebuild
			rerun := a.startRerun(request)
			a.awaits(rerun, map[int64]string{entrant: "No worker has python"})
			a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(entrant).ID, "cannot be run"))
			if rows := a.table(division, a.finished(rerun).Runs[0].ID).Rows; len(rows) != 2 {
				t.Errorf("the table has %+v", rows)
			}
		})
	}
}

// panicking is a game's state whose rules fail at the first answer.
type panicking struct{ game.State }

func (panicking) Apply([]game.Answer) []game.Violation { panic("the rules have a bug") }

func TestAPanicInAGameTakesNoSlotAndRatesNobody(t *testing.T) {
	const moreThanSlots = 3
	var panics atomic.Int64
	catalog := servertest.Games()
	nim := must(catalog.Find("nim"))
	deal := nim.Start
	nim.Start = func(setup game.Setup) (game.State, error) {
		state, err := deal(setup)
		if panics.Add(-1) >= 0 {
			state = panicking{state}
		}
		return state, err
	}
	a := startWith(t, servertest.Options{Games: []string{"nim"}, Catalog: catalog})
	division := a.c.Game.Divisions[0].Name
	a.Settle()
	panics.Store(moreThanSlots)
	request := roundRobin(division)
	request.SeedsPerPair = 6
	rerun := a.startRerun(request)
	var parked []contest.ParkedJob
	a.Await("all other deals are played, and the rerun names the rest", func() (any, bool) {
		parked = must(a.Contests.Operations.ParkedJobs(t.Context(), a.Admin, 10))
		progress := must(a.Contests.Reruns.Progress(t.Context(), a.Admin, rerun))
		return []any{parked, progress.Played, progress.Awaited}, progress.Played == 6 && len(progress.Awaited) == 2*moreThanSlots
	})
	for _, job := range parked {
		if job.Attempt != 1 || !strings.Contains(job.LastError, "the rules have a bug") {
			t.Errorf("a job was parked as %+v", job)
		}
		a.check(a.Contests.Operations.RetryJob(t.Context(), a.Admin, job.ID))
	}
	if played := a.finished(rerun).Played; played != 12 {
		t.Errorf("%d matches were played in the end", played)
	}
}

func TestAMissingGameOrLeagueStopsNothingElse(t *testing.T) {
	a := startWith(t, servertest.Options{Games: []string{"pacman", "nim"}, NoWorker: true})
	nim := a.Contest("nim")
	stop := a.AddWorker()
	ada := a.User("ada")
	a.Settle()
	stop()
	stranded := a.Submit(ada, "pacman", "bronze", "stranded", pacman("IDLE"))

	catalog := slices.DeleteFunc(servertest.Games(), func(g *game.Game) bool { return g.Name == "nim" })
	smaller := must(catalog.Find("pacman"))
	smaller.Divisions = slices.DeleteFunc(smaller.Divisions, func(d game.Division) bool { return d.Name == "bronze" })
	a.Restart(catalog)
	a.AddWorker()
	a.c = a.Contest("pacman")
	a.Ranked(a.Submit(ada, "pacman", "silver", "bot", pacman("IDLE")))
	if failure := a.Outcome(stranded).Report.Failure.EN; !strings.Contains(failure, "no longer has the division bronze") {
		t.Errorf("a submission to the league that is gone ends with %q", failure)
	}

	a.c = a.Contest("nim")
	division := nim.Game.Divisions[0].Name
	if rows := a.rows(division); !a.c.GameMissing || len(rows) != 2 {
		t.Errorf("the contest whose game is gone has %+v", rows)
	}
	_, err := a.submit(ada, paste("bot", division, "print(1)"))
	a.refused(err, problem.Conflict, "can only be read")
	a.check(a.Accounts.Delete(t.Context(), ada, servertest.Password))
}
