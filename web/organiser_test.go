package web_test

import (
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// cup is a Scotland Yard contest in which one entrant has a Mr. X.
type cup struct {
	*servertest.Server
	entrant *identity.User
	mrX     contest.Submission
}

// TestOrganising runs its parts in order on one server.
func TestOrganising(t *testing.T) {
	t.Parallel()
	s := &cup{Server: servertest.Start(t, servertest.Options{Games: []string{"yard"}})}
	s.entrant = s.User(ownerName)
	s.mrX = s.Ranked(s.Submit(s.entrant, "yard", "mrx", botName, s.house(t, "random")))
	s.Settle()
	t.Run("a rerun's plan is checked", s.rerunRefusals)
	t.Run("a rerun in Chromium", s.rerunJourney)
	t.Run("a rerun waits, and flags a late commit", s.rerunWaits)
	t.Run("a whole game of each side in Chromium", s.humanGames)
	t.Run("open games", s.openGames)
	t.Run("a comparison", s.comparison)
	t.Run("rulings", s.rulings)
	t.Run("users", s.users)
	t.Run("parked jobs", s.parkedJobs)
	t.Run("settings", s.settings)
	t.Run("a stale settings form", s.staleSettings)
	t.Run("times and River in Chromium", s.timesAndRiver)
	t.Run("every admin page is sound", s.adminPages)
	t.Run("a large cross table", s.largeCrossTable)
	t.Run("the game goes missing", s.gameMissing)
}

// house returns a house Mr. X as one file.
func (s *cup) house(t *testing.T, name string) string {
	rules := s.Contest("yard").Game
	files, entry, err := rules.HouseFiles(must(rules.HouseBot(name, "mrx"))(t))
	check(t, err)
	text := string(files[entry])
	for _, header := range []string{"tactics.h", "suspects.h", "yard.h"} {
		include := fmt.Sprintf("#include %q", header)
		before, after, found := strings.Cut(text, include)
		if found {
			text = before + string(files[header]) + strings.ReplaceAll(after, include, "")
		}
	}
	return text
}

func (s *cup) rows(t *testing.T, division string) []contest.Row {
	return rowsOf(t, s.Server, "yard", division, 0)
}

func (s *cup) storedSettings(t *testing.T, slug string) contest.AllSettings {
	return must(s.Contests.Settings.All(t.Context(), s.Admin, s.Contest(slug)))(t)
}

// leadsTo follows the redirect that ends an action.
func (c *client) leadsTo(a answer) answer {
	c.t.Helper()
	return c.get(a.is(303).location).is(200)
}

func (s *cup) rulings(t *testing.T) {
	admin, visitor := newClient(t, s.Server, s.Admin), newClient(t, s.Server, nil)
	awaitRanked := func(want bool) {
		s.Await(fmt.Sprint("the bot is ranked: ", want), func() (any, bool) {
			rows := s.rows(t, "mrx")
			return rows, want == slices.ContainsFunc(rows, func(row contest.Row) bool { return row.BotID == s.mrX.BotID })
		})
	}
	bot, essay := fmt.Sprint("/bots/", s.mrX.BotID), strings.Repeat("長", 1001)
	admin.post("/admin"+bot+"/disqualify", "reason", essay).is(422).says("1001 characters").holds("reason", essay)
	admin.leadsTo(admin.post("/admin"+bot+"/disqualify", "reason", hostileText)).says("Reinstate this bot", hostileText)
	awaitRanked(false)
	visitor.get(bot).says(hostileText)
	admin.get("/admin/contests/yard").says(botName, hostileText)
	admin.leadsTo(admin.post("/admin"+bot+"/reinstate", "reason", "a mistake")).says("Disqualify this bot")
	awaitRanked(true)

	run := must(s.Store.CurrentRun(t.Context(), s.mrX.ContestID, ""))(t)
	matches := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{RunID: run.ID, Limit: 2}))(t)
	voided, replayed := fmt.Sprint("/admin/matches/", matches[0].ID), fmt.Sprint("/admin/matches/", matches[1].ID)
	admin.post(voided+"/void", "reason", " ").is(422).says("The reason is empty")
	admin.leadsTo(admin.post(voided+"/void", "reason", "a slow host")).says("The match is void", "nothing to void")
	admin.post(voided+"/void", "reason", "again").is(409).says("does not count")
	replay := admin.post(replayed+"/replay", "reason", "a doubt")
	admin.leadsTo(replay).says("takes its place")
	s.Settle()
	var id int64
	must(fmt.Sscanf(replay.location, "/admin/matches/%d", &id))(t)
	again := awaitPlayed(t, s.Server, id)
	if *again.Seed != *matches[1].Seed || !slices.Equal(again.Seated, matches[1].Seated) || again.Status != contest.MatchDone {
		t.Errorf("%+v was played again as %+v", matches[1], again)
	}
	exported := admin.get(fmt.Sprintf("/contests/yard/runs/%d/matches.csv", run.ID)).is(200).body
	for id, want := range map[int64]bool{matches[0].ID: false, matches[1].ID: false, id: true} {
		if got := strings.Contains(exported, fmt.Sprintf("\n%d,", id)); got != want {
			t.Errorf("match %d is exported: %t, want %t", id, got, want)
		}
	}
	admin.get("/admin/audit").says("Disqualified a bot", "a mistake", "Voided a match", "a slow host", "Had a match played again", "a doubt")
}

