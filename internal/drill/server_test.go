//go:build linux

package drill

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/store/storetest"
)

// The steps share one server, because its first start is the slow part.
func TestLifeOfAServer(t *testing.T) {
	t.Parallel()
	data, file := filepath.Join(t.TempDir(), "大会 data"), filepath.Join(t.TempDir(), "contest.backup")
	server, visitor := serve(t, "--data", data, "--workers", "1")
	join(t, data).setLadderGames(t, 2)
	alice := visitor.register(t, "alice")
	id := alice.submit(t, starter(t, "pacman", "wood2", "python"))
	replayPath := alice.awaitRank(t, id)
	replay := alice.call(t, replayPath, nil)

	sameContest := func(t *testing.T, s site) {
		t.Helper()
		s.token = alice.token
		if s.call(t, replayPath, nil) != replay {
			t.Error("the replay has changed")
		}
		if o := s.outcome(t, id); o.Status != "ranked" || o.Log == "" {
			t.Errorf("its owner sees the submission as %+v", o)
		}
		s.logIn(t, "admin", adminPassword)
	}

	t.Run("it is healthy", func(t *testing.T) {
		succeed(t, botarena(t, "health", "--addr", strings.TrimPrefix(visitor.url, "http://")))
	})

	t.Run("a second server and a restore are kept off its folder", func(t *testing.T) {
		succeed(t, botarena(t, "backup", file, "--data", data))
		refused(t, botarena(t, "serve", "--addr", "127.0.0.1:0", "--data", data), "another botarena is using this data folder")
		refused(t, botarena(t, "restore", file, "--data", data), "another botarena is using this data folder")
		sameContest(t, visitor)
	})

	t.Run("a backup is private, and not overwritten unasked", func(t *testing.T) {
		if mode := must(os.Stat(file))(t).Mode(); mode != 0o600 {
			t.Errorf("the file has mode %s", mode)
		}
		refused(t, botarena(t, "backup", file, "--data", data), "--overwrite")
	})

	t.Run("Ctrl-C stops it, and the data is there at the next start", func(t *testing.T) {
		if code := server.pressCtrlC(t); code != 0 {
			t.Errorf("it ended with %d", code)
		}
		refused(t, botarena(t, "health", "--addr", strings.TrimPrefix(visitor.url, "http://")), "connection refused")
		refused(t, botarena(t, "restore", file, "--data", data), "nothing was changed")
		again, visitor := serve(t, "--data", data, "--workers", "0")
		sameContest(t, visitor)
		db := join(t, data)
		db.forbid(t, "a bot blamed for Ctrl-C", `SELECT id, players FROM matches WHERE fault_mask <> 0`)
		db.forbid(t, "a build blamed for Ctrl-C", `SELECT id, failure FROM submissions WHERE status = 'failed'`)
		again.terminate(t)
	})

	t.Run("its backup moves to an outside PostgreSQL, where play goes on", func(t *testing.T) {
		url := storetest.EmptyURL(t)
		outside, db := newLink(t, url), connect(t, url)
		restore := botarena(t, "restore", "-", "--database-url", outside.url)
		restore.Stdin = bytes.NewReader(must(os.ReadFile(file))(t))
		succeed(t, restore)
		_, visitor := serve(t, "--database-url", outside.url, "--workers", "0")
		sameContest(t, visitor)

		worker := startWorker(t, db, outside.url)
		visitor.token = alice.token
		visitor.awaitRank(t, visitor.submit(t, starter(t, "yard", "mrx", "python")))
		rows := visitor.leaderboard(t, "yard", "mrx")
		if !slices.ContainsFunc(rows, func(s standing) bool { return s.Owner == "alice" && s.Games > 0 }) {
			t.Errorf("the new bot is not among %v", rows)
		}

		db.setLadderGames(t, 1000)
		visitor.submit(t, starter(t, "yard", "police", "python"))
		worker.freezeAtWork(t, db, "play", func() {})
		worker.drain(t, db)
	})
}

func TestProcessesMigrateAtOnceAndRefuseANewerSchema(t *testing.T) {
	t.Parallel()
	url := storetest.EmptyURL(t)
	args := []string{"serve", "--addr", "127.0.0.1:0", "--database-url", url, "--workers", "0"}
	servers := []*process{start(t, botarena(t, args...)), start(t, botarena(t, args...))}
	for _, server := range servers {
		server.site(t).logIn(t, "admin", adminPassword)
	}
	for _, server := range servers {
		server.terminate(t)
	}
	db := connect(t, url)
	db.forbid(t, "a house bot that was entered twice", `SELECT bot_id FROM submissions GROUP BY 1 HAVING count(*) > 1`)
	if got := fmt.Sprint(column[string](t, db, `SELECT slug FROM contests ORDER BY 1`)); got != "[pacman yard]" {
		t.Errorf("the contests are %s", got)
	}

	db.execute(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	refused(t, botarena(t, args...), "Upgrade botarena")
	refused(t, botarena(t, "worker", "--database-url", url), "Upgrade botarena")
}

func TestMistakenBackupAndRestoreLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	data, file := filepath.Join(dir, "data"), filepath.Join(dir, "contest.backup")
	refused(t, botarena(t, "backup", file, "--data", data), "there is no database in")
	refused(t, botarena(t, "backup", file, "--database-url", storetest.EmptyURL(t)), "no botarena data")
	refused(t, botarena(t, "backup", file, "--database-url", "contest.db"), "must look like postgres://")
	refused(t, botarena(t, "backup", dir, "--overwrite", "--database-url", storetest.URL(t)), "not a plain file")
	refused(t, botarena(t, "restore", file, "--data", data), "no such file")
	refused(t, botarena(t, "restore", dir, "--data", data), "is a folder")
	refused(t, botarena(t, "restore", "doc.go", "--data", data), "not a file that `botarena backup` wrote")

	whole := succeed(t, botarena(t, "backup", "-", "--database-url", storetest.URL(t)))
	cut := filepath.Join(t.TempDir(), "cut.backup")
	check(t, os.WriteFile(cut, []byte(whole[:len(whole)-1]), 0o600))
	refused(t, botarena(t, "restore", cut, "--data", data), "cut short")
	check(t, os.WriteFile(cut, []byte(whole), 0o600))
	succeed(t, botarena(t, "restore", cut, "--data", data, "--check"))

	if left := must(os.ReadDir(dir))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestCtrlCRightAfterTheGreetingIsACleanStop(t *testing.T) {
	t.Parallel()
	server := start(t, botarena(t, "serve", "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--workers", "1", "--drain", "0s"))
	server.awaitOutput(t, "is running at")
	if code := server.pressCtrlC(t); code != 0 {
		t.Errorf("it ended with %d", code)
	}
}
