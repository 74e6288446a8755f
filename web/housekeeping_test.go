package web_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/pictures"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/ui"
)

const (
	clubPath  = "/contests/club"
	clubAdmin = "/admin" + clubPath
)

// club is a private contest of Nim, from its opening to its deletion.
type club struct {
	*servertest.Server
	coach, ada, bob *identity.User
	adasBot         contest.Submission
	// picture is the address of the one in the description.
	picture string
}

// TestHousekeeping runs its parts in order on one server.
func TestHousekeeping(t *testing.T) {
	t.Parallel()
	s := &club{Server: servertest.Start(t, servertest.Options{Games: []string{"nim"}})}
	t.Run("the site gets its name, and the club its coach", s.setUp)
	t.Run("registration and invitations", s.invitations)
	t.Run("pictures", s.pictures)
	t.Run("announcements and questions", s.news)
	t.Run("a user is renamed and deleted, and the final stands", s.users)
	t.Run("archiving", s.archiving)
	t.Run("copying", s.copying)
	t.Run("deleting", s.deleting)
}

func TestAnArchivedContestPromisesNoMatches(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{NoWorker: true})
	admin := newClient(t, s, s.Admin)
	admin.get("/contests/pacman").says("The first matches are being played")
	admin.post("/admin/contests/pacman/archive").is(303)
	admin.get("/contests/pacman").says("no replay to show").omits("The first matches are being played")
}

func (s *club) as(t *testing.T, user *identity.User) *client { return newClient(t, s.Server, user) }

func pngFile(t *testing.T, width, height int, fill color.Color) (path string) {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(fill), image.Point{}, draw.Src)
	var data bytes.Buffer
	check(t, png.Encode(&data, picture))
	path = filepath.Join(t.TempDir(), "部室 [1].PNG")
	check(t, os.WriteFile(path, data.Bytes(), 0o600))
	return path
}

func (s *club) setUp(t *testing.T) {
	s.coach = s.User("coach")
	settings := contest.DefaultSettings(s.Contest("nim").Game)
	settings.Title, settings.Visibility, settings.InviteCode, settings.LadderGames = "Nim Club", contest.Private, "stones", 2
	settings.Deadline = new(s.Contest("nim").CreatedAt.AddDate(1, 0, 0))
	must(s.Contests.Settings.Create(t.Context(), s.Admin, "club", "nim", settings))(t)

	b := newBrowser(t, s.Server, s.URL, s.Admin)
	b.Open(s.URL + "/admin/site")
	b.Fill("#site [name=name]", "Hill <School> Arena")
	b.Fill("#site [name=front_text]", "Welcome to **our** arena. "+hostileText)
	b.Click("#site [value=invitation]")
	b.Follow("#site button.primary")
	b.Upload("#upload-logo [type=file]", pngFile(t, 300, 100, color.RGBA{200, 60, 60, 255}))
	b.Follow("#upload-logo button")
	b.WaitUntil(`document.querySelector(".wordmark img").naturalWidth === 300 && document.title.endsWith("Hill <School> Arena")`)
	checkFitsAPhone(t, b, "site-settings")

	b.Open(s.URL + clubAdmin + "/housekeeping")
	b.Fill("#add-organiser [name=organiser]", "Coach")
	b.Follow("#add-organiser button")
	b.WaitForText("#organisers", "coach")
	checkFitsAPhone(t, b, "housekeeping")
	b.Open(s.URL + "/")
	b.WaitForText("#front-text strong", "our")
	checkFitsAPhone(t, b, "front-page")

	linksOf(s.as(t, nil).get("/").is(200).says("Hill <School> Arena", "Welcome to our arena").omits("Nim Club"))
	s.as(t, s.coach).post(clubAdmin+"/organisers", "organiser", "nobody").is(404).says("no such user")
	s.as(t, s.Admin).post("/admin/site", "name", strings.Repeat("x", 61), "front_text", "typed", "registration", "open").is(422).holds("front_text", "typed")
}

