package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
)

func TestWatchSendsAndPlaysEachSave(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}})
	ctx, user, starter := t.Context(), s.User("ada"), s.Starter("pacman", "python")
	screen := servertest.Must(s.Contests.Workshop.Desk(ctx, user, s.Contest("pacman"), "", "greedy"))(t)
	servertest.Must(screen.Replace(ctx, workshop.Contents{Files: source.Files{"main.py": []byte("# typed in the browser")}}, 0))(t)
	servertest.Check(t, screen.Choose(ctx, contest.PlaySetup{Seed: new(int64(42))}))
	s.Settle()

	folder := desk{t, t.TempDir()}
	folder.write("bot.py", starter)
	token := servertest.Must(s.Accounts.CreateToken(ctx, user, "test"))(t)
	watch := startOnTerminal(t, []string{"BOTARENA_SERVER=" + s.URL, "BOTARENA_TOKEN=" + token}, "watch", filepath.Join(folder.dir, "bot.py"))
	stuck := time.AfterFunc(3*time.Minute, func() { _ = watch.Process.Kill() })
	defer stuck.Stop()
	await := func(text string) {
		t.Helper()
		var shown string
		for !strings.Contains(shown, text) {
			line, err := watch.screen.ReadString('\n')
			shown += line
			if err != nil {
				t.Fatalf("wanted %q, and last saw:\n%s", text, shown)
			}
		}
	}
	await("/contests/pacman/workshop?name=greedy")
	await("kept under History")
	await("seed 42: ")

	// Many editors save by renaming.
	folder.write("bot.py.new", "print(\n")
	servertest.Check(t, os.Rename(filepath.Join(folder.dir, "bot.py.new"), filepath.Join(folder.dir, "bot.py")))
	await("SyntaxError")
	folder.write("bot.py", "input()\nprint(depth)\n")
	await("NameError")
	if files := servertest.Must(screen.Open(ctx))(t).Files; len(files) != 1 || string(files["bot.py"]) != folder.read("bot.py") {
		t.Errorf("the working copy has %q", files)
	}
	if kept := servertest.Must(screen.Snapshots(ctx))(t); len(kept) != 1 {
		t.Errorf("only what was typed in the browser belongs in the history, which has %+v", kept)
	}

	servertest.Must(io.WriteString(watch.keyboard, "\x03"))(t)
	if rest, status := watch.finish(); status != 0 {
		t.Errorf("Ctrl-C ended it with %d:\n%s", status, rest)
	}
}
