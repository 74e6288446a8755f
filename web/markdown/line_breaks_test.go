package markdown_test

import (
	"testing"

	"github.com/botarena/botarena/web/markdown"
)

func TestALineBreakSeparatesWordsButNotJapanese(t *testing.T) {
	for source, want := range map[string]string{
		"press\nhere":      "press\nhere",
		"press\n**Play**":  "press\n<strong>Play</strong>",
		"answer\n`WAIT`":   "answer\n<code>WAIT</code>",
		"see\n[rules](/r)": "see\n<a href=\"/r\">rules</a>",
		"`MOVE`\n`WAIT`":   "<code>MOVE</code>\n<code>WAIT</code>",
		"迷路を\n進む":          "迷路を進む",
		"応答は\n`WAIT`":      "応答は<code>WAIT</code>",
	} {
		if got, err := markdown.Render([]byte(source)); err != nil || got.HTML != "<p>"+want+"</p>\n" {
			t.Errorf("%q gave %q, %v", source, got.HTML, err)
		}
	}
}
