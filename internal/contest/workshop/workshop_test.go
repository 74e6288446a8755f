package workshop_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/diagnostic"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

var check = servertest.Check

func must[T any](value T, err error) func(testing.TB) T { return servertest.Must(value, err) }

// author is one user at the desk of one Pac-Man bot.
type author struct {
	*workshop.Desk
	t      *testing.T
	server *servertest.Server
	user   *identity.User
}

func newAuthor(t *testing.T, s *servertest.Server, name string) author {
	user := s.User(name)
	return author{must(s.Contests.Workshop.Desk(t.Context(), user, s.Contest("pacman"), "", ""))(t), t, s, user}
}

func (a author) write(files source.Files) workshop.Saved {
	a.t.Helper()
	revision := must(a.Revision(a.t.Context()))(a.t)
	return must(a.Save(a.t.Context(), workshop.Edit{Revision: revision, Contents: workshop.Contents{Files: files}}))(a.t)
}

func (a author) play() workshop.Result {
	a.t.Helper()
	return a.await(must(a.Play(a.t.Context(), contest.PlaySetup{}))(a.t))
}

func (a author) await(matchID int64) workshop.Result {
	a.t.Helper()
	result := must(a.Result(a.t.Context(), a.user, matchID, 3*time.Minute))(a.t)
	if !result.Over() {
		a.t.Fatalf("wanted match %d to be over, and last saw %+v", matchID, result)
	}
	return result
}

// count runs a query whose $1 is the author's bot.
func (a author) count(from string) (n int) {
	a.t.Helper()
	check(a.t, a.server.Store.Pool.QueryRow(a.t.Context(), `SELECT count(*) FROM `+from, a.Bot.ID).Scan(&n))
	return n
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	return data
}

func TestWorkshop(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}, NoWorker: true})
	stopWorker := s.AddWorker()
	s.Settle()
	for name, part := range map[string]func(author){
		"of saves at once exactly one wins":        author.race,
		"what is overwritten can be had back":      author.history,
		"files survive an edit of another":         author.keepBytes,
		"bad files are refused":                    author.refusals,
		"errors are found on their lines":          author.errors,
		"a team shares a working copy":             author.formATeam,
		"a deleted account leaves no working copy": author.leave,
	} {
		t.Run(name, func(t *testing.T) { part(newAuthor(t, s, name[:12])) })
	}
	stopWorker()
	t.Run("quick edits neither pile up nor stay", func(t *testing.T) { newAuthor(t, s, "hasty").hurry() })
	t.Run("the deadline stops only submitting", func(t *testing.T) { newAuthor(t, s, "late").beLate() })
}

func (a author) race() {
	first := a.write(source.Files{"main.py": []byte("first")})
	var saving sync.WaitGroup
	var winner, losers atomic.Int64
	for i := range int64(8) {
		desk := must(a.DeskOf(a.t.Context(), a.user, a.Bot.ID))(a.t)
		saving.Go(func() {
			edit := workshop.Edit{Revision: first.Revision, Contents: workshop.Contents{Files: source.Files{"main.py": fmt.Append(nil, i)}}}
			if _, err := desk.Save(a.t.Context(), edit); errors.Is(err, workshop.ErrStale) {
				losers.Add(1)
			} else if err == nil {
				winner.Store(i)
			}
		})
	}
	saving.Wait()
	opened := must(a.Open(a.t.Context()))(a.t)
	if losers.Load() != 7 || string(opened.Files["main.py"]) != fmt.Sprint(winner.Load()) {
		a.t.Errorf("%d saves were stale, %d won, and the copy has %q", losers.Load(), winner.Load(), opened.Files)
	}
	// A save whose answer was lost is sent again.
	if again := must(a.Save(a.t.Context(), workshop.Edit{Revision: first.Revision, Contents: opened.Contents}))(a.t); again.Revision != opened.Revision {
		a.t.Errorf("the same save again made revision %d of %d", again.Revision, opened.Revision)
	}
}

