package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestTablesKeepTextAsText(t *testing.T) {
	for format, want := range map[Format]string{
		CSV: "\ufeffname,score,seed\n'=1+1,-3,-9007199254740993\n\"' @SUM(A1),\"\"x\"\"\",0.5,1\na;'+b;c,true,2\n'＝猫,0,3\n",
		JSON: `[
{"name":"=1+1","score":-3,"seed":"-9007199254740993"},
{"name":" @SUM(A1),\"x\"","score":0.5,"seed":"1"},
{"name":"a;+b;c","score":true,"seed":"2"},
{"name":"＝猫","score":0,"seed":"3"}
]
`,
	} {
		var got strings.Builder
		table := format.Table(&got, "name", "score", "seed")
		table.Add("=1+1", -3, digits("-9007199254740993"))
		table.Add(` @SUM(A1),"x"`, 0.5, digits("1"))
		table.Add("a;+b;c", true, digits("2"))
		table.Add("＝猫", 0, digits("3"))
		if err := table.Close(); err != nil || got.String() != want {
			t.Errorf("%s: got %q (%v), want %q", format, got.String(), err, want)
		}
	}
}

func TestAWorkbookKeepsTextAsTextAndNumbersAsNumbers(t *testing.T) {
	texts := []string{"007", "=1+1", "山田　太郎", "1e5", " <b>&", "_x0041_"}
	var saved bytes.Buffer
	table := XLSX.Table(&saved, "text", "nothing", "number")
	for _, text := range texts {
		table.Add(text, nil, 0.5)
	}
	if err := table.Close(); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&saved)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := file.GetRows(sheet)
	if err != nil || len(rows) != len(texts)+1 {
		t.Fatalf("got %q (%v)", rows, err)
	}
	for i, text := range texts {
		textKind, _ := file.GetCellType(sheet, fmt.Sprint("A", i+2))
		numberKind, _ := file.GetCellType(sheet, fmt.Sprint("C", i+2))
		if !slices.Equal(rows[i+1], []string{text, "", "0.5"}) || textKind != excelize.CellTypeInlineString || numberKind == textKind {
			t.Errorf("%q came back as %q, in cells of the types %v and %v", text, rows[i+1], textKind, numberKind)
		}
	}
}
