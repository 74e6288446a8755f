package contest_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
)

// passDeadline closes the contest as of now.
func (a *arena) passDeadline() time.Time {
	now := must(a.Store.Now(a.t.Context()))
	a.configure(func(s *contest.AllSettings) { s.Deadline = &now })
	return now
}

func (a *arena) startRerun(request contest.RerunRequest) int64 {
	return must(a.Contests.Reruns.Start(a.t.Context(), a.Admin, a.c, request)).ID
}

func roundRobin(division string) contest.RerunRequest {
	return contest.RerunRequest{Divisions: []string{division}, Format: contest.RoundRobin, SeedsPerPair: 1}
}

// requireExportsAddUp counts the exported matches of each run, and compares that with its table, records and cross table.
func (a *arena) requireExportsAddUp(division string, runIDs ...int64) {
	a.t.Helper()
	for _, runID := range runIDs {
		table := a.table(division, runID)
		var file bytes.Buffer
		a.check(export.Matches(a.t.Context(), &file, a.Contests, a.Admin, a.c, table.Run, export.JSON))
		var exported []map[string]any
		a.check(json.Unmarshal(file.Bytes(), &exported))
		seats := []string{"first_", "second_", "third_", "fourth_"}[:a.c.Seats]
		for _, row := range table.Rows {
			var games int
			var earned [3]int
			for _, m := range exported {
				for _, seat := range seats {
					if m[seat+"submission_id"] != float64(row.SubmissionID) {
						continue
					}
					games++
					for _, other := range seats {
						if m[other+"submission_id"] != m[seat+"submission_id"] {
							earned[1+cmp.Compare(m[other+"rank"].(float64), m[seat+"rank"].(float64))]++
						}
					}
				}
			}
			var recorded [3]int
			for _, r := range must(a.Contests.Standings.Records(a.t.Context(), a.Admin, row.SubmissionID, table.Run.ID, 100)) {
				recorded = [3]int{recorded[0] + r.Losses, recorded[1] + r.Draws, recorded[2] + r.Wins}
			}
			if want := [3]int{row.Losses, row.Draws, row.Wins}; games != row.Games || earned != want || recorded != want {
				a.t.Errorf("run %d: the export has %d games and %v lost, drawn and won, the records %v, and the table %+v", table.Run.ID, games, earned, recorded, row)
			}
		}
	}
}

// withEditedHouseBots is a release that adds a comment to every house bot.
func withEditedHouseBots() game.Catalog {
	catalog := servertest.Games()
	for _, g := range catalog {
		edited := fstest.MapFS{}
		_ = fs.WalkDir(g.Files, ".", func(name string, entry fs.DirEntry, _ error) error {
			if !entry.IsDir() {
				edited[name] = &fstest.MapFile{Data: must(fs.ReadFile(g.Files, name))}
			}
			if strings.HasPrefix(name, "house/") && strings.HasSuffix(name, ".cpp") {
				edited[name].Data = append(edited[name].Data, "// a comment\n"...)
			}
			return nil
		})
		g.Files = edited
	}
	return catalog
}

func standingsOf(rows []contest.Row) (standings []contest.Standing) {
	for _, row := range rows {
		standings = append(standings, row.Standing)
	}
	return standings
}

