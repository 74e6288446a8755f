//go:build linux && containers

package drill

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
)

var languages = []string{"c", "cpp", "csharp", "go", "java", "javascript", "kotlin", "php", "python", "ruby", "rust", "typescript"}

// The steps share one stack, because its first start is the slow part.
func TestContainers(t *testing.T) {
	s := newStack(t)
	refused(t, s.compose("config"), "run make up")
	t.Run("make up says why no worker starts", func(t *testing.T) { checkRefusedSandboxIsExplained(t, s) })

	admin := s.up(t, "--scale worker=2")
	s.ask(t, `UPDATE contests SET ladder_games = 2`)
	checkHasTheEditor(t, admin)
	if mode := must(os.Stat(s.settings))(t).Mode(); mode != 0o600 {
		t.Errorf("the secrets have mode %s", mode)
	}
	workers := s.containers(t, "worker")
	if len(workers) != 2 {
		t.Fatalf("the workers are %v", workers)
	}
	t.Run("workers are confined and the database is not published", func(t *testing.T) { checkConfinement(t, s, workers) })

	alice := admin.register(t, "alice")
	// A source this large waits in the site's temporary folder.
	large := starter(t, "pacman", "wood2", "python")
	large.Bot, large.Source = "large", large.Source+strings.Repeat("# padding\n", 20_000)
	replayPath := alice.awaitRank(t, alice.submit(t, large))
	replay := alice.call(t, replayPath, nil)

	t.Run("every language is ranked in both games, by both workers", func(t *testing.T) { checkLanguages(t, s, alice, workers) })
	t.Run("a game of the SDK is installed", func(t *testing.T) { checkSDKGame(t, s, admin, workers[0]) })
	t.Run("the sandbox's guard tests pass in a worker", func(t *testing.T) {
		for _, pkg := range []string{"sandbox", "internal/match"} {
			runTestsIn(t, s, workers[0], pkg)
		}
	})

	sameContest := func(t *testing.T, args string) site {
		before := string(must(os.ReadFile(s.settings))(t))
		again := s.up(t, args)
		if again.call(t, replayPath, nil) != replay || string(must(os.ReadFile(s.settings))(t)) != before {
			t.Error("the replay or the secrets have changed")
		}
		return again
	}
	backups := filepath.Join(t.TempDir(), "大会 backups")
	t.Run("make down keeps the data, and backups go to the host on a schedule", func(t *testing.T) {
		succeed(t, s.command("make", "down"))
		s.set(t, "BOTARENA_BACKUP_DIR="+backups, "BOTARENA_BACKUP_EVERY=2s", "BOTARENA_BACKUP_KEEP=2")
		sameContest(t, "--scale worker=0")
		var first string
		awaitSeeing(t, "two backups to replace the first", func() (string, bool) {
			files := must(filepath.Glob(backups + "/*.backup"))(t)
			first = cmp.Or(first, append(files, "")[0])
			return fmt.Sprint(files), len(files) == 2 && files[0] != first
		})
		succeed(t, s.compose("exec", "-T", "web", "/botarena", "backup", filepath.Join(backups, "by-hand")))
	})
	t.Run("a backup moves to PostgreSQL 18, where play goes on", func(t *testing.T) {
		piped := succeed(t, s.compose("exec", "-T", "web", "/botarena", "backup", "-"))
		succeed(t, s.compose("down", "--volumes"))
		s.set(t, "POSTGRES_IMAGE=localhost/botarena-standin-postgres-18", "BOTARENA_BACKUP_EVERY=24h", "BOTARENA_LANGUAGES=cpp,python")
		succeed(t, s.compose("run", "--rm", "-T", "web", "restore", "--check", filepath.Join(backups, "by-hand")))
		restore := s.compose("run", "--rm", "-T", "web", "restore", "-")
		restore.Stdin = strings.NewReader(piped)
		succeed(t, restore)
		again := sameContest(t, "")
		if version := s.ask(t, `SHOW server_version`); !strings.HasPrefix(version, "18.") {
			t.Errorf("PostgreSQL is %s", version)
		}
		bob := again.register(t, "bob")
		bob.awaitRank(t, bob.submit(t, starter(t, "yard", "mrx", "python")))
	})
}

// The stand-in would show nothing if it started wherever its volume is.
func TestContainersStandInRefusesWhatPostgreSQL18Does(t *testing.T) {
	refused(t, exec.Command("podman", "run", "--rm", "--network", "none", "--volume", t.TempDir()+":/var/lib/postgresql/data",
		"localhost/botarena-standin-postgres-18", "postgres"), "a volume is mounted at /var/lib/postgresql/data")
}

// checkRefusedSandboxIsExplained gives the worker a bubblewrap that fails as it does under Ubuntu's restriction.
func checkRefusedSandboxIsExplained(t *testing.T, s stack) {
	dir := t.TempDir()
	bwrap, override := filepath.Join(dir, "bwrap"), filepath.Join(dir, "override.yml")
	const complaint = "bwrap: setting up uid map: Permission denied"
	check(t, os.WriteFile(bwrap, []byte("#!/bin/sh\necho '"+complaint+"' >&2\nexit 1\n"), 0o755))
	check(t, os.WriteFile(override, fmt.Appendf(nil, "services: {worker: {volumes: [%q]}}", bwrap+":/usr/bin/bwrap:ro"), 0o644))
	up := s.command("make", "up", "VERSION=test")
	up.Env = append(up.Env, "COMPOSE_FILE=docker-compose.yml:"+override)
	output, err := up.CombinedOutput()
	said := string(output)
	if err == nil || strings.Contains(said, "botarena is at") || !strings.Contains(said, complaint) || !strings.Contains(said, "apparmor_restrict_unprivileged_userns=0") {
		t.Errorf("make up ended with %v, and said:\n%s", err, lastLines(said))
	}
}

