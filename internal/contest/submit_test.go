package contest_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source/githubtest"
)

func TestASubmissionIsRankedAndABrokenOneReplacesNothing(t *testing.T) {
	a := start(t, "pacman", true)
	user := a.User("花子")
	good := a.Ranked(a.Submit(user, "pacman", "silver", "ボット", pacman("CHATTY")))
	var statuses []contest.SubmissionStatus
	for _, step := range good.Report.Steps {
		statuses = append(statuses, step.Status)
	}
	if want := []contest.SubmissionStatus{contest.Queued, contest.Building, contest.OnTrial, contest.Playing, contest.Ranked}; !slices.Equal(slices.Compact(statuses), want) {
		t.Errorf("it went through %v, want %v", statuses, want)
	}

	for _, broken := range []struct{ source, failure, log string }{
		{pacman() + "int broken(void) { return missing; }\n", "", fmt.Sprintf(":%d:", strings.Count(pacman(), "\n")+1)},
		{pacman("CRASH"), "crash in match", ""},
		{pacman("ILLEGAL"), "on turn 2", ""},
	} {
		failed := a.Outcome(a.Submit(user, "pacman", "silver", "ボット", broken.source))
		if failed.Status != contest.Failed || !strings.Contains(failed.Report.Failure.EN, broken.failure) || !strings.Contains(failed.Report.BuildLog, broken.log) {
			t.Errorf("got %s: %s\n%s\nwant a failure with %q and %q", failed.Status, failed.Report.Failure, failed.Report.BuildLog, broken.failure, broken.log)
		}
	}
	a.requireFreshFit("silver")
	if !a.shows("silver", good.ID) || a.bot(good.ID).ActiveID != good.ID {
		t.Error("the working version was replaced")
	}

	m := must(a.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: good.ID, Kind: contest.LadderMatch, Limit: 1}))[0]
	replay, rules, err := a.Contests.Matches.Replay(t.Context(), m)
	a.check(err)
	a.check(replay.Walk(rules, nil))
	seat := slices.Index(seatsOf(m), good.ID)
	if replay.Players[seat].Name != "花子/ボット" || replay.Setup.Seed != *m.Seed || replay.Setup.League != "silver" {
		t.Errorf("the replay has %+v and %+v", replay.Players, replay.Setup)
	}
	for reader, sees := range map[*identity.User]bool{nil: false, a.User("other"): false, user: true, a.Admin: true} {
		stderr := must(a.Contests.Matches.Stderr(t.Context(), reader, m))[seat]
		_, err := a.Contests.Submissions.Source(t.Context(), reader, good.ID)
		seen := must(a.Contests.Submissions.Submission(t.Context(), reader, good.ID))
		if (len(stderr) > 0) != sees || (err == nil) != sees || (seen.Report != nil) != sees || (seen.Origin != nil) != sees {
			t.Errorf("%v sees stderr %v, source %v, %+v; want %v", reader, len(stderr) > 0, err == nil, seen, sees)
		}
	}
}

