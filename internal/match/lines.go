package match

import "bytes"

// MaxLineBytes is how far into an answer its line end must come.
const MaxLineBytes = 10_000

// lines cuts a bot's stdout at LF, CR and CR LF. Surplus lines wait for later turns.
type lines struct {
	unread bytes.Buffer
	// afterCR means that an LF that comes next belongs to the previous line.
	afterCR bool
}

// next returns the next line if it is complete. endless means that it never can be.
func (l *lines) next() (line string, complete, endless bool) {
	if l.afterCR && l.unread.Len() > 0 {
		if l.unread.Bytes()[0] == '\n' {
			l.unread.Next(1)
		}
		l.afterCR = false
	}
	window := l.unread.Bytes()[:min(l.unread.Len(), MaxLineBytes)]
	end := bytes.IndexAny(window, "\r\n")
	if end < 0 {
		return "", false, len(window) == MaxLineBytes
	}
	line, l.afterCR = string(window[:end]), window[end] == '\r'
	l.unread.Next(end + 1)
	return line, true, false
}
