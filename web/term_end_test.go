package web_test

import (
	"archive/zip"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

func (m *term) answerAQuestion() {
	m.student.Open(m.URL + termPath)
	m.student.Follow(`.tabs a[href$="/questions"]`)
	m.student.Fill("#ask [name=body]", "I was ill. May I hand it in late?")
	m.student.Follow("#ask button")

	b := m.teacher
	b.Follow(`.tabs a[href$="/questions"]`)
	b.WaitForText("main", "I was ill")
	b.Fill("[name=answer]", "Yes, by two days.")
	b.Follow("[name=to][value=asker]")
	b.Open(m.URL + manageTerm)
	b.Fill("#announce [name=body]", "The final is on Friday.")
	b.Follow("#announce button")

	m.student.Open(m.URL + termPath + "/rules")
	m.student.WaitForText("#news", "The final is on Friday")
	m.student.Follow(`.tabs a[href$="/questions"]`)
	m.student.WaitForText("main", "by two days")
}

func (m *term) closeWithAnExtension() {
	b := m.teacher
	b.Open(m.URL + manageTerm + "/participants")
	b.Follow(`[data-participant=fumi] a[href$="/fumi"]`)
	b.Fill("#extension [name=until]", inTokyo(time.Now().Add(48*time.Hour)))
	b.Follow("#extension button")
	b.WaitForText("[role=status]", "The extension is saved")
	m.fits("term-participant")
	b.Follow(`.pills a[href$="/participants"]`)
	m.fits("term-participants")

	b.Open(m.URL + manageTerm + "/settings")
	b.Fill("[name=deadline]", inTokyo(time.Now().Add(time.Second)))
	b.Follow("#settings .primary")
	m.Until("the deadline has passed", func() bool { return m.Contest("ai-101").Closed(time.Now()) })
	m.student.Open(m.URL + termPath)
	m.student.WaitFor("#own-deadline")
	m.student.Screenshot("term-extended")
	aiko := newClient(m.t, m.Server, must(m.Accounts.Authenticate(m.t.Context(), "aiko", servertest.Password))(m.t))
	aiko.upload(termPath+"/submit", "bot", "red", "source", chattyBot+"# late\n", "public", "no").is(403).says("The deadline passed")
}

// playTheFinal starts it while Fumi's extension is running.
func (m *term) playTheFinal() {
	b := m.teacher
	b.Follow(`.pills a[href$="/grades"]`)
	b.Follow(`main a[href$="/references"]`)
	b.Fill("#add-reference [name=name]", "baseline")
	b.Fill("#add-reference [name=seeds]", "2")
	b.Upload("#add-reference [name=files]", m.file("baseline.py", []byte(m.Starter("ai-101", "python"))))
	b.Follow("#add-reference .primary")

	b.Follow(`.pills a[href$="/reruns/new"]`)
	b.Click("[name=without_house]")
	b.Fill("[name=seeds_per_pair]", "1")
	b.Follow("#rerun-form .primary")
	b.WaitForText("main", "The extension of fumi")
	b.Screenshot("term-plan")
	b.Follow("#start .primary")
	b.WaitForText("main", "The extension of fumi")
	b.Screenshot("term-waiting")
	rerun := b.Path()

	m.submit("fumi", m.Starter("ai-101", "python"), "ranked")
	b.Open(m.URL + manageTerm + "/participants/fumi")
	b.Fill("#extension [name=until]", inTokyo(time.Now().Add(time.Second)))
	b.Follow("#extension button")
	b.Open(m.URL + rerun)
	b.WaitFor("[data-status=finished]")
	b.WaitForText("#played", "6 of 6 matches")
	b.Follow("[form=publish]")
	b.WaitFor("[data-status=published]")

	m.student.Open(m.URL + termPath + "/leaderboard")
	m.student.WaitForText("main", "Final")
	m.student.WaitForText("tr.mine", "fumi")
	if strings.Contains(m.student.Text("body"), "baseline") {
		m.t.Error("a student sees the reference bot")
	}
}

// lookForCopies finds Blue's bot, which is the red team's with other names.
func (m *term) lookForCopies() {
	b := m.teacher
	wantCopyFirst := func() {
		b.WaitForText("#pairs tbody tr", "Blue/blue")
		b.WaitForText("#pairs tbody tr", "赤/red")
	}
	b.Follow(`.pills a[href$="/similarity"]`)
	wantCopyFirst()
	b.Follow("#pairs tbody tr td:last-child a")
	b.WaitForText("main", "food")
	b.Open(m.URL + manageTerm + "/answers")
	b.Follow("#check .primary")
	wantCopyFirst()
}

func (m *term) grade() {
	m.teacher.Follow(`.pills a[href$="/grades"]`)
	m.teacher.Screenshot("term-grades")
	download := func(name string) answer {
		link := browsertest.Eval[string](m.teacher, `document.querySelector('#downloads [href$="`+name+`"]').pathname`)
		return newClient(m.t, m.Server, m.teacherAccount).get(link).is(200)
	}
	grades := m.table(download("grades.csv"))
	if len(grades) != 8 || grades["aiko"]["rank"] != grades["ben"]["rank"] {
		m.t.Errorf("the grades are %v", grades)
	}
	for name, want := range map[string]map[string]string{
		"aiko": {"student_id": "00101", "team": "赤", "status": "ranked", "table": "final", "of": "3", "version": "1", "vs_baseline_games": "4"},
		"chie": {"real_name": "田中 千恵", "team": "Blue", "bot": "blue", "status": "ranked"},
		"fumi": {"status": "ranked", "version": "2", "vs_baseline_games": "4"},
		"gus":  {"status": "no_submission", "rank": ""},
	} {
		for column, value := range want {
			if got := grades[name][column]; got != value {
				m.t.Errorf("%s has %s %q, want %q", name, column, got, value)
			}
		}
	}

	archive := download("sources.zip").body
	var folders []string
	for _, file := range must(zip.NewReader(strings.NewReader(archive), int64(len(archive))))(m.t).File {
		folders = append(folders, path.Dir(file.Name))
		if path.Base(file.Name) != "main.py" {
			m.t.Errorf("a pasted Python bot is saved as %s", file.Name)
		}
	}
	if !slices.Equal(folders, []string{"aiko", "ben", "chie", "dai", "fumi"}) {
		m.t.Errorf("the archive has %q", folders)
	}
}

// putAway archives the class. The admin then copies it for the next term, and deletes it with its teams and real names.
func (m *term) putAway() {
	b := m.teacher
	b.Follow(`.pills a[href$="/housekeeping"]`)
	b.Follow("#archive button")
	m.student.Open(m.URL + termPath + "/leaderboard")
	m.student.WaitForText("main", "archived")

	m.logIn(b, "admin")
	b.Open(m.URL + manageTerm + "/housekeeping")
	b.Fill("#copy [name=slug]", "ai-102")
	b.Follow("#copy button")
	b.Open(m.URL + manageTerm + "/housekeeping")
	b.Fill("[name=proof]", "ai-101")
	b.Follow("#delete-contest button")
	teacher := newClient(m.t, m.Server, m.teacherAccount)
	teacher.get(termPath).is(404)
	teacher.get("/admin/contests/ai-102/participants").is(200).says("Nobody takes part yet")
	teacher.get("/admin/contests/ai-102/settings").holds("team_size", "2", "league", "bronze", "visibility", "private")
}