func TestAFinalStaysFinalAndRulingsMakeRevisions(t *testing.T) {
	a := start(t, "nim", true)
	division := a.c.Game.Divisions[0].Name
	bot := func(comment string) string { return a.Starter("nim", "python") + "# " + comment + "\n" }
	ada, bob, cy := a.User("ada"), a.User("bob"), a.User("cy")
	kept, leaver := a.Submit(ada, "nim", division, "ada", bot("ada")), a.Submit(bob, "nim", division, "bob", bot("bob"))
	barred := a.Submit(cy, "nim", division, "cy", bot("cy"))
	a.Settle()
	a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(barred).ID, "copied"))
	a.passDeadline()
	rerun := a.startRerun(roundRobin(division))
	finalID := a.finished(rerun).Runs[0].ID
	a.check(a.Contests.Reruns.Publish(t.Context(), a.Admin, rerun, nil))
	final, rated := a.table(division, 0), a.count("matches WHERE run_id IS NOT NULL")
	if final.Run.ID != finalID || !final.Run.Final || !final.Run.ByWins || len(final.Rows) != 4 {
		t.Fatalf("the final is %+v", final)
	}
	requireUnchanged := func(after string, runID int64) {
		t.Helper()
		a.Settle()
		now := a.table(division, runID)
		if now.Run.ID != finalID || !now.Run.ByWins || now.Run.Played != final.Run.Played || !slices.Equal(standingsOf(now.Rows), standingsOf(final.Rows)) {
			t.Errorf("after %s the final is %+v, and it was %+v", after, now, final)
		}
		if now := a.count("matches WHERE run_id IS NOT NULL"); now != rated {
			t.Errorf("after %s there are %d rated matches, and there were %d", after, now, rated)
		}
	}

	late := paste("late", division, bot("late"))
	late.Owner = "ada"
	lateID := a.Ranked(must(a.submit(a.Admin, late))).ID
	requireUnchanged("a late entry", 0)
	if !strings.Contains(a.log(lateID), "The final has been published") {
		t.Errorf("the late entry is not told why it has no rank:\n%s", a.log(lateID))
	}
	a.check(a.Contests.Rulings.Reinstate(t.Context(), a.Admin, a.bot(barred).ID, "a mistake"))
	requireUnchanged("reinstating a bot that was no entrant", 0)
	a.check(a.Accounts.Delete(t.Context(), bob, servertest.Password))
	requireUnchanged("deleting an account", 0)
	for _, row := range a.rows(division) {
		if strings.Contains(row.Bot+row.Owner, "bob") {
			t.Errorf("a deleted account's name stays in %+v", row)
		}
	}
	a.configure(func(s *contest.AllSettings) { s.Deadline = nil })
	a.Restart(withEditedHouseBots())
	requireUnchanged("opening the contest again, and an upgrade of the house bots", 0)

	a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(leaver).ID, "colluded"))
	first := a.table(division, 0)
	if run := first.Run; run.Revision != 1 || !run.Final || run.SealedAt == nil || !strings.Contains(run.Reason.EN, "colluded") || len(first.Rows) != 3 {
		t.Errorf("the first revision is %+v", first)
	}
	if standing := len(a.matches(nil, contest.MatchFilter{RunID: first.Run.ID, Counted: true})); first.Run.Played != int64(standing) {
		t.Errorf("the first revision tells of %d matches, and %d stand", first.Run.Played, standing)
	}
	counted := a.matches(nil, contest.MatchFilter{RunID: first.Run.ID, Counted: true, SubmissionID: kept})
	_, err := a.Contests.Rulings.PlayAgain(t.Context(), a.Admin, counted[0].ID, "a protest")
	a.refused(err, problem.Conflict, "no more matches")
	a.check(a.Contests.Rulings.Void(t.Context(), a.Admin, counted[0].ID, "a power cut"))
	second := a.table(division, 0)
	if second.Run.Revision != 2 || second.Run.Played != first.Run.Played-1 || !slices.Equal(a.table(division, first.Run.ID).Rows, first.Rows) {
		t.Errorf("the second revision is %+v, and the first is now %+v", second, a.table(division, first.Run.ID))
	}
	requireUnchanged("two rulings", finalID)
	a.requireExportsAddUp(division, finalID, first.Run.ID, second.Run.ID)

	a.check(a.Contests.Reruns.RollBack(t.Context(), a.Admin, rerun))
	a.requireFreshFit(division)
	if !a.shows(division, lateID) || !slices.Equal(standingsOf(a.table(division, finalID).Rows), standingsOf(final.Rows)) {
		t.Errorf("after rolling back, the ladder has %+v and the final %+v", a.rows(division), a.table(division, finalID).Rows)
	}
}

func TestAnEntrantOfAPublishedRerunIsPromoted(t *testing.T) {
	a := start(t, "pacman", true)
	a.idleBoss()
	entrant := a.Ranked(a.Submit(a.User("ada"), "pacman", "wood2", "fit", pacman())).ID
	a.Settle()
	rerun := a.startRerun(roundRobin("wood2"))
	runID := a.finished(rerun).Runs[0].ID
	a.check(a.Contests.Reruns.Publish(t.Context(), a.Admin, rerun, nil))
	published := a.table("wood2", runID).Rows
	a.configure(func(s *contest.AllSettings) { s.LadderGames = 20 })
	a.Await("the entrant is promoted", func() (any, bool) { return a.log(entrant), strings.Contains(a.log(entrant), "Promoted to Wood 1") })
	if kept := a.table("wood2", runID); kept.Run.State != contest.RunPast || !slices.Equal(kept.Rows, published) {
		t.Errorf("the table was published as %+v, and is now %+v", published, kept)
	}
}

