package web_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/japanese"

	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

const (
	termPath   = "/contests/ai-101"
	manageTerm = "/admin" + termPath
)

// term is a class from its first day to its grades, as docs/teaching.md tells it. Its parts go on from one another.
type term struct {
	*servertest.Server
	t *testing.T
	// The students take turns at one browser.
	teacher, student *browsertest.Browser
	teacherAccount   *identity.User
	// links are the first-login links by account name.
	links map[string]string
}

func TestOneTermInChromium(t *testing.T) {
	t.Parallel()
	m := &term{t: t, Server: servertest.Start(t, servertest.Options{Games: []string{}})}
	m.open()
	m.importRoster()
	m.handOutLinks()
	m.formTeamsAndSubmit()
	m.followProgress()
	m.answerAQuestion()
	m.closeWithAnExtension()
	m.playTheFinal()
	m.lookForCopies()
	m.grade()
	m.putAway()
}

// open begins with all that the site's admin does during the term. The teacher is not one.
func (m *term) open() {
	m.teacherAccount = m.User("teacher")
	b := newBrowser(m.t, m.Server, m.URL, m.Admin)
	m.teacher, m.student = b, browsertest.New(m.t)
	b.Open(m.URL + "/admin/new-contest?game=pacman")
	b.Fill("[name=slug]", "ai-101")
	b.Fill("[name=visibility]", "private")
	b.Follow("#settings .primary")
	b.Follow(`.pills a[href$="/housekeeping"]`)
	b.Fill("[name=organiser]", "teacher")
	b.Follow("#add-organiser button")
	m.logIn(b, "teacher")

	b.SetLook(browsertest.Look{Width: 1280, Still: true, Zone: "Asia/Tokyo"})
	b.Open(m.URL)
	b.Follow(`main a[href="` + termPath + `"]`)
	b.Follow(`.tabs a[href="` + manageTerm + `"]`)
	b.Follow(`.pills a[href$="/settings"]`)
	b.Fill("[name=league]", "bronze")
	b.Click("[name=hide_house_source]")
	b.Click("[name=publish_after_end]")
	b.Fill("[name=title]", "Game AI 101")
	b.Fill("[name=deadline]", inTokyo(time.Now().Add(24*time.Hour)))
	b.Fill("[name=team_size]", "2")
	b.Fill("[name=bots_per_user]", "1")
	b.Fill("[name=ladder_games]", fmt.Sprint(servertest.LadderGames))
	b.Follow("#settings .primary")
	b.WaitForText("[role=status]", "saved")
}

// inTokyo is a time as the teacher types it. A field drops seconds that are zero, so they never are.
func inTokyo(at time.Time) string {
	if at.Second() == 0 {
		at = at.Add(time.Second)
	}
	return at.In(time.FixedZone("JST", 9*60*60)).Format("2006-01-02T15:04:05")
}

func (m *term) logIn(b *browsertest.Browser, name string) {
	m.t.Helper()
	b.Open(m.URL + "/login")
	b.Fill("[name=name]", name)
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")
	b.WaitForText(".menu summary", name)
}

func (m *term) file(name string, content []byte) string {
	path := filepath.Join(m.t.TempDir(), name)
	check(m.t, os.WriteFile(path, content, 0o600))
	return path
}

