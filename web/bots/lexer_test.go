package bots

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/toolchain"
)

func TestEveryLanguageHasItsOwnHighlighting(t *testing.T) {
	languages, err := toolchain.LoadLanguages("")
	if err != nil {
		t.Fatal(err)
	}
	otherNames := map[string]string{"fsharp": "FSharp", "pascal": "ObjectPascal"}
	for _, language := range languages.All() {
		for _, name := range []string{"main", "bot" + language.Extensions[0]} {
			got := lexerFor(name, language.Name).Config().Name
			if !strings.EqualFold(got, language.Title) && got != otherNames[language.Name] {
				t.Errorf("%s in %s is highlighted as %s", name, language.Title, got)
			}
		}
	}
}
