package api_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source/githubtest"
)

const police = "/contests/yard/divisions/police"

// journey goes through all that the API can do, on one server.
type journey struct {
	*site
	ada, bob person
	// source is private, and writes a secret to stderr.
	source string
	// submission and bot are the paths of Ada's first version and its bot.
	id              int64
	submission, bot string
}

func TestEveryCallWorks(t *testing.T) {
	j := &journey{site: start(t, servertest.Options{Games: []string{"yard"}})}
	j.ada, j.bob = j.register("ada"), j.register("ボブ")
	j.source = "import sys\nprint('SECRET', file=sys.stderr)\n" + as[wire.Starter](j.visitor.get("/games/yard/starters/python")).Source
	j.followTheContract()
	j.keepPrivateThingsPrivate()
	j.manageVersions()
	j.playUnrated()
	j.useTheWorkshop()
	j.moderate()
	j.rerun()
	j.publishAFinal()
	j.showAKnockout()
	j.runAContest()
	j.runAClass()
	checkInstalledGames(t, j.succeeded)
	checkHousekeeping(t, j.succeeded)
	j.manageAccounts()
	for _, o := range j.operations {
		if !j.succeeded[o.ID] {
			t.Errorf("no test has made the call %s", o.ID)
		}
	}
}

func (j *journey) followTheContract() {
	j.id = j.ada.want(202, "POST /contests/yard/submissions", object("bot", "=seeker", "division", "police", "source", j.source)).id()
	j.submission = fmt.Sprint("/submissions/", j.id)
	j.Ranked(j.id)
	j.Settle()
	ranked := j.ada.get(j.submission).has(`"status":"ranked"`, `"log":"Accepted for Police\n`, `"language":"python"`, `"active":true`)
	j.bot = fmt.Sprint("/bots/", as[wire.Submission](ranked).BotID)

	board := j.visitor.get(police+"/leaderboard").has(`"rows":[{"rank":1,`, `"bot":"=seeker","owner":"ada"`, `"rating":`, `"low":`, `"high":`, `"games":`)
	rows := as[wire.Leaderboard](board).Rows
	first := as[wire.Leaderboard](j.visitor.get(police + "/leaderboard?limit=2"))
	rest := as[wire.Leaderboard](j.visitor.get(police + "/leaderboard?limit=2&cursor=" + first.Next))
	if paged := slices.Concat(first.Rows, rest.Rows); len(rows) != 3 || !slices.Equal(paged, rows) || rest.Next != "" {
		j.t.Errorf("the pages hold %v, and the whole %v", paged, rows)
	}
	j.visitor.get(police + "/leaderboard?owner=ADA").has(`"total":1`)
	j.visitor.get(police + "/leaderboard?search=nobody").has(`"rows":[]`)

	all := as[wire.Matches](j.visitor.get(j.submission + "/matches")).Matches
	var paged []int64
	for query := "?limit=3"; query != ""; {
		page := as[wire.Matches](j.visitor.get(j.submission + "/matches" + query))
		for _, m := range page.Matches {
			paged = append(paged, m.ID)
		}
		query = ""
		if page.Next != "" {
			query = "?limit=3&cursor=" + page.Next
		}
	}
	if len(all) <= servertest.LadderGames || !slices.EqualFunc(all, paged, func(m wire.Match, id int64) bool { return m.ID == id }) {
		j.t.Errorf("the pages hold %v, and the whole %v", paged, all)
	}

	result := as[wire.Match](j.visitor.get(fmt.Sprint("/matches/", all[0].ID)))
	replay := servertest.Must(match.Decode([]byte(j.visitor.get(fmt.Sprintf("/matches/%d/replay", result.ID)).body)))(j.t)
	servertest.Check(j.t, replay.Walk(j.Contest("yard").Game, nil))
	if fmt.Sprint(replay.Setup.Seed) != result.Seed || replay.Players[1].Rank != result.Players[1].Rank || result.Players[1].Owner != "ada" {
		j.t.Errorf("the result %+v is not that of the replay %+v", result, replay.Players)
	}
	j.visitor.get("/matches?contest=yard").has(`"kind":"ladder"`).lacks(`"kind":"trial"`)
	j.visitor.get(j.submission + "/records").has(`"wins":`)
	j.visitor.get(j.bot + "/history").has(`"points":[{"version":1`)
	j.visitor.get(police+"/cross-table?size=1").has(`"cells":[[{"wins":`, `"total_rows":2,"total_columns":3`)
}

func (j *journey) ladderMatch() string {
	return fmt.Sprint("/matches/", as[wire.Matches](j.visitor.get(j.submission + "/matches?kind=ladder")).Matches[0].ID)
}

