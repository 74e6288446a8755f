package toolchaintest

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/botarena/botarena/internal/source"
)

// Fixture is one top folder of a txtar archive: a bot's files, and what should become of them.
type Fixture struct {
	Files source.Files
	// Want is the file "want", whose lines each have a word and a value.
	Want map[string][]string
}

// Fixtures reads an archive's fixtures, by the names of their folders.
func Fixtures(t testing.TB, file string) map[string]Fixture {
	t.Helper()
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	fixtures := map[string]Fixture{}
	for _, file := range archive.Files {
		name, inner, _ := strings.Cut(file.Name, "/")
		if fixtures[name].Files == nil {
			fixtures[name] = Fixture{source.Files{}, map[string][]string{}}
		}
		if inner != "want" {
			fixtures[name].Files[inner] = file.Data
			continue
		}
		for line := range strings.Lines(strings.TrimSpace(string(file.Data))) {
			word, value, _ := strings.Cut(strings.TrimSpace(line), " ")
			fixtures[name].Want[word] = append(fixtures[name].Want[word], value)
		}
	}
	return fixtures
}
