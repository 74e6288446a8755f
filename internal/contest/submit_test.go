package contest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source/githubtest"
	"github.com/botarena/botarena/internal/store"
)

func TestASubmissionIsRankedAndABrokenOneReplacesNothing(t *testing.T) {
	a := start(t, "pacman", true)
	user := a.User("花子")
	good := a.Ranked(a.Submit(user, "pacman", "silver", "ボット", pacman("CHATTY")))
	var statuses []store.SubmissionStatus
	for _, step := range good.Steps {
		statuses = append(statuses, step.Status)
	}
	if want := []store.SubmissionStatus{store.Queued, store.Building, store.OnTrial, store.Playing, store.Ranked}; !slices.Equal(slices.Compact(statuses), want) {
		t.Errorf("it went through %v, want %v", statuses, want)
	}

	for _, broken := range []struct{ source, failure, log string }{
		{pacman() + "int broken(void) { return missing; }\n", "", fmt.Sprintf(":%d:", strings.Count(pacman(), "\n")+1)},
		{pacman("CRASH"), "crash in match", ""},
		{pacman("ILLEGAL"), "on turn 2", ""},
	} {
		failed := a.Outcome(a.Submit(user, "pacman", "silver", "ボット", broken.source))
		if failed.Status != store.Failed || !strings.Contains(failed.Failure.EN, broken.failure) || !strings.Contains(failed.BuildLog, broken.log) {
			t.Errorf("got %s: %s\n%s\nwant a failure with %q and %q", failed.Status, failed.Failure, failed.BuildLog, broken.failure, broken.log)
		}
	}
	a.requireFreshFit("silver")
	if !a.shows("silver", good.ID) || a.bot(good.ID).ActiveID != good.ID {
		t.Error("the working version was replaced")
	}

	m := must(a.Contests.Matches(t.Context(), nil, store.MatchFilter{SubmissionID: good.ID, Kind: store.LadderMatch, Limit: 1}))[0]
	replay := must(a.Contests.Replay(t.Context(), m))
	a.check(replay.Walk(a.c.Rules, nil))
	seat := slices.Index(m.Seats, good.ID)
	if replay.Players[seat].Name != "花子/ボット" || replay.Setup.Seed != m.Seed || replay.Setup.League != "silver" {
		t.Errorf("the replay has %+v and %+v", replay.Players, replay.Setup)
	}
	for reader, sees := range map[*store.User]bool{nil: false, a.User("other"): false, user: true, a.Admin: true} {
		stderr := must(a.Contests.Stderr(t.Context(), reader, m))[seat]
		_, err := a.Contests.Source(t.Context(), reader, good.ID)
		steps := must(a.Contests.Submission(t.Context(), reader, good.ID)).Steps
		if (len(stderr) > 0) != sees || (err == nil) != sees || (len(steps) > 0) != sees {
			t.Errorf("%v sees stderr %v, source %v, steps %v; want %v", reader, len(stderr) > 0, err == nil, len(steps) > 0, sees)
		}
	}
}