func TestAPlanNamesWhoIsLeftOutAndWhy(t *testing.T) {
	a := start(t, "pacman", true)
	enter := func(name, division, text string) int64 { return a.Submit(a.User(name), "pacman", division, name, text) }
	ids := map[string]int64{}
	for _, name := range []string{"entrant", "disqualified", "suspended", "withdrawn"} {
		ids[name] = enter(name, "silver", pacman("IDLE"))
	}
	enter("failed", "silver", pacman("CRASH"))
	enter("other_league", "bronze", pacman("IDLE"))
	draft := paste("drafts_only", "silver", pacman("IDLE"))
	draft.Draft = true
	must(a.submit(a.User("drafts_only"), draft))
	a.Settle()
	a.check(a.Contests.Submissions.Withdraw(t.Context(), a.Admin, a.bot(ids["withdrawn"]).ID))
	request := roundRobin("silver")
	request.AsOf = new(must(a.Store.Now(t.Context())))
	a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(ids["disqualified"]).ID, "copied"))
	a.check(a.Accounts.SetSuspended(t.Context(), a.Admin, a.bot(ids["suspended"]).OwnerID, true, "abuse"))
	enter("late", "silver", pacman("IDLE"))

	plan := must(a.Contests.Reruns.Plan(t.Context(), a.Admin, a.c, request))
	causes := map[string]bool{}
	for _, omission := range plan.Omissions {
		causes[string(omission.Cause)] = true
		if omission.Bot != string(omission.Cause) {
			t.Errorf("%s is left out as %s", omission.Bot, omission.Cause)
		}
	}
	if len(causes) != 7 || len(plan.Leagues[0].Entrants) != 3 {
		t.Errorf("the plan leaves out %v, and takes %+v", slices.Sorted(maps.Keys(causes)), plan.Leagues[0].Entrants)
	}
	entrants, omissions, err := a.Contests.Reruns.Field(t.Context(), a.finished(a.startRerun(request)))
	a.check(err)
	if len(omissions) != len(plan.Omissions) || !slices.Equal(entrants, plan.Leagues[0].Entrants) {
		t.Errorf("the rerun took %+v and left out %+v", entrants, omissions)
	}
}

// placeOf is a seat's place in a match. Those who tie share their places.
func placeOf(m contest.Match, seat int) float64 {
	place := 1.0
	for other, player := range m.Players {
		if own := m.Players[seat].Rank; player.Rank < own {
			place++
		} else if player.Rank == own && other != seat {
			place += 0.5
		}
	}
	return place
}

func TestFourSeatsAreRated(t *testing.T) {
	a := start(t, "pacman", true)
	settings := contest.DefaultSettings(a.c.Game)
	settings.Seats, settings.LadderGames = 3, 4
	_, err := a.Contests.Settings.Create(t.Context(), a.Admin, "four", "pacman", settings)
	a.refused(err, problem.Invalid, "2 or 4")
	settings.Seats = 4
	a.c = must(a.Contests.Settings.Create(t.Context(), a.Admin, "four", "pacman", settings))
	ada := a.User("ada")
	eater, idler := a.Submit(ada, "four", "silver", "eater", pacman()), a.Submit(ada, "four", "silver", "idler", pacman("IDLE"))
	a.Submit(a.User("bob"), "four", "silver", "rival", pacman("CHATTY"))
	a.requireFreshFit("silver")
	a.requireExportsAddUp("silver", 0)

	if met := a.count("matches WHERE seats @> ARRAY[$1, $2]::bigint[]", eater, idler); met != 0 {
		t.Errorf("one user's bots met %d times", met)
	}
	seatsTaken := map[int]int{}
	played := a.matches(nil, contest.MatchFilter{SubmissionID: idler, Kind: contest.LadderMatch})
	places := 0.0
	for _, m := range played {
		own := slices.Index(seatsOf(m), idler)
		seatsTaken[own]++
		places += placeOf(m, own)
	}
	row := *must(a.Contests.Standings.LatestRow(t.Context(), idler))
	if each := row.Games / 4; len(played) != row.Games || !maps.Equal(seatsTaken, map[int]int{0: each, 1: each, 2: each, 3: each}) {
		t.Errorf("its %d games are listed with the seats %v", row.Games, seatsTaken)
	}
	if mean := places / float64(len(played)); row.Wins+row.Draws+row.Losses != 3*row.Games || math.Abs(row.MeanPlace-mean) > 0.006 {
		t.Errorf("the idle bot has %+v, and a mean place of %.3f in its matches", row, mean)
	}

	_, err = a.Contests.Reruns.Start(t.Context(), a.Admin, a.c, roundRobin("silver"))
	a.refused(err, problem.Invalid, "choose finals")
	finals := a.finished(a.startRerun(contest.RerunRequest{Divisions: []string{"silver"}, Format: contest.Finals, Budget: 20}))
	if rows := a.table("silver", finals.Runs[0].ID).Rows; finals.Played != 20 || len(rows) != 5 {
		t.Errorf("the finals played %d matches, and have %+v", finals.Played, rows)
	}
	a.requireExportsAddUp("silver", finals.Runs[0].ID)
}
