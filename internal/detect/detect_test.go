package detect_test

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/pacman"
	"github.com/botarena/botarena/internal/game/yard"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

func wantRefusal(t *testing.T, request detect.Request, words string) (choices []string) {
	t.Helper()
	plan, err := detect.Plan(toolchaintest.Languages(t), request)
	refusal := problem.From(err)
	if refusal == nil || !strings.Contains(refusal.Message.EN, words) || strings.Contains(refusal.Message.JA, "%!") {
		t.Fatalf("got %.300v, %v; want a refusal with %q", plan, err, words)
	}
	return refusal.Choices
}

func TestChoiceOfEntryPointAndLanguage(t *testing.T) {
	for name, f := range toolchaintest.Fixtures(t, "testdata/choices.txtar") {
		t.Run(name, func(t *testing.T) {
			want := func(word string) string { return strings.Join(f.Want[word], "") }
			request := pacmanRequest(f.Files)
			request.Entry, request.Language = want("ask"), want("as")
			if want("role") != "" {
				request.Game, request.Role = yard.Game(), want("role")
			}
			if words := want("refused"); words != "" {
				choices := wantRefusal(t, request, words)
				if _, listed, ok := strings.Cut(words, "choose one of "); ok && strings.Join(choices, ", ") != listed {
					t.Errorf("the choices are %q", choices)
				}
				return
			}
			plan := botOf(t, request)
			for word, got := range map[string]string{"entry": plan.Entry, "language": plan.Language, "candidates": strings.Join(plan.Candidates, ", ")} {
				if want(word) != "" && got != want(word) {
					t.Errorf("%s: got %q, want %q", word, got, want(word))
				}
			}
			request.Files = botOf(t, request).Files
			if again := planOf(t, request); again.Entry != plan.Entry {
				t.Errorf("from what is stored, %s is chosen", again.Entry)
			}
		})
	}
}

func TestEveryFixtureIsRecognisedAsAPaste(t *testing.T) {
	for _, language := range toolchaintest.Languages(t).All() {
		for name, f := range toolchaintest.Fixtures(t, "../toolchain/testdata/bots/"+language.Name+".txtar") {
			if len(f.Files) > 1 || f.Want["fails"] != nil {
				continue
			}
			if got := planOf(t, pacmanRequest(source.Files{source.PasteName: f.Files[f.Files.Names()[0]]})).Language; got != language.Name {
				t.Errorf("%s/%s is taken for %s", language.Name, name, got)
			}
		}
	}
}

// However a starter is saved, the compiler gets the same code on the same lines.
func TestTextAsItIsSaved(t *testing.T) {
	encoded := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			out, _ := encoding.ReplaceUnsupported(e.NewEncoder()).String(text)
			return out
		}
	}
	indented := func(with string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n  ", "\n"+with) }
	}
	ways := map[string]func(string) string{
		"BOM":            func(text string) string { return "\ufeff" + text },
		"CRLF":           func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16":         encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Shift_JIS":      encoded(japanese.ShiftJIS),
		"Markdown fence": func(text string) string { return "```code" + text + "```\n" },
		"no-break":       indented("\u00a0\u00a0"),
		"full-width":     indented("\u3000"),
	}
	for _, language := range toolchaintest.Languages(t).All() {
		starter, err := pacman.Game().Starter(language.Name)
		if err != nil {
			t.Fatal(err)
		}
		plain := "\n" + string(starter.Source) + "x = \"表示\u3000する\"\nif (x)\n  x\n"
		for way, save := range ways {
			if language.Syntax.KeepSpaces && (way == "no-break" || way == "full-width") {
				continue
			}
			saved := save(plain)
			request := pacmanRequest(source.Files{"My Bot" + strings.ToUpper(starter.Extension) + ".txt": []byte(saved)})
			plan := planOf(t, request)
			if got := string(plan.Files[plan.Entry]); got != plain || plan.Language != language.Name {
				t.Errorf("%s with %s became this %s:\n%s", language.Name, way, plan.Language, got)
			}
			if notes := botOf(t, request).Notes; len(notes) != 1 || !strings.Contains(notes[0].EN, way) {
				t.Errorf("%s with %s has the notes %v", language.Name, way, notes)
			}
			if got := botOf(t, request).Files[plan.Entry]; string(got) != saved {
				t.Errorf("%s with %s is not stored as it was sent", language.Name, way)
			}
		}
	}
}

