package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Words returns what a text says, without its markup, on one line.
func Words(markdown string) string {
	source := []byte(markdown)
	var words strings.Builder
	collect := func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			words.Write(util.UnescapePunctuations(node.Value(source)))
			if node.SoftLineBreak() || node.HardLineBreak() {
				words.WriteByte(' ')
			}
		case *ast.AutoLink:
			words.Write(node.Label(source))
		default:
			if node.Type() == ast.TypeBlock {
				words.WriteByte(' ')
			}
		}
		return ast.WalkContinue, nil
	}
	_ = ast.Walk(parserWithoutHTML().Parse(text.NewReader(source)), collect) // collect cannot fail
	return strings.Join(strings.Fields(words.String()), " ")
}
