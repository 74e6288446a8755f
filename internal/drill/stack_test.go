//go:build linux && containers

package drill

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// stack is a Compose project of the test's own, on stand-ins for the base images.
type stack struct{ settings string }

func newStack(t *testing.T) stack {
	engine := os.Getenv("ENGINE_DIR")
	if engine == "" {
		t.Fatal("run this test with `make test-containers`, which gives it an engine of its own")
	}
	s := stack{settings: filepath.Join(t.TempDir(), "settings")}
	check(t, os.WriteFile(s.settings, must(os.ReadFile(filepath.Join(engine, "images")))(t), 0o644))
	// The network namespace is the test's own, so the usual port is free. Nothing listens where GitHub is said to be.
	s.set(t, "BOTARENA_WORKERS=1", "BOTARENA_DRAIN=1s", "BOTARENA_GITHUB_API_URL=http://127.0.0.1:1")
	// A run that was killed leaves its containers and volumes in the engine's folder.
	removeAll := func() {
		succeed(t, s.command("podman", "rm", "--all", "--force", "--time", "0"))
		succeed(t, s.command("podman", "volume", "prune", "--force"))
	}
	removeAll()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(succeed(t, s.compose("logs", "--tail", "25")))
		}
		removeAll()
	})
	return s
}

// set adds settings, which replace earlier ones of the same name.
func (s stack) set(t *testing.T, lines ...string) {
	check(t, os.WriteFile(s.settings, append(must(os.ReadFile(s.settings))(t), strings.Join(lines, "\n")+"\n"...), 0o600))
}

func (s stack) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = checkout
	cmd.Env = append(ownEnvironment(), "COMPOSE_PROJECT_NAME=botarena-test", "ENV_FILE="+s.settings)
	return cmd
}

func (s stack) compose(args ...string) *exec.Cmd {
	return s.command(append([]string{"scripts/compose.sh"}, args...)...)
}

// up runs `make up` for the version whose layers were prepared, and logs in as it says.
func (s stack) up(t *testing.T, args string) site {
	said := succeed(t, s.command("make", "up", "VERSION=test", "ARGS="+args))
	login := regexp.MustCompile(`is at (http://\S+)\nLog in as admin with the password (\w+)`).FindStringSubmatch(said)
	if login == nil {
		t.Fatalf("make up printed no login:\n%s", lastLines(said))
	}
	return site{url: login[1]}.logIn(t, "admin", login[2])
}

func (s stack) containers(t *testing.T, service string) []string {
	return strings.Fields(succeed(t, s.compose("ps", "--quiet", service)))
}

func (s stack) inspect(t *testing.T, container, format string) string {
	return strings.TrimSpace(succeed(t, s.command("podman", "inspect", "--format", format, container)))
}

// ask runs a statement as the database's owner.
func (s stack) ask(t *testing.T, sql string) string {
	return strings.TrimSpace(succeed(t, s.compose("exec", "-T", "db", "psql", "--username", "botarena", "-Atc", sql)))
}
