package contest_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/reruns"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/problem"
)

func (a *arena) finished(id int64) (rerun reruns.Progress) {
	a.t.Helper()
	a.Await("the rerun has finished", func() (any, bool) {
		rerun = must(a.Contests.Reruns.Progress(a.t.Context(), a.Admin, id))
		return fmt.Sprint(rerun.Status, rerun.Played, rerun.Total, rerun.Awaited), rerun.Status == contest.RerunFinished
	})
	return rerun
}

func (a *arena) currentRun(division string) int64 {
	return a.table(division, 0).Run.ID
}

func (a *arena) seedsOf(runID int64) []int64 {
	var seeds []int64
	for _, m := range a.matches(a.Admin, contest.MatchFilter{RunID: runID}) {
		seeds = append(seeds, *m.Seed)
	}
	slices.Sort(seeds)
	return slices.Compact(seeds)
}

func TestARoundRobinIsPublishedAndRolledBack(t *testing.T) {
	a := start(t, "pacman", true)
	ada := a.User("ada")
	a.Submit(ada, "pacman", "silver", "one", pacman())
	replaced := a.Submit(ada, "pacman", "silver", "two", pacman("IDLE"))
	a.Settle()
	ladder := a.currentRun("silver")

	request := contest.RerunRequest{Divisions: []string{"silver"}, Format: contest.RoundRobin, SeedsPerPair: 2}
	_, err := a.Contests.Reruns.Start(t.Context(), ada, a.c, request)
	a.refused(err, problem.Forbidden, "organiser")
	const matches = 4 * 3 / 2 * 2 * 2
	if plan := must(a.Contests.Reruns.Plan(t.Context(), a.Admin, a.c, request)); plan.Matches != matches || plan.Estimate <= 0 {
		t.Errorf("the plan has %d matches in %s, want %d", plan.Matches, plan.Estimate, matches)
	}
	var clicks sync.WaitGroup
	var ids [2]int64
	for i := range ids {
		clicks.Go(func() { ids[i] = must(a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)).ID })
	}
	clicks.Wait()
	if ids[0] != ids[1] {
		t.Fatalf("a double click started reruns %v", ids)
	}

	run := a.finished(ids[0]).Runs[0]
	rows := a.table("silver", run.ID).Rows
	if len(rows) != 4 || run.Played != matches || len(a.seedsOf(run.ID)) != 2 || a.currentRun("silver") != ladder {
		t.Fatalf("%d rows, %d matches and %d seeds; the current run is %d", len(rows), run.Played, len(a.seedsOf(run.ID)), a.currentRun("silver"))
	}
	for i, row := range rows {
		if row.Games != 12 || i > 0 && row.Wins > rows[i-1].Wins {
			t.Errorf("row %d is %+v", i+1, row)
		}
	}
	hidden := a.matches(a.Admin, contest.MatchFilter{RunID: run.ID, Limit: 1})[0]
	_, err = a.Contests.Matches.Match(t.Context(), ada, hidden.ID)
	a.refused(err, problem.Forbidden, "not been published")
	if listed := must(a.Contests.Matches.List(t.Context(), ada, contest.MatchFilter{RunID: run.ID, Limit: 9})); len(listed) != 0 {
		t.Errorf("a contestant sees %d unpublished matches", len(listed))
	}

	// A replayed match reopens the rerun, and a version sent meanwhile is placed once it is published.
	must(a.Contests.Rulings.PlayAgain(t.Context(), a.Admin, hidden.ID, "a protest"))
	meanwhile := a.Ranked(a.Submit(ada, "pacman", "silver", "two", pacman("CHATTY"))).ID
	if rerun := a.finished(ids[0]); rerun.Played != matches {
		t.Errorf("%d matches count after a replay, want %d", rerun.Played, matches)
	}
	a.check(a.Contests.Reruns.Publish(t.Context(), a.Admin, ids[0], nil))
	published := a.table("silver", run.ID).Rows
	a.requireFreshFit("silver")
	if !a.shows("silver", meanwhile) || a.shows("silver", replaced) {
		t.Errorf("after publishing: %+v", a.rows("silver"))
	}
	if kept := a.table("silver", run.ID); kept.Run.State != contest.RunPast || len(published) != 4 || !slices.Equal(kept.Rows, published) || a.table("silver", 0).Run.BaseID != run.ID {
		t.Errorf("the table was published as %+v, and is now %+v", published, kept)
	}
	a.requireExportsAddUp("silver", run.ID, ladder, 0)

	request.ReuseSeeds = true
	_, err = a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)
	a.refused(err, problem.Conflict, "fresh seeds")
	a.check(a.Contests.Reruns.RollBack(t.Context(), a.Admin, ids[0]))
	a.requireFreshFit("silver")
	if a.currentRun("silver") != ladder {
		t.Error("the ladder did not come back")
	}
}

