package source

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/botarena/botarena/internal/locale"
)

// CleanFile returns a file as UTF-8 text with plain line ends and no Markdown fence, and says what
// it changed. Every line keeps its number. A file that is not text stays as it is.
func CleanFile(name string, content []byte) (text []byte, notes []locale.Text) {
	return CleanFileAs(name, content, EncodingOf(content))
}

// CleanFileAs is CleanFile for a file whose encoding EncodingOf has named before.
func CleanFileAs(name string, content []byte, from string) (text []byte, notes []locale.Text) {
	if !IsText(content) {
		return content, nil
	}
	note := func(english string, args ...any) {
		notes = append(notes, locale.Sprintf("%s: %s", name, locale.Sprintf(english, args...)))
	}
	text = Decode(content, from)
	if from != "" {
		note("converted from %s to UTF-8", from)
		text = codingComment().ReplaceAll(text, []byte("${1}utf-8"))
	} else if len(text) < len(content) {
		note("removed the byte order mark (BOM)")
	}
	if bytes.Contains(text, []byte("\r\n")) {
		note("converted CRLF line ends")
		text = carriageReturns().ReplaceAll(text, []byte("\n"))
	} else if bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\n")) {
		note("converted CR line ends")
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if trimmed := bytes.TrimRight(text, "\x00\x1a"); len(trimmed) < len(text) {
		note("removed an end-of-file mark")
		text = trimmed
	}
	if code, ok := unfence(text); ok && !strings.EqualFold(path.Ext(name), ".md") {
		note("removed the Markdown fence around the code")
		text = code
	}
	return text, notes
}

var (
	carriageReturns = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\r+\n`) })
	// A fence may follow a few lines of prose, but nothing that could have opened a string or a comment.
	openingFence = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("\\A\\s*((?:[^\n{};=<\"`]*\n){0,8}?)[ \t]*(```+|~~~+)[ \t]*[\\w+#.:-]*[ \t]*\n")
	})
)

// unfence returns the code inside a Markdown fence, on the lines where it stood.
func unfence(text []byte) (code []byte, ok bool) {
	found := openingFence().FindSubmatch(text)
	if found == nil || bytes.Contains(found[1], []byte("'''")) || bytes.Contains(found[1], []byte("/*")) {
		return nil, false
	}
	body := text[len(found[0]):]
	end := bytes.LastIndex(body, found[2])
	lineStart := bytes.LastIndexByte(body[:max(end, 0)], '\n') + 1
	switch {
	case end >= 0 && (len(bytes.TrimSpace(body[lineStart:end])) == 0 || len(bytes.TrimSpace(body[end+len(found[2]):])) == 0):
		body = body[:end]
	case len(found[1]) > 0:
		return nil, false
	}
	return append(bytes.Repeat([]byte("\n"), bytes.Count(found[0], []byte("\n"))), body...), true
}