// classList is a workbook with a sheet for each of two classes, and student ids that are numbers shown with zeros.
func classList(t *testing.T) []byte {
	book := excelize.NewFile()
	defer book.Close()
	for sheet, rows := range map[string][][]any{
		"Sheet1": {{"氏名"}, {"別の組の学生"}},
		"2組": {
			{"ゲームAI入門 受講者名簿"}, {}, {"学籍番号", "氏名", "フリガナ", "ユーザー名", "班"},
			{101, "山田 愛子", "ヤマダ アイコ", "aiko", "赤"}, {102, "Ben " + hostileText, nil, "ben", "赤"}, {103, "佐藤 千恵", nil, "chie"},
			{104, "鈴木 大", nil, "dai"}, {105, "Eve Park", nil, "eve"}, {106, "高橋 文", nil, "fumi"}, {107, "Gus Lee", nil, "gus"}, {108, "伊藤 花"},
		},
	} {
		must(book.NewSheet(sheet))(t)
		for i, cells := range rows {
			check(t, book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &cells))
		}
	}
	check(t, book.SetCellStyle("2組", "A4", "A11", must(book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")}))(t)))
	return must(book.WriteToBuffer())(t).Bytes()
}

func (m *term) preview(name string, content []byte) {
	m.teacher.Upload("#roster [name=file]", m.file(name, content))
	m.teacher.Follow("#roster .primary")
}

// fitsAsItIs checks a page that answers a form, and so cannot be loaded again in another language.
func (m *term) fitsAsItIs(name string) {
	m.t.Helper()
	m.teacher.Screenshot(name)
	m.teacher.SetLook(browsertest.Look{Width: 375, Still: true, Zone: "Asia/Tokyo"})
	if width := browsertest.Eval[int](m.teacher, "document.documentElement.scrollWidth"); width > 375 {
		m.t.Errorf("%s is %d px wide", name, width)
	}
	m.teacher.Screenshot(name + "-phone")
	m.teacher.SetLook(browsertest.Look{Width: 1280, Still: true, Zone: "Asia/Tokyo"})
}

// fits is checkFitsAPhone for the teacher, who stays in Tokyo.
func (m *term) fits(name string) {
	m.t.Helper()
	checkFitsAPhone(m.t, m.teacher, name)
	m.teacher.SetLook(browsertest.Look{Width: 1280, Still: true, Zone: "Asia/Tokyo"})
}

func (m *term) importRoster() {
	b := m.teacher
	m.User("eve") // she has played here before
	b.Follow(`.pills a[href$="/participants"]`)
	b.Follow("a[lang=ja]")
	m.preview("名簿.csv", must(japanese.ShiftJIS.NewEncoder().Bytes([]byte("名簿\n名前;学籍番号\n山田 愛子;１０１\n佐藤 千恵;101\n")))(m.t))
	b.WaitForText("#troubles", "4行目：学籍番号101は3行目にもあります")
	m.fitsAsItIs("term-troubles")
	b.Follow("[name=real_names]")
	b.WaitForText(`[data-row="3"]`, "自動で付けます")
	if browsertest.Eval[bool](b, `Boolean(document.querySelector("[name=digest]"))`) {
		m.t.Error("a roster with a trouble can be imported")
	}

	b.Open(m.URL + manageTerm + "/participants?lang=en")
	b.ExpectStatus(422)
	m.preview("class.xlsx", classList(m.t))
	b.WaitForText("[role=alert]", "Several sheets")
	b.Fill("[name=sheet]", "2組")
	b.WaitForText(`[data-row="4"]`, "00101")
	b.WaitForText(`[data-row="8"]`, "Existing account")
	m.fitsAsItIs("term-preview")
	b.Follow("[name=digest]")
	b.WaitForText("[role=status]", "New accounts: 7. Existing accounts added: 1. Updated: 0")

	m.preview("update.tsv", []byte("student id\treal name\n103\t田中 千恵\n"))
	b.WaitForText(`[data-row="2"] del`, "佐藤 千恵")
	b.Follow("[name=digest]")
	b.WaitForText("#states", "Everyone 8")
	b.WaitForText("[data-participant=chie]", "田中 千恵")
}

func (m *term) handOutLinks() {
	b := m.teacher
	b.WaitForText("#links", "open only on this computer")
	b.Follow("#links [value=print]")
	m.links = browsertest.Eval[map[string]string](b,
		`Object.fromEntries([...document.querySelectorAll(".slip")].map((slip) => [slip.dataset.participant, slip.querySelector(".secret").textContent]))`)
	if _, forEve := m.links["eve"]; len(m.links) != 7 || forEve {
		m.t.Fatalf("the slips are %q", m.links)
	}
	m.fitsAsItIs("term-slips")

	// Ben gets his by mail merge. That does not end the slips.
	rows := m.table(newClient(m.t, m.Server, m.teacherAccount).post(manageTerm+"/first-login-links", "format", "csv"))
	m.links["ben"] = rows["ben"]["link"]
}

// table reads a downloaded CSV file, by the first cell of a row and then by heading.
func (m *term) table(file answer) map[string]map[string]string {
	rows := must(csv.NewReader(strings.NewReader(strings.TrimPrefix(file.is(200).body, "\ufeff"))).ReadAll())(m.t)
	table := map[string]map[string]string{}
	for _, row := range rows[1:] {
		table[row[0]] = map[string]string{}
		for i, heading := range rows[0] {
			table[row[0]][heading] = row[i]
		}
	}
	return table
}

func (m *term) firstLogin(name string) {
	m.t.Helper()
	b := m.student
	b.Open(m.links[name])
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")
	b.WaitForText("h1", "Game AI 101")
}

// submit pastes a source as the student who is logged in, and returns the path of its version.
func (m *term) submit(bot, source, outcome string) string {
	m.t.Helper()
	b := m.student
	b.Open(m.URL + termPath)
	b.Follow(`header a[href$="/submit"]`)
	b.Fill("[name=source]", source)
	b.Fill("[name=bot]", bot)
	b.Follow(".primary[value=submit]")
	b.WaitFor(".stages[data-status=" + outcome + "]")
	return b.Path()
}

func (m *term) formTeamsAndSubmit() {
	b := m.student
	m.firstLogin("aiko")
	version := m.submit("red", chattyBot, "ranked")
	m.firstLogin("ben")
	b.Open(m.URL + version + "/source")
	b.WaitForText("main", secretSource)
	b.Open(m.URL + termPath + "/leaderboard")
	b.WaitForText("tr.mine", "赤")
	ben := newClient(m.t, m.Server, must(m.Accounts.Authenticate(m.t.Context(), "ben", servertest.Password))(m.t))
	ben.post(version+"/publish", "public", "yes").is(403)
	for _, row := range rowsOf(m.t, m.Server, "ai-101", "bronze", 0) {
		if row.IsHouse() {
			ben.get(fmt.Sprint("/submissions/", row.SubmissionID, "/source")).is(403)
		}
	}

	m.firstLogin("chie")
	b.Follow(`.tabs a[href$="/teams"]`)
	b.Fill("#create-team [name=name]", "Blue")
	b.Follow("#create-team .primary")
	b.Fill("[name=invitee]", "dai")
	b.Follow("#invite .primary")
	checkFitsAPhone(m.t, b, "term-team")
	m.firstLogin("dai")
	b.Follow(`.tabs a[href$="/teams"]`)
	b.Screenshot("term-invited")
	b.Follow(`.invitation [action$="/accept"] button`)
	b.WaitForText("#own-team", "chie")
	b.Open(m.URL + termPath + "/submit")
	b.WaitFor("[name=bot][value=Blue]")
	m.submit("blue", strings.NewReplacer("pacs", "mine", "pellets", "food").Replace(chattyBot), "ranked")
	m.firstLogin("fumi")
	m.submit("fumi", brokenBot, "failed")

	for _, path := range []string{"", "/teams", "/leaderboard", "/matches"} {
		b.Open(m.URL + termPath + path)
		if text := b.Text("body"); strings.Contains(text, "山田") || strings.Contains(text, "00101") {
			m.t.Errorf("%s shows a student a real name or a student id", b.Path())
		}
	}
	b.ExpectStatus(404)
	b.Open(m.links["aiko"])
	b.WaitForText("main", "has been used")
	outsider := newClient(m.t, m.Server, m.User("outsider"))
	outsider.get("/").omits("Game AI 101")
	for _, path := range []string{termPath, termPath + "/teams", version, "/users/aiko"} {
		outsider.get(path).is(404)
	}
}

func (m *term) followProgress() {
	b := m.teacher
	for state, want := range map[string][]string{"ranked": {"aiko", "ben", "chie", "dai"}, "broken": {"fumi"}, "not_submitted": {"eve"}, "not_logged_in": {"gus", "player"}} {
		b.Open(m.URL + manageTerm + "/participants")
		b.Follow(`#states a[href$="=` + state + `"]`)
		got := browsertest.Eval[[]string](b, `[...document.querySelectorAll("[data-participant]")].map((row) => row.dataset.participant.split("-")[0])`)
		if !slices.Equal(got, want) {
			m.t.Errorf("%s are %q, want %q", state, got, want)
		}
	}
}
