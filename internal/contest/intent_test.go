package contest_test

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
)

func TestTheLastAcceptedSubmissionPlays(t *testing.T) {
	a := start(t, "pacman", false)
	stop := a.AddWorker()
	ada, bob := a.User("ada"), a.User("bob")
	first := a.Ranked(a.Submit(ada, "pacman", "silver", "bot", pacman())).ID
	stop()

	second := a.Submit(ada, "pacman", "silver", "bot", pacman("IDLE"))
	a.check(a.Contests.Submissions.Reactivate(t.Context(), ada, first))
	if again := a.Submit(ada, "pacman", "silver", "bot", pacman("IDLE")); again != second {
		t.Errorf("the pending source became submission %d beside %d", again, second)
	}
	returned := a.Submit(bob, "pacman", "silver", "returned", pacman("IDLE"))
	a.check(a.Contests.Submissions.Withdraw(t.Context(), bob, a.bot(returned).ID))
	a.Submit(bob, "pacman", "silver", "returned", pacman("IDLE"))
	gone := a.Submit(bob, "pacman", "silver", "gone", pacman("IDLE"))
	a.check(a.Contests.Submissions.Withdraw(t.Context(), bob, a.bot(gone).ID))

	a.AddWorker()
	a.Settle()
	for id, want := range map[int64]int64{second: second, returned: returned, gone: 0} {
		if bot := a.bot(id); bot.ActiveID != want {
			t.Errorf("%s/%s plays with submission %d, want %d", bot.Owner, bot.Name, bot.ActiveID, want)
		}
	}
}

func TestABotWhoseFirstVersionFailsKeepsItsLeague(t *testing.T) {
	a := start(t, "pacman", true)
	ada := a.User("ada")
	for _, chosen := range [][]string{nil, {"wood1"}} {
		name := fmt.Sprint("bot", len(chosen))
		failed := a.Outcome(a.Submit(ada, "pacman", "silver", name, pacman("CRASH")))
		if bot := a.bot(failed.ID); failed.Status != contest.Failed || bot.Division != "silver" {
			t.Fatalf("the first version is %s, and the bot in %s", failed.Status, bot.Division)
		}
		request := paste(name, "", pacman("IDLE"))
		request.Divisions = chosen
		mended := a.Ranked(must(a.submit(ada, request)))
		if want := append(chosen, "silver")[0]; mended.Division != want || a.bot(mended.ID).Division != want {
			t.Errorf("with the choice %v it plays in %s, want %s", chosen, mended.Division, want)
		}
	}
}

func TestWhatArrivedInTimeCountsAndFinalsWaitForIt(t *testing.T) {
	a := start(t, "pacman", true)
	ada := a.User("ada")
	inTime := must(a.Contests.Submissions.Arrive(t.Context(), ada, a.c, time.Now()))
	deadline := a.passDeadline()
	_, err := a.submit(ada, paste("late", "silver", pacman()))
	a.refused(err, problem.Forbidden, "deadline passed")

	request := roundRobin("silver")
	request.AsOf = &deadline
	rerun := a.startRerun(request)
	a.Settle()
	// The scheduler gives arrivals two seconds to be recorded; after that only this one holds the rerun.
	a.Until("the deadline is well past", func() bool { return time.Since(deadline) > 3*time.Second })
	progress := must(a.Contests.Reruns.Progress(t.Context(), a.Admin, rerun))
	if progress.Status != contest.RerunWaiting || len(progress.Awaited) != 1 || !strings.Contains(progress.Awaited[0].Why.EN, "arrived in time") {
		t.Fatalf("the rerun is %s, and awaits %v", progress.Status, progress.Awaited)
	}
	id := must(a.Contests.Submissions.Submit(t.Context(), ada, inTime, paste("bot", "silver", pacman())))[0]
	inTime.Close(t.Context())
	if rows := a.table("silver", a.finished(rerun).Runs[0].ID).Rows; !slices.ContainsFunc(rows, func(r contest.Row) bool { return r.SubmissionID == id }) {
		t.Errorf("submission %d is not among %+v", id, rows)
	}
}

func TestOnlyItsAuthorPublishesASource(t *testing.T) {
	a := start(t, "pacman", true)
	ada := a.User("ada")
	a.GitHub.Repository("ada/bot").Push("main", map[string]string{"bot.c": pacman("CHATTY")})
	for _, request := range []submissions.Request{
		paste("pasted", "silver", pacman()),
		{Bot: "fetched", Divisions: []string{"silver"}, URL: "https://github.com/ada/bot"},
	} {
		private := a.Ranked(must(a.submit(ada, request))).ID
		request.Owner, request.Public = "ada", true
		repeated := a.Outcome(must(a.submit(a.Admin, request))).ID
		request.Bot += "2"
		copied := a.Outcome(must(a.submit(a.Admin, request))).ID
		for _, id := range []int64{private, repeated, copied} {
			_, err := a.Contests.Submissions.Source(t.Context(), nil, id)
			a.refused(err, problem.Forbidden, "not published")
		}
		if !strings.Contains(a.log(copied), "stays private") {
			t.Errorf("the admin is not told that it stays private:\n%s", a.log(copied))
		}
	}
}

func TestEachUserHasAQuotaThatDraftsCannotFill(t *testing.T) {
	a := startWith(t, servertest.Options{Games: []string{"nim"}, NoWorker: true, Quota: 1 << 20})
	ada := a.User("ada")
	send := func(draft bool) (int64, error) {
		weights := make([]byte, 200<<10)
		rand.Read(weights)
		files := source.Files{"bot.py": []byte("open('weights.bin')\n" + a.Starter("nim", "python")), "weights.bin": weights}
		return a.submit(ada, submissions.Request{Bot: "bot", Files: files, Draft: draft})
	}
	oldDraft := must(send(true))
	must(send(true))
	_, err := send(true)
	a.refused(err, problem.TooLarge, "You can still submit")
	for range 3 {
		must(send(false))
	}
	_, err = send(false)
	a.refused(err, problem.TooLarge, "1 MiB that each user has")
	must(a.submit(a.User("bob"), paste("bot", a.c.Game.Divisions[0].Name, a.Starter("nim", "python"))))

	stored := a.count("sources")
	a.Exec(`UPDATE submissions SET accepted_at = now() - interval '25 hours', status = 'built' WHERE id = $1`, oldDraft)
	must(send(false))
	if !strings.Contains(a.log(oldDraft), "deleted to make room") || a.count("sources") != stored {
		t.Errorf("there are %d sources after %d, and the old draft's log is\n%s", a.count("sources"), stored, a.log(oldDraft))
	}
}