func (s *cup) users(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	admin.post("/admin/users", "name", "ADMIN").is(409).holds("name", "ADMIN")
	created := admin.post("/admin/users", "name", "花子")
	page := created.location
	admin.leadsTo(created).says("花子", "Nothing yet")
	if listed := admin.get("/admin/users?q="+url.QueryEscape("花")).where("href", "/admin/users/"); len(listed) != 1 {
		t.Errorf("a search for one user lists %d", len(listed))
	}

	admin.leadsTo(admin.upload("/contests/yard/submit", "owner", "花子", "bot", "by-mail", "division", "mrx", "source", s.house(t, "random"), "public", "no"))
	admin.get(page).says("by-mail")
	s.Settle()

	link := textOf(admin.post(page+"/reset-link").is(200).where("class", "secret")[0])
	newClient(t, s.Server, nil).get(strings.TrimPrefix(link, s.URL)).is(200)
	self := fmt.Sprint("/admin/users/", s.Admin.ID)
	admin.post(self + "/demote").is(409).says("the last admin")
	admin.post(self+"/suspend", "reason", "tired").is(409).holds("reason", "tired")

	hanako := newClient(t, s.Server, must(s.Accounts.User(t.Context(), s.Admin, "花子"))(t))
	admin.leadsTo(admin.post(page + "/promote"))
	hanako.get("/admin").is(200)
	hanako.leadsTo(hanako.post(page + "/demote"))
	hanako.get("/admin").is(403)
	admin.leadsTo(admin.post(page+"/suspend", "reason", "spam")).says("Lift the suspension")
	hanako.get("/settings").is(303)
	admin.leadsTo(admin.post(page+"/restore", "reason", "sorry")).says("Make a password link")
	admin.get("/admin/audit").says("Created an account", "Submitted for an entrant", "Made an admin", "Took an admin's rights", "spam", "sorry")
}

// parkJob adds a fetch that kept failing, and returns its id.
func (s *cup) parkJob(t *testing.T) int64 {
	var job int64
	check(t, s.Store.Pool.QueryRow(t.Context(), `INSERT INTO river_job (kind, queue, args, state, attempt, max_attempts, finalized_at, errors)
		VALUES ('fetch', 'fetch', jsonb_build_object('submission_id', $1::bigint), 'discarded', 10, 10, now(),
			ARRAY[jsonb_build_object('attempt', 10, 'error', $2::text)]) RETURNING id`, s.mrX.ID, hostileText).Scan(&job))
	return job
}

func (s *cup) parkedJobs(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	admin.get("/admin/jobs").says("slots: 2", "None. A job that fails")
	job := s.parkJob(t)
	admin.get("/admin").says("Some jobs kept failing")
	admin.get("/admin/jobs").says(hostileText, fmt.Sprint("submission ", s.mrX.ID)).holds("job", fmt.Sprint(job))
	admin.post("/admin/jobs/retry", "job", "nonsense").is(404)
	admin.leadsTo(admin.post("/admin/jobs/retry", "job", fmt.Sprint(job))).says("put back in the queue: 1", "None. A job that fails")
}

