package contest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/internal/server/servertest"
)

// class is a contest with an organiser who is not the site's admin.
type class struct {
	*arena
	teacher *identity.User
}

func startClass(t *testing.T, game string, withWorker bool) *class {
	a := start(t, game, withWorker)
	a.Exec(`INSERT INTO organisers VALUES ($1, $2)`, a.c.ID, a.User("teacher").ID)
	k := &class{arena: a}
	k.teacher = k.as("teacher")
	return k
}

// as reads an account afresh, as each request does.
func (k *class) as(name string) *identity.User {
	return must(k.Store.UserByNameKey(k.t.Context(), account.NameKey(name)))
}

func (k *class) tryImport(text string) (participants.Plan, error) {
	return k.Contests.Participants.Import(k.t.Context(), k.teacher, k.c, participants.File{Content: []byte(text)}, "")
}

func (k *class) mustImport(text string) participants.Plan {
	k.t.Helper()
	plan, err := k.tryImport(text)
	k.check(err)
	return plan
}

func (k *class) people() []contest.ParticipantProgress {
	return must(k.Contests.Participants.List(k.t.Context(), k.teacher, k.c))
}

func (k *class) wantPeople(want ...string) {
	k.t.Helper()
	var got []string
	for _, p := range k.people() {
		got = append(got, strings.Join([]string{p.Name, p.RealName, p.StudentID, p.Team}, "|"))
	}
	if !slices.Equal(got, want) {
		k.t.Errorf("the participants are %q, want %q", got, want)
	}
}

func (k *class) wantNote(plan participants.Plan, words string) {
	k.t.Helper()
	if !slices.ContainsFunc(plan.Notes, func(note roster.Remark) bool { return strings.Contains(note.Text.EN, words) }) {
		k.t.Errorf("no note says %q in %v", words, plan.Notes)
	}
}

// links returns the secrets of new first-login links by account name.
func (k *class) links(request participants.LinkRequest) map[string]string {
	secrets := map[string]string{}
	for _, link := range must(k.Contests.Participants.FirstLoginLinks(k.t.Context(), k.teacher, k.c, request)) {
		secrets[link.Name] = strings.TrimPrefix(link.Path, account.FirstLoginPath)
	}
	return secrets
}

func (k *class) firstLogin(secret string) error {
	_, _, err := k.Accounts.FirstLogin(k.t.Context(), secret, servertest.Password)
	return err
}

func TestImportingAgainUpdatesAndNeverDuplicates(t *testing.T) {
	k := startClass(t, "nim", false)
	const first = "name,real name,student id,team\naiko,山田 愛子,001,Red\nben,Ben Ode,002,red\nchie,Chie Sato,003,\n"
	k.mustImport(first)
	if again := k.mustImport(first); again.Count(participants.Keep) != 3 {
		t.Errorf("the same file again would do %+v", again.Lines)
	}
	k.mustImport("student id,real name\n1,鈴木 愛子\n") // the zeros were lost, and she has married
	k.wantPeople("aiko|鈴木 愛子|001|Red", "ben|Ben Ode|002|Red", "chie|Chie Sato|003|")

	// An account that was never used follows the file. One that is in use keeps its name.
	k.check(k.firstLogin(k.links(participants.LinkRequest{})["ben"]))
	k.wantNote(k.mustImport("name,student id\nai,001\nbenjamin,002\n"), "ben is in use")
	k.User("chie-s")
	k.wantNote(k.mustImport("name,student id\nCHIE-S,003\n"), "takes the place of chie")
	k.mustImport("name,student id\nai,002\nben,001\n") // two ids had been swapped
	k.wantPeople("ben|Ben Ode|001|Red", "ai|鈴木 愛子|002|Red", "chie-s|Chie Sato|003|")

	team := k.people()[0].OwnerID
	k.wantNote(k.mustImport("name,team\nai,Crimson\nben,Crimson\n"), "Red is renamed Crimson")
	if now := k.people()[0]; now.OwnerID != team || now.Team != "Crimson" {
		t.Errorf("team %d became %+v", team, now)
	}

	// Real names alone never become the names that everyone sees.
	for range 2 {
		k.mustImport("氏名\n佐藤　太郎\nben ode\n")
	}
	if all := k.people(); len(all) != 4 || !strings.HasPrefix(all[3].Name, "player-") || all[3].RealName != "佐藤　太郎" {
		t.Errorf("the participants are %+v", all)
	}
	k.mustImport("名前\n伊藤 花\n")
	if created := k.mustImport("氏名\n伊藤　花\n").Count(participants.Create); created != 0 {
		t.Error("another heading over the same name made another account")
	}
}

