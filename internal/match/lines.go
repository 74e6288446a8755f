package match

import (
	"bytes"

	"github.com/botarena/botarena/internal/locale"
)

// MaxLineBytes is how far into an answer its line end must come.
const MaxLineBytes = 10_000

// lines cuts a bot's stdout at LF, CR and CR LF. Surplus lines wait for later turns.
type lines struct {
	unread bytes.Buffer
	// afterCR means that an LF that comes next belongs to the previous line.
	afterCR bool
}

// hasLine reports whether a whole line is waiting.
func (l *lines) hasLine() bool {
	l.skipLF()
	return bytes.ContainsAny(l.unread.Bytes(), "\r\n")
}

func (l *lines) skipLF() {
	if l.afterCR && l.unread.Len() > 0 {
		if l.unread.Bytes()[0] == '\n' {
			l.unread.Next(1)
		}
		l.afterCR = false
	}
}

// next returns the next line if it is complete. endless means that it never can be.
func (l *lines) next() (line string, complete, endless bool) {
	l.skipLF()
	window := l.unread.Bytes()[:min(l.unread.Len(), MaxLineBytes)]
	end := bytes.IndexAny(window, "\r\n")
	if end < 0 {
		return "", false, len(window) == MaxLineBytes
	}
	line, l.afterCR = string(window[:end]), window[end] == '\r'
	l.unread.Next(end + 1)
	return line, true, false
}

func aheadOfInput(turn int) locale.Text {
	return locale.Sprintf(
		"the bot prints more lines than it is asked for: what counted on turn %d was printed before it had read that turn's input, "+
			"so its moves come late. Look for an empty line or debug text on stdout", turn)
}
