package source_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/botarena/botarena/internal/pattern"
	"github.com/botarena/botarena/internal/source"
)

func TestEncodingsAreToldApart(t *testing.T) {
	japaneseTexts := []string{"移動可能", "一番近いペレットへ向かう", "スピード", "ここで敵の位置を予想", "幅優先探索", "壁", "ﾃﾞﾊﾞｯｸﾞ用の出力"}
	for _, c := range []struct {
		name     string
		encoding encoding.Encoding
		texts    []string
	}{
		{"Shift_JIS", japanese.ShiftJIS, append(japaneseTexts, "表")},
		{"EUC-JP", japanese.EUCJP, japaneseTexts},
		{"GBK", simplifiedchinese.GBK, []string{"地图", "读取输入", "寻找最近的豆子", "广度优先搜索，避开敌人", "速度", "冷却时间"}},
		{"Big5", traditionalchinese.Big5, []string{"讀取地圖成功", "尋找最近的豆子", "廣度優先搜尋，避開敵人", "速度", "冷卻時間", "輸出結果"}},
		{"EUC-KR", korean.EUCKR, []string{"이동", "가장 가까운 먹이를 찾는다", "입력 읽기", "너비 우선 탐색", "적의 위치", "속도"}},
		{"Windows-1251", charmap.Windows1251, []string{"ход", "Бот идёт к точке", "счёт", "поиск в ширину", "ВРАГ рядом", "Відстань до їжі"}},
		{"Windows-1252", charmap.Windows1252, []string{"é", "Déplace", "créé à côté", "Größe", "it’s 5 €", "déjà vu", "« été »", "posição", "élément", "¿qué?"}},
		{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), []string{"plain", "移動 🙂"}},
		{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), []string{"plain", "移動 🙂"}},
	} {
		for _, words := range c.texts {
			want := "// " + words + "\nputs(\"" + words + "\");\n"
			saved, err := c.encoding.NewEncoder().String(want)
			if err != nil {
				t.Fatal(err)
			}
			got, notes := source.CleanFile("a.c", []byte(saved))
			if string(got) != want || len(notes) != 1 || !strings.Contains(notes[0].EN, c.name) {
				t.Errorf("%q in %s: got %q, %v", words, c.name, got, notes)
			}
		}
	}
}

func TestCleanFile(t *testing.T) {
	for saved, want := range map[string]string{
		"\ufeffa\r\nb\r\r\n": "a\nb\n",
		"a\rb\r":             "a\nb\n",
		"a\n\x1a":            "a\n",
		"```python\na\n```":  "\na\n",
		"Here it is:\n\n~~~ c++\na\n~~~\nGood luck": "\n\n\na\n",
		"```\ns = '```'\n```\n":                     "\ns = '```'\n",
		"# coding: cp932\n# \x95\x5c\n":             "# coding: utf-8\n# 表\n",
		"移動する 移動する caf\xe9":                         "移動する 移動する café",
	} {
		if got, notes := source.CleanFile("a", []byte(saved)); string(got) != want || len(notes) == 0 {
			t.Errorf("%q: got %q, %v; want %q", saved, got, notes, want)
		}
	}
	for _, text := range []string{"", "a = '移動'\n", "\"\"\"\n```\nusage\n```\n\"\"\"\n", "/*\n```\nusage\n```\n*/\n", "\x89PNG\r\n\x00\x00\x00\x00"} {
		if got, notes := source.CleanFile("a", []byte(text)); string(got) != text || notes != nil {
			t.Errorf("%q became %q, %v", text, got, notes)
		}
	}
}

func TestAStrayNULIsStillText(t *testing.T) {
	if !source.IsText([]byte("// \x00\n" + strings.Repeat("int a;\n", 20))) {
		t.Error("it is taken for a binary file")
	}
}

func TestPlainSpaces(t *testing.T) {
	literals := pattern.New(`"[^"]*"|#.*`)
	for text, want := range map[string]string{
		"a\u00a0=\u200b \"\u00a0\u3000\" #\u3000": "a = \"\u00a0\u3000\" #\u3000",
		"if a:\n\u3000\u3000b\n    c\n":           "if a:\n    b\n    c\n",
		"if a:\n\u3000b\n    c\n":                 "if a:\n    b\n    c\n",
		"if a:\n\u3000   b\n    c\n":              "if a:\n    b\n    c\n",
	} {
		if got := source.PlainSpaces([]byte(text), literals.Spans([]byte(text))); string(got) != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
