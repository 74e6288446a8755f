package web_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

func TestLeftOutFilesAreListedAndPutBackInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}})
	ada, b := s.User("ada"), browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(s.URL + "/login")
	b.Fill("[name=name]", "ada")
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")

	var paths []string
	folder := t.TempDir()
	for name, text := range map[string]string{"bot.py": chattyBot, "net.png": "1", "<b>notes.md": "2", "book.txt": "3"} {
		paths = append(paths, filepath.Join(folder, name))
		servertest.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	submit := func(wantFiles ...string) {
		t.Helper()
		b.Follow(".primary[value=submit]")
		id := idIn(t, b.Path())
		if files := must(s.Contests.Submissions.Source(t.Context(), ada, id))(t); !slices.Equal(files.Names(), wantFiles) {
			t.Fatalf("%q is stored, want %q", files.Names(), wantFiles)
		}
		s.Ranked(id)
		b.Open(s.URL + b.Path())
	}

	b.Open(s.URL + submitPath)
	b.Click(".origins label:has([value=upload])")
	b.Upload("[name=files]", paths...)
	b.WaitForText("#left-out", "<b>notes.md")
	b.Click(`[data-include="net.png"]`)
	b.WaitForText("#left-out", "Files left out: 1")
	b.Screenshot("put-back-form")
	submit("book.txt", "bot.py", "net.png")

	newClient(t, s, s.User("rival")).get(b.Path()).omits("notes.md")
	b.Click("#left-out summary")
	b.Screenshot("put-back-submission")
	b.Follow("#left-out a")
	if include := b.Value("[name=include]"); include != "net.png\n<b>notes.md" {
		t.Errorf("the form offers to put back %q", include)
	}
	b.Upload("[name=files]", paths...)
	submit("<b>notes.md", "book.txt", "bot.py", "net.png")
}

func TestTheAdminsPagesTellOfGitHub(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{}, NoWorker: true, GitHubToken: "expired"})
	s.GitHub.Revoke("expired")
	s.AddWorker()
	admin := newClient(t, s, s.Admin)
	admin.awaitText(s, "/admin/jobs", "60 / 60").says("Bad credentials", "Refused").omits("expired")
	admin.get("/admin").says("GitHub refuses a worker's token")
}
