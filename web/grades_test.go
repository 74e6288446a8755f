package web_test

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/similar/similartest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/browsertest"
)

const (
	manage = "/admin/contests/pacman"
	// referenceName is also in the reference bot's source.
	referenceName = "phantom"
)

// gradedClass is a Pac-Man contest with two leagues, and its teacher's browser. The teacher is no admin.
type gradedClass struct {
	*servertest.Server
	teacher *identity.User
	browser *browsertest.Browser
	// Ann wrote her bot, Bob disguised it and Cy translated it. Dee and Eve sent the starter, Fay's crashes and Gus's stands still.
	students map[string]*identity.User
	versions map[string]contest.Submission
	// lastYear is a copy of Ann's bot in a contest that the teacher does not organise.
	lastYear int64
}

// TestGrading runs its parts in order on one server. The browser belongs to this test, so they are no subtests.
func TestGrading(t *testing.T) {
	t.Parallel()
	s := &gradedClass{
		Server:   servertest.Start(t, servertest.Options{Games: []string{"pacman"}, Catalog: smallPacman(2)}),
		students: map[string]*identity.User{}, versions: map[string]contest.Submission{},
	}
	s.teacher = s.User("teacher")
	s.Exec(`INSERT INTO organisers VALUES ($1, $2)`, s.Contest("pacman").ID, s.teacher.ID)
	s.browser = newBrowser(t, s.Server, s.URL, s.teacher)
	s.openLastYear(t)
	s.enter(t)
	s.withholdSource(t)
	s.addReferences(t)
	s.playTheFinal(t)
	s.readGrades(t)
	s.searchForTheReference(t)
	s.readSimilarity(t)
	s.checkAnswers(t)
}

func annsBot() similartest.Bot {
	bots := similartest.Originals()
	return bots[slices.IndexFunc(bots, func(bot similartest.Bot) bool { return bot.Name == "tweak.py" })]
}

// openLastYear opens a contest with a single league.
func (s *gradedClass) openLastYear(t *testing.T) {
	settings := contest.DefaultSettings(s.Contest("pacman").Game)
	settings.League, settings.LadderGames = "tin", 2
	if _, err := s.Contests.Settings.Create(t.Context(), s.Admin, "last-year", "pacman", settings); !problem.Is(err, problem.Invalid) {
		t.Errorf("a league that the game lacks gave %v", err)
	}
	settings.League = "wood1"
	must(s.Contests.Settings.Create(t.Context(), s.Admin, "last-year", "pacman", settings))(t)
	request := submissions.Request{Bot: "old", Files: source.Files{"old.py": []byte(annsBot().Source + "# last year\n")}}
	s.lastYear = must(s.Send(s.User("senior"), "last-year", request))(t)[0]
	if entered := s.Ranked(s.lastYear).Division; entered != "wood1" {
		t.Errorf("it entered %s", entered)
	}
	visitor := newClient(t, s.Server, nil)
	visitor.get("/contests/last-year/leaderboard/wood2").is(404)

	// The other league can come and go while no contestant is in it, and its results and bots keep their pages.
	s.Configure("last-year", func(settings *contest.AllSettings) { settings.League = "" })
	var rows []contest.Row
	s.Await("the house has played in Wood 2", func() (any, bool) {
		rows = rowsOf(t, s.Server, "last-year", "wood2", 0)
		return rows, len(rows) > 0
	})
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{RunID: rows[0].RunID, Limit: 1}))(t)[0]
	s.Settle()
	s.Configure("last-year", func(settings *contest.AllSettings) { settings.League = "wood1" })
	visitor.get("/contests/last-year/leaderboard/wood2").is(404)
	visitor.get(fmt.Sprint("/matches/", played.ID)).is(200)
	visitor.get(fmt.Sprint("/bots/", rows[0].BotID)).is(200)
	// Settle would wait for the games of bots that have no league.
	s.Exec(`UPDATE bots SET active_id = NULL WHERE division = 'wood2' AND contest_id = $1`, played.ContestID)
}

// standingStill is a bot that any bot that eats beats.
func (s *gradedClass) standingStill() string {
	return strings.Replace(s.Starter("pacman", "python"), "{x} {y}", "{pac_x} {pac_y}", 1)
}