func (s *cup) settings(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	typed := []string{
		"game", "yard", "slug", "spring", "title", "春の " + hostileText, "description", "# Hello", "contact_url", "mailto:cup@example.org",
		"invite_code", "sakura", "bots_per_user", "2", "ladder_games", "2", "language", "cpp", "option.double_moves", "off",
		"first_answer_ms", "2000", "answer_ms", "500", "grace_ms", "0", "memory_mib", "64",
		"opens_at", "2040-04-01T09:00", "deadline", "2040-04-08T23:59:59", "zone", "Asia/Tokyo",
	}
	with := func(name, value string) []string {
		changed := slices.Clone(typed)
		changed[slices.Index(typed, name)+1] = value
		return changed
	}
	for _, refused := range []struct {
		name, value string
		status      int
		says        string
	}{
		{"slug", "Spring Cup", 422, "lower-case letters"},
		{"slug", "yard", 409, "already a contest"},
		{"answer_ms", "soon", 422, "“Each answer (ms)” needs a whole number"},
		{"answer_ms", "18446744073710", 422, "needs a whole number"}, // in nanoseconds it would wrap to under a millisecond
		{"memory_mib", "4", 422, "from 8 to"},
		{"contact_url", "javascript:alert(1)", 422, "must begin with"},
		{"deadline", "2040-03-01T00:00", 422, "after the opening time"},
		{"zone", "Mars/Olympus", 422, "no time zone"},
	} {
		fields := with(refused.name, refused.value)
		admin.post("/admin/new-contest", fields...).is(refused.status).says(refused.says).holds(fields...)
	}
	admin.leadsTo(admin.post("/admin/new-contest", typed...)).says("The contest is created", "sakura")
	want := contest.Settings{
		Title: "春の " + hostileText, Description: "# Hello", ContactURL: "mailto:cup@example.org", Seats: 2, Visibility: contest.Public,
		BotsPerUser: 2, LadderGames: 2, Languages: []string{"cpp"}, Options: map[string]string{"double_moves": "off"},
		Limits:  game.Limits{FirstAnswer: 2 * time.Second, Answer: 500 * time.Millisecond, MemoryBytes: 64 << 20},
		OpensAt: new(time.Date(2040, 4, 1, 0, 0, 0, 0, time.UTC).Local()), Deadline: new(time.Date(2040, 4, 8, 14, 59, 59, 0, time.UTC).Local()),
	}
	if got := s.Contest("spring").Settings; !reflect.DeepEqual(got, want) {
		t.Errorf("the settings are %+v, want %+v", got, want)
	}

	admin.post("/admin/contests/spring/announcements", "body", "\r\n").is(422).says("The announcement is empty")
	posted := admin.leadsTo(admin.post("/admin/contests/spring/announcements", "body", "Lunch at noon")).says("Lunch at noon")
	admin.get("/contests/spring").says("Lunch at noon")
	remove, _ := attribute(posted.where("action", "/admin/contests/spring/announcements/")[0], "action")
	if strings.Contains(admin.leadsTo(admin.post(remove)).text(), "Lunch at noon") {
		t.Error("a deleted announcement is still listed")
	}
}

