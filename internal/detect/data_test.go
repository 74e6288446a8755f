package detect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

func TestWhichFilesAreTheBots(t *testing.T) {
	for name, f := range toolchaintest.Fixtures(t, "testdata/files.txtar") {
		t.Run(name, func(t *testing.T) {
			request := pacmanRequest(f.Files)
			request.Include = f.Want["include"]
			if words := f.Want["refused"]; words != nil {
				wantRefusal(t, request, words[0])
				return
			}
			found, plan := botOf(t, request), planOf(t, request)
			for word, got := range map[string][]string{
				"entry": {found.Entry}, "sources": found.Sources, "data": plan.Data, "dir": {plan.Dir}, "left": found.LeftOut,
			} {
				if want, given := f.Want[word]; given && strings.Join(got, ", ") != want[0] {
					t.Errorf("%s: got %q, want %s", word, got, want[0])
				}
			}
			request.Files = found.Files
			if again := botOf(t, request); !again.SameBuild(found.Selection) {
				t.Errorf("what is stored gives %+v, not %+v", again.Recipe, found.Recipe)
			}
		})
	}
}

func TestDataMayFillTheSubmission(t *testing.T) {
	code := []byte("import glob\nnet = open('net.bin')\ninput()")
	files := source.Files{"bot.py": code, "net.bin": make([]byte, source.MaxSubmissionBytes-len(code)), "other.txt": []byte("x")}
	found := botOf(t, pacmanRequest(files))
	if !slices.Equal(found.Data, []string{"net.bin"}) || !slices.Equal(found.LeftOut, []string{"other.txt"}) {
		t.Errorf("got %+v", found.Selection)
	}

	files["net.bin"] = append(files["net.bin"], 0)
	found = botOf(t, pacmanRequest(files))
	if len(found.Notes) != 1 || !strings.Contains(found.Notes[0].EN, "net.bin: the code mentions it, but it is left out") {
		t.Errorf("got %+v with the notes %v", found.Selection, found.Notes)
	}
	request := pacmanRequest(files)
	request.Include = []string{"net.bin"}
	wantRefusal(t, request, "limit is 8 MiB")
}

func TestAllThatIsLeftOutIsCounted(t *testing.T) {
	files := source.Files{"bot.py": []byte("input()")}
	for i := range 800 {
		files[fmt.Sprintf("games/%03d.txt", i)] = []byte("x")
	}
	found := botOf(t, pacmanRequest(files))
	if len(found.Files) != source.MaxFiles || found.LeftOutFiles != 301 || len(found.LeftOut) != 200 {
		t.Errorf("%d files are kept, and %d of %d others are listed", len(found.Files), len(found.LeftOut), found.LeftOutFiles)
	}
}

// A stored selection is followed, even where today's guess would differ.
func TestAStoredSelectionIsNotGuessedAgain(t *testing.T) {
	const stored = `{"language":"c","entry":"b.c","code":["b.c","c.c"],"sources":["c.c"],"data":["a.c"],"dir":".",
		"forwards":{"x/c.h":"c.c"},"aliases":{"A.C":"a.c"},"encodings":{"b.c":"Windows-1251"}}`
	files := source.Files{"a.c": []byte("int main() { scanf(); }\r\n"), "b.c": []byte("caf\xe9"), "c.c": []byte("x\r\n"), "d.txt": nil}
	want := source.Files{
		"a.c": files["a.c"], "A.C": files["a.c"], "b.c": []byte("cafй"), "c.c": []byte("x\n"), "x/c.h": []byte("#include \"../c.c\"\n"),
	}
	if plan := planFrom(t, []byte(stored), pacmanRequest(files)); plan.Entry != "b.c" || plan.Files.Hash() != want.Hash() {
		t.Errorf("the plan is %s among %q", plan.Entry, plan.Files)
	}
}