func TestFinalsWaitForWhatWasAcceptedByTheDeadline(t *testing.T) {
	a := start(t, "yard", false)
	ada := a.User("ada")
	a.GitHub.Repository("ada/yard").Push("main", map[string]string{"bot.c": a.Starter("yard", "c")})
	inTime := must(a.submit(ada, submissions.Request{Bot: "bot", Divisions: []string{"police"}, URL: "https://github.com/ada/yard"}))
	deadline := must(a.Store.Now(t.Context()))
	a.Submit(ada, "yard", "police", "bot", a.Starter("yard", "c")+"\n/* too late */\n")

	request := contest.RerunRequest{Divisions: []string{"police"}, AsOf: &deadline, Format: contest.Finals, Budget: 12, Rebuild: true}
	id := must(a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)).ID
	if rerun := must(a.Contests.Reruns.Progress(t.Context(), a.Admin, id)); rerun.Status != contest.RerunWaiting || rerun.Waiting == 0 {
		t.Errorf("the rerun is %s and waits for %d", rerun.Status, rerun.Waiting)
	}
	// A worker stops in the middle, and another takes over.
	stop := a.AddWorker()
	a.Until("the entrants are frozen", func() bool { return len(must(a.Contests.Reruns.Progress(t.Context(), a.Admin, id)).Runs) > 0 })
	stop()
	a.AddWorker()
	first := a.finished(id).Runs[0]
	if frozen := must(a.Store.EntrantsOf(t.Context(), first.ID)); len(frozen) != 5 || frozen[4].SubmissionID != inTime || first.Played != 12 {
		t.Errorf("%v played %d matches, want the house and %d to play 12", frozen, first.Played, inTime)
	}
	if entrants := must(a.Contests.Reruns.Plan(t.Context(), a.Admin, a.c, request)).Leagues[0].Entrants; !entrants[4].PinnedLate || entrants[0].PinnedLate {
		t.Errorf("the late pin is not flagged in %+v", entrants)
	}
	a.refused(a.Contests.Reruns.RollBack(t.Context(), a.Admin, id), problem.Conflict, "finished")
	built := must(a.Store.SubmissionByID(t.Context(), inTime)).ArtifactKey
	if rebuilt := must(a.Store.Rebuilt(t.Context(), first.ID, nil)); len(rebuilt) != 5 || rebuilt[inTime] == built {
		t.Errorf("the rerun played with %v, and the ladder with %s", rebuilt, built)
	}
	a.check(a.Contests.Reruns.Discard(t.Context(), a.Admin, id))
	if now := must(a.Store.SubmissionByID(t.Context(), inTime)).ArtifactKey; now != built || a.count("artifacts WHERE key LIKE '%-run%'") != 0 {
		t.Errorf("a discarded rerun changed the program from %s to %s, or left its own behind", built, now)
	}

	request.ReuseSeeds = true
	id = must(a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)).ID
	if second := a.finished(id).Runs[0]; !slices.Equal(a.seedsOf(first.ID), a.seedsOf(second.ID)) {
		t.Error("the seeds were not reused")
	}
	a.check(a.Contests.Reruns.Publish(t.Context(), a.Admin, id, nil))
	if now := must(a.Store.SubmissionByID(t.Context(), inTime)).ArtifactKey; now == built {
		t.Error("a published rerun's program did not replace the earlier one")
	}

	future := deadline.Add(time.Hour)
	request.AsOf = &future
	_, err := a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)
	a.refused(err, problem.Invalid, "not come yet")
}

func TestAHugeRerunKeepsTheQueueShortAndCanBeCancelled(t *testing.T) {
	a := start(t, "pacman", true)
	a.Settle()
	request := contest.RerunRequest{Divisions: []string{"wood2", "silver"}, Format: contest.Finals, Budget: 1_000_000}
	id := must(a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, request)).ID
	a.Ranked(a.Submit(a.User("ada"), "pacman", "silver", "bot", pacman()))
	a.Until("the rerun is under way", func() bool { return must(a.Contests.Reruns.Progress(t.Context(), a.Admin, id)).Played > 0 })
	if queued := a.count("river_job WHERE finalized_at IS NULL"); queued > 30 {
		t.Errorf("%d jobs are queued for 2 slots", queued)
	}
	a.refused(a.Contests.Reruns.Publish(t.Context(), a.Admin, id, nil), problem.Conflict, "playing")
	a.check(a.Contests.Reruns.Cancel(t.Context(), a.Admin, id))
	a.requireFreshFit("silver")
	a.Until("the workers are idle", func() bool { return a.count("river_job WHERE finalized_at IS NULL") == 0 })
}