func (s *gradedClass) enter(t *testing.T) {
	starter := s.Starter("pacman", "python")
	ids := map[string]int64{}
	for _, entry := range []struct{ name, league, source string }{
		{"ann", "wood2", annsBot().Source},
		{"bob", "wood1", similartest.Disguise(annsBot(), rand.New(rand.NewPCG(3, 4)))},
		{"cy", "wood2", string(must(os.ReadFile("testdata/translated.js.txt"))(t))},
		{"dee", "wood2", starter},
		{"eve", "wood1", starter + "# mine\n"},
		{"gus", "wood2", s.standingStill()},
		{"fay", "wood2", "import sys\nprint(input(), 1 / 0)\n"},
	} {
		s.students[entry.name] = s.User(entry.name)
		ids[entry.name] = s.Submit(s.students[entry.name], "pacman", entry.league, "=bot", entry.source)
	}
	for name, id := range ids {
		s.versions[name] = s.Outcome(id)
	}
	s.Exec(`INSERT INTO participants (contest_id, user_id, real_name, student_id) VALUES ($1, $2, $3, $4)`,
		s.Contest("pacman").ID, s.User("山田").ID, "=山田 太郎", "007")
	s.Settle()
}

func (s *gradedClass) withholdSource(t *testing.T) {
	b, ann, visitor := s.browser, newClient(t, s.Server, s.students["ann"]), newClient(t, s.Server, nil)
	annsVersion := fmt.Sprint("/submissions/", s.versions["ann"].ID)
	ann.post(annsVersion+"/publish", "public", "yes").is(303)
	var house []string
	for _, row := range slices.Concat(rowsOf(t, s.Server, "pacman", "wood1", 0), rowsOf(t, s.Server, "last-year", "wood1", 0)) {
		if version := fmt.Sprint("/submissions/", row.SubmissionID); row.IsHouse() {
			house = append(house, version+"/source", version+"/download", wire.Prefix+version+"/source")
		}
	}
	everyoneGets := func(status int, paths ...string) {
		t.Helper()
		for _, path := range paths {
			visitor.get(path).is(status)
		}
	}
	everyoneGets(200, append(house, annsVersion+"/source")...)

	b.Open(s.URL + manage + "/settings")
	b.Click("[name=hide_house_source]")
	b.Click("[name=publish_after_end]")
	b.Fill("[name=league]", "wood1")
	b.ExpectStatus(409)
	b.Follow("#settings button.primary")
	b.WaitForText(".notice.bad", "have bots in Wood 2")
	b.Fill("[name=league]", "")
	b.Follow("#settings button.primary")
	b.Screenshot("source-settings")
	everyoneGets(403, append(house, annsVersion+"/source")...)
	newClient(t, s.Server, s.teacher).get(house[0]).is(200)
	ann.post(annsVersion+"/publish", "public", "yes").is(403).says("before this contest ends")
	ann.get("/contests/pacman/submit").is(200).says("Not before this contest ends.")

	// What she had published comes back at the end, which an extension puts off.
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now()) })
	everyoneGets(200, annsVersion+"/source")
	s.Exec(`INSERT INTO extensions (contest_id, owner_id, until) VALUES ($1, $2, now() + '1 day')`, s.Contest("pacman").ID, s.students["bob"].ID)
	everyoneGets(403, annsVersion+"/source")
	s.Exec(`DELETE FROM extensions`)
}

func (s *gradedClass) addReferences(t *testing.T) {
	b, folder := s.browser, t.TempDir()
	add := func(name, text string) {
		path := filepath.Join(folder, name+".py")
		check(t, os.WriteFile(path, []byte(text), 0o600))
		b.Fill("#add-reference [name=name]", name)
		b.Fill("#add-reference [name=seeds]", "2")
		b.Upload("#add-reference [name=files]", path)
		b.Follow("#add-reference button")
	}
	b.Open(s.URL + manage + "/references")
	add(referenceName, s.standingStill()+"# "+referenceName+"\n")
	add("unfinished", "import sys\ndef (\ninput()\n")
	b.WaitFor("#references [data-status=ready]")
	b.WaitForText("#references [data-status=failed]", "unfinished.py")
	checkFitsAPhone(t, b, "references")
}

