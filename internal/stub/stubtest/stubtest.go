// Package stubtest checks a language's starters with its real toolchain.
package stubtest

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/stub"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
	"github.com/botarena/botarena/sandbox"
)

// every uses each command and type, with texts and comments that need escaping.
//
//go:embed every.txt
var every string

const (
	everyInput = "3\n # \n\n###\n  two  words \n" +
		"2 9007199254740993 -1.5 7 0 abc\n1 2\n3 4\n5 6\n7 8\na 0.5 b 2\n8 9\n0\n\n# .\n" +
		"0 -5 0.25 0 1 z\n\n\n1\n4\nlast\n"
	saying      = "say \"it's\" 100% {a} $b #{c} \\n `d`\nsecond line\n"
	everyOutput = "READY|  two  words |]\n" +
		"GOT 0 9007199254740993 -1.5 1 0 abc # .\n09007199254740993\n" + saying + saying +
		"GOT 1 -5 0.25 0 1 z last\n1-5\n" + saying + saying
)

// likelyNames are names that games use and that some language has taken.
const likelyNames = `type class end in is as of to do if from next id index value line input output count size length
	range map list string object module function default case loop match move self new time data val var let N n I`

// Check builds and runs a starter that uses all of a stub's grammar. Before that, it reads variables that are named
// like every word of the starter's own code, so that a name missing from the reserved ones is found.
func Check(t *testing.T, language string) {
	t.Helper()
	_, plain := starter(t, language, every)
	names := append(strings.Fields(likelyNames), regexp.MustCompile(`\b[A-Za-z]\w*`).FindAllString(string(plain), -1)...)
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	var clashes, input strings.Builder
	for group := range slices.Chunk(names, 10) {
		fmt.Fprintf(&clashes, "read %s:int\n", strings.Join(group, ":int "))
		fmt.Fprintln(&input, strings.TrimSpace(strings.Repeat("1 ", len(group))))
	}

	name, text := starter(t, language, clashes.String()+every)
	result := run(t, language, name, text, input.String()+everyInput)
	if string(result.Output) != everyOutput || result.ExitCode != 0 {
		t.Errorf("the starter exited with %d and printed\n%s\nwant\n%s\nIts source:\n%s", result.ExitCode, result.Output, everyOutput, text)
	}
}

func starter(t *testing.T, language, text string) (name string, content []byte) {
	t.Helper()
	parsed, err := stub.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	name, content, err = parsed.Starter(language)
	if err != nil {
		t.Fatal(err)
	}
	return name, content
}

func run(t *testing.T, language, name string, text []byte, input string) sandbox.Result {
	t.Helper()
	anyGame := &game.Game{Description: game.Description{Name: "stub", Limits: game.Limits{MemoryBytes: 256 << 20}}}
	program := toolchaintest.Program(t, detect.Request{Game: anyGame, Files: source.Files{name: text}, Language: language})
	program.Args = append([]string{"/bin/sh", "-c", `printf %s "$0" | "$@"`, input}, program.Args...)
	result, err := toolchaintest.Sandbox(t).Run(t.Context(), program, sandbox.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}
