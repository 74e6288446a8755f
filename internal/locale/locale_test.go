package locale_test

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/locale"
)

func TestAMissingTranslationIsEnglish(t *testing.T) {
	t.Parallel()
	for _, text := range []locale.Text{
		{EN: "turn 3"},
		locale.Sprintf("turn %d", "", 3),
		locale.Given(map[locale.Language]string{locale.English: "turn 3"}),
		locale.Text{EN: "TURN 3"}.Map(strings.ToLower),
	} {
		if got := text.In(locale.Japanese); got != "turn 3" {
			t.Errorf("%#v reads %q in Japanese", text, got)
		}
	}
}
