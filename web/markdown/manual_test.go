package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/web/markdown"
)

func TestAManualPageHasGitHubsIDsAndMovedLinks(t *testing.T) {
	const source = "# A bot's life\n## 1. Play, `--fast`\n### Limits\n## Limits\n## 提出する\n" +
		"[kept](a.md#b), [not `here`](gone.md), ![a maze](maze.png)\n"
	page, err := markdown.RenderManual([]byte(source), func(address string) string {
		if address == "gone.md" {
			return ""
		}
		return "/moved/" + address
	})
	if err != nil {
		t.Fatal(err)
	}
	sections := []markdown.Section{
		{ID: "1-play---fast", Title: "1. Play, --fast"}, {ID: "limits-1", Title: "Limits"}, {ID: "提出する", Title: "提出する"},
	}
	if page.Title != "A bot's life" || !slices.Equal(page.Sections, sections) {
		t.Errorf("the page is %q, with %q", page.Title, page.Sections)
	}
	for _, want := range []string{
		`<h1 id="a-bots-life">`, `<h3 id="limits">`,
		`<a href="/moved/a.md#b">kept</a>, not <code>here</code>, <img src="/moved/maze.png" alt="a maze">`,
	} {
		if !strings.Contains(page.HTML, want) {
			t.Errorf("%s is not in\n%s", want, page.HTML)
		}
	}
}
