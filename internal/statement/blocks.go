package statement

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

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