func (j *journey) keepPrivateThingsPrivate() {
	played := j.ladderMatch()
	failed := j.ada.want(202, "POST /contests/yard/submissions",
		object("bot", "broken", "division", "mrx", "source", "int main() { return SECRET; }", "language", "c")).id()
	j.Outcome(failed)
	for _, path := range []string{played + "/exchanges", played + "/replay.html", fmt.Sprint("/submissions/", failed)} {
		j.ada.get(path).has("SECRET")
		j.admin.get(path).has("SECRET")
		j.bob.get(path).lacks("SECRET")
		j.visitor.get(path).lacks("SECRET")
	}
	j.visitor.get(played + "/live").has(`"status":"done"`).has(`"frames":[]`)
	j.bob.want(403, "GET "+j.submission+"/source", "")
	j.bob.want(403, "PATCH "+j.submission, `{"publish_source":true}`)
	j.bob.want(403, "POST "+j.bot+"/withdraw", "")
	j.bob.want(403, "POST /contests/yard/submissions", object("bot", "x", "division", "mrx", "source", j.source, "owner", "ada"))
	j.ada.want(204, "PATCH "+j.submission, `{"publish_source":true}`)
	if got := as[wire.Source](j.visitor.get(j.submission + "/source")).Files["main"]; string(got) != j.source {
		j.t.Errorf("the published source is %q", got)
	}
}

func (j *journey) manageVersions() {
	// A zip keeps bytes that JSON could not: this comment is in Shift_JIS.
	var archive bytes.Buffer
	zipper := zip.NewWriter(&archive)
	second := j.source + "# \x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\n"
	servertest.Must(servertest.Must(zipper.Create("src/bot.py"))(j.t).Write([]byte(second)))(j.t)
	servertest.Check(j.t, zipper.Close())
	id := j.admin.want(202, "POST /contests/yard/uploads?bot=%3Dseeker&division=police&owner=ada", archive.String()).id()
	j.Ranked(id)
	if got := as[wire.Source](j.ada.get(fmt.Sprintf("/submissions/%d/source", id))).Files["src/bot.py"]; string(got) != second {
		j.t.Errorf("the uploaded source is %q", got)
	}
	j.visitor.get(j.bot+"/submissions?limit=1").has(`"version":2`, `"next":"1"`).lacks("src/bot.py")
	j.visitor.get("/users/ada/bots").has(`"name":"=seeker"`, `"name":"broken"`).lacks("SECRET")

	comparison := fmt.Sprint("/comparisons/", j.ada.want(202, "POST /comparisons", object("new", id, "old", j.id)).id())
	j.ada.want(429, "POST /comparisons", object("new", id, "old", j.id))
	j.ada.want(204, "POST "+comparison+"/stop", "")
	j.ada.get(comparison).has(`"verdict":"undecided"`)
	j.ada.get("/comparisons").has(`"budget":500`)
	j.bob.want(403, "GET "+comparison, "")

	j.ada.want(204, "POST "+j.bot+"/withdraw", "")
	j.visitor.get(j.bot).lacks("active_submission_id")
	j.ada.want(204, "POST "+j.submission+"/activate", "")
	j.visitor.get(j.bot).has(fmt.Sprintf(`"active_submission_id":%d,`, j.id))
}

func (j *journey) playUnrated() {
	hider := as[wire.Leaderboard](j.visitor.get("/contests/yard/divisions/mrx/leaderboard")).Rows[0]
	const seed = "-9007199254740993"
	id := j.ada.want(202, "POST /contests/yard/matches", object("seats", []int64{hider.SubmissionID, j.id}, "seed", seed)).id()
	j.ada.await(fmt.Sprint("/matches/", id), `"status":"done"`).has(`"kind":"try"`, `"seed":"`+seed+`"`)

	game := fmt.Sprint("/human-games/", j.bob.want(202, "POST "+j.bot+"/human-games", "").id())
	number := as[wire.HumanGame](j.bob.await(game, `"your_turn":true`).lacks(`"seed"`)).Number
	j.ada.want(403, "GET "+game, "")
	moved := false
	for station := 1; station < 200 && !moved; station++ {
		moved = j.bob.call("POST "+game+"/moves", object("number", number, "line", fmt.Sprint(station, " 0"))).status == http.StatusNoContent
	}
	j.bob.want(409, "POST "+game+"/moves", object("number", number, "line", "1 0"))
	j.bob.want(204, "DELETE "+game, "")
	j.bob.get("/human-games").has(`"matches":[]`)
}

