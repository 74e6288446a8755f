package export

import (
	"errors"
	"fmt"
	"io"

	"github.com/rivo/uniseg"
	"github.com/xuri/excelize/v2"
)

const (
	sheet = "Sheet1"
	// textFormat is Excel's built-in "@", under which 007 and =1+1 stay as they are even when the cell is edited.
	textFormat   = 49
	widestColumn = 40
)

// workbook holds its rows until Close, since the columns' widths come first in the file.
type workbook struct {
	out  io.Writer
	rows [][]any
}

func newWorkbook(out io.Writer, columns []string) *workbook {
	return &workbook{out: out, rows: [][]any{cellsOf(columns)}}
}

func (w *workbook) Add(cells ...any) { w.rows = append(w.rows, cells) }

func (w *workbook) Close() error {
	file := excelize.NewFile()
	if err := errors.Join(w.write(file), file.Close()); err != nil {
		return fmt.Errorf("write a workbook: %w", err)
	}
	return nil
}

func (w *workbook) write(file *excelize.File) error {
	text, textErr := file.NewStyle(&excelize.Style{NumFmt: textFormat})
	heading, headingErr := file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	stream, streamErr := file.NewStreamWriter(sheet)
	if err := errors.Join(textErr, headingErr, streamErr); err != nil {
		return err
	}
	if err := w.layOut(stream); err != nil {
		return err
	}
	for i, row := range w.rows {
		style := text
		if i == 0 {
			style = heading
		}
		if err := stream.SetRow(fmt.Sprint("A", i+1), styled(row, style)); err != nil {
			return err
		}
	}
	if err := stream.Flush(); err != nil {
		return err
	}
	return file.Write(w.out)
}

// layOut fits each column to its cells, and keeps the headings in sight.
func (w *workbook) layOut(stream *excelize.StreamWriter) error {
	for column := range w.rows[0] {
		width := 0
		for _, row := range w.rows {
			width = max(width, uniseg.StringWidth(fmt.Sprint(row[column])))
		}
		if err := stream.SetColWidth(column+1, column+1, float64(min(width, widestColumn)+2)); err != nil {
			return err
		}
	}
	return stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

func styled(row []any, textStyle int) []any {
	cells := make([]any, len(row))
	for i, cell := range row {
		switch cell.(type) {
		case string, digits:
			cells[i] = excelize.Cell{StyleID: textStyle, Value: fmt.Sprint(cell)}
		default:
			cells[i] = cell
		}
	}
	return cells
}
