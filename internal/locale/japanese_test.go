package locale_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const japaneseCharacter = `[\x{3001}-\x{30ff}\p{Han}\x{ff01}-\x{ff60}]`

var (
	spaceBesideJapanese = regexp.MustCompile(japaneseCharacter + ` | ` + japaneseCharacter)
	narrowPunctuation   = regexp.MustCompile(japaneseCharacter + `[:,!?]( |$)`)
	// markup is the Markdown that needs its spaces.
	markup = regexp.MustCompile("(?ms)^```.*?^```|^ *(#+|-|\\d+\\.) | ?\\| ?")
)

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// catalogue returns the Japanese translations by their English.
func catalogue(t *testing.T) map[string]string {
	var sections struct{ Texts, Scripts map[string]string }
	if err := json.Unmarshal([]byte(read(t, "catalogues/ja.json")), &sections); err != nil {
		t.Fatal(err)
	}
	for english, japanese := range sections.Scripts {
		sections.Texts[english+"##in a script"] = japanese
	}
	return sections.Texts
}

// allJapanese adds the lines of the rules, the README and the guide to the catalogue, by their place.
func allJapanese(t *testing.T) map[string]string {
	all := catalogue(t)
	for _, pattern := range []string{"../game/*/rules.ja.md", "../game/folders/shipped/*/rules.ja.md", "../../README.ja.md", "../../docs/*.ja.md"} {
		paths, _ := filepath.Glob(pattern) // the pattern is well formed
		if len(paths) == 0 {
			t.Fatalf("nothing is at %s", pattern)
		}
		for _, path := range paths {
			for i, line := range strings.Split(markup.ReplaceAllString(read(t, path), "|"), "\n") {
				all[fmt.Sprint(path, ", near line ", i+1)] = line
			}
		}
	}
	return all
}

func TestJapaneseHasNoSpacesRoundItsWords(t *testing.T) {
	for place, text := range allJapanese(t) {
		if found := spaceBesideJapanese.FindString(text); found != "" {
			t.Errorf("%q has a space at %q: %s", place, found, text)
		}
		if found := narrowPunctuation.FindString(text); found != "" {
			t.Errorf("%q needs full-width punctuation at %q: %s", place, found, text)
		}
	}
}

// The glossary is the table in docs/translating.md, so that writers and this test go by the same one.
func TestJapaneseKeepsToTheGlossary(t *testing.T) {
	_, glossary, _ := strings.Cut(read(t, "../../docs/translating.md"), "| English | Japanese | Never |\n|---|---|---|\n")
	glossary, _, _ = strings.Cut(glossary, "\n\n")
	all, avoided := allJapanese(t), 0
	for row := range strings.Lines(glossary) {
		cells := strings.Split(row, "|")
		term := strings.TrimSpace(cells[2])
		for word := range strings.FieldsSeq(strings.ReplaceAll(cells[3], "、", " ")) {
			avoided++
			// A word in katakana may be part of a longer one, as レート is of テンプレート.
			alone := regexp.MustCompile(word)
			if regexp.MustCompile(`^[ァ-ヶー]+$`).MatchString(word) {
				alone = regexp.MustCompile(`(^|[^ァ-ヶー])` + word + `($|[^ァ-ヶー])`)
			}
			for place, text := range all {
				if alone.MatchString(text) {
					t.Errorf("%q has %s, where the glossary has %s: %s", place, word, term, text)
				}
			}
		}
	}
	if avoided < 10 {
		t.Errorf("only %d words to avoid were found in the glossary", avoided)
	}
}

func TestABotsAnswerIsNotCalledOutput(t *testing.T) {
	answer, printing := regexp.MustCompile(`(?i)\banswer`), regexp.MustCompile(`(?i)print|output|std(err|out)|debug`)
	for english, japanese := range catalogue(t) {
		if answer.MatchString(english) && !printing.MatchString(english) && strings.Contains(japanese, "出力") {
			t.Errorf("%q has 出力, where the glossary has 応答: %s", english, japanese)
		}
	}
}