func (s *gradedClass) playTheFinal(t *testing.T) {
	b := s.browser
	b.Open(s.URL + manage + "/reruns/new")
	b.Click("[name=everyone]")
	b.Fill("[name=rules]", "wood1")
	b.Click("[name=without_house]")
	b.Fill("[name=seeds_per_pair]", "1")
	b.Screenshot("final-for-everyone")
	b.Follow("#rerun-form button.primary")
	if plan := strings.Join(strings.Fields(b.Text("#plan .figures")), ""); !strings.HasPrefix(plan, "Entrants6Matches30Gamesagainstreferencebots24E") {
		t.Errorf("the plan is: %s", plan)
	}
	b.Follow("#start button.primary")
	rerun := b.Path()
	teacher := newClient(t, s.Server, s.teacher)
	teacher.awaitText(s.Server, rerun, "Ready to publish")
	teacher.post(rerun+"/publish", "final", "no").is(409)
	b.Open(s.URL + rerun)
	b.Follow("button[form=publish]")
	if rows := rowsOf(t, s.Server, "pacman", "wood1", 0); len(rows) != 6 || slices.ContainsFunc(rows, contest.Row.IsHouse) {
		t.Errorf("the final has %+v", rows)
	}
	if c := must(s.Store.ContestBySlug(identity.WithReader(t.Context(), &identity.Reader{}), "pacman"))(t); !c.FinalForEveryone {
		t.Error("the contest does not know that its final was for everyone")
	}
}

// gradesByName checks that the workbook has what the CSV has, and returns the cells by name and column.
func (s *gradedClass) gradesByName(t *testing.T) map[string]map[string]string {
	teacher := newClient(t, s.Server, s.teacher)
	text := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(teacher.get(manage+"/grades.csv").is(200).body, "\ufeff"))).ReadAll())(t)
	rows := must(must(excelize.OpenReader(strings.NewReader(teacher.get(manage + "/grades.xlsx").is(200).body)))(t).GetRows("Sheet1"))(t)
	grades := map[string]map[string]string{}
	for i, row := range rows[1:] {
		grades[row[0]] = map[string]string{}
		for column, cell := range row {
			grades[row[0]][rows[0][column]] = cell
			if inCSV := text[i+1][column]; inCSV != strings.Replace(cell, "=", "'=", 1) {
				t.Errorf("the CSV has %q for %q", inCSV, cell)
			}
		}
	}
	return grades
}

func (s *gradedClass) readGrades(t *testing.T) {
	expect := func(grades map[string]map[string]string, name string, cells ...string) {
		t.Helper()
		for i := 0; i < len(cells); i += 2 {
			if got := grades[name][cells[i]]; got != cells[i+1] {
				t.Errorf("%s has %s %q, want %q", name, cells[i], got, cells[i+1])
			}
		}
	}
	grades := s.gradesByName(t)
	if len(grades) != 8 {
		t.Errorf("the grades are %v", grades)
	}
	expect(grades, "山田", "real_name", "=山田 太郎", "student_id", "007", "status", "no_submission", "rank", "")
	expect(grades, "fay", "status", "failed", "version", "1", "rank", "")
	expect(grades, "ann", "status", "ranked", "bot", "=bot", "table", "final", "revision", "0", "division", "wood1", "of", "6", "games", "10",
		"vs_phantom_games", "4", "vs_phantom_win_rate", "1", "vs_phantom_low", "0.342", "vs_phantom_high", "1")
	expect(grades, "gus", "rank", "6", "losses", "10", "vs_phantom_win_rate", "0.5")

	check(t, s.Contests.Rulings.Disqualify(t.Context(), s.Admin, s.versions["bob"].BotID, "copied"))
	grades = s.gradesByName(t)
	expect(grades, "bob", "status", "disqualified", "rank", "", "vs_phantom_games", "")
	expect(grades, "ann", "revision", "1", "of", "5", "games", "8", "vs_phantom_games", "4")

	// A version that an organiser sends after the final is not the final source.
	late := submissions.Request{Bot: "=bot", Owner: "dee", Files: source.Files{"late.py": []byte(s.Starter("pacman", "python") + "# late\n")}}
	s.Outcome(must(s.Send(s.Admin, "pacman", late))(t)[0])
	body := newClient(t, s.Server, s.teacher).get(manage + "/sources.zip").is(200).body
	archive := must(zip.NewReader(strings.NewReader(body), int64(len(body))))(t)
	if folders := must(fs.Glob(archive, "*"))(t); !slices.Equal(folders, []string{"ann", "bob", "cy", "dee", "eve", "fay", "gus"}) {
		t.Errorf("the archive has %q", folders)
	}
	if dees := must(fs.ReadFile(archive, must(fs.Glob(archive, "dee/*"))(t)[0]))(t); string(dees) != s.Starter("pacman", "python") {
		t.Errorf("Dee's source is %s", dees)
	}
	s.browser.Open(s.URL + manage + "/grades")
	s.browser.WaitForText("[data-name=ann]", "34%–100%")
	checkFitsAPhone(t, s.browser, "grades")
}

