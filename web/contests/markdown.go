package contests

import (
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

// document is rendered Markdown, with its second-level headings.
type document struct {
	html     string
	sections []section
}

type section struct{ id, title string }

// parserWithoutHTML reads tags as text. Goldmark would drop them, and with them the end of "vector<int>".
func parserWithoutHTML() parser.Parser {
	isHTML := func(p util.PrioritizedValue) bool {
		return p.Value == parser.NewHTMLBlockParser() || p.Value == parser.NewRawHTMLParser()
	}
	return parser.NewParser(
		parser.WithBlockParsers(slices.DeleteFunc(parser.DefaultBlockParsers(), isHTML)...),
		parser.WithInlineParsers(slices.DeleteFunc(parser.DefaultInlineParsers(), isHTML)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
}

// renderMarkdown leaves out dangerous links, as goldmark does by default.
func renderMarkdown(markdown []byte) (document, error) {
	converter := goldmark.New(goldmark.WithParser(parserWithoutHTML()), goldmark.WithExtensions(
		// The content security policy forbids the style attribute that would otherwise align cells.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.Linkify, extension.CJK))
	tree := converter.Parser().Parse(text.NewReader(markdown))
	var rendered document
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 2 {
			// Numbered, so that a link leads to the same section in both languages.
			id := fmt.Sprint("section-", len(rendered.sections)+1)
			heading.SetAttributeString("id", id)
			rendered.sections = append(rendered.sections, section{id, strings.ReplaceAll(string(heading.Lines().Value(markdown)), "`", "")})
		}
	}
	var html strings.Builder
	err := converter.Renderer().Render(&html, markdown, tree)
	rendered.html = html.String()
	return rendered, err
}