func (a author) history() {
	ctx := a.t.Context()
	text := func(text string) workshop.Contents {
		return workshop.Contents{Files: source.Files{"main.py": []byte(text)}}
	}
	a.write(text("mine").Files)
	check(a.t, a.SetAside(ctx, workshop.Edit{Contents: text("the other tab's")}))
	for i := range 3 * workshop.KeptSnapshots {
		must(a.Replace(ctx, text(fmt.Sprint("starter ", i)), 0))(a.t)
	}
	kept := map[string]contest.SnapshotReason{}
	for _, snapshot := range must(a.Snapshots(ctx))(a.t) {
		kept[string(must(a.Snapshot(ctx, snapshot.ID))(a.t).Files["main.py"])] = snapshot.Reason
	}
	if len(kept) != workshop.KeptSnapshots+1 || kept["the other tab's"] != contest.Conflicting || kept["starter 28"] != contest.Replaced {
		a.t.Errorf("the history has %v", kept)
	}
	if stored := a.count(`working_files WHERE bot_id = $1`); stored != len(kept)+1 {
		a.t.Errorf("%d files are stored for the copy and %d snapshots", stored, len(kept))
	}
	if _, err := a.DeskOf(ctx, a.server.Admin, a.Bot.ID); !problem.Is(err, problem.Forbidden) {
		a.t.Errorf("an admin who opens it gets %v", err)
	}
}

func (a author) keepBytes() {
	ctx, starter := a.t.Context(), a.server.Starter("pacman", "python")
	// The comment is in Shift_JIS.
	files := source.Files{
		"main.py": []byte("import book\nopen('net.bin', 'rb')\n" + starter), "book.py": []byte("# \x92\xe8\x90\xce\r\nLINES = 1\r\n"), "net.bin": noise(3 << 20),
	}
	version := must(a.server.Send(a.user, "pacman", submissions.Request{Bot: a.Bot.Name, Files: files}))(a.t)[0]
	a.Desk = must(a.Service.Desk(ctx, a.user, a.Contest, "", ""))(a.t)
	opened := must(a.Open(ctx))(a.t)
	if opened.From != version || must(a.Draft(ctx, a.user, a.Bot.ID))(a.t) != version {
		a.t.Fatalf("a bot that was never edited starts from %d, and not from its version %d", opened.From, version)
	}
	files["main.py"] = append(files["main.py"], "# edited\n"...)
	must(a.Save(ctx, workshop.Edit{
		From: opened.From, Contents: workshop.Contents{Files: source.Files{"main.py": files["main.py"]}, BuildChoices: opened.BuildChoices},
		Kept: map[string]string{"book.py": workshop.Hash(files["book.py"]), "net.bin": workshop.Hash(files["net.bin"])},
	}))(a.t)
	result := a.play()
	if result.Players == nil || result.Players[result.Seat].Faulted() {
		a.t.Fatalf("the edited bot did not play: %+v", result)
	}
	if built := must(a.server.Contests.Submissions.Source(ctx, a.user, result.Version.ID))(a.t); !maps.EqualFunc(built, files, bytes.Equal) {
		a.t.Errorf("the draft has other bytes in %q", built.Names())
	}
	if draft := must(a.Draft(ctx, a.user, a.Bot.ID))(a.t); draft != result.Version.ID {
		a.t.Errorf("the same files were built as %d and again as %d", result.Version.ID, draft)
	}
}

