package export

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// Format is a kind of file, by its extension.
type Format string

// The formats. JSON is an array of objects whose names are the CSV's headings.
const (
	CSV  Format = "csv"
	JSON Format = "json"
	XLSX Format = "xlsx"
)

// ContentType returns the format's media type.
func (f Format) ContentType() string {
	switch f {
	case JSON:
		return "application/json"
	case XLSX:
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	default:
		return "text/csv; charset=utf-8"
	}
}

// digits is a number that JSON must quote, since its readers would round it.
type digits string

// Table is a file of rows. A string stays text in a spreadsheet, and nil is an empty cell. It keeps its first error for Close.
type Table interface {
	Add(cells ...any)
	Close() error
}

// Table begins a file with its headings.
func (f Format) Table(w io.Writer, columns ...string) Table {
	if f == XLSX {
		return newWorkbook(w, columns)
	}
	out := bufio.NewWriter(w)
	if f == JSON {
		_ = out.WriteByte('[')
		return &jsonTable{out: out, columns: columns}
	}
	_, _ = out.WriteString("\ufeff") // or Excel misreads Japanese names
	t := csvTable{csv.NewWriter(out)}
	t.Add(cellsOf(columns)...)
	return t
}

func cellsOf(texts []string) []any {
	cells := make([]any, len(texts))
	for i, text := range texts {
		cells[i] = text
	}
	return cells
}

type csvTable struct{ out *csv.Writer }

func (t csvTable) Add(cells ...any) {
	record := make([]string, len(cells))
	for i, cell := range cells {
		switch cell := cell.(type) {
		case nil:
		case string:
			record[i] = inert(cell)
		default:
			record[i] = fmt.Sprint(cell)
		}
	}
	_ = t.out.Write(record)
}

func (t csvTable) Close() error {
	t.out.Flush()
	return t.out.Error()
}

// inert keeps a spreadsheet from taking text for a formula: at its start, and after a semicolon,
// where some countries' spreadsheets start a new cell.
func inert(text string) string {
	parts := strings.Split(text, ";")
	for i, part := range parts {
		trimmed := strings.TrimLeftFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == '"' })
		if strings.IndexAny(trimmed, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

type jsonTable struct {
	out       *bufio.Writer
	columns   []string
	separator string
	err       error
}

func (t *jsonTable) Add(cells ...any) {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		name, _ := json.Marshal(t.columns[i]) // a string cannot fail
		value, err := json.Marshal(cell)
		fields[i], t.err = string(name)+":"+string(value), errors.Join(t.err, err)
	}
	_, _ = t.out.WriteString(t.separator + "\n{" + strings.Join(fields, ",") + "}")
	t.separator = ","
}

func (t *jsonTable) Close() error {
	_, _ = t.out.WriteString("\n]\n")
	return errors.Join(t.err, t.out.Flush())
}
