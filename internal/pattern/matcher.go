package pattern

import "unicode/utf8"

// A match that fails late, such as a comment that is never closed, reads far ahead, and a text
// full of those would take quadratic time. So once a Matcher has read its text maxRereads times
// over in vain, it looks no more than shortSight bytes ahead.
const (
	maxRereads = 16
	shortSight = 128
)

// Matcher tries a pattern at chosen places of one text, in time linear in the text's length.
type Matcher struct {
	*compiled
	text []byte
	// patience is how many more bytes may be read in vain.
	patience int
}

// In returns a Matcher for a text.
func (p Pattern) In(text []byte) *Matcher {
	return &Matcher{compiled: p.usable(), text: text, patience: maxRereads * (len(text) + 1024)}
}

// CanStartWith reports whether a match that is not empty could start with this byte.
func (p Pattern) CanStartWith(b byte) bool {
	c := p.usable()
	return c != nil && c.anchored.firstBytes()[b]
}

// EndOfMatchAt returns the end of the match that starts at an offset, or -1.
func (m *Matcher) EndOfMatchAt(start int) int {
	if m.compiled == nil || start < len(m.text) && !utf8.RuneStart(m.text[start]) {
		return -1
	}
	limit := len(m.text)
	if m.patience < 0 {
		limit = min(limit, start+shortSight)
	}
	end, read := m.anchored.matchAt(m.text, start, limit)
	m.patience -= read - max(end, start)
	return end
}

// Groups returns the match between two offsets, and then its groups.
func (m *Matcher) Groups(start, end int) []string {
	match := string(m.text[start:end])
	groups := m.groups().FindStringSubmatch(m.likeByteAt(start-1) + match + m.likeByteAt(end))
	if groups == nil {
		return []string{match}
	}
	groups[0] = match
	return groups
}

// likeByteAt returns a character that ^, $ and \b cannot tell from the one at an offset.
func (m *Matcher) likeByteAt(offset int) string {
	if offset < 0 || offset >= len(m.text) {
		return "\n"
	}
	return string(contextRunes[contextAfter(rune(m.text[offset]))])
}