func (a author) refusals() {
	good := a.write(source.Files{"main.py": []byte("good"), "empty.txt": nil})
	many := source.Files{}
	for i := range source.MaxFiles + 1 {
		many[fmt.Sprint(i)] = nil
	}
	for want, edit := range map[string]workshop.Edit{
		"leaves the submission's folder": {Contents: workshop.Contents{Files: source.Files{"../a.py": nil}}},
		"are both called":                {Contents: workshop.Contents{Files: source.Files{"a": nil, "a/b.py": nil}}},
		"cannot have a file named":       {Contents: workshop.Contents{Files: source.Files{"a.py": nil, "b\x00.py": nil}}},
		"there are no files":             {},
		"the limit is 500 files":         {Contents: workshop.Contents{Files: many}},
		"the limit is 8 MiB":             {Contents: workshop.Contents{Files: source.Files{"a": noise(5 << 20), "b": noise(5 << 20)}}},
		"no longer has":                  {Kept: map[string]string{"a.py": "unknown"}},
		"must be plain text":             {Contents: workshop.Contents{Files: source.Files{"a.py": nil}, BuildChoices: contest.BuildChoices{Language: "\x00"}}},
	} {
		edit.Revision = good.Revision
		if _, err := a.Save(a.t.Context(), edit); problem.From(err) == nil || !strings.Contains(err.Error(), want) {
			a.t.Errorf("wanted a refusal with %q, got %v", want, err)
		}
	}
	if opened := must(a.Open(a.t.Context()))(a.t); opened.Revision != good.Revision || len(opened.Files) != 2 {
		a.t.Errorf("after the refusals the copy is %+v", opened)
	}
}

func (a author) errors() {
	for _, each := range []struct {
		files source.Files
		want  diagnostic.Mark
	}{
		{
			source.Files{"main.cpp": []byte("#include \"lib/探索.h\"\nint main() { return best(); }\n"), "lib/探索.h": []byte("\nint best() { return depth; }\n")},
			diagnostic.Mark{Path: "lib/探索.h", Line: 2, Message: "was not declared"},
		},
		{
			source.Files{"main.py": []byte("import search\ninput()\nsearch.best()\n"), "search.py": []byte("def best():\n    return [][0]\n")},
			diagnostic.Mark{Path: "search.py", Line: 2, Message: "IndexError"},
		},
		{
			source.Files{"main.ts": []byte("readline();\ninterface Pac {\n  x: number;\n}\n\nconst pacs: Pac[] = [];\nconsole.log(pacs[0].x);\n")},
			diagnostic.Mark{Path: "main.ts", Line: 7, Message: "TypeError"},
		},
	} {
		a.write(each.files)
		result := a.play()
		if len(result.Marks) == 0 {
			a.t.Fatalf("nothing is marked in %q:\n%s%s", each.files.Names(), result.Version.Report.BuildLog, result.LastWords)
		}
		if got := result.Marks[0]; got.Path != each.want.Path || got.Line != each.want.Line || !strings.Contains(got.Message, each.want.Message) {
			a.t.Errorf("marked %+v, want %+v", got, each.want)
		}
	}
}

func (a author) formATeam() {
	ctx, s, mate := a.t.Context(), a.server, a.server.User("mate")
	a.write(source.Files{"main.py": []byte("alone")})
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.TeamSize = 2 })
	reopen := func(user *identity.User) author {
		user = must(s.Store.UserByID(ctx, user.ID))(a.t)
		return author{must(a.Service.Desk(ctx, user, s.Contest("pacman"), "", "ours"))(a.t), a.t, s, user}
	}
	team := must(s.Contests.Teams.Create(ctx, a.user, s.Contest("pacman"), "pair"))(a.t)
	founder := reopen(a.user)
	check(a.t, s.Contests.Teams.Invite(ctx, founder.user, founder.Contest, mate.Name))
	check(a.t, s.Contests.Teams.Accept(ctx, mate, founder.Contest, team))
	second := reopen(mate)

	must(founder.Replace(ctx, must(founder.Former(ctx, a.Bot.ID))(a.t), 0))(a.t)
	if _, err := second.Former(ctx, a.Bot.ID); err == nil {
		a.t.Error("a teammate can read what the founder wrote before there was a team")
	}
	edit := workshop.Edit{Contents: workshop.Contents{Files: source.Files{"main.py": []byte("at the same time")}}}
	if _, err := second.Save(ctx, edit); !errors.Is(err, workshop.ErrStale) {
		a.t.Errorf("a teammate's save over the founder's: %v", err)
	}
	second = reopen(mate)
	if files := must(second.Open(ctx))(a.t).Files; string(files["main.py"]) != "alone" {
		a.t.Errorf("the teammate opens %q", files)
	}
	second.write(source.Files{"main.py": []byte(s.Starter("pacman", "python"))})
	if result := second.play(); result.Players == nil || must(founder.LastMatch(ctx))(a.t) != 0 {
		a.t.Errorf("a member's play is not theirs alone: %+v", result)
	}
}

