package integrity

import (
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/similar"
)

// These bound a page of matching parts.
const (
	maxShownLines = 8000
	maxShownBytes = 1 << 20
)

// excerpts returns the lines of as many parts as a page can hold, and counts the others. The last may be cut short.
func excerpts(a, b similar.Program, parts []similar.Part) (shown [][2]contest.Excerpt, more int) {
	sides := [2]*quoter{newQuoter(a), newQuoter(b)}
	for i, part := range parts {
		if sides[0].isFull() || sides[1].isFull() {
			return shown, len(parts) - i
		}
		shown = append(shown, [2]contest.Excerpt{sides[0].quote(part.A), sides[1].quote(part.B)})
	}
	return shown, 0
}

// quoter takes lines from one program, until it has taken its share of a page.
type quoter struct {
	program                similar.Program
	lines                  [][]string
	linesTaken, bytesTaken int
}

func newQuoter(program similar.Program) *quoter {
	q := &quoter{program: program}
	for _, file := range program {
		q.lines = append(q.lines, strings.Split(contest.Storable(string(file.Text)), "\n"))
	}
	return q
}

func (q *quoter) isFull() bool { return q.linesTaken >= maxShownLines || q.bytesTaken >= maxShownBytes }

func (q *quoter) quote(span similar.Span) contest.Excerpt {
	excerpt := contest.Excerpt{File: q.program[span.File].Name, First: span.First}
	for _, line := range q.lines[span.File][span.First-1 : span.Last] {
		if q.isFull() {
			excerpt.Lines = append(excerpt.Lines, "…")
			break
		}
		excerpt.Lines = append(excerpt.Lines, line)
		q.linesTaken++
		q.bytesTaken += len(line)
	}
	return excerpt
}
