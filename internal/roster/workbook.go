package roster

import (
	"bytes"
	"encoding/xml"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/botarena/botarena/internal/problem"
)

const (
	// maxUnpackedBytes also keeps excelize from writing temporary files.
	maxUnpackedBytes = 16 << 20
	maxSheets        = 50
)

func readWorkbook(content []byte, options Options) (Roster, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil && strings.Contains(err.Error(), "unzip size") { // excelize has no value for this error
		return Roster{}, TooLarge()
	}
	if err != nil {
		return Roster{}, notASpreadsheet()
	}
	defer book.Close()
	if len(book.GetSheetList()) > maxSheets {
		return Roster{}, problem.New(problem.TooLarge, "a roster's workbook has at most %d sheets; save only the sheet with the names, as CSV", maxSheets)
	}
	t, names, err := chooseSheet(book, options.Sheet)
	if err != nil {
		return Roster{}, err
	}
	if err := restoreLongNumbers(book, t); err != nil {
		return Roster{}, notASpreadsheet()
	}
	h := findHeader(t)
	if team := slices.IndexFunc(h.meanings, func(m meaning) bool { return m.field == Team }); team >= 0 {
		if err := fillMerged(book, t, h.index, team); err != nil {
			return Roster{}, notASpreadsheet()
		}
	}
	r, err := understand(t, h, options)
	r.Sheets = names
	return r, err
}

// chooseSheet returns the sheet to read, and the names of all visible sheets that have people below a header.
func chooseSheet(book *excelize.File, wanted string) (chosen table, names []string, err error) {
	if len(book.GetSheetList()) == 0 {
		return chosen, nil, notASpreadsheet()
	}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible && name != wanted {
			continue
		}
		t, err := readSheet(book, name, excelize.Options{})
		if err != nil {
			return chosen, nil, notASpreadsheet()
		}
		if h := findHeader(t); h.score == 0 || h.index == len(t.rows)-1 && !t.cut {
			continue
		}
		names = append(names, name)
		if wanted == "" || name == wanted {
			chosen = t
		}
	}
	var refusal *problem.Problem
	switch {
	case len(names) == 0:
		return chosen, nil, noHeader()
	case chosen.name == "":
		refusal = problem.New(problem.Invalid, "there is no roster on a sheet named %.40q; choose one of %s", wanted, strings.Join(names, ", "))
	case wanted == "" && len(names) > 1:
		refusal = problem.New(problem.Invalid, "several sheets could be the roster; choose one of %s", strings.Join(names, ", "))
	default:
		return chosen, names, nil
	}
	refusal.Choices = names
	return table{}, nil, refusal
}

// readSheet gives cells as they are shown, so a number formatted as 00123 keeps its zeros.
func readSheet(book *excelize.File, name string, options excelize.Options) (table, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return table{}, err
	}
	found := collector{table: table{name: name}}
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(options)
		if err != nil {
			return table{}, errors.Join(err, rows.Close())
		}
		if !found.add(number, cells) {
			break
		}
	}
	return found.table, rows.Close()
}

// restoreLongNumbers puts the stored digits where a cell only shows 2.024E+11. Beyond 15, Excel has not kept them.
func restoreLongNumbers(book *excelize.File, t table) error {
	const keptDigits = 15
	if !slices.ContainsFunc(t.rows, func(r row) bool { return slices.ContainsFunc(r.cells, shortened().MatchString) }) {
		return nil
	}
	stored, err := readSheet(book, t.name, excelize.Options{RawCellValue: true})
	byNumber := map[int]row{}
	for _, r := range stored.rows {
		byNumber[r.number] = r
	}
	for _, r := range t.rows {
		for i, shown := range r.cells {
			digits := byNumber[r.number].cell(i)
			if shortened().MatchString(shown) && digits != "" && len(digits) <= keptDigits && strings.Trim(digits, "0123456789") == "" {
				r.cells[i] = digits
			}
		}
	}
	return err
}

// fillMerged repeats, down one column, the text of cells that are merged over several rows.
func fillMerged(book *excelize.File, t table, headerIndex, column int) error {
	lastRows, err := mergedRows(book, t.name, column)
	if err != nil {
		return err
	}
	text, until := "", 0
	for i := headerIndex + 1; i < len(t.rows); i++ {
		r := &t.rows[i]
		if last, ok := lastRows[r.number]; ok {
			text, until = r.cell(column), last
		}
		if r.number <= until {
			r.cells = append(r.cells, make([]string, max(0, column+1-len(r.cells)))...)
			r.cells[column] = text
		}
	}
	return nil
}

// mergedRows returns the last row of each merged cell that begins in a column, by its first row. It reads the XML
// itself, because excelize's GetMergeCells first makes every cell up to the furthest one, which can take gigabytes.
func mergedRows(book *excelize.File, sheet string, column int) (map[int]int, error) {
	var relationships struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decodePart(book, "xl/_rels/workbook.xml.rels", &relationships); err != nil {
		return nil, err
	}
	var worksheet struct {
		Merged []struct {
			Range string `xml:"ref,attr"`
		} `xml:"mergeCells>mergeCell"`
	}
	id := book.WorkBook.Sheets.Sheet[slices.Index(book.GetSheetList(), sheet)].ID
	for _, relationship := range relationships.All {
		if relationship.ID != id {
			continue
		}
		if err := decodePart(book, path.Join("xl", strings.TrimPrefix(relationship.Target, "/xl/")), &worksheet); err != nil {
			return nil, err
		}
		break
	}
	lastRows := map[int]int{}
	for _, merged := range worksheet.Merged {
		from, to, _ := strings.Cut(merged.Range, ":")
		left, top, fromErr := excelize.CellNameToCoordinates(from)
		_, bottom, toErr := excelize.CellNameToCoordinates(to)
		if fromErr == nil && toErr == nil && left == column+1 {
			lastRows[top] = bottom
		}
	}
	return lastRows, nil
}

// decodePart leaves into as it is when the workbook has no such part.
func decodePart(book *excelize.File, name string, into any) error {
	stored, _ := book.Pkg.Load(name)
	content, ok := stored.([]byte)
	if !ok {
		return nil
	}
	return xml.Unmarshal(content, into)
}
