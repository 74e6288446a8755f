package markdown

import (
	"strings"
	"testing"
)

func TestMarkdownThatWouldSwellIsShownAsTyped(t *testing.T) {
	for name, c := range map[string]struct{ markdown, want string }{
		"an ordinary table": {"| a | b |\n|---|---|\n" + strings.Repeat("| 1 | 2 |\n", 1000), "<table>"},
		"short rows":        {strings.Repeat("|a", 2500) + "\n" + strings.Repeat("|-", 2500) + "\n" + strings.Repeat("<\n", 5000), "<pre>|a|a"},
		"a repeated link":   {"[a]: /" + strings.Repeat("x", 10_000) + "\n\n" + strings.Repeat("[a] ", 2400), "<pre>[a]"},
	} {
		rendered, err := Render([]byte(c.markdown))
		if err != nil || !strings.HasPrefix(rendered.HTML, c.want) || strings.Contains(rendered.HTML, "<\n") {
			t.Errorf("%s gives %.60q, %v; want %q", name, rendered.HTML, err, c.want)
		}
	}
}

func TestWordsLeaveTheMarkupOut(t *testing.T) {
	const text, want = "## Deadline\n\n**Moved** to [Friday](/x),\nfor `vector<int>` \\* too\n- one\n- two", "Deadline Moved to Friday, for vector<int> * too one two"
	if got := Words(text); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
