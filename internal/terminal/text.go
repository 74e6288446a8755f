// Package terminal writes for a person at a terminal: text made harmless, colour, tables and progress.
// It knows nothing of games, bots or the server.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text spells out the bytes and characters that a terminal would obey instead of showing.
// Whatever a bot, a compiler or a server wrote goes through it. Line ends and tabs stay.
func Text(s string) string {
	return escape(strings.ReplaceAll(s, "\r\n", "\n"), "\n\t")
}

// Line is Text for something that must stay on one line, such as a name.
func Line(s string) string { return escape(s, "") }

// Word quotes an argument for a command that a person may copy into a shell.
func Word(s string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=@+,", r)
	}
	if s == "" || strings.ContainsFunc(s, special) {
		s = "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
	}
	return Line(s)
}

func escape(s, kept string) string {
	var safe strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case strings.ContainsRune(kept, r):
			safe.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&safe, `\x%02x`, s[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
		s = s[size:]
	}
	return safe.String()
}