func (s *club) invitations(t *testing.T) {
	register := func(name, code string) answer {
		return s.as(t, nil).post("/register", "name", name, "password", servertest.Password, "invite", code)
	}
	register("ada", "").is(403).says("by invitation")
	register("ada", "guess").is(403)
	s.as(t, s.coach).get(clubAdmin).is(200).says(s.URL + "/join/club?code=stones")

	b := browsertest.New(t)
	b.Open(s.URL + "/join/club?code=stones")
	b.Follow("#join a.primary")
	b.Fill("[name=name]", "ada")
	b.Fill("[name=password]", servertest.Password)
	b.Follow("form.panel button.primary")
	b.Follow("#join button")
	b.WaitForText("h1", "Nim Club")

	register("bob", must(s.Contests.Site.Settings(t.Context(), s.Admin))(t).InviteCode).is(303)
	s.ada, s.bob = must(s.Accounts.User(t.Context(), s.Admin, "ada"))(t), must(s.Accounts.User(t.Context(), s.Admin, "bob"))(t)
	bob := s.as(t, s.bob)
	bob.post("/join/club", "code", "guess").is(404).says("No contest can be joined")
	s.Configure("club", func(settings *contest.AllSettings) { settings.RegistrationClosed = true })
	bob.post("/join/club", "code", "stones").is(404)
	register("cy", "stones").is(403)
	s.Configure("club", func(settings *contest.AllSettings) { settings.RegistrationClosed = false })
	bob.post("/join/club", "code", " stones ").is(303)

	s.Configure("nim", func(settings *contest.AllSettings) { settings.RegistrationClosed = true })
	bob.post("/contests/nim/submit", "source", s.Starter("nim", "python"), "bot", "b").is(403).says("Registration for this contest is closed")

	s.as(t, s.Admin).post("/admin/site", "name", "Hill", "registration", "closed").is(303)
	register("cy", "stones").is(403).says("Registration is closed")
	if page := s.as(t, nil).get("/contests/nim").is(200); len(page.where("href", "/register")) > 0 {
		t.Error("a closed site offers to register")
	}
	s.as(t, s.Admin).post("/admin/users", "name", "cy").is(303)
}

func (s *club) pictures(t *testing.T) {
	b := newBrowser(t, s.Server, s.URL, s.coach)
	b.Open(s.URL + clubAdmin + "/settings")
	b.Follow("#to-pictures")
	b.Upload("#upload-picture [type=file]", pngFile(t, 1600, 300, color.RGBA{60, 120, 200, 255}))
	b.Follow("#upload-picture button")
	checkFitsAPhone(t, b, "pictures")
	b.Open(s.URL + clubPath)
	b.WaitUntil(`document.querySelector(".prose img").naturalWidth === 1600`)
	s.picture = browsertest.Eval[string](b, `document.querySelector(".prose img").getAttribute("src")`)
	s.as(t, s.ada).get(s.picture).is(200)
	s.as(t, nil).get(s.picture).is(404)
	s.as(t, nil).get(strings.TrimPrefix(s.picture, clubPath)).is(404)
	s.as(t, nil).get(strings.Replace(s.picture, "club", "nim", 1)).is(404)

	coach := s.as(t, s.coach)
	coach.upload(clubAdmin+"/pictures", "@page.png", "<html><script>alert(1)</script>").is(422).says("not a PNG")
	coach.upload(clubAdmin+"/pictures", "@huge.gif", "GIF89a"+strings.Repeat("x", pictures.MaxBytes)).is(413).says("8 MiB")
	name := must(s.Contests.Pictures.Add(t.Context(), s.Admin, s.Contest("club"), []byte(`<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>`)))(t)
	if policy := coach.get(clubPath + "/pictures/" + name).is(200).header.Get("Content-Security-Policy"); !strings.Contains(policy, "sandbox") {
		t.Errorf("an SVG is served under the policy %q", policy)
	}
	coach.post(clubAdmin + "/pictures/" + name + "/delete").is(303)
	coach.get(clubPath + "/pictures/" + name).is(404)
}

