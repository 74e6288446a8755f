package roster_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
)

const plain = "name,real name,student id,team\naiko,山田 愛子,00123,赤\nben,Ben Ode,00045,\n"

var plainPeople = []string{"aiko|山田 愛子|00123|赤", "ben|Ben Ode|00045|"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func encode(to encoding.Encoding, text string) string { return must(to.NewEncoder().String(text)) }

func people(r roster.Roster) (all []string) {
	for _, p := range r.People {
		all = append(all, strings.Join([]string{p.Name, p.RealName, p.StudentID, p.Team}, "|"))
	}
	return all
}

func remarks(all []roster.Remark) string {
	var text strings.Builder
	for _, remark := range all {
		fmt.Fprintf(&text, "%d: %s\n", remark.Row, remark.Text.EN)
	}
	return text.String()
}

func wantPeople(t *testing.T, content string, options roster.Options, want ...string) roster.Roster {
	t.Helper()
	r, err := roster.Read([]byte(content), options)
	if err != nil || len(r.Troubles) > 0 || !slices.Equal(people(r), want) {
		t.Errorf("read %q with troubles %q and error %v, want %q", people(r), remarks(r.Troubles), err, want)
	}
	return r
}

func TestTheSameRosterHoweverItIsSaved(t *testing.T) {
	tabs := strings.ReplaceAll(plain, ",", "\t")
	_, body, _ := strings.Cut(plain, "\n")
	for name, content := range map[string]string{
		"plain":                plain,
		"semicolons":           "Class 2, spring\n" + strings.ReplaceAll(plain, ",", ";"),
		"Excel's sep line":     "sep=;\n" + strings.ReplaceAll(plain, ",", ";"),
		"BOM and CRLF":         "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(plain, "\n", "\r"),
		"UTF-16":               encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs),
		"UTF-16BE, no BOM":     encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), tabs),
		"Shift_JIS":            encode(japanese.ShiftJIS, plain),
		"Japanese, Shift_JIS":  encode(japanese.ShiftJIS, "情報科学 名簿\n\nユーザー名,氏　名,学籍番号,チーム\n"+body),
		"名前 beside 氏名":         "名前,氏名（漢字）,学生番号,班\n" + body,
		"name beside username": "Username,Name,Student No.,Group\n" + body,
		"title and empty rows": "Name:,Game AI\n,,,\n" + strings.ReplaceAll(plain, "\n", "\n\n,,,\n"),
		"another case":         " NAME , Real_Name ,ＳＴＵＤＥＮＴ　ＩＤ,Team*\n" + body,
		"full-width digits":    strings.Replace(plain, "00123", "００１２３", 1),
		"guarded zeros":        strings.NewReplacer("00123", `="00123"`, "00045", "'00045").Replace(plain),
		"invisible characters": strings.NewReplacer("aiko", "\u200baiko\u00a0", "Ben Ode", "\"Ben\nOde\"").Replace(plain),
		"other columns":        "No.,氏名（カナ）,姓,名,ID,student id,login,team\n1,ヤマダ,山田,愛子,7,00123,aiko,赤\n2,,Ode,Ben,8,00045,ben\n",
		"ruled lines":          "```\n" + strings.Replace(plain, "\n", "\n---,---\n", 1) + "```\n",
		"repeats and a total":  plain + plain + "合計 2名\n",
	} {
		t.Run(name, func(t *testing.T) { wantPeople(t, content, roster.Options{}, plainPeople...) })
	}
}

func TestNamesAlone(t *testing.T) {
	wantPeople(t, "氏名\n山田　太郎\n髙橋 花\n", roster.Options{}, "|山田　太郎||", "|髙橋 花||")
	wantPeople(t, encode(japanese.ShiftJIS, "氏名\n髙橋 凜\n"), roster.Options{}, "|髙橋 凜||")
	wantPeople(t, encode(charmap.Windows1252, "full name\nMüller, José\n"), roster.Options{}, "|Müller, José||")
	wantPeople(t, "name,real name\nbob,Robert \"Bob\" Ode\n\"Al\" B,Al\n", roster.Options{}, `bob|Robert "Bob" Ode||`, `"Al" B|Al||`)
	wantPeople(t, "名前\n山田太郎\n", roster.Options{RealNames: true}, "|山田太郎||")
	if r := wantPeople(t, "名前\n山田太郎\n", roster.Options{}, "山田太郎|||"); !r.Columns[0].Guessed {
		t.Error("a heading that may mean real names is not marked as a guess")
	}
}

