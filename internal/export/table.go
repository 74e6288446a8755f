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
)

// ContentType returns the format's media type.
func (f Format) ContentType() string {
	if f == JSON {
		return "application/json"
	}
	return "text/csv; charset=utf-8"
}

// digits is a number that JSON must quote, since its readers would round it.
type digits string

// A table keeps its first error for close.
type table interface {
	add(cells ...any)
	close() error
}

func (f Format) table(w io.Writer, columns ...string) table {
	out := bufio.NewWriter(w)
	if f == JSON {
		_ = out.WriteByte('[')
		return &jsonTable{out: out, columns: columns}
	}
	_, _ = out.WriteString("\ufeff") // or Excel misreads Japanese names
	t := csvTable{csv.NewWriter(out)}
	_ = t.out.Write(columns)
	return t
}

type csvTable struct{ out *csv.Writer }

func (t csvTable) add(cells ...any) {
	record := make([]string, len(cells))
	for i, cell := range cells {
		record[i] = fmt.Sprint(cell)
		if text, ok := cell.(string); ok {
			record[i] = inert(text)
		}
	}
	_ = t.out.Write(record)
}

func (t csvTable) close() error {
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

func (t *jsonTable) add(cells ...any) {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		value, err := json.Marshal(cell)
		fields[i], t.err = `"`+t.columns[i]+`":`+string(value), errors.Join(t.err, err)
	}
	_, _ = t.out.WriteString(t.separator + "\n{" + strings.Join(fields, ",") + "}")
	t.separator = ","
}

func (t *jsonTable) close() error {
	_, _ = t.out.WriteString("\n]\n")
	return errors.Join(t.err, t.out.Flush())
}
