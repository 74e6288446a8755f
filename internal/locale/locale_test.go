package locale

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

const german Language = "de"

// useCatalogues gives one test a site with a third language. Such a test must not be parallel.
func useCatalogues(t *testing.T) {
	t.Helper()
	all, err := ReadCatalogues(fstest.MapFS{
		"ja.json": {Data: []byte(`{"name": "日本語", "full_stop": "。", "texts": {
			"%s wins on turn %d": "ターン%[2]dで%[1]sの勝ち", "the police": "警察", "Draw": "引き分け", "Draw##a picture": "描く", "to do": ""}}`)},
		"de.json": {Data: []byte(`{"name": "Deutsch", "texts": {"%s wins on turn %d": "%s gewinnt in Zug %d", "the police": "die Polizei"},
			"scripts": {"Copied": "</script>Kopiert"}}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	embeddedOnes := catalogues
	catalogues = func() map[Language]Catalogue { return all }
	t.Cleanup(func() { catalogues = embeddedOnes })
}

func readings(text Text) [3]string {
	return [3]string{text.In(English), text.In(Japanese), text.In(german)}
}

func TestATextReadsInEveryLanguage(t *testing.T) {
	useCatalogues(t)
	police := New("the police")
	for text, want := range map[Text][3]string{
		Sprintf("%s wins on turn %d", police, 3): {"the police wins on turn 3", "ターン3で警察の勝ち", "die Polizei gewinnt in Zug 3"},
		Sprintf("%s: %.4q", "a##b", police):      {`a##b: "the "`, `a##b: "警察"`, `a##b: "die "`},
		New("Draw"):                              {"Draw", "引き分け", "Draw"},
		New("Draw##a picture"):                   {"Draw", "描く", "Draw"},
		Sprintf("%d%%##a share", 5):              {"5%", "5%", "5%"},
		New("to do"):                             {"to do", "to do", "to do"},
		New("100% new"):                          {"100% new", "100% new", "100% new"},
		Verbatim("the police"):                   {"the police", "the police", "the police"},
		police.Map(strings.ToUpper):              {"THE POLICE", "警察", "DIE POLIZEI"},

		Given(map[Language]string{English: "Go", german: "Los"}): {"Go", "Go", "Los"},
		Given(map[Language]string{Japanese: "囲碁"}):               {"囲碁", "囲碁", "囲碁"},
	} {
		if got := readings(text); got != want {
			t.Errorf("it reads %q, want %q", got, want)
		}
	}
}

func TestStoredTextsReadInEveryLanguage(t *testing.T) {
	useCatalogues(t)
	for stored, want := range map[string][3]string{
		`{}`:                        {},
		`{"en":"gone"}`:             {"gone", "gone", "gone"},
		`{"en":"gone","ja":"削除済み"}`: {"gone", "削除済み", "gone"},
		`{"de":"weg","en":"gone","ja":"削除済み"}`: {"gone", "削除済み", "weg"},
	} {
		var text Text
		if err := json.Unmarshal([]byte(stored), &text); err != nil || readings(text) != want || text.IsZero() != (stored == `{}`) {
			t.Errorf("%s reads %q, %v; want %q", stored, readings(text), err, want)
		}
	}
}

func TestATextsJSONAlwaysHasEnglishAndJapanese(t *testing.T) {
	useCatalogues(t)
	for text, want := range map[Text]string{
		{}:                `{"en":"","ja":""}`,
		New("to do"):      `{"en":"to do","ja":"to do"}`,
		New("the police"): `{"de":"die Polizei","en":"the police","ja":"警察"}`,
	} {
		encoded, err := json.Marshal(text)
		if err != nil || string(encoded) != want {
			t.Errorf("%v is %s, %v; want %s", text, encoded, err, want)
		}
		var back Text
		if err := json.Unmarshal(encoded, &back); err != nil || back != text {
			t.Errorf("%s comes back as %#v, %v", encoded, back, err)
		}
	}
}

func TestAThirdLanguageIsOneFile(t *testing.T) {
	useCatalogues(t)
	got := fmt.Sprintf("%v %s %s %s", Languages(), Preferred("fr, de-CH;q=0.9, ja;q=0.8"), german.Name(), german.FullStop())
	if want := "[en de ja] de Deutsch ."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if script := german.Script(); !strings.Contains(script, "Kopiert") || strings.Contains(script, "</script") {
		t.Errorf("its script is %s", script)
	}
}

func TestABrokenCatalogueIsNamed(t *testing.T) {
	_, err := ReadCatalogues(fstest.MapFS{"de.json": {Data: []byte(`{"text": {}}`)}})
	if err == nil || !strings.Contains(err.Error(), "de.json") {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkReadingTheCatalogues(b *testing.B) {
	folder, _ := fs.Sub(embedded, "catalogues")
	for b.Loop() {
		if _, err := ReadCatalogues(folder); err != nil {
			b.Fatal(err)
		}
	}
}