func (s *club) news(t *testing.T) {
	s.adasBot = s.Ranked(s.Submit(s.ada, "club", "open", "adabot", s.Starter("club", "python")))
	coach, ada, bob := s.as(t, s.coach), s.as(t, s.ada), s.as(t, s.bob)
	coach.post(clubAdmin+"/announcements", "body", "We meet on **Monday**.").is(303)
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: s.adasBot.ID, Limit: 1}))(t)[0]
	for _, path := range []string{
		clubPath, clubPath + "/rules", clubPath + "/leaderboard/open", clubPath + "/submit", clubPath + "/questions",
		fmt.Sprint("/bots/", s.adasBot.BotID), fmt.Sprint("/submissions/", s.adasBot.ID), fmt.Sprint("/matches/", played.ID),
	} {
		ada.get(path).is(200).says("We meet on Monday.")
	}
	ada.get("/contests/nim/rules").omits("Monday")

	b := newBrowser(t, s.Server, s.URL, s.ada)
	b.Open(s.URL + clubPath + "/leaderboard/open")
	checkFitsAPhone(t, b, "news")
	b.Follow("#news button")
	b.WaitUntil(`location.pathname.endsWith("/open") && !document.querySelector("#news")`)
	edit := fmt.Sprint(clubAdmin, "/announcements/", must(s.Contests.Settings.Announcements(t.Context(), s.Contest("club")))(t)[0].ID)
	coach.post(edit, "text", " ").is(422).says("is empty")
	coach.post(edit, "text", "We meet on Tuesday.").is(303)
	b.Follow(`.tabs a[href$="/questions"]`)
	b.WaitForText("#news", "We meet on Tuesday.")
	ada.get(clubPath).says("Edited").omits("Monday")

	b.Fill("#ask textarea", "May I use a table? "+hostileText)
	b.Follow("#ask button")
	ada.post(clubPath+"/questions", "body", "Is my grade safe?").is(303)
	ada.post(clubPath+"/questions", "body", "Is my grade safe?").is(303)
	bob.get(clubPath+"/questions").is(200).omits("table", "grade")
	coach.get(clubPath+"/rules").says("A question waits for you", "Is my grade safe?")
	asked := must(s.Contests.Questions.List(t.Context(), s.Admin, s.Contest("club")))(t)
	if len(asked) != 2 {
		t.Fatalf("the questions are %+v", asked)
	}
	answer := func(i int) string { return fmt.Sprint(clubPath, "/questions/", asked[i].ID, "/answer") }
	bob.post(answer(0), "answer", "No", "to", "all").is(403)
	coach.post(answer(1), "answer", "Tables are *fine*.", "to", "all").is(303)
	coach.post(answer(0), "answer", "Quite safe.", "to", "asker").is(303)
	coach.get(clubPath+"/rules").omits("waits for you", "A question was answered")
	ada.get(clubPath+"/rules").says("A question was answered", "Is my grade safe?")
	bob.get(clubPath+"/rules").says("A question was answered", "May I use a table?").omits("grade")
	linksOf(bob.get(clubPath+"/questions").says("Tables are fine.").omits("ada", "grade", "Quite safe"))
	ada.get(clubPath + "/questions").says("Quite safe.")

	for i := range 5 {
		bob.post(clubPath+"/questions", "body", fmt.Sprint("Question ", i)).is(303)
	}
	bob.post(clubPath+"/questions", "body", "One more").is(429).holds("body", "One more")
	b = newBrowser(t, s.Server, s.URL, s.coach)
	b.Open(s.URL + clubPath + "/questions")
	checkFitsAPhone(t, b, "questions")
	b.Follow("article button.danger")
	bob.get(clubPath + "/questions").says("Question 3").omits("Question 4")
}