func checkConfinement(t *testing.T, s stack, workers []string) {
	for format, want := range map[string]string{
		"{{.Config.User}}": "10001:10001",
		"{{with .HostConfig}}{{.Privileged}} {{.ReadonlyRootfs}}{{end}}": "false true",
		"{{.HostConfig.Memory}} {{.HostConfig.PidsLimit}}":               "8589934592 8192",
		"{{range .Mounts}}{{.Type}} {{.Destination}}{{end}}":             "volume /var/cache/botarena",
	} {
		if got := s.inspect(t, workers[0], format); got != want {
			t.Errorf("%s is %q, want %q", format, got, want)
		}
	}
	status := succeed(t, s.command("podman", "exec", workers[0], "cat", "/proc/self/status"))
	if !strings.Contains(status, "CapBnd:\t0000000000000000") || !strings.Contains(status, "NoNewPrivs:\t1") {
		t.Errorf("a worker could gain privileges:\n%s", status)
	}
	if ports := s.inspect(t, s.containers(t, "db")[0], "{{len .HostConfig.PortBindings}}"); ports != "0" {
		t.Errorf("the database publishes %s ports", ports)
	}
	environment := s.inspect(t, workers[0], "{{.Config.Env}}")
	for _, secret := range regexp.MustCompile(`(?m)^(POSTGRES|BOTARENA_ADMIN)_PASSWORD=(\w+)`).FindAllStringSubmatch(string(must(os.ReadFile(s.settings))(t)), -1) {
		if strings.Contains(environment, secret[2]) {
			t.Errorf("a worker knows %s_PASSWORD", secret[1])
		}
	}
	if roles := s.ask(t, `SELECT DISTINCT usename FROM pg_stat_activity WHERE usename IS NOT NULL ORDER BY 1`); roles != "botarena\nbotarena_worker" {
		t.Errorf("these roles are logged in: %q", roles)
	}
	for _, container := range slices.Concat(workers, s.containers(t, "web")) {
		succeed(t, s.command("podman", "healthcheck", "run", container))
	}
}

func checkLanguages(t *testing.T, s stack, alice site, workers []string) {
	var ids []int64
	for i, language := range languages {
		ids = append(ids, alice.submit(t, starter(t, "pacman", "wood2", language)),
			alice.submit(t, starter(t, "yard", []string{"mrx", "police"}[i%2], language)))
	}
	// The crates are fetched in a stage of their own.
	withCrate := starter(t, "pacman", "wood2", "rust")
	withCrate.Bot, withCrate.Source = "crate", withCrate.Source+"\npub fn roll() -> u8 { rand::random() }\n"
	for _, id := range append(ids, alice.submit(t, withCrate)) {
		alice.awaitRank(t, id)
	}
	for _, worker := range workers {
		metrics := s.command("podman", "exec", worker, "php", "-r", `readfile("http://127.0.0.1:8080/metrics");`)
		if !strings.Contains(succeed(t, metrics), "botarena_match_seconds_count") {
			t.Errorf("the worker %s has played no match", worker)
		}
	}
	if faults := s.ask(t, `SELECT id, players FROM matches WHERE fault_mask <> 0`); faults != "" {
		t.Errorf("starters or house bots faulted:\n%s", faults)
	}
}

// checkSDKGame lends the workers' Maven this machine's downloads, since the containers reach no network.
func checkSDKGame(t *testing.T, s stack, admin site, worker string) {
	lend := s.command("sh", "-c", `tar -C ~ -c .m2/repository | podman exec --interactive "$0" tar -C /var/cache/botarena -x`, worker)
	succeed(t, lend)
	id := decode[wire.GameVersion](t, admin.call(t, "/games", wire.InstallRequest{Files: filesOf(t, "internal/sdkgame/sdktest/testdata/tug")})).ID
	path := fmt.Sprint("/game-versions/", id)
	awaitStatus[wire.GameVersion](t, admin, path, wire.GameAsking)
	admin.call(t, path+"/confirm", wire.GameConfirmation{AcceptLicences: true})
	var version wire.GameVersion
	await(t, "the game's check", func() bool {
		version = get[wire.GameVersion](t, admin, "%s", path)
		return version.Status != "queued" && version.Status != "checking"
	})
	if version.Status != wire.GameReady {
		t.Errorf("the game is %s:\n%s", version.Status, version.Log)
	}
}

// runTestsIn runs a package's tests inside a container, as its user and under its limits.
func runTestsIn(t *testing.T, s stack, container, pkg string) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, pkg))))
	succeed(t, s.command("env", "CGO_ENABLED=0", "go", "test", "-c", "-o", filepath.Join(dir, "tests"), "./"+pkg))
	run := s.command("podman", "exec", "--interactive", container, "sh", "-ec", `cd "$(mktemp -d)"; tar -x; ./tests -test.v`)
	run.Stdin = strings.NewReader(succeed(t, s.command("tar", "-C", dir, "-c", ".")))
	said := succeed(t, run)
	passed, skipped := strings.Count(said, "--- PASS"), regexp.MustCompile(`--- SKIP.*`).FindAllString(said, -1)
	if passed == 0 {
		t.Errorf("no test of %s ran:\n%s", pkg, said)
	}
	t.Logf("%s: %d passed; skipped: %v", pkg, passed, skipped)
}
