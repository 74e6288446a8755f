package locale_test

import (
	"testing"
	"testing/fstest"

	"github.com/botarena/botarena/internal/locale"
)

func TestPreferred(t *testing.T) {
	t.Parallel()
	for header, want := range map[string]locale.Language{
		"": locale.English, ";;;": locale.English, "tlh": locale.English,
		"tlh, ja-JP;q=0.8, en;q=0.5": locale.Japanese, "ja;q=0.9, en-GB": locale.English,
	} {
		if got := locale.Preferred(header); got != want {
			t.Errorf("Accept-Language %q gives %s, want %s", header, got, want)
		}
	}
}

func TestAPageThatIsNotTranslatedIsEnglish(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"rules.en.md": {Data: []byte("Rules")}, "rules.ja.md": {Data: []byte("ルール")}, "hints.en.md": {Data: []byte("Hints")}}
	for name, want := range map[string]string{"rules": "ルール", "hints": "Hints"} {
		if got, err := locale.ReadMarkdown(files, name, locale.Japanese); err != nil || string(got) != want {
			t.Errorf("%s reads %q, %v; want %q", name, got, err, want)
		}
	}
}