func TestARosterWithATroubleChangesNothing(t *testing.T) {
	k := startClass(t, "nim", false)
	k.User("burn")
	k.User("dan")
	k.mustImport("name,student id\nburn,9\n")
	k.configure(func(s *contest.AllSettings) { s.TeamSize = 2 })
	for text, want := range map[string]string{
		"name\nok\na/b\n":                        `Row 3: The account name "a/b" cannot be used`,
		"name,real name\nok,A\nOK,B\n":           "Row 3: The name OK, or one that looks like it, is also in row 2",
		"name\nok\nbum\n":                        "Row 3: The name bum looks like that of another account",
		"name\nok\nhouse\ndeleted-7\n":           "Row 3: The name house is reserved. Choose another. Row 4: The name deleted-7 is reserved",
		"name,student id\nok,1\nno,１\n":          "Row 3: The student id 1 is also in row 2",
		"name,student id\nok,1\ndan,9\n":         "Row 3: The student id 9 belongs to the participant burn",
		"氏名\n山田\n山田\n":                           "Row 3: 山田 is also in row 2",
		"name,team\nok,x\nno,x\nmore,X\n":        "Row 4: The team x would have 3 members",
		"name,student id\nok,1\nno,2.0241E+11\n": "Row 3: “student id” is 2.0241E+11",
	} {
		_, err := k.tryImport(text)
		k.refused(err, problem.Invalid, want)
	}
	k.wantPeople("burn||9|")

	// Someone registers a name between the preview and the import.
	file := participants.File{Content: []byte("name\nlate\n")}
	previewed := must(k.Contests.Participants.Preview(t.Context(), k.teacher, k.c, file))
	k.User("late")
	_, err := k.Contests.Participants.Import(t.Context(), k.teacher, k.c, file, previewed.Digest())
	k.refused(err, problem.Conflict, "have changed")

	_, err = k.Contests.Participants.Preview(t.Context(), k.as("burn"), k.c, file)
	k.refused(err, problem.Forbidden, "organisers")
	_, err = k.Contests.Participants.List(t.Context(), k.as("burn"), k.c)
	k.refused(err, problem.Forbidden, "organisers")
}

func TestTheLargestRosterIsImported(t *testing.T) {
	k := startClass(t, "nim", false)
	var text strings.Builder
	text.WriteString("real name,student id,team\n")
	for i := range roster.MaxPeople {
		fmt.Fprintf(&text, "学生 %d,%06d,T%d\n", i, i, i/4)
	}
	if created := k.mustImport(text.String()).Count(participants.Create); created != roster.MaxPeople {
		t.Errorf("%d accounts were made", created)
	}
	if kept := k.mustImport(text.String()).Count(participants.Keep); kept != roster.MaxPeople || len(k.people()) != kept {
		t.Errorf("%d of %d participants were recognised", kept, len(k.people()))
	}
}

func TestFirstLoginLinksOpenOnlyUnusedAccountsOfTheRoster(t *testing.T) {
	k := startClass(t, "nim", false)
	ctx := t.Context()
	k.User("registered")
	must(k.Accounts.CreateUser(ctx, k.Admin, "by-admin"))
	other := must(k.Contests.Settings.Create(ctx, k.Admin, "other", "nim", contest.DefaultSettings(k.c.Game)))
	must(k.Contests.Participants.Import(ctx, k.Admin, other, participants.File{Content: []byte("name\nelsewhere\n")}, ""))

	existing := []string{"admin", "registered", "by-admin", "elsewhere"}
	plan := k.mustImport("name\n" + strings.Join(existing, "\n") + "\nused\npromoted\norganising\nremoved\nreset\ncancelled\n")
	printed, exported := k.links(participants.LinkRequest{}), k.links(participants.LinkRequest{})
	if plan.Count(participants.AddExisting) != len(existing) || len(printed) != 6 {
		t.Fatalf("%+v gave the links %v", plan.Lines, printed)
	}
	k.check(k.firstLogin(printed["used"])) // a second batch has not ended the first
	for _, name := range append(existing, "used") {
		_, err := k.Contests.Participants.FirstLoginLinks(ctx, k.teacher, k.c, participants.LinkRequest{Name: name})
		k.refused(err, problem.Forbidden, "is in use, or was not made by this roster")
	}

	k.check(k.Accounts.SetAdmin(ctx, k.Admin, k.as("promoted").ID, true))
	k.Exec(`INSERT INTO organisers VALUES ($1, $2)`, other.ID, k.as("organising").ID)
	k.check(k.Contests.Participants.Remove(ctx, k.teacher, k.c, "removed"))
	reset := must(k.Accounts.CreateResetLink(ctx, k.Admin, k.as("reset").ID))
	must(k.Accounts.ResetPassword(ctx, strings.TrimPrefix(reset, account.ResetPath), servertest.Password))
	fresh := k.links(participants.LinkRequest{CancelEarlier: true, Name: "cancelled"})
	for name := range printed {
		k.refused(k.firstLogin(printed[name]), problem.NotFound, "has been used")
		k.refused(k.firstLogin(exported[name]), problem.NotFound, "has been used")
	}
	k.check(k.firstLogin(strings.ToLower(strings.ReplaceAll(fresh["cancelled"], "O", "0")))) // as typed from a slip
	must(k.Accounts.Authenticate(ctx, "cancelled", servertest.Password))
}
