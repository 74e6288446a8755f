package terminal

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
)

// Table lines up text in columns, by the width that it takes on a screen.
type Table struct {
	rows  [][]string
	right []bool
}

// NewTable starts a table. A heading that begins with ">" aligns its column to the right.
func NewTable(headings ...string) *Table {
	t := &Table{rows: [][]string{nil}}
	for _, heading := range headings {
		name, right := strings.CutPrefix(heading, ">")
		t.rows[0], t.right = append(t.rows[0], name), append(t.right, right)
	}
	return t
}

// Add appends a row, with one cell for each heading.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Line(fmt.Sprint(cell))
	}
	t.rows = append(t.rows, row)
}

func (t *Table) lines() []string {
	widths := make([]int, len(t.right))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var lines []string
	for _, row := range t.rows {
		var line strings.Builder
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if t.right[i] {
				line.WriteString(padding + cell + "  ")
			} else {
				line.WriteString(cell + padding + "  ")
			}
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// Table writes a table as a result.
func (c *Console) Table(t *Table) {
	lines := t.lines()
	c.Styledf(Bold, "%s", lines[0])
	for _, line := range lines[1:] {
		c.Printf("%s", line)
	}
}