func (j *journey) moderate() {
	j.admin.want(204, "POST "+j.ladderMatch()+"/void", `{"reason":"power cut"}`)
	old := j.ladderMatch()
	again := j.admin.want(202, "POST "+old+"/play-again", `{"reason":"power cut"}`).id()
	seed := as[wire.Match](j.visitor.get(old).has(`"status":"void"`)).Seed
	j.visitor.await(fmt.Sprint("/matches/", again), `"status":"done"`).has(seed)

	j.admin.want(204, "POST "+j.bot+"/disqualify", `{"reason":"peeking"}`)
	j.visitor.get("/contests/yard/disqualified").has("peeking")
	j.visitor.await(police+"/leaderboard", `"total":2`)
	j.admin.want(204, "POST "+j.bot+"/reinstate", `{"reason":"cleared"}`)
	j.Settle()
	j.admin.get("/audit?limit=1").has(`"action":"bot.reinstate"`, `"next":`)
	j.visitor.get("/queue").has(`"workers":1,"slots":2`)
	j.admin.get("/workers").has(`"name":"python"`)
	var job int64
	servertest.Check(j.t, j.Store.Pool.QueryRow(j.t.Context(), `INSERT INTO river_job (kind, args, queue, state, max_attempts, finalized_at)
		VALUES ('stuck', '{}', 'unserved', 'discarded', 1, now()) RETURNING id`).Scan(&job))
	j.admin.get("/jobs").has(`"kind":"stuck"`)
	j.admin.want(204, fmt.Sprintf("POST /jobs/%d/retry", job), "")
	j.admin.get("/jobs").has(`"jobs":[]`)
}

func (j *journey) rerun() {
	const request = `{"divisions":["police"],"format":"round_robin","seeds_per_pair":1}`
	begin := func() string {
		return fmt.Sprint("/reruns/", j.admin.want(202, "POST /contests/yard/reruns", request).id())
	}
	j.admin.want(200, "POST /contests/yard/reruns/plan", request).has(`"matches":6,`, `"bot":"=seeker"`)
	j.admin.want(204, "POST "+begin()+"/cancel", "")

	rerun := begin()
	if second := begin(); second != rerun {
		j.t.Errorf("a double click started %s and %s", rerun, second)
	}
	run := fmt.Sprint("?run=", as[wire.Rerun](j.admin.await(rerun, `"status":"finished"`).has(`"played":6,"total":6`)).Runs[0].ID)
	j.admin.get(rerun+"/entrants").has(`"bot":"=seeker"`, `"left_out":[`)
	j.visitor.want(403, "GET "+police+"/leaderboard"+run, "")
	j.visitor.want(403, "GET "+j.submission+"/records"+run, "")
	j.visitor.get("/matches" + run).has(`"matches":[]`)
	j.visitor.get("/contests/yard/runs").lacks("round_robin")
	j.admin.get(police + "/changes" + run).has(`"old_rank":1`)
	matches := servertest.Must(csv.NewReader(strings.NewReader(j.admin.get(police + "/matches/export" + run).has("'=seeker").body)).ReadAll())(j.t)
	if len(matches) != 1+6 {
		j.t.Errorf("the export holds %q", matches)
	}
	j.admin.want(204, "POST "+rerun+"/publish", "")
	j.visitor.get(police+"/leaderboard").has(`"format":"round_robin"`, `"final":false`, `"sealed_at"`)
	if rows := as[[]map[string]any](j.visitor.get(police + "/leaderboard/export?format=json").has(`"bot":"=seeker"`)); len(rows) != 3 {
		j.t.Errorf("the export holds %v", rows)
	}
	j.admin.want(204, "POST "+rerun+"/roll-back", "")
	j.visitor.get(police + "/leaderboard").has(`"format":"ladder"`)

	rerun = begin()
	j.admin.await(rerun, `"status":"finished"`)
	j.admin.want(204, "POST "+rerun+"/discard", "")
	j.admin.get("/contests/yard/reruns").has(`"discarded"`, `"rolled_back"`, `"cancelled"`)
}

