package toolchain_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

// shell is an organiser's language whose source is its own build script. Each real build logs a
// random number.
const shell = `
title = "Shell"
extensions = [".sh"]
probe = 'echo version=1; echo SHELL=/bin/sh'
warm = 'echo prepared >shared'
build = 'od -An -N8 -tx8 /dev/urandom; . "./$1"'
run = ["${SHELL}", "${BOT}/run"]
`

const addingBot = `echo 'read a b; echo MOVE $((a + b))' >"$OUT/run"` + "\n"

// shop is one machine with the shell language.
type shop struct {
	*toolchain.Builder
	languages *toolchain.Languages
}

func newShop(t *testing.T, cacheDir, definition string) shop {
	t.Helper()
	languages, err := definitions(t, map[string]string{"shell/language.toml": definition})
	if err != nil {
		t.Fatal(err)
	}
	builder, err := toolchain.NewBuilder(toolchaintest.Sandbox(t), languages, cacheDir)
	if err != nil {
		t.Fatal(err)
	}
	return shop{builder, languages}
}

func (s shop) plan(t *testing.T, script string) *toolchain.Plan {
	t.Helper()
	plan, err := detect.Plan(s.languages, pacmanRequest(source.Files{"bot.sh": []byte(script)}))
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func (s shop) build(t *testing.T, script string) toolchain.Artifact {
	t.Helper()
	artifact, err := s.Build(t.Context(), s.plan(t, script))
	if err != nil {
		t.Fatalf("%v: %+v", err, err)
	}
	return artifact
}

func programOf(t *testing.T, builder *toolchain.Builder, artifact toolchain.Artifact) (sandbox.Program, error) {
	return builder.Program(t.Context(), artifact.Key, 64<<20, func(context.Context) ([]byte, error) { return artifact.Archive, nil })
}

func TestIdenticalSourceIsBuiltOnce(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	logs := make([]string, 4)
	var group sync.WaitGroup
	for i := range logs { // builders share nothing but the folder, as processes do
		s := newShop(t, dir, shell)
		plan := s.plan(t, addingBot)
		group.Go(func() {
			artifact, err := s.Build(t.Context(), plan)
			logs[i] = fmt.Sprint(artifact.Log, err)
		})
	}
	group.Wait()
	s := newShop(t, dir, shell)
	first := s.build(t, strings.ReplaceAll(addingBot, "\n", "\r\n"))
	if want := slices.Repeat([]string{first.Log + "<nil>"}, 4); !slices.Equal(logs, want) {
		t.Errorf("the logs are %q, want %q", logs, want)
	}
	if again, err := s.Rebuild(t.Context(), s.plan(t, addingBot)); err != nil || again.Log == first.Log || again.Key != first.Key {
		t.Errorf("Rebuild gave %+v, %v", again, err)
	}
	failing := s.plan(t, "exit 1")
	if earlier := buildError(t, s.Builder, failing); buildError(t, s.Builder, failing) != earlier {
		t.Error("a failing source was built twice")
	}
	for change, other := range map[string]toolchain.Artifact{
		"source":  s.build(t, addingBot+"true"),
		"flags":   newShop(t, dir, shell+`flags = "-x"`).build(t, addingBot),
		"version": newShop(t, dir, strings.Replace(shell, "version=1", "version=2", 1)).build(t, addingBot),
	} {
		if other.Key == first.Key {
			t.Errorf("another %s has the same key", change)
		}
	}
}

func TestAnArtifactRunsOnAnotherMachine(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	artifact := newShop(t, dir, shell).build(t, addingBot)
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	other := newShop(t, t.TempDir(), shell)
	if _, err := programOf(t, other.Builder, artifact); err != nil {
		t.Fatal(err)
	}
	program, err := other.Program(t.Context(), artifact.Key, 64<<20, func(context.Context) ([]byte, error) { return nil, errors.New("loaded twice") })
	if err != nil {
		t.Fatal(err)
	}
	if got := answer(t, toolchaintest.Sandbox(t), program); got != "MOVE 7" {
		t.Errorf("answered %q", got)
	}

	without := newShop(t, t.TempDir(), strings.Replace(shell, "echo version=1", "false", 1))
	_, runErr := programOf(t, without.Builder, artifact)
	_, buildErr := without.Build(t.Context(), without.plan(t, addingBot))
	if !problem.Is(runErr, problem.Unavailable) || !problem.Is(buildErr, problem.Unavailable) {
		t.Errorf("without the toolchain: %v; %v", runErr, buildErr)
	}
}

// Artifacts outlive upgrades in the database, so this form must always load.
func TestArtifactFormat(t *testing.T) {
	t.Parallel()
	const manifest = `{"format":1,"language":"shell","entry":"bot.sh","run":["${SHELL}","${BOT}/run"]}`
	files, err := source.Unpack(newShop(t, t.TempDir(), shell).build(t, addingBot).Archive)
	if err != nil || string(files["manifest.json"]) != manifest || !slices.Equal(files.Names(), []string{"bot/run", "manifest.json"}) {
		t.Fatalf("the archive holds %q, %v", files, err)
	}
	for change, want := range map[string]string{`"format":2`: "upgrade", `"format":1,"arch":"vax"`: "built for vax"} {
		files["manifest.json"] = []byte(strings.Replace(manifest, `"format":1`, change, 1))
		archive, _ := files.Pack()
		_, err := programOf(t, newShop(t, t.TempDir(), shell).Builder, toolchain.Artifact{Key: change, Archive: archive})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: %v", change, err)
		}
	}
}

func TestABuildReachesOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	s := newShop(t, t.TempDir(), shell)
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("hunter2"), 0o644); err != nil {
		t.Fatal(err)
	}
	artifact := s.build(t, addingBot+fmt.Sprintf(`set +e; echo changed >"$WARM/shared"; cat %[1]s; ln -s %[1]s "$OUT/link"`, secret))
	files, _ := source.Unpack(artifact.Archive)
	if _, linked := files["bot/link"]; linked || strings.Contains(artifact.Log, "hunter2") {
		t.Errorf("the build read a file of the host: %q, %s", files, artifact.Log)
	}
	if next := s.build(t, addingBot+`cat "$WARM/shared"`); !strings.HasSuffix(next.Log, "prepared\n") {
		t.Errorf("the next build saw %q", next.Log)
	}
}

func TestBuildLimits(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ setting, script, want string }{
		{"build_seconds = 1", "while :; do :; done", "limit of 1 s of CPU"},
		{"build_wall_seconds = 1", "sleep 100", "within its limit of 1 s"},
		{"", "yes", "printed more than its limit of 1 MiB"},
		{"", `truncate -s 65M "$OUT/run"`, "larger than its limit of 64 MiB"},
		{"", "true", "produced no program"},
		{"", `printf '\033[2J\377\000'; exit 1`, "\ufffd[2J\ufffd\ufffd"},
	} {
		s := newShop(t, t.TempDir(), shell+c.setting)
		if got := buildError(t, s.Builder, s.plan(t, c.script)); !strings.Contains(got, c.want) || len(got) > 65<<10 {
			t.Errorf("%s: got %d bytes, %.200q; want %q", c.script, len(got), got, c.want)
		}
	}
}

func TestABrokenToolchainIsNotTheBotsFault(t *testing.T) {
	t.Parallel()
	s := newShop(t, t.TempDir(), strings.Replace(shell, "echo prepared >shared", "echo no licence; false", 1))
	_, err := s.Build(t.Context(), s.plan(t, addingBot))
	if _, blamed := errors.AsType[*toolchain.BuildError](err); blamed || err == nil || !strings.Contains(err.Error(), "no licence") {
		t.Errorf("got %v", err)
	}
}

