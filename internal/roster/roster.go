// Package roster reads a list of people from a spreadsheet as people save it: xlsx, CSV or TSV.
// It knows no accounts and no database: package participants decides whom each line means.
package roster

import (
	"bytes"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// Bounds on a roster.
const (
	MaxBytes  = 2 << 20
	MaxPeople = 5000
)

// Options settle what a file leaves open.
type Options struct {
	// Sheet names the sheet to read. It is needed when several could be the roster.
	Sheet string
	// RealNames takes a column that is headed just "name" for real names, and not for account names.
	RealNames bool
}

// Roster is what was understood of a file.
type Roster struct {
	// Sheet is the one that was read, and Sheets are all that have a header. Both are empty for a text file.
	Sheet  string
	Sheets []string
	// Encoding is empty for UTF-8 and for a workbook.
	Encoding  string
	HeaderRow int
	Columns   []Column
	People    []Person
	// Troubles must be mended before the roster is applied. Notes only tell what was done about a row.
	Troubles, Notes []Remark
}

// Person is one row. Any field may be empty, but not all of the first three.
type Person struct {
	Name, RealName, StudentID, Team string
	Row                             int
}

// Remark is about the row with that number in a spreadsheet program, or that line of a text file.
type Remark struct {
	Row  int
	Text locale.Text
}

// Remarkf formats a remark as locale.Sprintf does.
func Remarkf(row int, english string, args ...any) Remark {
	return Remark{Row: row, Text: locale.Sprintf(english, args...)}
}

// table is the rows of a sheet or text file that are not empty.
type table struct {
	name string
	rows []row
	// cut means that it was too large to be read to its end.
	cut bool
}

type row struct {
	number int
	cells  []string
}

// Reading stops beyond these, so that a huge file costs no more than a large roster.
const (
	maxRows      = 2 * MaxPeople
	maxColumns   = 500
	maxTextBytes = 4 * MaxBytes
)

// collector fills a table until it is too large.
type collector struct {
	table
	textBytes int
}

// add reports whether more rows are wanted.
func (c *collector) add(number int, cells []string) bool {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	for _, cell := range cells {
		c.textBytes += len(cell)
	}
	c.cut = len(c.rows) == maxRows || len(cells) > maxColumns || c.textBytes > maxTextBytes
	if len(cells) > 0 && !c.cut {
		c.rows = append(c.rows, row{number, slices.Clone(cells)})
	}
	return !c.cut
}

// Read understands a file by its content. Its error is about the whole file, and a row's faults are Troubles.
func Read(content []byte, options Options) (Roster, error) {
	switch {
	case len(content) > MaxBytes:
		return Roster{}, TooLarge()
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return readWorkbook(content, options)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return Roster{}, problem.New(problem.Invalid, "this is an old .xls file, or one that has a password; save it as .xlsx or CSV, without a password")
	}
	return readText(content, options)
}

// TooLarge is the refusal of a file of more than MaxBytes.
func TooLarge() error {
	return problem.New(problem.TooLarge, "a roster's file has at most %d MiB; save only the sheet with the names, as CSV", MaxBytes>>20)
}

func notASpreadsheet() error {
	return problem.New(problem.Invalid, "this file is damaged, or is not a spreadsheet that can be read; save it as .xlsx or CSV")
}

func noHeader() error {
	return problem.New(problem.Invalid,
		"no header was found in the first %d rows; above the names, add a row with headings such as name, real name, student id and team", headerSearchRows)
}

// understand reads the people below a table's header.
func understand(t table, h header, options Options) (Roster, error) {
	tooMany := problem.New(problem.TooLarge, "a roster has at most %d people and %d columns; import it in parts", MaxPeople, maxColumns)
	if t.cut {
		return Roster{}, tooMany
	}
	columns, err := h.columns(options)
	if err != nil {
		return Roster{}, err
	}
	r := Roster{Sheet: t.name, HeaderRow: t.rows[h.index].number, Columns: columns}
	r.readPeople(t.rows[h.index], t.rows[h.index+1:])
	switch {
	case len(r.People) > MaxPeople:
		return Roster{}, tooMany
	case len(r.People)+len(r.Troubles) == 0:
		return Roster{}, problem.New(problem.Invalid, "there is nobody below the header in row %d", r.HeaderRow)
	}
	return r, nil
}
