package roster

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/problem"
)

// Field is what a column holds.
type Field string

// The fields. A real name may also come in two columns.
const (
	Ignored    Field = ""
	Name       Field = "name"
	RealName   Field = "real_name"
	FamilyName Field = "family_name"
	GivenName  Field = "given_name"
	StudentID  Field = "student_id"
	Team       Field = "team"
)

// Column is a heading, and what it was taken for.
type Column struct {
	Heading string
	Field   Field
	// Guessed marks account names under a heading that could also mean real names.
	Guessed bool
}

// meaning is what a heading may stand for. A vague one gives way to a clear one for the same field.
type meaning struct {
	field Field
	vague bool
}

// headings are written as lettersOf makes them.
var headings = map[meaning]string{
	{Name, false}: "username user login loginname loginid userid account accountname handle nickname " +
		"ユーザー名 ユーザ名 ユーザー ユーザ ユーザーネーム ユーザーid ユーザid アカウント アカウント名 ログイン名 ログインid ニックネーム ハンドルネーム",
	{Name, true}:        "name names 名前 なまえ",
	{RealName, false}:   "realname fullname studentname legalname 氏名 本名 実名 姓名 フルネーム 学生氏名 生徒氏名 学生名 生徒名 漢字氏名 氏名漢字 受講者名",
	{RealName, true}:    "student participant お名前 学生 生徒 参加者",
	{FamilyName, false}: "lastname familyname surname 姓 名字 苗字",
	{GivenName, false}:  "firstname givenname forename 名",
	{StudentID, false}: "studentid studentnumber studentno idnumber sisuserid matriculationnumber rollnumber rollno " +
		"学籍番号 学生番号 学生証番号 生徒番号 学番 学生id 学籍id 生徒id",
	{StudentID, true}: "id 出席番号",
	{Team, false}:     "team teamname チーム チーム名",
	{Team, true}:      "group groupname 班 班名 グループ グループ名",
}

// lettersOf drops case, width, spaces and punctuation.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(text))
}

func meaningOf(heading string) meaning {
	const longestHeading = 200
	if len(heading) > longestHeading {
		return meaning{}
	}
	keys := []string{lettersOf(heading)}
	// A remark in brackets changes nothing, unless it says that the column is how a name is pronounced.
	if bracket := strings.IndexAny(heading, "(（[【"); bracket > 0 && !isPronunciation(keys[0]) {
		keys = append(keys, lettersOf(heading[:bracket]))
	}
	for _, key := range keys {
		for m, words := range headings {
			if strings.Contains(" "+words+" ", " "+key+" ") {
				return m
			}
		}
	}
	return meaning{}
}

func isPronunciation(key string) bool {
	return slices.ContainsFunc([]string{"カナ", "かな", "ガナ", "がな", "よみ", "読み", "ローマ字", "英字", "kana"},
		func(word string) bool { return strings.Contains(key, word) })
}

// headerSearchRows is how many rows of titles and remarks may come before the header.
const headerSearchRows = 30

// header is a table's row of headings. Its score is 0 when there is none.
type header struct {
	index    int
	score    int
	cells    []string
	meanings []meaning
}

// findHeader returns the first row that names the most fields. It must name one that tells people apart.
func findHeader(t table) header {
	var best header
	for i, r := range t.rows[:min(len(t.rows), headerSearchRows)] {
		h := header{index: i, cells: r.cells}
		fields := map[Field]bool{}
		for _, cell := range r.cells {
			m := meaningOf(cell)
			h.meanings = append(h.meanings, m)
			fields[m.field] = true
		}
		delete(fields, Ignored)
		h.score = len(fields)
		delete(fields, Team)
		if len(fields) > 0 && h.score > best.score {
			best = h
		}
	}
	return best
}

func (h header) has(field Field) bool { return slices.Contains(h.meanings, meaning{field, false}) }

// columns gives each field to at most one column.
func (h header) columns(options Options) ([]Column, error) {
	hasRealNames := h.has(RealName) || h.has(GivenName) || h.has(FamilyName)
	columns := make([]Column, len(h.meanings))
	taken := map[Field]string{}
	for i, m := range h.meanings {
		columns[i].Heading = tidy(h.cells[i])
		if m == (meaning{Name, true}) && !hasRealNames && (h.has(Name) || options.RealNames) {
			m.field = RealName
		}
		if m.field == Ignored || m.vague && h.has(m.field) {
			continue
		}
		if earlier, ok := taken[m.field]; ok {
			return nil, problem.New(problem.Invalid, "the columns %q and %q mean the same; rename or remove one", earlier, columns[i].Heading)
		}
		taken[m.field] = columns[i].Heading
		columns[i].Field = m.field
		columns[i].Guessed = m == meaning{Name, true} && !hasRealNames
	}
	return columns, nil
}
