package statement

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

var (
	unseen = strings.Fields("head script style template noscript iframe object embed svg canvas video audio form button select textarea")
	// dividers begin and end a paragraph.
	dividers = strings.Fields("html body div p center section article header footer main aside figure figcaption details summary " +
		"dl dt dd li hr table thead tbody tfoot tr td th caption blockquote pre ul ol h1 h2 h3 h4 h5 h6")
)

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

func hasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(node, "class")), class)
}

var hiddenStyle = regexp.MustCompile(`display\s*:\s*none`)

func isUnseen(node *html.Node) bool {
	if node.Type != html.ElementNode {
		return node.Type != html.TextNode
	}
	return slices.Contains(unseen, node.Data) || hiddenStyle.MatchString(attribute(node, "style"))
}

func isDivider(node *html.Node) bool {
	return node.Type == html.ElementNode && slices.Contains(dividers, node.Data)
}

func contains(node *html.Node, matches func(*html.Node) bool) bool {
	for descendant := range node.Descendants() {
		if matches(descendant) {
			return true
		}
	}
	return false
}

// headingLevel returns 0 for any other element.
func headingLevel(node *html.Node) int {
	digit, isHeading := strings.CutPrefix(node.Data, "h")
	level, _ := strconv.Atoi(digit)
	if !isHeading || node.Type != html.ElementNode {
		return 0
	}
	return level
}

// topHeading goes by the first heading, as statements use larger ones further down for their looks.
func topHeading(tree *html.Node) int {
	for node := range tree.Descendants() {
		if level := headingLevel(node); level > 0 {
			return level
		}
	}
	return 0
}