func (j *journey) publishAFinal() {
	j.GitHub.Fail(githubtest.Failure{Status: http.StatusTooManyRequests, Header: map[string]string{"Retry-After": "3000"}})
	stuck := j.bob.want(202, "POST /contests/yard/submissions", object("bot", "stuck", "division", "police", "url", "https://github.com/bob/bot")).id()
	request := `{"divisions":["police"],"format":"round_robin","seeds_per_pair":1}`
	rerun := fmt.Sprint("/reruns/", j.admin.want(202, "POST /contests/yard/reruns", request).id())
	j.admin.get(rerun).has(fmt.Sprintf(`"awaited":[{"submission_id":%d,`, stuck), "has not been downloaded")
	j.admin.want(204, fmt.Sprint("POST /submissions/", stuck, "/reject"), object("reason", "GitHub is down"))
	j.admin.await(rerun, `"status":"finished"`)
	j.admin.get(rerun+"/entrants").has(`"bot":"stuck"`, `"cause":"failed"`)

	j.admin.want(204, "POST "+rerun+"/publish?final=true", "")
	final := as[wire.Leaderboard](j.visitor.get(police + "/leaderboard").has(`"final":true`)).Run.ID
	j.grade()
	j.admin.want(204, "POST "+j.bot+"/disqualify", object("reason", "copied"))
	j.visitor.get(police+"/leaderboard").has(`"revision":1`, "copied", fmt.Sprint(`"base_id":`, final)).lacks("=seeker")
	j.visitor.get(fmt.Sprint(police, "/leaderboard?run=", final)).has("=seeker")
	j.admin.want(204, "POST "+j.bot+"/reinstate", object("reason", "a mistake"))
	j.admin.want(204, "POST "+rerun+"/roll-back", "")
}

func (j *journey) runAContest() {
	j.visitor.get("/games").has(`"name":"double_moves"`)
	japanese := person{site: j.site, header: http.Header{"Accept-Language": {"tlh, ja;q=0.8"}}}
	japanese.get("/games/yard/rules").has("チケット")
	japanese.want(404, "GET /matches/999999", "").has("見つかりません")

	// What a request leaves out keeps its value; what it sets to zero does not.
	j.admin.want(201, "POST /contests", `{"slug":"cup","game":"yard","invite_code":"sesame","ladder_games":2,"deadline":"2099-01-01T00:00:00Z"}`).
		has(`"memory_mib":32`, `"grace_ms":50`, `"direct_entry":true`, `"deadline":"209`)
	j.admin.want(200, "PATCH /contests/cup", `{"grace_ms":0,"deadline":null,"options":{"double_moves":"off"}}`).
		has(`"memory_mib":32`, `"grace_ms":0`, `"deadline":null`, `"invite_code":"sesame"`, `"double_moves":"off"`)
	j.admin.want(422, "PATCH /contests/cup", `{"answer_ms":4294967346}`)
	j.bob.get("/contests").has(`"needs_invite":true`).lacks("sesame")
	j.bob.want(403, "POST /contests/cup/members", `{"invite_code":"barley"}`)
	j.bob.want(204, "POST /contests/cup/members", `{"invite_code":"sesame"}`)
	j.bob.get("/contests/cup").has(`"needs_invite":false`)

	j.admin.want(204, "POST /contests/cup/announcements", `{"body":"Welcome"}`)
	posted := as[wire.Announcements](j.visitor.get("/contests/cup/announcements").has("Welcome")).Announcements[0]
	j.admin.want(204, fmt.Sprint("DELETE /contests/cup/announcements/", posted.ID), "")
	j.visitor.get("/contests/cup/announcements").has(`"announcements":[]`)
}

func (j *journey) manageAccounts() {
	j.visitor.get("/users/ボブ").has(`"name":"ボブ"`).lacks("admin")
	j.admin.want(201, "PUT /users/cy", "").has(`"has_password":false`)
	j.admin.want(204, "PUT /users/ボブ/admin", `{"admin":true}`)
	j.bob.get("/users?search=ad").has(`"name":"ada"`)
	j.admin.want(204, "PUT /users/ボブ/suspension", `{"suspended":true,"reason":"spam"}`)
	j.bob.want(401, "GET /me", "")

	spare := person{site: j.site, token: as[wire.Token](j.ada.want(201, "POST /me/tokens", `{"label":"spare"}`)).Token}
	spare.get("/me").has(`"name":"ada"`)
	newest := as[wire.Tokens](j.ada.get("/me/tokens").lacks(spare.token)).Tokens[0]
	j.ada.want(204, fmt.Sprint("DELETE /me/tokens/", newest.ID), "")
	spare.want(401, "GET /me", "")
	j.ada.want(204, "DELETE /me/github", "")
	j.ada.want(204, "PUT /me/password", object("current", servertest.Password, "password", "forgotten at once"))
	j.ada.want(204, "DELETE /tokens/current", "")
	j.ada.want(401, "GET /me", "")

	secret := as[wire.ResetLink](j.admin.want(201, "POST /users/ada/reset-link", "")).Secret
	j.visitor.want(204, "POST /password-resets", object("secret", secret, "password", servertest.Password))
	j.logIn("ada").want(204, "POST /me/delete", object("proof", servertest.Password))
	j.visitor.want(404, "GET /users/ada", "")
}