// staleSettings has two admins' forms open at once.
func (s *cup) staleSettings(t *testing.T) {
	const path = "/admin/contests/spring/settings"
	b := newBrowser(t, s.Server, s.URL, s.Admin)
	b.Open(s.URL + path)
	original, extended := s.storedSettings(t, "spring"), time.Date(2041, 1, 2, 3, 4, 0, 0, time.UTC)
	s.Configure("spring", func(settings *contest.AllSettings) { settings.Deadline, settings.InviteCode = &extended, "ume" })

	b.Fill("[name=title]", "Typed meanwhile")
	b.ExpectStatus(409)
	b.Follow("#settings .primary")
	b.WaitForText("[role=alert]", "nothing was saved")
	b.WaitFor(`#conflicts time[datetime="2041-01-02T03:04:00Z"]`)
	b.WaitForText("#conflicts", "ume")
	b.Screenshot("stale-settings")
	listed := browsertest.Eval[[]string](b, `[...document.querySelectorAll("#conflicts dt")].map((dt) => dt.textContent)`)
	if want := []string{"Deadline", "Invite code", "Title"}; !slices.Equal(listed, want) {
		t.Errorf("the conflicts are %q, want %q", listed, want)
	}
	if stored := s.storedSettings(t, "spring"); !stored.Deadline.Equal(extended) || stored.Title != original.Title {
		t.Errorf("the stale form stored %+v", stored)
	}
	b.Follow("#settings .primary")
	if stored := s.storedSettings(t, "spring"); !stored.Deadline.Equal(*original.Deadline) || stored.Title != "Typed meanwhile" {
		t.Errorf("saving again stored %+v", stored)
	}

	admin := newClient(t, s.Server, s.Admin)
	form := admin.get(path)
	var fields []string
	for name := range strings.FieldsSeq(`title description contact_url invite_code bots_per_user ladder_games language option.double_moves
		first_answer_ms answer_ms grace_ms memory_mib opens_at deadline zone`) {
		fields = append(fields, name, form.field(name))
	}
	fields[1] = "By a script"
	admin.leadsTo(admin.post(path, fields...)).holds("title", "By a script")
	// The second of a double click is stale too, but would change nothing.
	admin.leadsTo(admin.post(path, append(fields, "revision", form.field("revision"))...)).says("The settings are saved")
	// A refusal for another cause must not make a stale form fresh.
	admin.post(path, "revision", form.field("revision"), "answer_ms", "soon").is(422).holds("revision", form.field("revision"))
}

func (s *cup) timesAndRiver(t *testing.T) {
	before := s.Contest("spring").Settings
	b := newBrowser(t, s.Server, s.URL, s.Admin)
	b.SetLook(browsertest.Look{Width: 1280, Zone: "America/New_York"})
	b.Open(s.URL + "/admin/contests/spring/settings")
	b.WaitUntil(`document.querySelector("[name=zone]").value === "America/New_York"`)
	if got := b.Value("[name=deadline]"); got != "2040-04-08T10:59:59" {
		t.Errorf("in New York the deadline reads %s", got)
	}
	b.Fill("[name=deadline]", "2040-12-01T12:00")
	b.Follow("#settings .primary")
	before.Deadline = new(time.Date(2040, 12, 1, 17, 0, 0, 0, time.UTC).Local())
	if got := s.Contest("spring").Settings; !reflect.DeepEqual(got, before) {
		t.Errorf("after a change of the deadline alone the settings are %+v, want %+v", got, before)
	}

	s.parkJob(t) // River clears completed jobs away after a minute, and keeps this one
	b.Open(s.URL + "/admin/jobs")
	b.Follow("#river")
	b.Click(`a[href*="state=discarded"]`)
	b.WaitForText("main", "fetch")
}

// adminPages follows every link below /admin in both languages, and then asks for things that are not there.
func (s *cup) adminPages(t *testing.T) {
	admin := newClient(t, s.Server, s.Admin)
	for _, language := range []string{"en", "ja"} {
		admin.header.Set("Accept-Language", language)
		queue, seen := []string{"/admin"}, map[string]bool{}
		for ; len(queue) > 0; queue = queue[1:] {
			got := admin.get(queue[0])
			if got.status >= 400 {
				t.Errorf("%s: status %d", got.request, got.status)
			}
			for _, link := range linksOf(got) {
				ours := strings.HasPrefix(link, "/admin") && !strings.HasPrefix(link, "/admin/river") || strings.Contains(link, "/runs")
				link, _, _ = strings.Cut(link, "#")
				if ours && !seen[link] && !strings.Contains(link, "lang=") {
					seen[link], queue = true, append(queue, link)
				}
			}
		}
		if len(seen) < 25 {
			t.Errorf("only %d pages were found", len(seen))
		}
	}
	for _, folder := range []string{"bots", "matches", "users", "reruns", "contests"} {
		admin.get("/admin/" + folder + "/9223372036854775807").is(404)
	}
	admin.get("/admin/new-contest?game=chess").is(404)
	admin.get("/admin/reruns/1?division=nobody").is(404)
	admin.get("/admin/users?page=9223372036854775807").is(200)
}
