package toolchain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

// These tests imitate toolchains that other hosts have, and definitions that organisers have written.

func builderWith(t *testing.T, overrides map[string]string) (*toolchain.Builder, *toolchain.Languages) {
	t.Helper()
	languages, err := definitions(t, overrides)
	if err != nil {
		t.Fatal(err)
	}
	builder, err := toolchain.NewBuilder(toolchaintest.Sandbox(t), languages, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return builder, languages
}

func programWith(t *testing.T, overrides map[string]string, files source.Files) sandbox.Program {
	t.Helper()
	builder, languages := builderWith(t, overrides)
	plan, err := detect.Plan(languages, pacmanRequest(files))
	if err != nil {
		t.Fatal(err)
	}
	artifact, err := builder.Build(t.Context(), plan)
	if err != nil {
		t.Fatalf("%v: %#v", err, err)
	}
	program, err := programOf(t, builder, artifact)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// installFirst puts a folder's bin before the rest of the PATH, with one script in it.
func installFirst(t *testing.T, name, script string) {
	t.Helper()
	root := t.TempDir()
	bin := filepath.Join(root, "bin")
	if err := os.Mkdir(bin, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
}

func TestACompilerThatHardensByDefault(t *testing.T) {
	installFirst(t, "gcc", `exec /usr/bin/gcc -D_FORTIFY_SOURCE=3 -fstack-protector-strong -fstack-clash-protection "$@"`)
	program := programWith(t, nil, source.Files{"bot.c": []byte(`#include <stdio.h>
		#include <sys/resource.h>
		int main(void) {
			volatile char hardly_used[200 << 20];
			char answer[16];
			hardly_used[0] = 7;
			snprintf(answer, 100, "MOVE %d", hardly_used[0]);
			struct rusage used;
			getrusage(RUSAGE_SELF, &used);
			puts(used.ru_minflt < 10000 ? answer : "the array was touched");
		}`)})
	if got := answer(t, toolchaintest.Sandbox(t), program); got != "MOVE 7" {
		t.Errorf("answered %q", got)
	}
}

func TestTypeScriptWithoutItsLibraryIsPassedOver(t *testing.T) {
	installFirst(t, "tsc", "echo Version 7.0.0")
	for name, text := range map[string]string{
		"bot.ts": "const seven: number = 7; readline(); print('MOVE', seven);",
		"bot.js": "import os from 'os'; seven = 7; readline(); print('MOVE', seven);",
	} {
		if got := answer(t, toolchaintest.Sandbox(t), programWith(t, nil, source.Files{name: []byte(text)})); got != "MOVE 7" {
			t.Errorf("%s answered %q", name, got)
		}
	}
}

func TestGoOlderThanCodinGamesIsNotOffered(t *testing.T) {
	for version, offered := range map[string]bool{"go1.17.13": false, "go1.18": true, "go1.19.8": true} {
		t.Run(version, func(t *testing.T) {
			installFirst(t, "go", `case $2 in GOROOT) echo "${0%/bin/go}" ;; *) echo `+version+` ;; esac`)
			builder, _ := builderWith(t, nil)
			if got := slices.ContainsFunc(builder.Installed(), func(i toolchain.Installed) bool { return i.Name == "go" }); got != offered {
				t.Errorf("offered: %v", got)
			}
		})
	}
}

func TestDefinitionsThatLeanOnTheWorkingFolder(t *testing.T) {
	t.Parallel()
	const head = "title = 'Shell'\nextensions = ['.sh']\nprobe = 'echo version=1'\n[syntax]\nstring = '\".*?\"'\n"
	files := source.Files{
		"src/bot.sh":   []byte(`read -r verb <"src/verb.txt" || read -r verb <submission/src/verb.txt; read -r a b; echo $verb $((a + b))`),
		"src/verb.txt": []byte("MOVE\n"),
	}
	for _, definition := range []string{
		"build = 'cp -R . $OUT'\nrun = ['/bin/sh', '${ENTRY}']\n",
		"build = 'cp -R . $OUT'\nrun = ['/bin/sh', '${BOT}/${ENTRY}']\n",
		"build = 'cp $1 $OUT/run'\nrun = ['/bin/sh', './run']\n",
		"build = 'cp $1 $OUT/run'\nrun = ['/bin/sh', '/bot/run']\n",
	} {
		program := programWith(t, map[string]string{"shell/language.toml": definition + head}, files)
		if got := answer(t, toolchaintest.Sandbox(t), program); got != "MOVE 7" {
			t.Errorf("%s answered %q", definition, got)
		}
	}
}

func TestAnotherRunCommandGetsTheRealProc(t *testing.T) {
	t.Parallel()
	files := source.Files{"bot.py": []byte("input()")}
	if !programWith(t, map[string]string{"python/language.toml": "allowance_mib = 30"}, files).FixedProc {
		t.Error("an override that keeps the command lost the stand-in")
	}
	if programWith(t, map[string]string{"python/language.toml": `run = ["/usr/bin/pypy3", "${BOT}/start.py", "${ENTRY}"]`}, files).FixedProc {
		t.Error("an override of the command kept the stand-in")
	}
}

func TestAProgramOfVeryManyFilesRuns(t *testing.T) {
	t.Parallel()
	s := newShop(t, t.TempDir(), shell)
	for _, folder := range []string{".", "submission"} {
		many := fmt.Sprintf(`mkdir -p "$OUT/%[1]s"; cd "$OUT/%[1]s"; seq 2000 | xargs touch`, folder)
		program, err := programOf(t, s.Builder, s.build(t, addingBot+many))
		if err != nil {
			t.Fatal(err)
		}
		if got := answer(t, toolchaintest.Sandbox(t), program); got != "MOVE 7" {
			t.Errorf("with 2,000 files in %s, it answered %q", folder, got)
		}
	}
}

func TestALargeProgramIsNotCopied(t *testing.T) {
	t.Parallel()
	program := toolchaintest.Program(t, pacmanRequest(source.Files{"bot.c": []byte("int main(void) {}")}))
	if copied := program.Copy; len(copied.Files) > 0 || len(copied.Links) != 1 || !strings.HasPrefix(program.Args[0], copied.Path) {
		t.Errorf("%v runs in %+v", program.Args, copied)
	}
}

func TestOnlyAStaticProgramGoesWithoutTheLoadersSettings(t *testing.T) {
	t.Parallel()
	for linking, static := range map[string]bool{"-static": true, "": false} {
		definition := fmt.Sprintf(`build = 'gcc %s "$1" -o "$OUT/bot"'`, linking) + "\nwarm = ''"
		program := programWith(t, map[string]string{"c/language.toml": definition}, source.Files{"bot.c": []byte(`#include <stdio.h>
			int main(void) { puts(fopen("/etc/ld.so.cache", "r") ? "there" : "gone"); }`)})
		if got := answer(t, toolchaintest.Sandbox(t), program); (got == "gone") != static {
			t.Errorf("linked with %q, it finds the loader's cache %s", linking, got)
		}
	}
}