func TestVersionsOfABot(t *testing.T) {
	a := start(t, "pacman", false)
	user := a.User("ada")
	// Python waits for a worker that has it, so the newer version is ranked first.
	older := a.Submit(user, "pacman", "silver", "bot", a.Starter("pacman", "python"))
	newer := a.Submit(user, "pacman", "silver", "bot", pacman("IDLE"))
	if again := a.Submit(user, "pacman", "silver", "BOT", pacman("IDLE")); again != newer {
		t.Errorf("a double click made submission %d beside %d", again, newer)
	}
	a.AddWorker("cpp", "c")
	a.Ranked(newer)
	_, err := a.submit(user, paste("other", "silver", a.Starter("pacman", "python")))
	a.refused(err, problem.Invalid, "no worker with python")
	a.AddWorker()
	a.Ranked(older)
	a.Settle()
	if a.shows("silver", older) || !a.shows("silver", newer) {
		t.Fatal("the older submission replaced the newer one")
	}

	games := must(a.Store.LatestRow(t.Context(), newer)).Games()
	a.check(a.Contests.Reactivate(t.Context(), user, older))
	a.Until("the old version is back", func() bool { return a.shows("silver", older) && !a.shows("silver", newer) })
	if again := a.Submit(user, "pacman", "wood2", "bot", pacman("IDLE")); again != newer {
		t.Errorf("the same source became submission %d, not %d", again, newer)
	}
	a.Until("the same source is back", func() bool { return a.shows("silver", newer) })
	if now := must(a.Store.LatestRow(t.Context(), newer)).Games(); now < games {
		t.Errorf("its record shrank from %d games to %d", games, now)
	}

	a.refused(a.Contests.Withdraw(t.Context(), a.User("other"), a.bot(newer).ID), problem.Forbidden, "owner")
	a.check(a.Contests.Withdraw(t.Context(), user, a.bot(newer).ID))
	a.Until("the bot is withdrawn", func() bool { return !a.shows("silver", newer) })
	a.requireFreshFit("silver")
}

func TestRefusals(t *testing.T) {
	a := start(t, "pacman", false)
	user := a.User("ada")
	try := func(request contest.SubmitRequest) error {
		_, err := a.submit(user, request)
		return err
	}
	a.refused(try(paste("", "wood2", pacman())), problem.Invalid, "the bot's name")
	a.refused(try(paste("bot", "wood9", pacman())), problem.Invalid, "wood2, wood1")
	a.refused(try(paste("bot", "gold", pacman())), problem.Invalid, "promotion")
	a.refused(try(contest.SubmitRequest{Bot: "bot"}), problem.Invalid, "either")
	a.refused(try(contest.SubmitRequest{Bot: "bot", URL: "https://example.org/a/b"}), problem.Invalid, "GitHub")
	onBehalf := paste("bot", "wood2", pacman())
	onBehalf.Owner = a.Admin
	a.refused(try(onBehalf), problem.Forbidden, "admin")

	soon, past := time.Now().Add(time.Hour), time.Now().Add(-time.Hour)
	for words, change := range map[string]func(*store.Settings){
		"promotion":        func(s *store.Settings) { s.DirectEntry = false },
		"opens at":         func(s *store.Settings) { s.OpensAt = &soon },
		"deadline":         func(s *store.Settings) { s.Deadline = &past },
		"does not allow c": func(s *store.Settings) { s.Languages = []string{"python"} },
		"invite code":      func(s *store.Settings) { s.InviteCode = "sesame" },
	} {
		before := a.c.Settings
		a.configure(change)
		if err := try(paste("bot", "silver", pacman())); problem.From(err) == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want a refusal with %q", err, words)
		}
		a.configure(func(s *store.Settings) { *s = before })
	}
	if bots := must(a.Store.BotsOf(t.Context(), user.ID)); len(bots) != 0 {
		t.Errorf("refusals left %+v behind", bots)
	}

	a.configure(func(s *store.Settings) { s.InviteCode, s.BotsPerUser = "sesame", 1 })
	invited := paste("bot", "wood2", pacman())
	invited.InviteCode = "sesame"
	a.check(try(invited))
	a.refused(try(paste("second", "wood2", pacman())), problem.Conflict, "limit of bots per user is 1")
	for i := 1; i < contest.MaxSubmissions; i++ {
		a.check(try(paste("bot", "wood2", pacman(fmt.Sprint("VERSION ", i)))))
	}
	a.refused(try(paste("bot", "wood2", pacman("IDLE"))), problem.RateLimited, "60 submissions")

	// Whoever submits many times goes behind everyone else.
	patient := a.User("patient")
	invited.Owner = patient
	id := must(a.submit(a.Admin, invited))
	backlog := must(a.Contests.Backlog(t.Context(), patient)).Submissions
	if place := slices.IndexFunc(backlog, func(s contest.Submission) bool { return s.ID == id }); place > 2 {
		t.Errorf("another user's first submission has place %d in the queue", place+1)
	}
	if urgent := a.count("river_job WHERE kind = 'build' AND priority = 1"); urgent != 2 {
		t.Errorf("%d builds are urgent, want one for each user", urgent)
	}
	if entry := must(a.Store.AuditLog(t.Context(), 0, 1))[0]; entry.Action != "submission.create" || !strings.Contains(entry.Subject, "patient/bot") {
		t.Errorf("the audit log ends with %+v", entry)
	}
}

