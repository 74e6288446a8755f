package source

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\xef\xbb\xbf"

// IsText reports whether content is text in some encoding, as opposed to a picture or a program.
func IsText(content []byte) bool {
	head := content[:min(len(content), 1024)]
	wide, _ := wideEncoding(head)
	if wide != nil || bytes.IndexByte(head, 0) < 0 {
		return true
	}
	// A stray NUL in a comment or a string does not make a file binary.
	controls := 0
	for _, b := range head {
		if b < '\t' || '\r' < b && b < ' ' {
			controls++
		}
	}
	return 100*controls < len(head)
}

// mixedUTF8 names UTF-8 into which a few Windows-1252 characters were pasted.
const mixedUTF8 = "UTF-8 + Windows-1252"

// EncodingOf guesses the name of a text's encoding. It is empty for UTF-8, and for what is not text.
func EncodingOf(content []byte) string {
	if wide, name := wideEncoding(content); wide != nil {
		return name
	}
	content = bytes.TrimPrefix(content, []byte(byteOrderMark))
	if utf8.Valid(content) || !IsText(content) {
		return ""
	}
	if found := codingComment().FindSubmatch(content); found != nil {
		label := string(found[2])
		if declared := encodingNamed(label); declared != nil && !bytes.ContainsRune(convert(declared, content), utf8.RuneError) {
			return label
		}
	}
	return legacyEncodingOf(content)
}

// encodingNamed knows the labels of the web, and Python's and Ruby's spellings of them. It returns nil for any other.
func encodingNamed(label string) encoding.Encoding {
	named, _ := htmlindex.Get(strings.NewReplacer("cp932", "sjis", "cp936", "gbk", "cp949", "euc-kr", "cp950", "big5",
		"latin-1", "latin1", "euc_", "euc-", "koi8_", "koi8-").Replace(strings.ToLower(label)))
	return named
}

// Decode returns content, whose encoding is named as by EncodingOf, in UTF-8 without a byte order mark.
func Decode(content []byte, from string) []byte {
	if wide, name := wideEncoding(content); wide != nil && name == from {
		return convert(wide, content)
	}
	content = bytes.TrimPrefix(content, []byte(byteOrderMark))
	if from == mixedUTF8 {
		text, _ := mendUTF8(content)
		return text
	}
	if named := encodingNamed(from); named != nil {
		return convert(named, content)
	}
	return content
}

// Composed returns a name with each letter and its accents as one character (NFC), as editors write
// them. A Mac stores them apart, and then Linux does not find the file that the code names.
func Composed(name string) string { return norm.NFC.String(name) }

// codingComment matches the comment by which Python and Ruby are told a file's encoding.
var codingComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A((?:.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)`)
})

// wideEncoding recognises UTF-16 and UTF-32 by a byte order mark, or UTF-16 by the zero half of
// its ASCII characters.
func wideEncoding(content []byte) (encoding.Encoding, string) {
	starts := func(mark string) bool { return bytes.HasPrefix(content, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "UTF-32"
	case starts("\xff\xfe"), starts("\xfe\xff"):
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), "UTF-16"
	}
	head := content[:min(len(content), 1024)]
	var little, big int
	for i := 0; i+1 < len(head); i += 2 {
		switch first, second := head[i], head[i+1]; {
		case first == 0 && second == 0:
			return nil, ""
		case second == 0 && first < utf8.RuneSelf:
			little++
		case first == 0 && second < utf8.RuneSelf:
			big++
		}
	}
	switch enough := len(head) / 8; {
	case little > enough && little > big:
		return utf16.UTF16(utf16.LittleEndian, utf16.IgnoreBOM), "UTF-16"
	case big > enough:
		return utf16.UTF16(utf16.BigEndian, utf16.IgnoreBOM), "UTF-16"
	}
	return nil, ""
}

// convert cannot fail: these decoders write U+FFFD for what they cannot read.
func convert(from encoding.Encoding, content []byte) []byte {
	text, _ := from.NewDecoder().Bytes(content)
	return text
}

// mendUTF8 reads UTF-8 into which a few Windows-1252 characters were pasted.
func mendUTF8(content []byte) (text []byte, ok bool) {
	var wellFormed, stray int
	for len(content) > 0 {
		c, size := utf8.DecodeRune(content)
		if size > 1 {
			wellFormed++
		} else if c == utf8.RuneError {
			c = charmap.Windows1252.DecodeByte(content[0])
			stray++
		}
		text, content = utf8.AppendRune(text, c), content[size:]
	}
	return text, wellFormed > 3*stray
}
