package markdown

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// ManualPage is a rendered page of the project's manual.
type ManualPage struct {
	Document
	Title string
}

// RenderManual renders one of the project's own pages, which are also read in the repository. So its headings get the
// ids that GitHub gives them. Relocate returns the address for each link and picture, or "" to leave only its words.
func RenderManual(markdown []byte, relocate func(address string) string) (ManualPage, error) {
	converter := newConverter()
	tree := converter.Parser().Parse(text.NewReader(markdown))
	var page ManualPage
	ids := headingIDs{}
	for _, node := range descendants(tree) {
		switch node := node.(type) {
		case *ast.Heading:
			title := titleOf(node, markdown)
			id := ids.next(title)
			node.SetAttributeString("id", id)
			switch node.Level {
			case 1:
				page.Title = title
			case 2:
				page.Sections = append(page.Sections, Section{id, title})
			}
		case *ast.Link:
			redirect(node, &node.Destination, relocate)
		case *ast.Image:
			redirect(node, &node.Destination, relocate)
		}
	}
	var html strings.Builder
	if err := converter.Renderer().Render(&html, markdown, tree); err != nil {
		return page, fmt.Errorf("render the page %q: %w", page.Title, err)
	}
	page.HTML = html.String()
	return page, nil
}

// descendants lists a tree in reading order. Unlike a walk, the list survives changes to the tree.
func descendants(parent ast.Node) []ast.Node {
	var nodes []ast.Node
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = append(nodes, child)
		nodes = append(nodes, descendants(child)...)
	}
	return nodes
}

func redirect(link ast.Node, destination *[]byte, relocate func(string) string) {
	*destination = []byte(relocate(string(*destination)))
	if len(*destination) > 0 {
		return
	}
	parent := link.Parent()
	for link.HasChildren() {
		parent.InsertBefore(parent, link, link.FirstChild())
	}
	parent.RemoveChild(parent, link)
}

var notInAnID = regexp.MustCompile(`[^\pL\pM\pN _-]`)

// headingIDs counts the uses of each id on a page, because a repeated one is numbered.
type headingIDs map[string]int

func (used headingIDs) next(title string) string {
	id := strings.ReplaceAll(notInAnID.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	earlier := used[id]
	used[id]++
	if earlier > 0 {
		return fmt.Sprint(id, "-", earlier)
	}
	return id
}
