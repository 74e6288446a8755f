// Package statement turns a stranger's HTML into Markdown. Only the text, its structure, its links and its
// pictures come through: no script, style or attribute does, so the site shows it in its own colours.
package statement

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// MaxBytes is the size of the largest page.
const MaxBytes = 1 << 20

// Publish returns the address at which the site serves a picture, or "" if it does not have it.
type Publish func(address *url.URL) string

// Markdown converts a page or a fragment of one, in UTF-8.
func Markdown(page []byte, publish Publish) (string, error) {
	if len(page) > MaxBytes {
		return "", fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)
	}
	tree, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return "", err
	}
	c := converter{publish: publish, topHeading: topHeading(tree)}
	blocks := c.blocks(tree)
	if len(blocks) == 0 {
		return "", nil
	}
	return strings.Join(blocks, "\n\n") + "\n", nil
}

type converter struct {
	publish Publish
	// topHeading is the level that becomes 2, from which the site makes a page's contents.
	topHeading int
}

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

// blocks converts an element's content.
func (c converter) blocks(parent *html.Node) []string {
	var blocks []string
	var line strings.Builder
	endParagraph := func() {
		blocks = append(blocks, paragraphs(line.String())...)
		line.Reset()
	}
	for node := range parent.ChildNodes() {
		switch {
		case isUnseen(node):
		case isDivider(node) || node.Data != "a" && contains(node, isDivider):
			endParagraph()
			blocks = append(blocks, c.block(node)...)
		default:
			join(&line, c.inline(node))
		}
	}
	endParagraph()
	return blocks
}

func (c converter) block(node *html.Node) []string {
	switch {
	case headingLevel(node) > 0:
		return c.heading(node, min(6, 2+max(0, headingLevel(node)-c.topHeading)))
	case hasClass(node, "title"):
		return c.heading(node, 3)
	case node.Data == "pre":
		return fenced(plainText(node))
	case node.Data == "ul" || node.Data == "ol":
		return c.list(node)
	case node.Data == "table":
		return c.table(node)
	case node.Data == "blockquote", hasClass(node, "statement-new-league-rule"), hasClass(node, "statement-summary-new-league-rules"):
		return indented(c.blocks(node), "> ", "> ")
	case hasClass(node, "statement-victory-conditions"), hasClass(node, "statement-lose-conditions"):
		return indented(c.blocks(node), "> ", "> ")
	default:
		return c.blocks(node)
	}
}

func (c converter) heading(node *html.Node, level int) []string {
	title := oneLine(c.inlineContent(node))
	if title == "" {
		return nil
	}
	return []string{strings.Repeat("#", level) + " " + title}
}

func fenced(text string) []string {
	text = strings.TrimRight(strings.TrimLeft(text, "\n"), " \t\n")
	if text == "" {
		return nil
	}
	fence := "```" + backticksFor(text)
	return []string{fence + "\n" + text + "\n" + fence}
}

// indented makes one block of several, with a mark before its first line and another before the rest.
func indented(blocks []string, first, rest string) []string {
	if len(blocks) == 0 {
		return nil
	}
	return []string{first + strings.ReplaceAll(strings.Join(blocks, "\n\n"), "\n", "\n"+rest)}
}

func (c converter) list(list *html.Node) []string {
	mark := map[string]string{"ul": "- ", "ol": "1. "}[list.Data]
	indent := strings.Repeat(" ", len(mark))
	var items []string
	for node := range list.ChildNodes() {
		var content []string
		switch {
		case isUnseen(node):
		case isDivider(node):
			content = c.block(node)
		default:
			content = paragraphs(c.inline(node))
		}
		// Statements often put a list, or a remark, beside the item that it belongs to.
		switch {
		case node.Data == "li":
			items = append(items, indented(content, mark, indent)...)
		case len(items) > 0:
			items = append(items, indented(content, "\n"+indent, indent)...)
		default:
			items = append(items, content...)
		}
	}
	if len(items) == 0 {
		return nil
	}
	return []string{strings.Join(items, "\n")}
}

