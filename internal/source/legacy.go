package source

import (
	"bytes"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// A reading is one guess at an unlabelled encoding.
type reading struct {
	name     string
	encoding encoding.Encoding
	// score gives about two points for each byte of a character outside ASCII that is usual between these neighbours.
	score func(before, c, after rune) int
}

// Characters that are typical of comments in each language.
const (
	frequentJapanese = "移動数値座標距離最短経路探索敵味方自分初期化入力出計算評価関処理更新配列盤面壁餌取得判定場合時間幅高優先表示可能速度位置方向目標地図行列回番近次現在残点変換結果設読込" +
		"のにはをがとでたしてするなかられりいうくっまこーンストルクッラリ、。"
	frequentSimplified = "的是不了在有我个这们中到为和地图移动数据距离最短路径搜索敌人初始化输入出计算评估函处理更新如果没读取位置标豆子近吃每回合方向速度时间目标墙当前分格点可以能对手己列表用无法文件一定名字，。" +
		"选项错误效参未知使失败设显示建指要行符号类型表存找开关返值状态信息结束功成新大小上下总过"
	frequentTraditional = "的是不了在有我個這們中到為和地圖移動數據距離最短路徑搜尋敵人初始化輸入出計算評估函處理更新如果沒讀取位置標豆子近吃每回合方向速度時間目牆當前分格點可以能對手己列表用無法檔案一定名字，。" +
		"選項錯誤效參未知使失敗設顯示建指要行符號類型存找開關返值狀態訊息結束功成大小上下總過"
	frequentKorean = "이다는의에을를가하고지한로기사서은도리자수시정대어인나일있없아해스그전으적보부상면만제주장구위동치라과여니습합할된되최단거경탐색좌표입출력초화계산현재방향속간우선찾음함값개용성내행" +
		"파오실패설명션버모드문열영사삭추분류터트데메크프처읽쓰업작종료점확변번후회체중않됨필요입원유레소마비바공연결키포미러너진검목록"
	frequentCyrillic = "оеаинтсрвл"
)

// readings are in the order that settles a tie.
func readings() []reading {
	between := func(b, low, high byte) bool { return low <= b && b <= high }
	return []reading{
		{"Windows-1252", charmap.Windows1252, scoreLatin},
		doubleByte("Shift_JIS", japanese.ShiftJIS, frequentJapanese, func(lead, _ byte) bool { return lead <= 0x83 || between(lead, 0x88, 0x98) }),
		doubleByte("GBK", simplifiedchinese.GBK, frequentSimplified, func(lead, trail byte) bool {
			return trail >= 0xa1 && (between(lead, 0xa1, 0xa3) || between(lead, 0xb0, 0xd7))
		}),
		doubleByte("EUC-JP", japanese.EUCJP, frequentJapanese, func(lead, _ byte) bool {
			return lead == 0x8e || between(lead, 0xa1, 0xa5) || between(lead, 0xb0, 0xcf)
		}),
		doubleByte("EUC-KR", korean.EUCKR, frequentKorean, func(lead, trail byte) bool {
			return trail >= 0xa1 && (lead == 0xa1 || between(lead, 0xb0, 0xc8))
		}),
		doubleByte("Big5", traditionalchinese.Big5, frequentTraditional, func(lead, _ byte) bool { return lead == 0xa1 || between(lead, 0xa4, 0xc6) }),
		{"Windows-1251", charmap.Windows1251, scoreCyrillic},
	}
}

// legacyEncodingOf names the encoding under which content looks most like human writing. It is
// empty for UTF-8.
func legacyEncodingOf(content []byte) (name string) {
	if utf8.Valid(content) {
		return ""
	}
	if _, ok := mendUTF8(content); ok {
		return mixedUTF8
	}
	sample, best := linesOutsideASCII(content), math.MinInt
	for _, r := range readings() {
		text, total := []rune(" "+string(convert(r.encoding, sample))+" "), 0
		for i, c := range text {
			if c == utf8.RuneError {
				total -= 8
			} else if c >= utf8.RuneSelf {
				total += r.score(text[i-1], c, text[i+1])
			}
		}
		if total > best {
			best, name = total, r.name
		}
	}
	return name
}

// linesOutsideASCII returns enough of the lines that could tell one encoding from another.
func linesOutsideASCII(content []byte) (sample []byte) {
	const enough = 4 << 10
	for line := range bytes.Lines(content) {
		if bytes.ContainsFunc(line, func(c rune) bool { return c >= utf8.RuneSelf }) {
			sample = append(sample, line...)
		}
		if len(sample) > enough {
			break
		}
	}
	return sample
}

func scoreLatin(before, c, after rune) int {
	inWord := isASCIILetter(before) || isASCIILetter(after)
	switch {
	case inWord && (unicode.IsLetter(c) || c == '’'):
		return 2
	case before < utf8.RuneSelf && after < utf8.RuneSelf:
		return 1
	case c == '\u00a0':
		return 2
	}
	return 0
}

// scoreCyrillic knows that a word has no Latin letter in it, and no capital after a small letter.
func scoreCyrillic(before, c, after rune) int {
	isLetter := func(c rune) bool { return 'А' <= c && c <= 'я' || strings.ContainsRune("ёЁіІїЇєЄў", c) }
	switch {
	case strings.ContainsRune("«»–—№", c):
		return 0
	case !isLetter(c), unicode.IsLower(before) && unicode.IsUpper(c):
		return -3
	case isASCIILetter(before), isASCIILetter(after), !isLetter(before) && !isLetter(after):
		return 0
	case unicode.IsUpper(c) && isLetter(before):
		return 1
	case strings.ContainsRune(frequentCyrillic, c):
		return 3
	}
	return 2
}

// doubleByte is a reading in which common reports whether a character with these bytes is in everyday use.
func doubleByte(name string, e encoding.Encoding, frequent string, common func(lead, trail byte) bool) reading {
	encoder := e.NewEncoder()
	return reading{name, e, func(before, c, after rune) (score int) {
		if isASCIILetter(before) && after < utf8.RuneSelf {
			return 0 // a lone ideograph at the end of a Latin word is an accent and the letter after it
		}
		if encoded, err := encoder.String(string(c)); err == nil && len(encoded) == 2 && common(encoded[0], encoded[1]) {
			score += 4
		}
		if strings.ContainsRune(frequent, c) {
			score += 2
		}
		return score
	}}
}

func isASCIILetter(c rune) bool { return c < utf8.RuneSelf && unicode.IsLetter(c) }
