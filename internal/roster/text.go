package roster

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

// separators are in the order that settles a tie. Tab is first, so that a single column of "Doe, Jane" stays whole.
const separators = "\t,;|，、"

// readText takes the encoding and the separator under which the header is best understood.
func readText(content []byte, options Options) (Roster, error) {
	if !source.IsText(content) {
		return Roster{}, notASpreadsheet()
	}
	encodings := []string{source.EncodingOf(content)}
	if encodings[0] != "" {
		encodings = append(encodings, "Shift_JIS") // a few names are little to guess from
	}
	var best reading
	var firstErr error
	for _, encoding := range encodings {
		text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(source.Decode(content, encoding)))
		for _, separator := range separators {
			t, err := split(text, separator)
			firstErr = cmp.Or(firstErr, err)
			if h := findHeader(t); h.score > best.header.score {
				best = reading{t, h, encoding, err}
			}
		}
	}
	if best.header.score == 0 {
		return Roster{}, cmp.Or(firstErr, noHeader())
	}
	if best.err != nil {
		return Roster{}, best.err
	}
	r, err := understand(best.table, best.header, options)
	r.Encoding = best.encoding
	return r, err
}

// reading is one way to take a text file.
type reading struct {
	table    table
	header   header
	encoding string
	err      error
}

// split returns the rows that it could read, even with an error.
func split(text string, separator rune) (table, error) {
	var rows collector
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for start := int64(0); ; start = reader.InputOffset() {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows.table, nil
		}
		var line int
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			// A quote inside a line is harmless. One that runs over several lines would swallow people.
			record := strings.Trim(text[start:reader.InputOffset()], "\n")
			if strings.Contains(record, "\n") {
				return rows.table, problem.New(problem.Invalid, "a quotation mark that opens in row %d is not closed; close or remove it", bad.StartLine)
			}
			line, cells = bad.StartLine, splitLeniently(record, separator)
		} else {
			line, _ = reader.FieldPos(0)
		}
		if !rows.add(line, cells) {
			return rows.table, nil
		}
	}
}

// splitLeniently reads a line with quotes that CSV does not allow, such as Robert "Bob" Smith.
func splitLeniently(line string, separator rune) []string {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.LazyQuotes = separator, true
	cells, _ := reader.Read() // with lazy quotes, every line can be read
	for _, cell := range cells {
		if strings.Contains(cell, `"`) && strings.ContainsRune(cell, separator) {
			return strings.Split(line, string(separator)) // a cell that only begins with a quotation took in its neighbours
		}
	}
	return cells
}
