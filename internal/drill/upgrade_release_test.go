//go:build linux && upgrade

package drill

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
)

const (
	releasedCommit   = "ddf604c"
	longestMigration = 2 * time.Minute
)

var (
	readyRelease = flag.String("released", "", "use this botarena, by its absolute path, instead of building the released commit")
	keepFolder   = flag.String("keep", "", "leave the release's backup and answers in this folder, to be golden files")
)

var buildRelease = sync.OnceValues(func() (string, error) {
	if *readyRelease != "" {
		return *readyRelease, nil
	}
	tree := filepath.Join(binaryDir, "release")
	for _, cmd := range []*exec.Cmd{
		exec.Command("git", "-C", checkout, "archive", "--prefix", "release/", "--output", tree+".tar", releasedCommit),
		exec.Command("tar", "-C", binaryDir, "-xf", tree+".tar"),
		exec.Command("go", "build", "-C", tree, "-buildvcs=false", "-o", "botarena", "./cmd/botarena"),
	} {
		if output, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("build commit %s, which a shallow clone lacks: %s: %w: %s", releasedCommit, cmd, err, output)
		}
	}
	return filepath.Join(tree, "botarena"), nil
})

// released is a command of the released binary.
func released(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(must(buildRelease())(t), args...)
	cmd.Env = append(ownEnvironment(), "BOTARENA_ADMIN_PASSWORD="+adminPassword)
	return cmd
}

func TestUpgradeOfADataFolder(t *testing.T) {
	data, folder := t.TempDir(), cmp.Or(*keepFolder, t.TempDir())
	holdContest(t, data, filepath.Join(folder, backupFile)).write(t, folder)

	_, visitor := serve(t, "--data", data, "--workers", "0")
	readRecording(t, folder).checkUpgrade(t, visitor, share(t, data))
}

func TestUpgradeKeepsTheReleasedClientWorking(t *testing.T) {
	data, home := t.TempDir(), t.TempDir()
	succeed(t, botarena(t, "restore", filepath.Join(goldenFolder, backupFile), "--data", data))
	_, visitor := serve(t, "--data", data, "--workers", "1", "--languages", "c,cpp,python")

	run := func(wantCode int, wantOutput string, args ...string) {
		t.Helper()
		cmd := released(t, args...)
		cmd.Dir, cmd.Stdin = home, strings.NewReader(contestantPassword+"\n")
		cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+home)
		p := start(t, cmd)
		if code := p.exitCode(t); code != wantCode || !regexp.MustCompile(wantOutput).MatchString(p.output(t)) {
			t.Fatalf("%v ended with %d and said %q; want %d and %s", args, code, p.output(t), wantCode, wantOutput)
		}
	}
	run(0, `as ada`, "login", visitor.url, "--name", "ada")
	run(0, `pacman +silver +=muncher`, "status")
	run(0, `as eve`, "login", visitor.url, "--name", "eve", "--register")
	run(0, `pacbot`, "init", "pacman", "--lang", "python", "pacbot")
	run(0, `version 1: rank \d+ in silver`, "submit", "pacbot", "--contest", "pacman", "--division", "silver", "--until", "placed")
	check(t, os.WriteFile(filepath.Join(home, "broken.c"), []byte("int main(void) { return missing; }\n"), 0o600))
	run(1, `broken.c:1:.*error`, "submit", "broken.c", "--bot", "pacbot")
	run(0, `pacbot .*\(version 2\) failed`, "status")
	run(0, `pacbot +eve`, "leaderboard", "pacman", "silver")
	run(0, `"bot":"phantom"`, "leaderboard", "cup", "--json")
	run(1, `choose from`, "leaderboard", "pacmen")
	newest := get[wire.Matches](t, visitor, "/matches?contest=pacman").Matches[0]
	run(0, `Verified`, "replay", fmt.Sprint(newest.ID), "-o", "replay.json")
	run(0, ``, "logout")
	run(1, `not logged in`, "status")
}

func TestUpgradeOfAMillionMatches(t *testing.T) {
	data := t.TempDir()
	succeed(t, released(t, "restore", filepath.Join(goldenFolder, backupFile), "--data", data))
	filled := t.Run("fill", func(t *testing.T) {
		db := join(t, data)
		db.execute(t, string(must(os.ReadFile("testdata/million.sql"))(t)))
		db.execute(t, "VACUUM ANALYZE")
	})
	if !filled {
		return
	}

	began := time.Now()
	_, visitor := serve(t, "--data", data, "--workers", "0")
	took := time.Since(began)
	t.Logf("a million matches: the server was healthy %s after its start", took.Round(100*time.Millisecond))
	if took > longestMigration {
		t.Errorf("that is longer than %s", longestMigration)
	}

	awaitSeeing(t, "a leaderboard of all the matches", func() (string, bool) {
		board := get[wire.Leaderboard](t, visitor, "/contests/pacman/divisions/legend/leaderboard?search=bot&limit=1000")
		games := 0
		for _, row := range board.Rows {
			games += row.Games
		}
		return fmt.Sprintf("%d bots with %d games", board.Total, games), games == 2_000_000
	})
}
