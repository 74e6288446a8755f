// Package markdown renders the Markdown of rules, descriptions, announcements and the manual, which may hold no HTML.
package markdown

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Document is rendered Markdown, with its second-level headings.
type Document struct {
	HTML     string
	Sections []Section
}

// Section is a heading, with the id that links to it.
type Section struct{ ID, Title string }

// parserWithoutHTML reads tags as text. Goldmark would drop them, and with them the end of "vector<int>".
func parserWithoutHTML() parser.Parser {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
		parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithASTTransformers(util.Prioritized(spaceBeforeMarkup{}, 0)))
}

// A few bytes of Markdown can stand for much HTML: a table's short rows are filled up with cells, and a link that is
// defined once may be used many times. Past these bounds, a text is shown as it was typed.
const (
	maxTableCells = 100_000
	maxHTMLBytes  = 1 << 20
)

// mostCells is an upper bound on the cells of a text's tables. A blank line ends a table.
func mostCells(markdown []byte) int {
	cells, columns := 0, 0
	for line := range bytes.Lines(markdown) {
		if len(bytes.Trim(line, " \t\r\n")) == 0 {
			columns = 0
		}
		columns = max(columns, bytes.Count(line, []byte("|"))+1)
		cells += columns
	}
	return cells
}

func asTyped(markdown []byte) Document {
	return Document{HTML: "<pre>" + string(util.EscapeHTML(markdown)) + "</pre>"}
}

func newConverter() goldmark.Markdown {
	return goldmark.New(goldmark.WithParser(parserWithoutHTML()), goldmark.WithExtensions(
		// The content security policy forbids the style attribute that would otherwise align cells.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.Linkify, extension.CJK))
}

// Render leaves out dangerous links, as goldmark does by default.
func Render(markdown []byte) (Document, error) {
	if mostCells(markdown) > maxTableCells {
		return asTyped(markdown), nil
	}
	converter := newConverter()
	tree := converter.Parser().Parse(text.NewReader(markdown))
	var rendered Document
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 2 {
			// Numbered, so that a link leads to the same section in both languages.
			id := fmt.Sprint("section-", len(rendered.Sections)+1)
			heading.SetAttributeString("id", id)
			rendered.Sections = append(rendered.Sections, Section{id, titleOf(heading, markdown)})
		}
	}
	var html boundedBuffer
	err := converter.Renderer().Render(&html, markdown, tree)
	if errors.Is(err, bytes.ErrTooLarge) {
		return asTyped(markdown), nil
	}
	rendered.HTML = string(html)
	return rendered, err
}

func titleOf(heading *ast.Heading, markdown []byte) string {
	return strings.ReplaceAll(string(heading.Lines().Value(markdown)), "`", "")
}

// boundedBuffer takes at most maxHTMLBytes.
type boundedBuffer []byte

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(*b)+len(p) > maxHTMLBytes {
		return 0, bytes.ErrTooLarge
	}
	*b = append(*b, p...)
	return len(p), nil
}
