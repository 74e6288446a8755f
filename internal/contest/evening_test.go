package contest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store"
)

// narrowed starts a Pac-Man contest of one league, whose bots may take their time.
func narrowed(t *testing.T) (a *arena, stopWorker func()) {
	a = start(t, "pacman", false)
	a.configure(func(s *contest.AllSettings) {
		s.League, s.Limits.FirstAnswer, s.Limits.Answer = "silver", 5*time.Second, 5*time.Second
	})
	stopWorker = a.AddWorker()
	a.Settle()
	return a, stopWorker
}

func (a *arena) liveFrames(matchID, take int64, have int) matches.Live {
	return must(a.Contests.Matches.Live(a.t.Context(), must(a.Contests.Matches.Match(a.t.Context(), nil, matchID)), take, have))
}

// The slow bots nap, which costs no CPU time, and would need minutes for a match.
func TestUrgentWorkPassesSlowTrials(t *testing.T) {
	a, stopWorker := narrowed(t)
	ctx := t.Context()
	var slow []int64
	for i := range 6 {
		slow = append(slow, a.Submit(a.User(fmt.Sprint("slow ", i)), "pacman", "silver", "bot", pacman("NAP_MS 2000", "IDLE")))
	}
	// Two keep their slots, and the others make way.
	a.Until("four trials have gone to the slow lane", func() bool { return a.count("river_job WHERE queue LIKE 'slow-%'") == 4 })
	waits := must(a.Contests.Operations.Waits(ctx)).Submissions
	var told []time.Duration
	for _, submission := range must(a.Contests.Operations.Backlog(ctx, nil)).Submissions {
		told = append(told, waits[submission.ID])
	}
	slices.Sort(told) // their builds end in any order, and the trials queue in that one
	if len(told) != len(slow) || told[0] <= 0 || told[len(told)-1] < told[0]+10*time.Second {
		t.Errorf("the queue tells of the waits %v", told)
	}

	ada := a.User("ada")
	fast := a.Ranked(a.Submit(ada, "pacman", "silver", "fast", pacman()))
	if waiting := a.count("submissions WHERE id = ANY($1) AND status = 'trial'", slow); waiting != len(slow) {
		t.Fatalf("the newcomer was ranked when only %d slow bots were still on trial", waiting)
	}

	try := must(a.Contests.Matches.Try(ctx, a.Admin, a.c, matches.TryRequest{Seats: []int64{slow[0], fast.ID}}))
	var first, later matches.Live
	a.Until("the try-out has a frame", func() bool { first = a.liveFrames(try, 0, 0); return len(first.Frames) > 0 })
	a.Until("it has more", func() bool { later = a.liveFrames(try, first.Take, len(first.Frames)); return len(later.Frames) > 0 })
	if first.Scene == nil || first.First != 0 || later.Scene != nil || later.First != len(first.Frames) || later.Take != first.Take {
		t.Errorf("the frames came as %+v and then %+v", first, later)
	}

	// A worker that stops with matches paused blames nobody, and another begins them again.
	stopWorker()
	a.AddWorker()
	a.Until("the try-out has begun again", func() bool { later = a.liveFrames(try, first.Take, 1); return later.Take != first.Take })
	if later.First != 0 || later.Scene == nil || a.count("matches WHERE fault_mask <> 0 OR status = 'parked'") > 0 {
		t.Errorf("after a change of worker the frames came as %+v, or a match is spoilt", later)
	}

	job := must(a.Store.MatchByID(ctx, try)).JobID
	a.check(a.Store.CancelMatches(ctx, []int64{try}))
	a.Until("the try-out that was called off has left its slot", func() bool { return a.count("river_job WHERE id = $1 AND state <> 'completed'", job) == 0 })
	if status := must(a.Store.MatchByID(ctx, try)).Status; status != contest.MatchCancelled {
		t.Errorf("it is %s", status)
	}
}

func TestASlowBotIsRankedByOneMatchAndItsTimeIsFollowed(t *testing.T) {
	a, _ := narrowed(t)
	ctx := t.Context()
	a.Exec(`UPDATE contests SET ladder_games = 1`)
	id := a.Ranked(a.Submit(a.User("ada"), "pacman", "silver", "bot", pacman("NAP_MS 40", "CHATTY"))).ID
	trials := a.matches(a.Admin, contest.MatchFilter{SubmissionID: id, Kind: contest.TrialMatch})
	rated := a.matches(a.Admin, contest.MatchFilter{SubmissionID: id, Kind: contest.LadderMatch})
	if len(trials) != 1 || len(rated) != 1 || *rated[0].Seed != *trials[0].Seed || !slices.Equal(rated[0].Players, trials[0].Players) {
		t.Fatalf("it was ranked after the trials %+v and the rated matches %+v", trials, rated)
	}
	replay, rules, err := a.Contests.Matches.Replay(ctx, rated[0])
	a.check(err)
	a.check(replay.Walk(rules, nil))
	if stderr := must(a.Contests.Matches.Stderr(ctx, a.Admin, rated[0]))[0]; len(stderr) == 0 || !strings.Contains(a.log(id), "counts as its first rated game") {
		t.Errorf("the rated match has no stderr, or the log does not explain it:\n%s", a.log(id))
	}
	a.requireFreshFit("silver")

	// A round robin of three has six matches, and the slow bot is in four.
	request := contest.RerunRequest{Divisions: []string{"silver"}, Format: contest.RoundRobin, SeedsPerPair: 1}
	a.Exec(`UPDATE submissions SET match_millis = CASE id WHEN $1 THEN 30000 ELSE 10 END`, id)
	if estimate := must(a.Contests.Reruns.Plan(ctx, a.Admin, a.c, request)).Estimate; estimate < time.Minute || estimate > 90*time.Second {
		t.Errorf("four matches of 30 s on two slots are estimated at %v", estimate)
	}

	// As if it had been fast in its trial only.
	a.Exec(`UPDATE submissions SET match_millis = 10`)
	request.SeedsPerPair = 100
	a.Exec(`UPDATE contests SET deadline = now()`)
	planned := must(a.Contests.Reruns.Plan(ctx, a.Admin, a.Contest("pacman"), request)).Estimate
	finals := must(a.Contests.Reruns.Start(ctx, a.Admin, a.Contest("pacman"), request))
	a.Await("the estimate and the bot's time follow its matches", func() (any, bool) {
		remaining := must(a.Contests.Reruns.Progress(ctx, a.Admin, finals.ID)).Remaining
		millis := must(a.Store.SubmissionByID(ctx, id)).MatchMillis
		return fmt.Sprint(remaining, " after a plan of ", planned, ", and ", millis, " ms"), remaining > 10*planned && millis > 300
	})
	if behind := a.count("river_job j JOIN matches m ON m.job_id = j.id WHERE m.kind = 'rerun' AND j.queue NOT LIKE 'slow-%'"); behind > 0 {
		t.Errorf("%d matches of the finals wait with the ladder's", behind)
	}
}