// searchForTheReference reads every page and call as a participant, with each id that exists.
func (s *gradedClass) searchForTheReference(t *testing.T) {
	ann := newClient(t, s.Server, s.students["ann"])
	ann.header.Set("Authorization", "Bearer "+must(s.Accounts.CreateToken(t.Context(), s.students["ann"], ""))(t))
	for _, route := range allRoutes(t, s.Server) {
		pattern, isGet := strings.CutPrefix(route, "GET ")
		if !isGet || strings.Contains(pattern, "events") {
			continue
		}
		path := fillRoute(strings.ReplaceAll(pattern, "{division}", "wood1"), "pacman", "ann", func(collection string) int64 {
			return map[string]int64{"bots": s.versions["ann"].BotID, "submissions": s.versions["ann"].ID}[collection]
		})
		if strings.Contains(ann.get(path).body, referenceName) {
			t.Errorf("%s shows the reference bot", path)
		}
	}
	// No other id could show it, as no table that those read has it or its games.
	var traces int
	check(t, s.Store.Pool.QueryRow(t.Context(), `SELECT (SELECT count(*) FROM bots WHERE name = $1)
		+ (SELECT count(*) FROM matches WHERE NOT seats <@ ARRAY(SELECT id FROM submissions))`, referenceName).Scan(&traces))
	if traces != 0 {
		t.Errorf("%d bots or matches are the reference bot's", traces)
	}
}

func (s *gradedClass) readSimilarity(t *testing.T) {
	b := s.browser
	b.Open(s.URL + manage + "/similarity")
	if pairs := b.Text("#pairs tbody"); strings.Count(pairs, "Side by side") != 1 || !strings.Contains(pairs, "ann/=bot") || !strings.Contains(pairs, "bob/=bot") {
		t.Errorf("the teacher sees the pairs %s", pairs)
	}
	checkFitsAPhone(t, b, "similarity")
	b.Follow("#pairs td:last-child a")
	b.WaitForText(".part", "def appeal")
	checkFitsAPhone(t, b, "matching-parts")

	withLastYear := fmt.Sprint(manage, "/similarity/parts?a=", s.versions["ann"].ID, "&b=", s.lastYear)
	newClient(t, s.Server, s.teacher).get(withLastYear).is(404)
	admin := newClient(t, s.Server, s.Admin)
	admin.get(manage+"/similarity").is(200).says("senior/old", "in last-year")
	admin.get(withLastYear).is(200).says("def appeal")
}

func (s *gradedClass) checkAnswers(t *testing.T) {
	b := s.browser
	b.Open(s.URL + manage + "/answers")
	b.Follow("#check button")
	b.WaitUntil(`!document.querySelector("#asked") && !!document.querySelector("#pairs")`)
	pairs := b.Text("#pairs")
	for name, want := range map[string]int{"ann": 2, "bob": 2, "cy": 2, "dee": 0, "eve": 0} {
		if strings.Count(pairs, name+"/") != want {
			t.Errorf("%s should be in %d pairs: %s", name, want, pairs)
		}
	}
	checkFitsAPhone(t, b, "same-answers")
}
