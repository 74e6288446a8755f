package contest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/bracket"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
)

func knockout(division string) contest.RerunRequest {
	return contest.RerunRequest{Divisions: []string{division}, Format: contest.Knockout, SeedsPerPair: 1, WithoutHouse: true}
}

func (a *arena) bracketOf(runID int64) contest.Bracket {
	return must(a.Contests.Standings.Bracket(a.t.Context(), must(a.Contests.Standings.Run(a.t.Context(), a.Admin, runID))))
}

// awaitOrder waits until a finished knockout has some ranks, given as "1 ada, 2 bob".
func (a *arena) awaitOrder(rerunID int64, want string) {
	a.t.Helper()
	a.Await("the knockout ends as "+want, func() (any, bool) {
		rerun := must(a.Contests.Reruns.Progress(a.t.Context(), a.Admin, rerunID))
		if rerun.Status != contest.RerunFinished {
			return rerun.Status, false
		}
		got := order(a.table("open", rerun.Runs[0].ID).Rows)
		return got, got == want
	})
}

func order(rows []contest.Row) string {
	var ranks []string
	for _, row := range rows {
		ranks = append(ranks, fmt.Sprint(row.Rank, " ", row.Bot))
	}
	return strings.Join(ranks, ", ")
}

// seedAs leaves a past final whose ranks are in a given order, and returns its run.
func (a *arena) seedAs(names ...string) int64 {
	id := a.startRerun(contest.RerunRequest{Divisions: []string{"open"}, Format: contest.RoundRobin, SeedsPerPair: 1, WithoutHouse: true})
	runID := a.finished(id).Runs[0].ID
	a.check(a.Contests.Reruns.Publish(a.t.Context(), a.Admin, id, new(true)))
	a.Exec(`UPDATE entries e SET rank = array_position($2, b.name) FROM submissions s JOIN bots b ON b.id = s.bot_id
		WHERE e.run_id = $1 AND s.id = e.submission_id`, runID, names)
	a.check(a.Contests.Reruns.RollBack(a.t.Context(), a.Admin, id))
	return runID
}

