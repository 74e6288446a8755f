package export

import (
	"strings"
	"testing"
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
		table := format.table(&got, "name", "score", "seed")
		table.add("=1+1", -3, digits("-9007199254740993"))
		table.add(` @SUM(A1),"x"`, 0.5, digits("1"))
		table.add("a;+b;c", true, digits("2"))
		table.add("＝猫", 0, digits("3"))
		if err := table.close(); err != nil || got.String() != want {
			t.Errorf("%s: got %q (%v), want %q", format, got.String(), err, want)
		}
	}
}