func TestTheCacheIsBoundedAndMendsItself(t *testing.T) {
	t.Setenv("BOTARENA_CACHE_MIB", "1")
	dir := t.TempDir()
	s := newShop(t, dir, shell)
	large := func(n int) string { return addingBot + fmt.Sprintf(`head -c 60000%d /dev/urandom >"$OUT/data"`, n) }
	each := func(pattern string, do func(name string) error) {
		names, _ := filepath.Glob(filepath.Join(dir, "*", pattern))
		for _, name := range names {
			if err := do(name); err != nil {
				t.Fatal(err)
			}
		}
	}
	age := func(name string) error { return os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)) }

	old := s.build(t, large(1))
	each("entries/*", age)
	used := s.build(t, large(2))
	each("trimmed", age)
	s.build(t, large(3))
	if s.build(t, large(2)).Log != used.Log {
		t.Error("an entry in use was removed")
	}
	if s.build(t, large(1)).Log == old.Log {
		t.Error("an old entry was kept beyond the bound")
	}

	each("entries/*/archive", func(name string) error { return os.Truncate(name, 100) })
	if _, err := source.Unpack(s.build(t, large(2)).Archive); err != nil {
		t.Errorf("a damaged entry was used: %v", err)
	}
	each("*", os.RemoveAll)
	s.build(t, large(2))
}

func TestTheStandardLanguagesAreInstalled(t *testing.T) {
	t.Parallel()
	installed := toolchaintest.StandardBuilder(t).Installed()
	if len(installed) != 12 || slices.ContainsFunc(installed, func(i toolchain.Installed) bool { return !strings.ContainsAny(i.Version, "123456789") }) {
		t.Errorf("installed: %+v", installed)
	}
}

func TestOnlyTheNamedLanguagesAreLookedFor(t *testing.T) {
	t.Parallel()
	installed := toolchaintest.StandardBuilder(t).Installed("c")
	if len(installed) != 1 || installed[0].Name != "c" {
		t.Errorf("installed: %+v", installed)
	}
}

func TestBuildingWithoutTheSandbox(t *testing.T) {
	t.Parallel()
	box := sandbox.Unsafe()
	builder, err := toolchain.NewBuilder(box, toolchaintest.Languages(t), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for language, name := range map[string]string{"c": "a variable in a header, and undeclared functions", "python": "packages"} {
		artifact, err := builder.Build(t.Context(), planOf(t, pacmanRequest(toolchaintest.Fixtures(t, "testdata/bots/"+language+".txtar")[name].Files)))
		if err != nil {
			t.Fatalf("%s: %+v", language, err)
		}
		program, err := programOf(t, builder, artifact)
		if err != nil {
			t.Fatal(err)
		}
		if got := answer(t, box, program); got != "MOVE 7" {
			t.Errorf("%s answered %q", language, got)
		}
	}
}

// BenchmarkBuild compiles the Pac-Man starters afresh on a warm worker.
func BenchmarkBuild(b *testing.B) {
	builder := toolchaintest.Builder(b)
	for _, language := range toolchaintest.Tested(b) {
		b.Run(language.Name, func(b *testing.B) {
			starter, err := pacman.Game().Starter(language.Name)
			if err != nil {
				b.Fatal(err)
			}
			plan := planOf(b, pacmanRequest(source.Files{"bot" + starter.Extension: starter.Source}))
			artifact, err := builder.Build(b.Context(), plan)
			before := cpuTime()
			for err == nil && b.Loop() {
				artifact, err = builder.Rebuild(b.Context(), plan)
			}
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric((cpuTime()-before).Seconds()/float64(b.N), "CPU-s/op")
			b.ReportMetric(float64(len(artifact.Archive))/1000, "kB")
		})
	}
}

// cpuTime is this process's and its finished children's.
func cpuTime() (total time.Duration) {
	stat, _ := os.ReadFile("/proc/self/stat")
	for _, ticks := range bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])[11:15] {
		hundredths, _ := time.ParseDuration(string(ticks) + "0ms")
		total += hundredths
	}
	return total
}