func TestStringsKeepTheirSpaces(t *testing.T) {
	for name, text := range map[string]string{
		"a.cpp":  "auto s = R\"x(\n\u3000\"\n\u00a0)x\"; char q = '\"'; int n = 1'000; auto t = \"\\\"\u3000\";",
		"b.cpp":  "auto w = LR\"nn(一)\"\u00a0\u3000)n\"\u200b)nn\"; int n = 1'0'0, c = 'a\"'; auto t = u8R\"-=(\"\u3000)=\"\u00a0)-=\";",
		"b.rs":   "const W: &[u8] = br##\"\"#\u3000\"\u00a0\"##; const V: &str = r\"\\\"; const U: &str = \"\u3000\";",
		"b.rb":   "s = <<~'w1'.strip\nAB\n\u3000a\nw1x\u00a0\n  w1\nn = 1 <<SHIFT\n__END__\n\u3000",
		"b.php":  "<?php $s = <<<'w1'\nAB\n\u3000a\n  w1;\n",
		"a.py":   "s = '''\n\u3000it's\n''' + \"#\u00a0\"",
		"a.java": "String s = \"\"\"\n\u3000\"\"\" + '\u3000';",
		"a.go":   "var s = `\n\u3000`",
		"a.rs":   "fn f<'a>(s: &'a str) { r#\"\"\n\u3000\"#; \"\n\u00a0\"; }",
		"a.rb":   "s = <<~TEXT\n\u3000a\nTEXT\nt = %w[a\u3000b] + s.split(/\u3000/)",
		"a.php":  "<?php $s = <<<TEXT\n\u3000a\nTEXT;\n",
	} {
		if plan := planOf(t, pacmanRequest(source.Files{name: []byte(text)})); string(plan.Files[name]) != text {
			t.Errorf("%s became %q", name, plan.Files[name])
		}
	}
}

// chain is a bot that includes so many headers of a size.
func chain(headers, size int) source.Files {
	files, entry := source.Files{}, ""
	for i := range headers {
		files[fmt.Sprintf("%d.h", i)] = []byte(strings.Repeat("\n", size))
		entry += fmt.Sprintf("#include \"%d.h\"\n", i)
	}
	files["main.cpp"] = []byte(entry + "int main() {}")
	return files
}

func TestLimitsApplyToWhatTheBotNeeds(t *testing.T) {
	if plan := planOf(t, pacmanRequest(chain(source.MaxFiles-1, 1))); len(plan.Files) != source.MaxFiles {
		t.Errorf("the plan has %d files", len(plan.Files))
	}
	wantRefusal(t, pacmanRequest(chain(source.MaxFiles, 1)), "limit is 500 files")
	wantRefusal(t, pacmanRequest(chain(1, source.MaxFileBytes+1)), "limit for a source file is 1 MiB")
	wantRefusal(t, pacmanRequest(chain(8, source.MaxFileBytes)), "limit is 8 MiB")
	wantRefusal(t, pacmanRequest(source.Files{"a.out": []byte("\x7fELF\x00\x00\x00\x00")}), "is not text")

	files := repository(700)
	files["video.mp4"] = make([]byte, source.MaxSubmissionBytes)
	if kept := botOf(t, pacmanRequest(files)).Files.Names(); !slices.Equal(kept, []string{"z/Game.java", "z/Player.java"}) {
		t.Errorf("stored %v", kept)
	}
}

// repository is one bot after a number of puzzles.
func repository(puzzles int) source.Files {
	files := source.Files{
		"z/Player.java": []byte("class Player { public static void main(String[] a) { new Game(System.in); } }"),
		"z/Game.java":   []byte(`class Game { Pac pac; String verb = "MOVE"; }`),
	}
	for i := range puzzles {
		files[fmt.Sprintf("puzzle%d/Player.java", i)] = []byte("class Player { public static void main(String[] a) { read(System.in); } }" +
			strings.Repeat("\nclass Game { int size = width * height; } // of the grid", 20))
	}
	return files
}

func BenchmarkPlanAmong2000Puzzles(b *testing.B) {
	request := pacmanRequest(repository(2000))
	for b.Loop() {
		botOf(b, request)
	}
}

// Whatever the files, there is a clear refusal or a plan that can be written to a folder.
func TestAnyFilesGiveAPlanOrAProblem(t *testing.T) {
	languages := toolchaintest.Languages(t)
	name := rapid.StringMatching(`((a|B|src)/){0,2}(a|B|main|lib|README)\.(cpp|c|h|py|java|go|rs|js|ts|rb|php|cs|txt)`)
	line := rapid.SampledFrom([]string{
		`#include "a"`, `#include "a/B.h"`, `#include "../../a.h"`, `#include "b.h"`, `#include "a.h/a.h"`, `import "x.org/a"`, `import "../B"`,
		"import a", "from . import B", "from a import (,)", "mod a;", `require("./a")`, "class B {}", "new B(a)", "int main() {", "func main() {",
		"fn main() {", "void main(String", "input() MOVE", "\"", "/*", "```", "\u3000", "\xff",
	})
	requests := rapid.Custom(func(t *rapid.T) detect.Request {
		request := pacmanRequest(source.Files{})
		for name, lines := range rapid.MapOfN(name, rapid.SliceOfN(line, 0, 5), 1, 8).Draw(t, "files") {
			request.Files[name] = []byte(strings.Join(lines, "\n"))
		}
		request.Entry = rapid.SampledFrom(append(request.Files.Names(), "", "", "a/", "..")).Draw(t, "entry")
		return request
	})
	for seed := range 1000 {
		request := requests.Example(seed)
		plan, err := detect.Plan(languages, request)
		if err != nil {
			if problem.From(err) == nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			continue
		}
		for name := range plan.Files {
			if _, underFile := plan.Files[path.Dir(name)]; underFile || !fs.ValidPath(name) {
				t.Fatalf("seed %d: the plan has %q among %q", seed, name, plan.Files.Names())
			}
		}
	}
}
