package toolchain_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain"
)

// definitions writes an organiser's folder and loads it.
func definitions(t *testing.T, files map[string]string) (*toolchain.Languages, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return toolchain.LoadLanguages(dir)
}

// With a folder given, the built-in definitions are checked along with the organiser's.
func TestOverridesKeepWhatTheyDoNotName(t *testing.T) {
	languages, err := definitions(t, map[string]string{
		"cpp/language.toml":  "\ufeffflags = \"-std=c++23 -O3\"\r\n",
		"php/language.toml":  "disabled = true",
		"pypy/language.toml": "extends = \"python\"\ntitle = \"PyPy\"",
		"README.md":          "Our languages",
	})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, language := range languages.Standard().All() {
		names = append(names, language.Name)
	}
	if got := strings.Join(names, " "); got != "cpp c python java go rust javascript typescript ruby pypy csharp kotlin" {
		t.Errorf("the languages are %s", got)
	}
	for asked, want := range map[string]string{"C++": "cpp -std=c++23 -O3", "py": "python ", "Python3": "python ", "PyPy": "pypy "} {
		if language, err := languages.Find(asked); err != nil || language.Name+" "+language.Flags != want || language.Build == "" {
			t.Errorf("Find(%q) = %+v, %v", asked, language, err)
		}
	}
}

func TestFaultyDefinitionsAreExplained(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"cpp/language.toml", "flag = 1", `cpp/language.toml: there is no field "flag"`},
		{"cpp/language.toml", "\nflags = ", "line 2"},
		{"cpp/language.toml", "[syntax]\nmain = '('", "missing closing )"},
		{"cpp/language.toml", `extensions = ["cpp"]`, "with its dot"},
		{"cpp/language.toml", "build_seconds = -1", "must be positive"},
		{"cpp/language.toml", `extends = "c"`, "extends it in turn"},
		{"zig/language.toml", `extends = "moon"`, `"moon", which is not defined`},
		{"zig/language.toml", `title = "Zig"`, "are all required"},
		{"C#/language.toml", `extends = "java"`, "lower-case letters and digits"},
		{"zig.toml", "", "move zig.toml to zig/language.toml"},
	} {
		if _, err := definitions(t, map[string]string{c.file: c.text}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %q: got %v, want %q", c.file, c.text, err, c.want)
		}
	}
	if _, err := toolchain.LoadLanguages(filepath.Join(t.TempDir(), "absent")); err == nil {
		t.Error("a missing folder was accepted")
	}
}

func TestTheManualsExamplesLoad(t *testing.T) {
	manual, err := os.ReadFile("../../docs/adding-a-language.md")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, example := range regexp.MustCompile("(?s)```toml\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		files[example[1]] = example[2]
	}
	languages, err := definitions(t, files)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := detect.Plan(languages, pacmanRequest(source.Files{"bot.awk": []byte(`{ print "MOVE 0 1 1" }`)}))
	if err != nil || plan.Language != "awk" {
		t.Fatalf("got %v, %v", plan, err)
	}
}