func TestATrialWarnsOfExtraLines(t *testing.T) {
	a := start(t, "pacman", true)
	user := a.User("ada")
	doubled := strings.Replace(pacman(), "int main", "#include <stdio.h>\n#define fflush(stream) (putchar('\\n'), fflush(stream))\nint main", 1)
	for bot, c := range map[string]struct {
		source   string
		warnings int
	}{"plain": {pacman(), 0}, "doubled": {doubled, 1}} {
		id := a.Ranked(a.Submit(user, "pacman", "silver", bot, c.source)).ID
		if log := a.log(id); strings.Count(log, "prints more lines than it is asked for") != c.warnings {
			t.Errorf("the %s bot should have %d warnings:\n%s", bot, c.warnings, log)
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

	games := must(a.Store.LatestRow(t.Context(), newer)).Games
	a.check(a.Contests.Submissions.Reactivate(t.Context(), user, older))
	a.Until("the old version is back", func() bool { return a.shows("silver", older) && !a.shows("silver", newer) })
	if again := a.Submit(user, "pacman", "wood2", "bot", pacman("IDLE")); again != newer {
		t.Errorf("the same source became submission %d, not %d", again, newer)
	}
	a.Until("the same source is back", func() bool { return a.shows("silver", newer) })
	if now := must(a.Store.LatestRow(t.Context(), newer)).Games; now < games {
		t.Errorf("its record shrank from %d games to %d", games, now)
	}

	a.refused(a.Contests.Submissions.Withdraw(t.Context(), a.User("other"), a.bot(newer).ID), problem.Forbidden, "owner")
	a.check(a.Contests.Submissions.Withdraw(t.Context(), user, a.bot(newer).ID))
	a.Until("the bot is withdrawn", func() bool { return !a.shows("silver", newer) })
	a.requireFreshFit("silver")
}

func TestRefusals(t *testing.T) {
	a := start(t, "pacman", false)
	user := a.User("ada")
	try := func(request submissions.Request) error {
		_, err := a.submit(user, request)
		return err
	}
	a.refused(try(paste("", "wood2", pacman())), problem.Invalid, "the bot's name")
	a.refused(try(paste("bot", "wood9", pacman())), problem.Invalid, "wood2, wood1")
	a.refused(try(paste("bot", "gold", pacman())), problem.Invalid, "promotion")
	a.refused(try(submissions.Request{Bot: "bot"}), problem.Invalid, "either")
	a.refused(try(submissions.Request{Bot: "bot", URL: "https://example.org/a/b"}), problem.Invalid, "GitHub")
	onBehalf := paste("bot", "wood2", pacman())
	onBehalf.Owner = "admin"
	a.refused(try(onBehalf), problem.Forbidden, "organiser")

	soon, past := time.Now().Add(time.Hour), time.Now().Add(-time.Hour)
	for words, change := range map[string]func(*contest.AllSettings){
		"promotion":        func(s *contest.AllSettings) { s.DirectEntry = false },
		"opens at":         func(s *contest.AllSettings) { s.OpensAt = &soon },
		"deadline":         func(s *contest.AllSettings) { s.Deadline = &past },
		"does not allow c": func(s *contest.AllSettings) { s.Languages = []string{"python"} },
		"invite code":      func(s *contest.AllSettings) { s.InviteCode = "sesame" },
	} {
		before := a.c.Settings
		a.configure(change)
		if err := try(paste("bot", "silver", pacman())); problem.From(err) == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want a refusal with %q", err, words)
		}
		a.configure(func(s *contest.AllSettings) { s.Settings, s.InviteCode = before, "" })
	}
	if bots := must(a.Store.BotsOf(t.Context(), user.ID)); len(bots) != 0 {
		t.Errorf("refusals left %+v behind", bots)
	}

	a.configure(func(s *contest.AllSettings) { s.InviteCode, s.BotsPerUser = "sesame", 1 })
	invited := paste("bot", "wood2", pacman())
	invited.InviteCode = "sesame"
	a.check(try(invited))
	a.refused(try(paste("second", "wood2", pacman())), problem.Conflict, "limit of bots per user is 1")
	for i := 1; i < submissions.MaxRecent; i++ {
		a.check(try(paste("bot", "wood2", pacman(fmt.Sprint("VERSION ", i)))))
	}
	a.refused(try(paste("bot", "wood2", pacman("IDLE"))), problem.RateLimited, "60 submissions")

	// Whoever submits many times goes behind everyone else.
	patient := a.User("patient")
	invited.Owner = patient.Name
	id := must(a.submit(a.Admin, invited))
	backlog := must(a.Contests.Operations.Backlog(t.Context(), patient)).Submissions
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
	request := submissions.Request{Bot: "bot", Divisions: []string{"silver"}, URL: "github.com/ada/bots.git"}

	a.GitHub.Fail(githubtest.Failure{Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After": "1"}})
	first := a.Ranked(must(a.submit(user, request)))
	if first.Origin.Commit != commit || first.Origin.Entry != "pacman/bot.c" || first.Language != "c" || !strings.Contains(a.log(first.ID), "rate limit") {
		t.Errorf("got %+v with the log\n%s", first, a.log(first.ID))
	}
	if again := a.Ranked(must(a.submit(user, request))); again.ID != first.ID {
		t.Errorf("the same commit became submission %d beside %d", again.ID, first.ID)
	}
	commit = repository.Push("main", map[string]string{"pacman/bot.c": pacman("CHATTY")})
	if second := a.Ranked(must(a.submit(user, request))); second.Origin.Commit != commit || second.Version != 2 {
		t.Errorf("submitting again gave version %d at %s", second.Version, second.Origin.Commit)
	}

	repository.Delete()
	if failed := a.Outcome(must(a.submit(user, request))); !strings.Contains(failed.Report.Failure.EN, "not found") {
		t.Errorf("a deleted repository gave %s: %s", failed.Status, failed.Report.Failure)
	}
	if files := must(a.Contests.Submissions.Source(t.Context(), user, first.ID)); string(files["pacman/bot.c"]) != pacman() {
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
		id := must(a.Contests.Matches.Try(t.Context(), user, a.c, matches.TryRequest{Seats: seats, Seed: &seed}))
		var m contest.Match
		a.Until("the match is played", func() bool { m = must(a.Contests.Matches.Match(t.Context(), nil, id)); return !m.Status.Unplayed() })
		if *m.Seed != seed || len(m.Players) != len(seats) || m.RunID != 0 || m.League != "silver" || m.Players[0].Score <= m.Players[1].Score {
			t.Errorf("got %+v", m)
		}
	}
	if a.bot(draft).ActiveID != active {
		t.Error("the draft replaced the active version")
	}
	_, err := a.Contests.Matches.Try(t.Context(), a.User("other"), a.c, matches.TryRequest{Seats: []int64{draft, active}})
	a.refused(err, problem.Invalid, "has not passed")
	_, err = a.Contests.Matches.Try(t.Context(), user, a.c, matches.TryRequest{Seats: []int64{draft, active, active}})
	a.refused(err, problem.Invalid, "2 or 4")
}
