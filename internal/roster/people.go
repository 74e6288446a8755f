package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/botarena/botarena/internal/problem"
)

// maxCellLength bounds a real name or a student id, in characters.
const maxCellLength = 200

var (
	// shortened matches what a spreadsheet makes of a long number, or of one in a column that is too narrow.
	shortened = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d([.,]\d+)?[eE]\+\d+|#{3,})$`) })
	// failedFormula matches #N/A and its kin.
	failedFormula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!)$`) })
	// summary matches the start of a last row that counts the people above it.
	summary = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:total|合計|総計|計|以上)($|[\s:\d])`) })
)

func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

// tidy trims a cell, puts it on one line, and drops what is invisible. An ideographic space within a name stays.
func tidy(cell string) string {
	visible := strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) && r != '\u3000':
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf) && r != '\u200c' && r != '\u200d': // some scripts spell with joiners
			return -1
		}
		return r
	}, cell)
	return strings.Join(strings.FieldsFunc(strings.TrimSpace(visible), func(r rune) bool { return r == ' ' }), " ")
}

// plainID makes full-width digits ordinary, and drops the marks by which spreadsheets are told to keep leading zeros.
func plainID(cell string) string {
	id := norm.NFKC.String(cell)
	if strings.HasPrefix(id, `="`) && strings.HasSuffix(id, `"`) {
		id = strings.Trim(id[1:], `"`)
	}
	return strings.TrimPrefix(id, "'")
}

// fullName puts the family name first where names are written so.
func fullName(family, given string) string {
	if strings.ContainsFunc(family, func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
	}) {
		return strings.TrimSpace(family + " " + given)
	}
	return strings.TrimSpace(given + " " + family)
}

func (r *Roster) readPeople(header row, rows []row) {
	seen := map[Person]int{}
	for i, line := range rows {
		if slices.Equal(line.cells, header.cells) {
			r.Notes = append(r.Notes, Remarkf(line.number, "It repeats the header, and is skipped."))
			continue
		}
		if i == len(rows)-1 && i > 0 && summary().MatchString(norm.NFKC.String(tidy(strings.Join(line.cells, " ")))) {
			r.Notes = append(r.Notes, Remarkf(line.number, "It looks like a total, and is skipped."))
			continue
		}
		person, ok := r.readPerson(line)
		if !ok {
			continue
		}
		// Two rows with only the same real name may be two people, so they are left for the caller to refuse.
		if first, repeated := seen[person]; repeated && person.Name+person.StudentID != "" {
			r.Notes = append(r.Notes, Remarkf(line.number, "It repeats row %d, and is skipped.", first))
			continue
		}
		seen[person] = line.number
		person.Row = line.number
		r.People = append(r.People, person)
	}
}

// readPerson leaves Row unset. It adds a remark for a row that it does not return.
func (r *Roster) readPerson(line row) (Person, bool) {
	troubles := len(r.Troubles)
	if r.Sheet == "" && len(line.cells) > len(r.Columns) {
		r.Troubles = append(r.Troubles, Remarkf(line.number,
			"It has more cells than the header. Give every column a heading, and put quotation marks round a name that has a comma."))
	}
	cells := map[Field]string{}
	for i, column := range r.Columns {
		if column.Field != Ignored {
			cells[column.Field] = tidy(line.cell(i))
			r.checkCell(line.number, column, cells[column.Field])
		}
	}
	person := Person{
		Name:      cells[Name],
		RealName:  cmp.Or(cells[RealName], fullName(cells[FamilyName], cells[GivenName])),
		StudentID: plainID(cells[StudentID]),
		Team:      cells[Team],
	}
	switch {
	case lettersOf(person.Name+person.RealName+person.StudentID+person.Team) == "": // such as a ruled line
		r.Notes = append(r.Notes, Remarkf(line.number, "It names nobody, and is skipped."))
		return person, false
	case person == Person{Team: person.Team}:
		r.Troubles = append(r.Troubles, Remarkf(line.number, "It has a team, but no name or student id."))
	}
	return person, len(r.Troubles) == troubles
}

func (r *Roster) checkCell(number int, column Column, text string) {
	switch length := utf8.RuneCountInString(text); {
	case length > maxCellLength:
		r.Troubles = append(r.Troubles, Remarkf(number, "“%s” has %d characters, and the limit is %d.", column.Heading, length, maxCellLength))
	case strings.ContainsRune(text, utf8.RuneError):
		r.Troubles = append(r.Troubles, Remarkf(number, "“%s” has characters that cannot be read. Save the file as .xlsx, or as CSV in UTF-8.", column.Heading))
	case failedFormula().MatchString(text):
		r.Troubles = append(r.Troubles, Remarkf(number, "“%s” is %s, the error of a formula.", column.Heading, text))
	case shortened().MatchString(text):
		r.Troubles = append(r.Troubles, Remarkf(number, "“%s” is %s, which has lost digits. Format that column as text, and save again.", column.Heading, text))
	}
}

// Typed tidies a person who was typed into a form as it does a file's row. It needs an account name.
func Typed(typed Person) (Person, error) {
	person := Person{Name: tidy(typed.Name), RealName: tidy(typed.RealName), StudentID: plainID(tidy(typed.StudentID)), Team: tidy(typed.Team), Row: 1}
	if person.Name == "" {
		return person, problem.New(problem.Invalid, "give the name of the participant's account")
	}
	if max(utf8.RuneCountInString(person.RealName), utf8.RuneCountInString(person.StudentID)) > maxCellLength {
		return person, problem.New(problem.Invalid, "a real name or a student id has at most %d characters", maxCellLength)
	}
	return person, nil
}
