package source

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const fullWidthSpace = '\u3000'

// PlainSpaces replaces no-break, full-width and zero-width spaces in UTF-8 code, except within
// literals, which are the starts and ends of its strings and comments.
func PlainSpaces(text []byte, literals [][2]int) []byte {
	if !HasOddSpaces(text) {
		return text
	}
	wide := strings.Repeat(" ", fullWidthColumns(without(text, literals)))
	var out []byte
	done := 0
	for _, span := range append(slices.Clip(literals), [2]int{len(text), len(text)}) {
		for _, c := range string(text[done:span[0]]) {
			switch {
			case !isOddSpace(c):
				out = utf8.AppendRune(out, c)
			case c == fullWidthSpace:
				out = append(out, wide...)
			case unicode.Is(unicode.Zs, c):
				out = append(out, ' ')
			}
		}
		out, done = append(out, text[span[0]:span[1]]...), span[1]
	}
	return out
}

// without replaces each span by an underscore.
func without(text []byte, spans [][2]int) (rest []byte) {
	done := 0
	for _, span := range spans {
		rest = append(append(rest, text[done:span[0]]...), '_')
		done = span[1]
	}
	return append(rest, text[done:]...)
}

func isOddSpace(c rune) bool {
	return c >= utf8.RuneSelf && (unicode.Is(unicode.Zs, c) || c == '\u200b' || c == '\u2060' || c == '\ufeff')
}

// fullWidthColumns says how many columns a full-width space stands for. It looks two wide, but
// people also type it for one space or for a whole level, so the width is taken under which the
// indentation is most regular.
func fullWidthColumns(code []byte) int {
	best, fewest := 0, 0
	for _, width := range []int{2, 4, 1} {
		if faults := indentationFaults(code, width); best == 0 || faults < fewest {
			best, fewest = width, faults
		}
	}
	return best
}

// indentationFaults counts the lines that go deeper when the line before opened no block, or stay
// when it did, or return to a depth that was never open.
func indentationFaults(code []byte, width int) int {
	faults, open, opensBlock := 0, []int{0}, false
	for line := range bytes.Lines(code) {
		rest := bytes.TrimLeftFunc(line, unicode.IsSpace)
		if len(rest) == 0 {
			continue
		}
		indent := line[:len(line)-len(rest)]
		depth := utf8.RuneCount(indent) + (width-1)*bytes.Count(indent, []byte(string(fullWidthSpace)))
		deeper := depth > open[len(open)-1]
		if deeper {
			open = append(open, depth)
		}
		for depth < open[len(open)-1] {
			open = open[:len(open)-1]
		}
		if deeper != opensBlock || depth != open[len(open)-1] {
			faults++
		}
		rest = bytes.TrimRight(rest, " \t\n_")
		opensBlock = bytes.HasSuffix(rest, []byte(":")) || bytes.HasSuffix(rest, []byte("{"))
	}
	return faults
}

// HasOddSpaces reports whether PlainSpaces could change a text.
func HasOddSpaces(text []byte) bool { return bytes.ContainsFunc(text, isOddSpace) }