// table gives up the grid of one that only lays out a page, since a cell in Markdown is one line.
func (c converter) table(table *html.Node) []string {
	needsBlocks := func(node *html.Node) bool {
		return node.Type == html.ElementNode && slices.Contains([]string{"table", "ul", "ol", "pre"}, node.Data)
	}
	if contains(table, needsBlocks) {
		return c.blocks(table)
	}
	var rows [][]string
	columns := 0
	for row := range table.Descendants() {
		if row.Type != html.ElementNode || row.Data != "tr" {
			continue
		}
		var cells []string
		for cell := range row.ChildNodes() {
			if isDivider(cell) && !isUnseen(cell) {
				cells = append(cells, escapePipes(oneLine(c.inlineContent(cell))))
			}
		}
		rows, columns = append(rows, cells), max(columns, len(cells))
	}
	if len(rows) < 2 || columns < 2 {
		return c.blocks(table)
	}
	head := slices.Concat(rows[0], make([]string, columns-len(rows[0])))
	var lines []string
	for _, cells := range slices.Concat([][]string{head, slices.Repeat([]string{"---"}, columns)}, rows[1:]) {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	return []string{strings.Join(lines, "\n")}
}

// escapePipes also reaches those in code, which would end a cell too.
func escapePipes(cell string) string { return strings.NewReplacer(`\|`, `\|`, "|", `\|`).Replace(cell) }

var (
	blankLines = regexp.MustCompile(`\n(?: *\n)+`)
	// blockStart would make a line a list or a heading's underline.
	blockStart = regexp.MustCompile(`^(\d*)([-+=.)])`)
)

// paragraphs splits running text, in which a line end stands for a <br>.
func paragraphs(text string) []string {
	var all []string
	for _, paragraph := range blankLines.Split(text, -1) {
		var lines []string
		for line := range strings.Lines(paragraph) {
			if words := oneLine(line); words != "" {
				lines = append(lines, blockStart.ReplaceAllString(words, `$1\$2`))
			}
		}
		if len(lines) > 0 {
			all = append(all, strings.Join(lines, "\\\n"))
		}
	}
	return all
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// join keeps two marks of the same kind apart, which would otherwise be read as one.
func join(line *strings.Builder, next string) {
	if next != "" && strings.ContainsAny(next[:1], "`*") && strings.HasSuffix(line.String(), next[:1]) {
		line.WriteString("\u2060")
	}
	line.WriteString(next)
}

func (c converter) inlineContent(parent *html.Node) string {
	var line strings.Builder
	for node := range parent.ChildNodes() {
		join(&line, c.inline(node))
	}
	return line.String()
}

var (
	marks    = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&!]")
	unspaced = strings.NewReplacer("\n", " ", "\r", " ")
)

func escape(text string) string { return marks.ReplaceAllString(unspaced.Replace(text), `\$0`) }

func (c converter) inline(node *html.Node) string {
	switch {
	case isUnseen(node):
		return ""
	case node.Type == html.TextNode:
		return escape(node.Data)
	case isDivider(node):
		return " " + c.inlineContent(node) + " "
	case hasClass(node, "statement-lineno"):
		return emphasised(c.inlineContent(node), "**")
	}
	switch node.Data {
	case "br":
		return "\n"
	case "img":
		return c.picture(node)
	case "a":
		return link(c.inlineContent(node), attribute(node, "href"))
	case "const", "var", "action", "keyword", "code", "tt", "kbd", "samp":
		return code(plainText(node))
	case "b", "strong":
		return emphasised(c.inlineContent(node), "**")
	case "i", "em":
		return emphasised(c.inlineContent(node), "*")
	case "sup":
		return "^" + c.inlineContent(node)
	default:
		return c.inlineContent(node)
	}
}

// emphasised marks the words only, as Markdown does not take a mark between punctuation and a letter.
func emphasised(text, mark string) string {
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
	start := strings.IndexFunc(text, isWord)
	if start < 0 || strings.ContainsAny(text, "`*[\n") {
		return text
	}
	end := len(strings.TrimRightFunc(text, func(r rune) bool { return !isWord(r) }))
	return text[:start] + mark + text[start:end] + mark + text[end:]
}

func code(text string) string {
	words := oneLine(text)
	if words == "" {
		return unspaced.Replace(text)
	}
	mark := "`" + backticksFor(words)
	if len(mark) > 1 {
		words = " " + words + " "
	}
	before := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsSpace))]
	after := text[len(strings.TrimRightFunc(text, unicode.IsSpace)):]
	return unspaced.Replace(before + mark + words + mark + after)
}

var backticks = regexp.MustCompile("`+")

// backticksFor returns the longest run of them in a text, which its marks must outdo.
func backticksFor(text string) string {
	return slices.Max(append(backticks.FindAllString(text, -1), ""))
}

func plainText(parent *html.Node) string {
	var text strings.Builder
	for node := range parent.ChildNodes() {
		switch {
		case isUnseen(node):
		case node.Type == html.TextNode:
			text.WriteString(node.Data)
		case node.Data == "br":
			text.WriteByte('\n')
		default:
			text.WriteString(plainText(node))
		}
	}
	return text.String()
}

// webAddress returns "" for anything but a page on the web.
func webAddress(raw string) string {
	address, err := url.Parse(strings.TrimSpace(raw))
	if err != nil || address.Host == "" {
		return ""
	}
	address.Scheme = cmp.Or(address.Scheme, "https")
	if address.Scheme != "https" && address.Scheme != "http" {
		return ""
	}
	return strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C", "|", "%7C").Replace(address.String())
}

func link(text, address string) string {
	address = webAddress(address)
	if address == "" || oneLine(text) == "" || strings.Contains(text, "](http") {
		return text
	}
	return "[" + oneLine(text) + "](" + address + ")"
}

// badge matches the emblems of CodinGame's own leagues, which say nothing about a game.
var badge = regexp.MustCompile(`/league_\w+\.png$`)

// picture links to one on another site, since the site's pages load nothing from elsewhere.
func (c converter) picture(node *html.Node) string {
	description := escape(oneLine(attribute(node, "alt")))
	address, err := url.Parse(strings.TrimSpace(attribute(node, "src")))
	if err != nil || badge.MatchString(address.Path) {
		return description
	}
	if published := c.publish(address); published != "" {
		return "![" + description + "](" + published + ")"
	}
	if address.Host == "" {
		return description
	}
	return " " + link(`\[`+cmp.Or(description, "picture")+`\]`, address.String()) + " "
}
