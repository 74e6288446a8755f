package contest_test

import (
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/rating"
)

func TestAComparisonFindsTheWorseVersion(t *testing.T) {
	a := start(t, "pacman", true)
	ada := a.User("ada")
	older := a.Ranked(a.Submit(ada, "pacman", "silver", "bot", pacman())).ID
	newer := a.Ranked(a.Submit(ada, "pacman", "silver", "bot", pacman("IDLE"))).ID
	_, err := a.Contests.Comparisons.Start(t.Context(), a.User("other"), newer, older)
	a.refused(err, problem.Forbidden, "owner")

	id := must(a.Contests.Comparisons.Start(t.Context(), ada, newer, older))
	_, err = a.Contests.Comparisons.Start(t.Context(), ada, older, newer)
	a.refused(err, problem.RateLimited, "running")
	var comparison contest.Comparison
	a.Until("the comparison has a verdict", func() bool {
		comparison = must(a.Contests.Comparisons.Comparison(t.Context(), ada, id))
		return comparison.Done
	})
	if comparison.Result.Verdict != rating.Worse || comparison.Result.Pairs > 50 {
		t.Errorf("got %+v", comparison.Result)
	}
	setbacks := must(a.Contests.Comparisons.Setbacks(t.Context(), comparison, 3))
	if len(setbacks) != 3 {
		t.Fatalf("%d setbacks, want 3", len(setbacks))
	}
	for _, seat := range setbacks[0].Seated {
		if want := map[int64]string{older: "ada/bot v1", newer: "ada/bot v2"}[seat.SubmissionID]; seat.Name() != want {
			t.Errorf("a seat is called %q, want %q", seat.Name(), want)
		}
	}
	for reader, sees := range map[*identity.User]bool{nil: false, a.User("stranger"): false, ada: true, a.Admin: true} {
		listed := a.matches(reader, contest.MatchFilter{SubmissionID: newer, Kind: contest.CompareMatch})
		_, err := a.Contests.Matches.Match(t.Context(), reader, setbacks[0].ID)
		if (len(listed) > 0) != sees || (err == nil) != sees {
			t.Errorf("%v lists %d of its games, and opening one gives %v", reader, len(listed), err)
		}
	}
	a.requireFreshFit("silver")
}

func TestAGameAgainstAPersonSurvivesItsWorkerAndExpires(t *testing.T) {
	a := start(t, "yard", false)
	stop := a.AddWorker()
	a.Settle()
	ada := a.User("ada")
	id := must(a.Contests.Matches.StartGame(t.Context(), ada, a.rows("mrx")[0].BotID))
	var before, after matches.HumanGame
	a.Until("Mr. X has moved", func() bool { before = must(a.Contests.Matches.HumanGame(t.Context(), ada, id)); return before.YourTurn })
	if before.Seed != nil || before.Seat != 1 {
		t.Errorf("the police have seat %d and know the seed %v", before.Seat, before.Seed)
	}
	_, err := a.Contests.Matches.HumanGame(t.Context(), a.Admin, id)
	a.refused(err, problem.Forbidden, "yours")
	a.refused(a.Contests.Matches.Move(t.Context(), ada, id, before.Number+1, ""), problem.Conflict, "reload")
	if err := a.Contests.Matches.Move(t.Context(), ada, id, before.Number, "nonsense"); !problem.Is(err, problem.Invalid) {
		t.Errorf("an illegal move gave %v", err)
	}

	stop()
	a.AddWorker()
	a.Until("another worker has the game", func() bool {
		return a.count("river_job WHERE queue LIKE 'human-%' AND state = 'running' AND cardinality(attempted_by) = 2") == 1
	})
	after = must(a.Contests.Matches.HumanGame(t.Context(), ada, id))
	if !after.YourTurn || len(after.Frames) != len(before.Frames) {
		t.Errorf("the game went from %d frames to %d", len(before.Frames), len(after.Frames))
	}

	a.check(a.Store.ExpireGames(t.Context(), contest.GameLifetime))
	if len(must(a.Contests.Matches.OpenGames(t.Context(), ada))) != 1 {
		t.Error("a fresh game has expired")
	}
	a.check(a.Store.ExpireGames(t.Context(), 0))
	a.Until("the worker has let go", func() bool { return a.count("river_job WHERE queue LIKE 'human-%' AND finalized_at IS NULL") == 0 })
	if m := must(a.Contests.Matches.Match(t.Context(), ada, id)); m.Status != contest.MatchCancelled {
		t.Errorf("the abandoned game is %s", m.Status)
	}
}
