package web_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/browsertest"
)

const rerunsPath = "/admin/contests/yard/reruns"

func (s *cup) rerunRefusals(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	for query, says := range map[string]string{
		"format=round_robin&seeds_per_pair=2":                           "Choose at least one division",
		"league=&format=round_robin&seeds_per_pair=many":                "“Seeds a pair” needs a whole number",
		"league=&format=round_robin&seeds_per_pair=0":                   "from 1 to 10000",
		"league=&format=finals&budget=2":                                "a budget of at least 5",
		"league=&format=finals&budget=20&entrants=deadline":             "has no deadline",
		"league=&format=finals&budget=20&entrants=time":                 "Give the time",
		"league=&format=finals&budget=20&entrants=time&as_of=yesterday": "needs a date and time",
	} {
		got := admin.get(rerunsPath + "/plan?" + query).is(422).says(says)
		typed := must(url.ParseQuery(query))(t)
		got.holds("format", typed.Get("format"), "budget", typed.Get("budget"), "seeds_per_pair", typed.Get("seeds_per_pair"), "as_of", typed.Get("as_of"))
	}
	admin.get(rerunsPath + "/plan?league=&format=finals&budget=20&entrants=time&as_of=2999-01-01T00:00").is(422).says("has not come yet")
	admin.get(rerunsPath + "/plan?league=&format=finals&budget=20&seeds=last").is(409).says("choose fresh seeds")
}

func (s *cup) rerunJourney(t *testing.T) {
	visitor, old := newClient(t, s.Server, nil), s.rows(t, "mrx")
	b := newBrowser(t, s.Server, s.URL, s.Admin)
	b.Open(s.URL + "/admin")
	b.Follow(`a[href="` + rerunsPath + `/new"]`)
	b.Fill("[name=seeds_per_pair]", "5")
	b.Follow("#rerun-form .primary")
	b.Follow("#start a")
	if got := b.Value("[name=seeds_per_pair]"); got != "5" {
		t.Errorf("back in the form, the seeds a pair are %q", got)
	}
	b.Fill("[name=seeds_per_pair]", "2")
	b.Follow("#rerun-form .primary")
	// Three Mr. X against two police, on two seeds.
	if got := browsertest.Eval[[]string](b, `[...document.querySelectorAll("#plan dd")].map((dd) => dd.textContent)`); len(got) != 3 || got[0] != "5" || got[1] != "12" {
		t.Errorf("the plan's entrants, matches and time are %q", got)
	}
	b.Follow("#start .primary")
	b.WaitFor("[data-status=finished]")
	b.WaitForText("#played", "12 of 12 matches")
	page := b.Path()

	rerun := must(s.Store.RerunsOf(t.Context(), s.mrX.ContestID))(t)[0]
	run := must(s.Store.RunsOfRerun(t.Context(), rerun.ID))(t)[0]
	fresh := rowsOf(t, s.Server, "yard", "mrx", run.ID)
	var want []string
	for _, row := range fresh {
		before := old[slices.IndexFunc(old, func(o contest.Row) bool { return o.BotID == row.BotID })]
		want = append(want, fmt.Sprint(row.Rank, " ", before.Rank, " ", row.Bot))
	}
	const sideBySide = `[...document.querySelectorAll(".changes tbody tr")].map((tr) => [tr.cells[0], tr.cells[1], tr.querySelector("bdi")].map((e) => e.textContent.trim()).join(" "))`
	if got := browsertest.Eval[[]string](b, sideBySide); len(got) != 3 || !slices.Equal(got, want) {
		t.Errorf("new rank, old rank and bot are %q, want %q", got, want)
	}
	table := fmt.Sprint("/contests/yard/runs/", run.ID)
	visitor.get(table).is(403)
	visitor.get(fmt.Sprint("/contests/yard/leaderboard/mrx/export.csv?run=", run.ID)).is(403)
	if len(visitor.get("/contests/yard/runs").where("href", table)) > 0 || s.rows(t, "mrx")[0].RunID != old[0].RunID {
		t.Error("the rerun shows before it is published")
	}

	b.Follow("[form=publish]")
	b.WaitFor("[data-status=published]")
	if got := s.rows(t, "mrx")[0].RunID; got != run.ID {
		t.Errorf("the leaderboard is run %d, want %d", got, run.ID)
	}
	s.checkCrossTable(visitor, table, fresh)
	b.Follow("#cross-table")
	b.Follow(".cross td a")
	b.WaitFor("a.watch")

	b.Open(s.URL + page)
	b.Follow(`[action$="/roll-back"] button`)
	b.WaitFor("[data-status=rolled_back]")
	if got := s.rows(t, "mrx")[0].RunID; got != old[0].RunID {
		t.Errorf("after rolling back the leaderboard is run %d, want %d", got, old[0].RunID)
	}
	if len(visitor.get("/contests/yard/runs").where("href", table)) != 1 {
		t.Error("the run that was rolled back is not among the past runs")
	}
}