func TestTroublesNameTheirRowAndCause(t *testing.T) {
	r := must(roster.Read([]byte("Title\n\nname,student id,team\nok,1,\nbig,2.02401E+11,\n,,red\nDoe,Jane,3,red\nlost,#N/A,\nok,1,\n"), roster.Options{}))
	for _, want := range []string{"5: “student id” is 2.02401E+11, which has lost digits", "6: It has a team, but no name", "7: It has more cells", "8: “student id” is #N/A"} {
		if !strings.Contains(remarks(r.Troubles), want) {
			t.Errorf("the troubles lack %q:\n%s", want, remarks(r.Troubles))
		}
	}
	if got := remarks(r.Notes); r.HeaderRow != 3 || got != "9: It repeats row 4, and is skipped.\n" {
		t.Errorf("header in row %d, notes %q", r.HeaderRow, got)
	}
}

func workbook(fill func(*excelize.File)) string {
	book := excelize.NewFile()
	defer book.Close()
	fill(book)
	return must(book.WriteToBuffer()).String()
}

func addSheet(book *excelize.File, name string, rows ...[]any) {
	must(book.NewSheet(name))
	for i, cells := range rows {
		must(0, book.SetSheetRow(name, fmt.Sprint("A", i+1), &cells))
	}
}

func TestWorkbook(t *testing.T) {
	content := workbook(func(book *excelize.File) {
		addSheet(book, "Sheet1", []any{"Read me first"})
		addSheet(book, "Old", []any{"name"}, []any{"gone"})
		must(0, book.SetSheetVisible("Old", false))
		addSheet(book, "名簿", []any{"Spring"}, nil, []any{"name", "学籍番号", "team"},
			[]any{"aiko", 123, "red"}, []any{"ben", 202400123456789}, nil, []any{"chie", "007", nil, "a remark"})
		must(0, book.MergeCell("名簿", "C4", "C5"))
		must(0, book.SetCellStyle("名簿", "B4", "B4", must(book.NewStyle(&excelize.Style{CustomNumFmt: new("00000")}))))
		must(0, book.SetCellStyle("名簿", "B5", "B5", must(book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}}))))
	})
	r := wantPeople(t, content, roster.Options{}, "aiko||00123|red", "ben||202400123456789|red", "chie||007|")
	if r.Sheet != "名簿" || len(r.People) != 3 || r.People[2].Row != 7 {
		t.Errorf("read %+v", r)
	}
}

func TestSeveralSheetsAreAChoice(t *testing.T) {
	content := workbook(func(book *excelize.File) {
		addSheet(book, "A", []any{"name"}, []any{"aiko"})
		addSheet(book, "B", []any{"name"}, []any{"ben"})
	})
	for _, sheet := range []string{"", "C"} {
		_, err := roster.Read([]byte(content), roster.Options{Sheet: sheet})
		if refusal := problem.From(err); refusal == nil || !reflect.DeepEqual(refusal.Choices, []string{"A", "B"}) {
			t.Errorf("sheet %q: %v", sheet, err)
		}
	}
	wantPeople(t, content, roster.Options{Sheet: "A"}, "aiko|||")
}

func zipOf(name, content string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	must(must(w.Create(name)).Write([]byte(content)))
	must(0, w.Close())
	return archive.String()
}

func numbered(count int) string {
	var text strings.Builder
	text.WriteString("name\n")
	for i := range count {
		fmt.Fprintln(&text, "p", i)
	}
	return text.String()
}

func TestRefusalsOfAWholeFile(t *testing.T) {
	if r := must(roster.Read([]byte(numbered(roster.MaxPeople)), roster.Options{})); len(r.People) != roster.MaxPeople {
		t.Errorf("read %d of the most people allowed", len(r.People))
	}
	whole := workbook(func(book *excelize.File) { addSheet(book, "A", []any{"name"}, []any{"aiko"}) })
	for name, c := range map[string]struct{ content, want string }{
		"empty":          {"", "no header"},
		"no header":      {"aiko,1\nben,2\n", "no header"},
		"only a header":  {"name,team\n", "nobody below the header in row 1"},
		"same column":    {"name,student id,学籍番号\na,1,2\n", `"student id" and "学籍番号"`},
		"open quote":     {"name,note\naiko,\"late\nben,\nchie,\n", "opens in row 2"},
		"xls":            {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"},
		"picture":        {"\x89PNG\r\n\x1a\n\x00\x00\x00\x0d\x00\x00\x00\x01", "not a spreadsheet"},
		"another zip":    {zipOf("content.xml", "<x/>"), "not a spreadsheet"},
		"cut short":      {whole[:len(whole)/2], "damaged"},
		"too many":       {numbered(roster.MaxPeople + 1), "at most 5000 people"},
		"far too many":   {numbered(100_000), "at most 5000 people"},
		"too large":      {strings.Repeat("x", roster.MaxBytes+1), "at most 2 MiB"},
		"large unpacked": {zipOf("xl/sharedStrings.xml", strings.Repeat(" ", 17<<20)), "at most 2 MiB"},
	} {
		_, err := roster.Read([]byte(c.content), roster.Options{})
		if problem.From(err) == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a refusal with %q", name, err, c.want)
		}
	}
}
