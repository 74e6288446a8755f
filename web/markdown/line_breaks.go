package markdown

import (
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// spaceBeforeMarkup keeps two words apart when a line ends between them, and the second is bold, code or a link.
// Goldmark's CJK extension drops such a line break in every language, and only those without spaces can do without it.
type spaceBeforeMarkup struct{}

func (spaceBeforeMarkup) Transform(tree *ast.Document, source text.Reader, _ parser.Context) {
	for _, node := range descendants(tree) {
		line, isText := node.(*ast.Text)
		next := node.NextSibling()
		if !isText || !line.SoftLineBreak() || next == nil || next.Kind() == ast.KindText {
			continue
		}
		if last, size := utf8.DecodeLastRune(line.Value(source.Source())); size > 0 && !util.IsEastAsianWideRune(last) {
			node.Parent().InsertAfter(node.Parent(), node, ast.NewString([]byte("\n")))
		}
	}
}