// checkCrossTable wants each row to add up to its standing, and each cell to lead to its own two matches.
func (s *cup) checkCrossTable(visitor *client, path string, standings []contest.Row) {
	t, table := visitor.t, visitor.get(path).is(200)
	for _, row := range standings {
		var sum [3]int
		for _, cell := range table.where("href", fmt.Sprintf("/bots/%d/matches?", row.BotID)) {
			var wins, draws, losses int
			must(fmt.Sscanf(textOf(cell), "%d–%d–%d", &wins, &draws, &losses))(t)
			sum = [3]int{sum[0] + wins, sum[1] + draws, sum[2] + losses}
			link, _ := attribute(cell, "href")
			if listed := len(visitor.get(link).is(200).where("class", "watch")); listed != 2 {
				t.Errorf("%s lists %d matches, want 2", link, listed)
			}
		}
		if want := [3]int{row.Wins, row.Draws, row.Losses}; sum != want {
			t.Errorf("the cells of %s add up to %v, want %v", row.Bot, sum, want)
		}
	}
	var exported []struct{ Bot string }
	check(t, json.Unmarshal([]byte(visitor.get("/contests/yard/leaderboard/mrx/export.json").is(200).body), &exported))
	if len(exported) != len(standings) || exported[0].Bot != standings[0].Bot {
		t.Errorf("the export is %v, and the leader is %s", exported, standings[0].Bot)
	}
}

func (s *cup) rerunWaits(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	// The version becomes a URL that was pinned late, beside a pending one for which there is no job.
	s.Exec(`UPDATE submissions SET pinned_at = now() + interval '1 hour' WHERE id = $1`, s.mrX.ID)
	var pending int64
	check(t, s.Store.Pool.QueryRow(t.Context(), `INSERT INTO submissions (bot_id, version, status, division, public, url, language, entry)
		VALUES ($1, 2, 'queued', 'mrx', false, '', '', '') RETURNING id`, s.mrX.BotID).Scan(&pending))
	const query = "?league=&format=finals&budget=6&rebuild=true"
	admin.get(rerunsPath+"/plan"+query).is(200).says("still pending: 1", "pinned to their commit only afterwards", ownerName+"/"+botName)

	var clicks [4]answer
	var clicking sync.WaitGroup
	for i := range clicks {
		clicking.Go(func() { clicks[i] = admin.post(rerunsPath + query) })
	}
	clicking.Wait()
	page := clicks[0].is(303).location
	for _, click := range append(clicks[:], admin.get(rerunsPath+"/new")) {
		if click.location != page {
			t.Errorf("%s leads to %q, and the first click to %q", click.request, click.location, page)
		}
	}
	admin.get(page).says("Waiting", "1 to go", "pinned to their commit only afterwards")
	admin.post(rerunsPath+"?league=&format=finals&budget=7").is(409).says("is still open").holds("budget", "7")
	admin.post(page + "/publish").is(409)
	admin.leadsTo(admin.post(page + "/cancel")).says("Cancelled")

	s.Exec(`DELETE FROM submissions WHERE id = $1`, pending)
	page = admin.post(rerunsPath + "?league=&format=finals&budget=6").is(303).location
	admin.awaitText(s.Server, page, "Ready to publish")
	admin.leadsTo(admin.post(page+"/discard")).says("Discarded", "6 of 6 matches")
}

// largeCrossTable pages through a past run of 5,000 bots, in which neighbours in rank have met once.
func (s *cup) largeCrossTable(t *testing.T) {
	c := s.Contest("yard")
	past := contest.Run{ContestID: c.ID, GameVersionID: c.GameVersionID, State: contest.RunPast, Format: contest.Ladder}
	run := must(s.Store.CreateRun(t.Context(), store.Run{Run: past}))(t)
	s.Exec(`WITH crowd AS (
			SELECT 100000 + n AS id, n / 2 + 1 AS rank, (ARRAY['mrx', 'police'])[n % 2 + 1] AS role FROM generate_series(0, 4999) n
		), bots AS (
			INSERT INTO bots (id, contest_id, owner_id, role, name, name_key, division) SELECT id, $1, $2, role, role || rank, id, role FROM crowd
		), versions AS (
			INSERT INTO submissions (id, bot_id, version, status, division, public, url, language, entry) SELECT id, id, 1, 'ranked', role, false, '', 'cpp', '' FROM crowd
		), matches AS (
			INSERT INTO matches (id, contest_id, game_version_id, kind, status, run_id, job_id, league, seed, seats, ranks)
			SELECT id, $1, $4, 'rerun', 'done', $3, 0, '', 0, ARRAY[id, id + 1], '{1,2}' FROM crowd WHERE role = 'mrx'
		), seats AS (
			INSERT INTO match_seats (match_id, submission_id, run_id, seat, rank, faulted, opponents, half_points)
			SELECT id, id, $3, 0, 1, false, ARRAY[id + 1], '{2}' FROM crowd WHERE role = 'mrx'
		) INSERT INTO entries (run_id, submission_id, division, shown, rank) SELECT $3, id, role, true, rank FROM crowd`, c.ID, s.entrant.ID, run, c.GameVersionID)
	s.Exec(`ANALYZE`) // as autovacuum does while a real contest grows; plans made for a few rows take seconds here

	visitor, path := newClient(t, s.Server, nil), fmt.Sprint("/contests/yard/runs/", run)
	for window, met := range map[string]int{"": 15, "?row=11": 5, "?row=16": 0, "?row=2496&column=2491": 5, "?row=9223372036854775807&column=-1": 0} {
		if got := strings.Count(visitor.get(path+window).is(200).text(), "1–0–0"); got != met {
			t.Errorf("the window %q has %d pairs that met, want %d", window, got, met)
		}
	}
	last := visitor.get(path+"?row=2496&column=2491").says("mrx2500", "police2491")
	if len(last.where("aria-label", "Rows from: Next")) != 0 || len(last.where("href", path+"?column=2491&row=2481")) != 1 {
		t.Error("the last page should lead back, and not on")
	}
}