func (s *club) users(t *testing.T) {
	s.Ranked(s.Submit(s.bob, "club", "open", "bobbot", s.Starter("club", "python")+"# Bob's\n"))
	s.Settle()
	request := contest.RerunRequest{Divisions: []string{"open"}, Format: contest.RoundRobin, SeedsPerPair: 1}
	rerun := must(s.Contests.Reruns.Start(t.Context(), s.Admin, s.Contest("club"), request))(t)
	coach, admin := s.as(t, s.coach), s.as(t, s.Admin)
	coach.post(clubAdmin + "/archive").is(409).says("still open")
	coach.awaitText(s.Server, fmt.Sprint("/admin/reruns/", rerun.ID), "Ready to publish")
	s.as(t, s.bob).get(clubPath).says("Submit a bot")
	coach.post(fmt.Sprint("/admin/reruns/", rerun.ID, "/publish"), "final", "yes").is(303)
	s.as(t, s.bob).get(clubPath).says("Final").omits("Submit a bot")
	before := rowsOf(t, s.Server, "club", "open", 0)

	account := fmt.Sprint("/admin/users/", s.ada.ID)
	coach.get(clubPath + "/leaderboard/open").says("ada")
	admin.post(account+"/rename", "name", "BOB").is(409).says("is taken").holds("name", "BOB")
	admin.post(account+"/rename", "name", "Lovelace").is(303)
	coach.awaitText(s.Server, clubPath+"/leaderboard/open", "Lovelace")
	ada := s.as(t, nil)
	ada.post("/login", "name", "lovelace", "password", servertest.Password).is(303)

	admin.post(account+"/delete", "proof", "bob").is(422)
	admin.post(fmt.Sprint("/admin/users/", s.Admin.ID, "/delete"), "proof", "admin").is(409).says("last admin")
	admin.post(account+"/delete", "proof", "Lovelace").is(303)
	ada.get(clubPath).is(404)
	coach.awaitText(s.Server, clubPath+"/leaderboard/open", "deleted-").omits("Lovelace", "adabot")
	coach.get(clubPath+"/questions").says("Tables are fine.").omits("Lovelace", "grade")
	s.Settle()
	same := func(a, b contest.Row) bool {
		return a.SubmissionID == b.SubmissionID && a.Rank == b.Rank && a.Rating == b.Rating && a.Wins == b.Wins && a.RunID == b.RunID
	}
	if after := rowsOf(t, s.Server, "club", "open", 0); len(before) != 4 || !slices.EqualFunc(before, after, same) {
		t.Errorf("deleting a user changed the final from %+v to %+v", before, after)
	}
}

func (s *club) archiving(t *testing.T) {
	coach, bob := s.as(t, s.coach), s.as(t, s.bob)
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{RunID: rowsOf(t, s.Server, "club", "open", 0)[0].RunID, Limit: 1}))(t)[0]
	coach.post(clubAdmin + "/archive").is(303)
	bob.get("/").says("Archived contests", "Nim Club")
	for _, c := range []*client{bob, coach} {
		c.post(clubPath+"/submit", "source", s.Starter("club", "python"), "bot", "late").is(409).says("archived")
		c.post(clubPath+"/questions", "body", "Hello?").is(409)
	}
	coach.post(fmt.Sprint("/admin/matches/", played.ID, "/void"), "reason", "why").is(409)
	coach.post(fmt.Sprint("/bots/", s.adasBot.BotID, "/withdraw")).is(409)
	coach.post(clubAdmin+"/reruns", "division", "open", "format", "round_robin", "seeds_per_pair", "1").is(409)
	bob.get(fmt.Sprint("/matches/", played.ID, "/frames")).is(200)
	bob.get(clubPath + "/leaderboard/open/export.csv").is(200)
	bob.crawl("a participant of an archived contest", func(answer) {}, clubPath, ui.UserPath("bob"))

	coach.post(clubAdmin + "/unarchive").is(303)
	bob.post(clubPath+"/submit", "source", s.Starter("club", "python"), "bot", "late").is(303)
}

