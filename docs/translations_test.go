package docs_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestJapanesePagesAreLevelWithTheEnglish(t *testing.T) {
	pages := readManual(t)
	for _, name := range slices.Concat(glob(t, "*.ja.md"), glob(t, "docs/*.ja.md")) {
		english, japanese := pages[strings.Replace(name, ".ja.md", ".md", 1)], pages[name]
		for _, tag := range []string{"<h2", "<h3", "<pre", "<tr", "<li", "<img"} {
			if want, got := strings.Count(english.html, tag), strings.Count(japanese.html, tag); got != want {
				t.Errorf("%s has %s> %d times, and the English has it %d times", name, tag, got, want)
			}
		}
		// Markdown does not close bold text between a bracket and a letter, which Japanese puts side by side.
		if strings.Contains(japanese.html, "**") {
			t.Errorf("%s shows ** to its readers", name)
		}
	}
}

// In the guide, only the names of the site's buttons, tabs and labels are bold.
func TestTheGuideNamesButtonsAsTheSiteDoes(t *testing.T) {
	var catalogue struct{ Texts, Scripts map[string]string }
	if err := json.Unmarshal([]byte(read(t, "internal/locale/catalogues/ja.json")), &catalogue); err != nil {
		t.Fatal(err)
	}
	translations := map[string][]string{}
	for _, section := range []map[string]string{catalogue.Texts, catalogue.Scripts} {
		for key, japanese := range section {
			english, _, _ := strings.Cut(key, "##")
			translations[english] = append(translations[english], japanese)
		}
	}
	guide := strings.ReplaceAll(read(t, "docs/competing.md"), "\n", " ")
	japaneseGuide := read(t, "docs/competing.ja.md")
	isNamed := func(label string) bool { return strings.Contains(japaneseGuide, "**"+label+"**") }
	labels := regexp.MustCompile(`\*\*(.+?)\*\*`).FindAllStringSubmatch(guide, -1)
	for _, label := range labels {
		if onTheSite := translations[label[1]]; !slices.ContainsFunc(onTheSite, isNamed) {
			t.Errorf("the guide names %q, and the Japanese guide has none of the site's words for it: %q", label[1], onTheSite)
		}
	}
	if len(labels) == 0 {
		t.Error("the guide names no button")
	}
}