func TestKnockouts(t *testing.T) {
	a := start(t, "nim", true)
	ctx := t.Context()

	discard := func(id int64) { a.check(a.Contests.Reruns.Discard(ctx, a.Admin, id)) }
	id := a.startRerun(knockout("open"))
	a.awaitOrder(id, "")
	discard(id)

	ada := a.NimPlayer("ada", 5)
	id = a.startRerun(knockout("open"))
	a.awaitOrder(id, "1 ada")
	discard(id)

	bob := a.NimPlayer("bob", 4)
	a.NimPlayer("cy", 3)
	a.NimPlayer("dee", 2)
	a.NimPlayer("eve", 2)
	a.Settle()
	request := knockout("open")
	request.SeededFrom = a.seedAs("bob", "ada", "cy", "eve", "dee")

	t.Log("a restart in the middle loses and repeats nothing")
	id = a.startRerun(request)
	a.Until("the knockout has begun", func() bool {
		return a.count(`matches m JOIN runs r ON r.id = m.run_id WHERE r.rerun_id = $1 AND m.status = 'done'`, id) > 0
	})
	a.Restart(nil)
	const played = "1 ada, 2 bob, 3 cy, 4 eve, 5 dee"
	a.awaitOrder(id, played)
	progress := a.finished(id)
	runID := progress.Runs[0].ID
	drawn := a.bracketOf(runID)
	games := 2 * (len(drawn.Ties) + bracket.ExtraSeeds)
	if level := drawn.Ties[0]; level.Decision != bracket.OnSeeding || drawn.Contenders[0].Name() != "bob" {
		t.Errorf("the tie between equals is %+v, among %+v", level, drawn.Contenders)
	}
	if stored := a.count(`matches WHERE run_id = $1`, runID); stored != games || progress.Played != int64(games) || progress.Total != int64(games) {
		t.Errorf("%d matches are stored and %d of %d played, want %d", stored, progress.Played, progress.Total, games)
	}

	t.Log("before publishing, a ruling has the bracket played on")
	a.check(a.Contests.Rulings.Disqualify(ctx, a.Admin, bob.BotID, "copied"))
	a.awaitOrder(id, "1 ada, 2 eve, 3 cy, 4 dee")
	a.check(a.Contests.Rulings.Reinstate(ctx, a.Admin, bob.BotID, "a mistake"))
	a.awaitOrder(id, played)
	final := func() bracket.Tie { return a.bracketOf(runID).Ties[len(drawn.Ties)-1] }
	first, second := final().Games[0].MatchID, final().Games[1].MatchID
	again := must(a.Contests.Rulings.PlayAgain(ctx, a.Admin, first, "a power cut"))
	a.Await("the game that was played again counts", func() (any, bool) { return final(), slices.Contains(final().CountedMatches(), again) })
	a.check(a.Contests.Rulings.Void(ctx, a.Admin, again, "another"))
	a.check(a.Contests.Rulings.Void(ctx, a.Admin, second, "a third"))
	a.Await("a final with no game left gets an extra seed", func() (any, bool) { return final(), final().Decision == bracket.OnExtraSeeds })
	a.awaitOrder(id, played)

	t.Log("after publishing, it stands")
	a.check(a.Contests.Reruns.Publish(ctx, a.Admin, id, new(true)))
	voided := final().CountedMatches()[0]
	a.check(a.Contests.Rulings.Void(ctx, a.Admin, voided, "too late"))
	a.check(a.Contests.Rulings.Disqualify(ctx, a.Admin, ada.BotID, "copied"))
	revised := a.bracketOf(a.currentRun("open"))
	if got := order(a.rows("open")); got != "1 bob, 2 cy, 3 eve, 4 dee" || !revised.Contenders[1].Disqualified {
		t.Errorf("the revision is %s", got)
	}
	if tie := revised.Ties[len(drawn.Ties)-1]; slices.Contains(tie.CountedMatches(), voided) || !tie.Won(1) {
		t.Errorf("the revision's final is %+v", tie)
	}
	if got := order(a.table("open", runID).Rows); got != played || !slices.Contains(final().CountedMatches(), voided) {
		t.Errorf("as first published it is now %s", got)
	}
	a.check(a.Contests.Rulings.Reinstate(ctx, a.Admin, ada.BotID, "a mistake"))

	t.Log("double elimination, seeded from that final, and a ladder that goes on from it")
	request = knockout("open")
	request.DoubleElimination = true
	id = a.startRerun(request)
	a.awaitOrder(id, played)
	a.check(a.Contests.Reruns.Publish(ctx, a.Admin, id, new(false)))
	a.NimPlayer("fay", 1)
	a.requireFreshFit("open")

	for want, edit := range map[string]func(*contest.RerunRequest){
		"cannot seed a knockout": func(r *contest.RerunRequest) { r.SeededFrom = 999 },
		"number of seeds a tie":  func(r *contest.RerunRequest) { r.SeedsPerPair = bracket.MaxSeeds + 1 },
		"are for a knockout":     func(r *contest.RerunRequest) { r.Format, r.DoubleElimination = contest.RoundRobin, true },
	} {
		request = knockout("open")
		edit(&request)
		_, err := a.Contests.Reruns.Start(ctx, a.Admin, a.c, request)
		a.refused(err, problem.Invalid, want)
	}
}

func TestAKnockoutAtTablesOfFour(t *testing.T) {
	a := start(t, "pacman", false)
	a.Exec(`UPDATE contests SET seats = 4`)
	a.c = a.Contest("pacman")
	a.AddWorker()
	for _, name := range []string{"ada", "bob", "cy", "dee", "eve"} {
		a.Ranked(a.Submit(a.User(name), "pacman", "wood2", name, pacman()))
	}
	request := knockout("wood2")
	runID := a.finished(a.startRerun(request)).Runs[0].ID
	played := a.bracketOf(runID)
	if first := played.Ties[0]; len(played.Ties) != 2 || slices.Contains(first.Entrants, 0) || first.Advance != 3 || len(first.Games)%4 != 0 {
		t.Errorf("five at tables of four played %+v", played.Ties)
	}
	for i, row := range a.table("wood2", runID).Rows {
		if row.Rank != i+1 || row.Bot != played.Placings()[i].Name() {
			t.Errorf("row %d is %+v", i, row)
		}
	}
	request.DoubleElimination = true
	_, err := a.Contests.Reruns.Plan(t.Context(), a.Admin, a.c, request)
	a.refused(err, problem.Invalid, "double elimination is for matches of two")
}