func (s *club) copying(t *testing.T) {
	admin, coach := s.as(t, s.Admin), s.as(t, s.coach)
	coach.post(clubAdmin+"/copy", "slug", "club-2").is(403)
	admin.post(clubAdmin+"/copy", "slug", "nim").is(409).holds("slug", "nim")
	admin.post(clubAdmin+"/copy", "slug", "club-2", "title", "Next year").is(303)
	s.picture = strings.Replace(s.picture, "/club/", "/club-2/", 1)
	coach.get("/contests/club-2").is(200).says("Next year").linksTo(s.picture).omits("Tuesday", "bobbot")
	s.as(t, s.bob).get("/contests/club-2").is(404)
	s.as(t, s.bob).post("/join/club-2", "code", "stones").is(404)
	if copied := s.Contest("club-2"); copied.Deadline != nil || copied.LadderGames != 2 || !copied.InviteOnly {
		t.Errorf("the copy is %+v", copied)
	}
}

// deleting takes the contests away while the copy's house bots are being built and placed.
func (s *club) deleting(t *testing.T) {
	admin, coach := s.as(t, s.Admin), s.as(t, s.coach)
	coach.post(clubAdmin+"/delete", "proof", "club").is(403)
	admin.post(clubAdmin+"/delete", "proof", "Nim Club").is(422)
	s.Configure("club-2", func(settings *contest.AllSettings) { settings.LadderGames = 10_000 })
	busy := s.Submit(s.Admin, "club-2", "open", "busy", s.Starter("club", "python"))
	admin.post(clubAdmin+"/delete", "proof", "club").is(303)
	coach.get(clubPath).is(404)
	coach.get(s.picture).is(200)
	audit := admin.get("/admin/audit").says("Archived a contest", "Published a rerun").linksTo("/admin/contests/club-2")
	for _, link := range slices.Compact(slices.Sorted(slices.Values(linksOf(audit)))) {
		if strings.HasPrefix(link, "/admin/") {
			admin.get(link).is(200)
		}
	}
	s.Ranked(busy)
	admin.post("/admin/contests/club-2/delete", "proof", "club-2").is(303)

	// The scheduler and the worker go on with what is left.
	s.Ranked(s.Submit(s.Admin, "nim", "open", "after", s.Starter("nim", "python")))
	s.Settle()
	admin.post("/admin/contests/nim/delete", "proof", "nim").is(303)
	checkNothingIsLeftOfContests(t, s.Server)

	s.Restart(nil)
	check(t, s.Contests.Settings.Prepare(t.Context(), "nim"))
	s.as(t, nil).get("/contests/nim").is(404)
	s.as(t, s.Admin).get("/admin").is(200).says("Deleted a contest")
}

// checkNothingIsLeftOfContests looks into every table, so that a new one is held to it too.
func checkNothingIsLeftOfContests(t *testing.T, s *servertest.Server) {
	t.Helper()
	const ofTheSite = `users credentials audit_log site pictures workers worker_role game_versions github_budgets goose_db_version`
	rows := must(s.Store.Pool.Query(t.Context(), `SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT LIKE 'river%'`))(t)
	queries := []string{`pictures WHERE contest_id IS NOT NULL`, `river_job WHERE state <> 'completed'`}
	for _, table := range must(pgx.CollectRows(rows, pgx.RowTo[string]))(t) {
		if !slices.Contains(strings.Fields(ofTheSite), table) {
			queries = append(queries, table)
		}
	}
	for _, query := range queries {
		var count int
		check(t, s.Store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM `+query).Scan(&count))
		if count > 0 {
			t.Errorf("%d rows are left in %s", count, query)
		}
	}
}
