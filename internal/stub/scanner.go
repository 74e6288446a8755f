package stub

import (
	"slices"
	"strings"
	"unicode"
)

// scanner hands out a stub's words, lines and paragraphs.
type scanner struct {
	lines []string
	// lineNumber is that of the current line, from 1, and rest is what is left of it.
	lineNumber int
	rest       string
}

func newScanner(text string) *scanner {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	// Some languages end a comment or a string at such characters.
	text = strings.Map(func(r rune) rune {
		if r != '\n' && (unicode.IsSpace(r) || unicode.IsControl(r)) {
			return ' '
		}
		return r
	}, text)
	lines := strings.Split(strings.TrimRight(text, " \n"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return &scanner{lines: lines}
}

// advance moves to the next line, and reports whether there was one.
func (s *scanner) advance() bool {
	if s.lineNumber == len(s.lines) {
		s.rest = ""
		return false
	}
	s.rest = s.lines[s.lineNumber]
	s.lineNumber++
	return true
}

// word takes the next word from this line or a later one, or returns "" at the end.
func (s *scanner) word() string {
	for s.rest == "" {
		more := s.advance()
		if !more {
			return ""
		}
	}
	word, rest, _ := strings.Cut(s.rest, " ")
	s.rest = strings.TrimSpace(rest)
	return word
}

func (s *scanner) restOfLine() string {
	rest := s.rest
	s.rest = ""
	return rest
}

// paragraph takes the rest of this line, and the lines after it up to a blank one.
func (s *scanner) paragraph() []string {
	var lines []string
	if s.rest == "" {
		s.advance()
	}
	for s.rest != "" {
		lines = append(lines, s.rest)
		s.advance()
	}
	return lines
}

// skipPast moves to the end of the next line that is the marker. It stays, and reports false, if there is none.
func (s *scanner) skipPast(marker string) bool {
	distance := slices.Index(s.lines[s.lineNumber:], marker)
	if distance < 0 {
		return false
	}
	s.lineNumber += distance + 1
	s.rest = ""
	return true
}
