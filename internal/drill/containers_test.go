//go:build linux && containers

package drill

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var languages = []string{"c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "php", "python", "ruby", "rust", "typescript"}

// stack is a Compose project of the test's own, on stand-ins for the base images.
type stack struct{ project, settings string }

func newStack(t *testing.T) stack {
	s := stack{project: "botarena-test-" + strings.ToLower(rand.Text()[:8]), settings: filepath.Join(t.TempDir(), "settings")}
	standIns := succeed(t, s.command("scripts/standins/make.sh"))
	check(t, os.WriteFile(s.settings, []byte(standIns+"LISTEN=127.0.0.1:0\nBOTARENA_WORKERS=1\n"), 0o644))
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(succeed(t, s.compose("logs", "--tail", "25")))
		}
		succeed(t, s.compose("down", "--volumes", "--timeout", "5"))
	})
	return s
}

func (s stack) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = checkout
	cmd.Env = append(ownEnvironment(), "COMPOSE_PROJECT_NAME="+s.project, "ENV_FILE="+s.settings)
	return cmd
}

func (s stack) compose(args ...string) *exec.Cmd {
	return s.command(append([]string{"scripts/compose.sh"}, args...)...)
}

// up runs `make up`, and logs in as it says.
func (s stack) up(t *testing.T, args string) site {
	said := succeed(t, s.command("make", "up", "ARGS="+args))
	login := regexp.MustCompile(`is at (http://\S+)\nLog in as admin with the password (\w+)`).FindStringSubmatch(said)
	if login == nil {
		t.Fatalf("make up printed no login:\n%s", lastLines(said))
	}
	return site{url: login[1]}.logIn(t, "admin", login[2])
}

func (s stack) containers(t *testing.T, service string) []string {
	return strings.Fields(succeed(t, s.compose("ps", "--quiet", service)))
}

func TestContainers(t *testing.T) {
	s := newStack(t)
	refused(t, s.compose("config"), "run make up")
	admin := s.up(t, "--scale worker=2")
	checkHasTheEditor(t, admin)
	ask := func(t *testing.T, query string) string {
		return strings.TrimSpace(succeed(t, s.compose("exec", "-T", "db", "psql", "--username", "botarena", "-Atc", query)))
	}
	ask(t, `UPDATE contests SET ladder_games = 4`)
	secrets := string(must(os.ReadFile(s.settings))(t))
	if mode := must(os.Stat(s.settings))(t).Mode(); mode != 0o600 {
		t.Errorf("the secrets have mode %s", mode)
	}
	workers := s.containers(t, "worker")
	if len(workers) != 2 {
		t.Fatalf("the workers are %v", workers)
	}

	t.Run("workers are confined and the database is not published", func(t *testing.T) {
		inspect := func(container, format string) string {
			return strings.TrimSpace(succeed(t, s.command("docker", "inspect", "--format", format, container)))
		}
		for format, want := range map[string]string{
			"{{.Config.User}}": "10001:10001",
			"{{with .HostConfig}}{{.Privileged}} {{.CapAdd}} {{.CapDrop}} {{.ReadonlyRootfs}}{{end}}": "false [] [ALL] true",
			"{{.HostConfig.Memory}} {{.HostConfig.PidsLimit}}":                                        "8589934592 8192",
			"{{range .Mounts}}{{.Type}} {{.Destination}}{{end}}":                                      "volume /var/cache/botarena",
		} {
			if got := inspect(workers[0], format); got != want {
				t.Errorf("%s is %q, want %q", format, got, want)
			}
		}
		if ports := inspect(s.containers(t, "db")[0], "{{len .HostConfig.PortBindings}}"); ports != "0" {
			t.Errorf("the database publishes %s ports", ports)
		}
		for _, container := range slices.Concat(workers, s.containers(t, "web")) {
			await(t, "Docker's health check", func() bool { return inspect(container, "{{.State.Health.Status}}") == "healthy" })
		}
	})

	alice := admin.register(t, "alice")
	var replayPath string
	t.Run("every language is ranked in both games, by both workers", func(t *testing.T) {
		var ids []int64
		for i, language := range languages {
			ids = append(ids, alice.submit(t, starter(t, "pacman", "wood2", language)),
				alice.submit(t, starter(t, "yard", []string{"mrx", "police"}[i%2], language)))
		}
		for _, id := range ids {
			replayPath = alice.awaitRank(t, id)
		}
		for _, worker := range workers {
			metrics := s.command("docker", "exec", worker, "php", "-r", `readfile("http://127.0.0.1:8080/metrics");`)
			if !strings.Contains(succeed(t, metrics), "botarena_match_seconds_count") {
				t.Errorf("the worker %s has played no match", worker)
			}
		}
		if faults := ask(t, `SELECT id, players FROM matches WHERE fault_mask <> 0`); faults != "" {
			t.Errorf("starters or house bots faulted:\n%s", faults)
		}
	})
	replay := alice.call(t, replayPath, nil)

	t.Run("the sandbox's guard tests pass in a worker", func(t *testing.T) {
		for _, pkg := range []string{"sandbox", "internal/match"} {
			runTestsIn(t, s, workers[0], pkg)
		}
	})

	sameContest := func(t *testing.T) {
		again := s.up(t, "--scale worker=0")
		if again.call(t, replayPath, nil) != replay || string(must(os.ReadFile(s.settings))(t)) != secrets {
			t.Error("the replay or the secrets have changed")
		}
	}
	backup := succeed(t, s.compose("exec", "-T", "web", "/botarena", "backup", "-"))
	t.Run("make down keeps the data", func(t *testing.T) {
		succeed(t, s.command("make", "down"))
		sameContest(t)
	})
	t.Run("a backup fills new volumes", func(t *testing.T) {
		succeed(t, s.compose("down", "--volumes"))
		restore := s.compose("run", "--rm", "-T", "web", "restore", "-")
		restore.Stdin = strings.NewReader(backup)
		succeed(t, restore)
		sameContest(t)
	})
}

// runTestsIn runs a package's tests inside a container, as its user and under its limits.
func runTestsIn(t *testing.T, s stack, container, pkg string) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, pkg))))
	succeed(t, s.command("env", "CGO_ENABLED=0", "go", "test", "-c", "-o", filepath.Join(dir, "tests"), "./"+pkg))
	run := s.command("docker", "exec", "--interactive", container, "sh", "-ec", `cd "$(mktemp -d)"; tar -x; ./tests -test.v`)
	run.Stdin = strings.NewReader(succeed(t, s.command("tar", "-C", dir, "-c", ".")))
	said := succeed(t, run)
	passed, skipped := strings.Count(said, "--- PASS"), regexp.MustCompile(`--- SKIP.*`).FindAllString(said, -1)
	if passed == 0 {
		t.Errorf("no test of %s ran:\n%s", pkg, said)
	}
	t.Logf("%s: %d passed; skipped: %v", pkg, passed, skipped)
}
