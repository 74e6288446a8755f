package source

import (
	"bytes"
	"math"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\xef\xbb\xbf"

// IsText reports whether content is text in some encoding, as opposed to a picture or a program.
func IsText(content []byte) bool {
	head := content[:min(len(content), 1024)]
	wide, _ := wideEncoding(head)
	return wide != nil || bytes.IndexByte(head, 0) < 0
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
	_, name := decodeLegacy(content)
	return name
}

// encodingNamed knows the labels of the web, and Python's and Ruby's spellings of them. It returns nil for any other.
func encodingNamed(label string) encoding.Encoding {
	named, _ := htmlindex.Get(strings.NewReplacer("cp932", "sjis", "cp936", "gbk", "cp949", "euc-kr", "cp950", "big5",
		"latin-1", "latin1", "euc_", "euc-", "koi8_", "koi8-").Replace(strings.ToLower(label)))
	return named
}

// decode returns content in UTF-8, without a byte order mark.
func decode(content []byte, from string) []byte {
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

// A reading is one guess at an unlabelled encoding.
type reading struct {
	name     string
	encoding encoding.Encoding
	// common reports whether a double-byte character with this first byte is in everyday use.
	common func(lead byte) bool
	// frequent holds characters that are typical of comments in the encoding's language.
	frequent string
}

const (
	frequentJapanese = "移動数値座標距離最短経路探索敵味方自分初期化入力出計算評価関処理更新配列盤面壁餌取得判定場合時間幅高優先表示可能速度位置方向目標地図行列回番近次現在残点変換結果設読込"
	frequentChinese  = "的是不了在有我个这们中到为和地图移动数据距离最短路径搜索敌人初始化输入出计算评估函处理更新如果没读取位置标豆子近吃每回合方向速度时间目标墙当前分格点可以能对手己列表"
)

// decodeLegacy picks the encoding under which content looks most like human writing.
func decodeLegacy(content []byte) (text []byte, from string) {
	if utf8.Valid(content) {
		return content, ""
	}
	if mended, ok := mendUTF8(content); ok {
		return mended, mixedUTF8
	}
	best := math.MinInt
	for _, r := range []reading{
		{name: "Windows-1252", encoding: charmap.Windows1252},
		{"Shift_JIS", japanese.ShiftJIS, func(b byte) bool { return b <= 0x83 || 0x88 <= b && b <= 0x98 }, frequentJapanese},
		// GBK wins a tie with EUC-JP, which only text without any kana can give.
		{"GBK", simplifiedchinese.GBK, func(b byte) bool { return 0xa1 <= b && b <= 0xa3 || 0xb0 <= b && b <= 0xd7 }, frequentChinese},
		{"EUC-JP", japanese.EUCJP, func(b byte) bool { return b == 0x8e || 0xa1 <= b && b <= 0xa5 || 0xb0 <= b && b <= 0xcf }, frequentJapanese},
	} {
		decoded := convert(r.encoding, content)
		if score := r.score([]rune(string(decoded))); score > best {
			best, text, from = score, decoded, r.name
		}
	}
	return text, from
}

// score gives about two points for each byte that reads as something usual.
func (r reading) score(text []rune) int {
	score, encoder := 0, r.encoding.NewEncoder()
	for i, c := range text {
		if c < utf8.RuneSelf {
			continue
		}
		before, after := text[max(i-1, 0)], text[min(i+1, len(text)-1)]
		inWord := isASCIILetter(before) || isASCIILetter(after)
		switch {
		case c == utf8.RuneError:
			score -= 8
		case r.common == nil && inWord && (unicode.IsLetter(c) || c == '’'):
			score += 2
		case r.common == nil && before < utf8.RuneSelf && after < utf8.RuneSelf:
			score++
		case r.common == nil && c == '\u00a0':
			score += 2
		case r.common == nil:
		case isASCIILetter(before) && after < utf8.RuneSelf:
			// A lone ideograph at the end of a Latin word is an accent and the letter after it.
		default:
			if encoded, err := encoder.String(string(c)); err == nil && len(encoded) == 2 && r.common(encoded[0]) {
				score += 4
			}
			if strings.ContainsRune(r.frequent, c) {
				score += 2
			}
		}
	}
	return score
}

func isASCIILetter(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) }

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