func (a author) leave() {
	a.write(source.Files{"main.py": []byte("first")})
	a.write(source.Files{"main.py": []byte("second")})
	check(a.t, a.server.Accounts.Delete(a.t.Context(), a.user, servertest.Password))
	for _, table := range []string{"working_files", "working_copies", "working_snapshots"} {
		if left := a.count(table + ` WHERE bot_id = $1`); left != 0 {
			a.t.Errorf("%d rows are left in %s", left, table)
		}
	}
}

// hurry plays more edits than may be submitted, while no worker takes any.
func (a author) hurry() {
	ctx, starter := a.t.Context(), a.server.Starter("pacman", "python")
	edit := func(i int) { a.write(source.Files{"main.py": fmt.Appendf(nil, "%s# %d\n", starter, i)}) }
	var last int64
	for i := range max(workshop.PlaysPerMinute, submissions.MaxRecent) {
		edit(i)
		last = must(a.Play(ctx, contest.PlaySetup{}))(a.t)
	}
	if waiting := a.count(`submissions WHERE bot_id = $1 AND status = 'queued'`); waiting != 1 {
		a.t.Errorf("%d drafts wait to be built", waiting)
	}
	if stored := a.count(`submissions WHERE bot_id = $1 AND source_hash IS NOT NULL`); stored > workshop.KeptDrafts {
		a.t.Errorf("%d drafts keep their source", stored)
	}
	a.server.Submit(a.user, "pacman", "wood2", a.Bot.Name, starter)
	a.server.AddWorker()
	if result := a.await(last); result.Players == nil {
		a.t.Errorf("the last edit was not played: %+v", result)
	}

	// As if the plays had gone on past the number that is kept. A restart forgets how many there were in this minute.
	check(a.t, a.server.Store.TrimPlays(ctx, a.user.ID, 0))
	a.server.Restart(nil)
	a.Desk = must(a.server.Contests.Workshop.DeskOf(ctx, a.user, a.Bot.ID))(a.t)
	edit(-1)
	a.play()
	drafts := a.count(`submissions WHERE bot_id = $1 AND version = 0`)
	played := a.count(`matches WHERE kind = 'try' AND requested_by = (SELECT owner_id FROM bots WHERE id = $1)`)
	if drafts > workshop.KeptDrafts+1 || played != 1 {
		a.t.Errorf("%d drafts and %d matches are left", drafts, played)
	}
}

func (a author) beLate() {
	ctx := a.t.Context()
	seen := a.write(source.Files{"main.py": []byte(a.server.Starter("pacman", "python"))})
	submit := func(revision int64) error {
		arrival := must(a.server.Contests.Submissions.Arrive(ctx, a.user, a.server.Contest("pacman"), time.Now()))(a.t)
		defer arrival.Close(ctx)
		_, err := a.Submit(ctx, arrival, workshop.Entry{Revision: revision})
		return err
	}
	a.server.AddWorker()
	a.server.Configure("pacman", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now().Add(-time.Second)) })
	a.Desk = must(a.DeskOf(ctx, a.user, a.Bot.ID))(a.t)
	later := a.write(source.Files{"main.py": []byte(a.server.Starter("pacman", "python") + "# later\n")})
	if result := a.play(); result.Players == nil || result.Revision != later.Revision {
		a.t.Errorf("after the deadline the edit was not played: %+v", result)
	}
	if err := submit(seen.Revision); !errors.Is(err, workshop.ErrStale) {
		a.t.Errorf("submitting a revision that has been replaced: %v", err)
	}
	if err := submit(later.Revision); !problem.Is(err, problem.Forbidden) {
		a.t.Errorf("submitting after the deadline: %v", err)
	}
}