func TestAnOwnersBuildsTakeTurns(t *testing.T) {
	a := start(t, "pacman", false)
	a.configure(func(s *contest.AllSettings) { s.League = "silver" })
	flooder, other := a.User("flooder"), a.User("other")
	var ids []int64
	for i := range 6 {
		user := flooder
		if i >= 4 {
			user = other
		}
		ids = append(ids, a.Submit(user, "pacman", "silver", "bot", pacman(fmt.Sprint("VERSION ", i))))
	}
	a.AddWorker()
	a.Settle()
	const builds = `(SELECT submission_id AS id, min(at) AS began, max(at) AS ended FROM submission_steps WHERE status = 'building' GROUP BY 1)`
	for _, own := range [][]int64{ids[:4], ids[4:]} {
		if overlaps := a.count(builds+" one, "+builds+" next WHERE one.id < next.id AND ARRAY[one.id, next.id] <@ $1 AND next.began < one.ended", own); overlaps > 0 {
			t.Errorf("%d of the builds %v began before an earlier one had ended", overlaps, own)
		}
	}
	if ranked := a.count("submissions WHERE id = ANY($1) AND status = 'ranked' AND build_millis > 0", ids); ranked != len(ids) {
		t.Errorf("%d of %d versions were built and ranked", ranked, len(ids))
	}
}

func TestAContestThatIsBeingDeletedHoldsUpNoOther(t *testing.T) {
	a := startWith(t, servertest.Options{Games: []string{"nim", "pacman"}})
	ctx := t.Context()
	a.Configure("pacman", func(s *contest.AllSettings) { s.League = "silver" })
	a.Settle()
	ada := a.User("ada")
	a.Exec(`UPDATE contests SET ladder_games = 100000 WHERE slug = 'nim'`)
	a.Ranked(a.Submit(ada, "nim", a.c.Game.Divisions[0].Name, "bot", a.Starter("nim", "python")))

	// This is how a deletion begins. The scheduler has nim's matches to plan all the while.
	a.check(a.Store.InTx(ctx, func(tx *store.Tx) error {
		a.check(tx.FreezeContest(ctx, a.c.ID))
		a.Ranked(a.Submit(ada, "pacman", "silver", "bot", pacman()))
		_, err := tx.Pgx.Exec(ctx, `SELECT FROM runs WHERE contest_id = $1 FOR UPDATE NOWAIT`, a.c.ID)
		return err
	}))
	played := a.count("matches WHERE contest_id = $1", a.c.ID)
	a.Until("nim goes on, as its deletion has failed", func() bool { return a.count("matches WHERE contest_id = $1", a.c.ID) > played+10 })
	a.check(a.Contests.Settings.Delete(ctx, a.Admin, a.c, "nim"))
	a.Settle()
}

func TestABuildOutlivesTheDeletionOfAnEqualProgram(t *testing.T) {
	a, _ := narrowed(t)
	ctx := t.Context()
	request := paste("bot", "silver", pacman())
	request.Draft = true
	draft := must(a.Store.SubmissionByID(ctx, a.Outcome(must(a.submit(a.User("ada"), request))).ID))
	var id int64
	a.check(a.Store.InTx(ctx, func(tx *store.Tx) error {
		must(tx.Pgx.Exec(ctx, `UPDATE submissions SET artifact_key = NULL WHERE id = $1`, draft.ID))
		must(tx.Pgx.Exec(ctx, `DELETE FROM artifacts WHERE key = $1`, draft.ArtifactKey))
		id = a.Submit(a.User("bob"), "pacman", "silver", "bot", pacman())
		a.Until("its build has found the program, and waits for the deletion", func() bool {
			return a.count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'") > 0
		})
		return nil
	}))
	a.Ranked(id)
	if failed := a.count("river_job WHERE errors IS NOT NULL"); failed > 0 {
		t.Errorf("%d jobs had to be tried again", failed)
	}
}
