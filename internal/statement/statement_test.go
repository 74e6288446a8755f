package statement_test

import (
	"bytes"
	"net/url"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/botarena/botarena/internal/statement"
)

// shown renders a page's Markdown with no guard of its own, so that whatever slipped through would show.
func shown(t *testing.T, page string) string {
	t.Helper()
	markdown, err := statement.Markdown([]byte(page), func(address *url.URL) string {
		return map[string]string{"own.png": "public/1.png"}[address.Path]
	})
	if err != nil {
		t.Fatal(err)
	}
	var rendered bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := renderer.Convert([]byte(markdown), &rendered); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.NewReplacer(">\n", ">", "\u2060", "").Replace(rendered.String()), "\n", "|")
}

func TestMarkdown(t *testing.T) {
	for name, c := range map[string]struct{ page, want string }{
		"nothing":                {`<div> </div>`, ``},
		"the top heading":        {`<h1><span class="icon">&nbsp;</span> Goal</h1><h2>More</h2>`, `<h2>Goal</h2><h3>More</h3>`},
		"a larger heading later": {`<h2>Goal</h2><h1>Example</h1><h3>Sun</h3>`, `<h2>Goal</h2><h2>Example</h2><h3>Sun</h3>`},
		"a block's title":        {`<div class="blk"><div class="title">Input</div><div class="text">One line</div></div>`, `<h3>Input</h3><p>One line</p>`},
		"private tags":           {`<action>MOVE </action><var>x</var><const>a|b</const>`, `<p><code>MOVE</code> <code>x</code><code>a|b</code></p>`},
		"a backtick in code":     {"<code>`a</code>", "<p><code>`a</code></p>"},
		"bold with a colon":      {`<span class="statement-lineno">Line 1:</span>two`, `<p><strong>Line 1</strong>:two</p>`},
		"line breaks":            {"a<br>\n- b<br>1. c<br><br>d", `<p>a<br>- b<br>1. c</p><p>d</p>`},
		"marks stay text":        {`a*b*c [x](y) 1 &lt; 2 &amp;lt; # _z_`, `<p>a*b*c [x](y) 1 &lt; 2 &amp;lt; # _z_</p>`},
		"a list in a list":       {`<ul><li>a</li><ol><li>b</li></ol><li>c</li></ul>`, `<ul><li><p>a</p><ol><li>b</li></ol></li><li><p>c</p></li></ul>`},
		"a new rule":             {`<div class="statement-new-league-rule"><p>a</p><p>b</p></div>`, `<blockquote><p>a</p><p>b</p></blockquote>`},
		"preformatted text":      {"<pre>a  <const>b</const><br>```</pre>", "<pre><code>a  b|```|</code></pre>"},
		"a table":                {`<table><tr><th>a</th></tr><tr><td><var>x|y</var></td><td>1<br>2</td></tr></table>`, `<table><thead><tr><th>a</th><th></th></tr></thead><tbody><tr><td><code>x|y</code></td><td>1 2</td></tr></tbody></table>`},
		"a table for layout":     {`<table><tr><td>a</td><td>b</td></tr></table>`, `<p>a</p><p>b</p>`},
		"its own picture":        {`<img src="own.png" alt="a [b]" onerror="x()">`, `<p><img src="public/1.png" alt="a [b]"></p>`},
		"an outside picture":     {`<img src="//example.org/a(1).png">`, `<p><a href="https://example.org/a%281%29.png">[picture]</a></p>`},
		"a missing picture":      {`<img src="gone.png" alt="a map">`, `<p>a map</p>`},
		"scripts and styles":     {`<script>x()</script><style>p{}</style><p style="color:#000" onclick="x()">a</p><p style="display: none">b</p>`, `<p>a</p>`},
		"tags written as text":   {`&lt;script&gt;x()&lt;/script&gt;`, `<p>&lt;script&gt;x()&lt;/script&gt;</p>`},
		"dangerous links":        {`<a href="javascript://a/%0ax()">a</a> <a href="/admin">b</a> <a href="http://example.org">c</a>`, `<p>a b <a href="http://example.org">c</a></p>`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := shown(t, c.page); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestAPageThatIsTooLargeIsRefused(t *testing.T) {
	if _, err := statement.Markdown(make([]byte, statement.MaxBytes+1), nil); err == nil {
		t.Error("it was converted")
	}
}