func TestAURLIsPinnedAndOutlivesItsRepository(t *testing.T) {
	a := start(t, "pacman", true)
	user := a.User("ada")
	repository := a.GitHub.Repository("ada/bots")
	commit := repository.Push("main", map[string]string{"README.md": "# bots\n", "pacman/bot.c": pacman()})
	request := contest.SubmitRequest{Bot: "bot", Divisions: []string{"silver"}, URL: "github.com/ada/bots.git"}

	a.GitHub.Fail(githubtest.Failure{Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After": "1"}})
	first := a.Ranked(must(a.submit(user, request)))
	if first.Commit != commit || first.Entry != "pacman/bot.c" || first.Language != "c" || !strings.Contains(a.log(first.ID), "rate limit") {
		t.Errorf("got %+v with the log\n%s", first.Submission, a.log(first.ID))
	}
	if again := a.Ranked(must(a.submit(user, request))); again.ID != first.ID {
		t.Errorf("the same commit became submission %d beside %d", again.ID, first.ID)
	}
	commit = repository.Push("main", map[string]string{"pacman/bot.c": pacman("CHATTY")})
	if second := a.Ranked(must(a.submit(user, request))); second.Commit != commit || second.Version != 2 {
		t.Errorf("submitting again gave version %d at %s", second.Version, second.Commit)
	}

	repository.Delete()
	if failed := a.Outcome(must(a.submit(user, request))); !strings.Contains(failed.Failure.EN, "not found") {
		t.Errorf("a deleted repository gave %s: %s", failed.Status, failed.Failure)
	}
	if files := must(a.Contests.Source(t.Context(), user, first.ID)); string(files["pacman/bot.c"]) != pacman() {
		t.Errorf("the stored files are %v", files.Names())
	}
}

func TestTryPlaysADraftOnAChosenSeed(t *testing.T) {
	a := start(t, "pacman", true)
	user := a.User("ada")
	active := a.Ranked(a.Submit(user, "pacman", "silver", "bot", pacman("IDLE"))).ID
	request := paste("bot", "silver", pacman("CHATTY"))
	request.Draft = true
	draft := must(a.submit(user, request))
	seed := int64(-7)
	for _, seats := range [][]int64{{draft, active}, {draft, active, active, draft}} {
		id := must(a.Contests.Try(t.Context(), user, a.c, contest.TryRequest{Seats: seats, Seed: &seed}))
		var m contest.Match
		a.Until("the match is played", func() bool { m = must(a.Contests.Match(t.Context(), nil, id)); return !m.Status.Unplayed() })
		if m.Seed != seed || len(m.Players) != len(seats) || m.RunID != 0 || m.League != "silver" || m.Players[0].Score <= m.Players[1].Score {
			t.Errorf("got %+v", m.Match)
		}
	}
	if a.bot(draft).ActiveID != active {
		t.Error("the draft replaced the active version")
	}
	_, err := a.Contests.Try(t.Context(), a.User("other"), a.c, contest.TryRequest{Seats: []int64{draft, active}})
	a.refused(err, problem.Invalid, "has not passed")
	_, err = a.Contests.Try(t.Context(), user, a.c, contest.TryRequest{Seats: []int64{draft, active, active}})
	a.refused(err, problem.Invalid, "2 or 4")
}
