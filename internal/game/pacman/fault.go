package pacman

import (
	"strings"
	"unicode/utf16"

	"github.com/botarena/botarena/internal/locale"
)

// Each fault finishes a sentence that begins by quoting the illegal command.

func faultUnknownWord() locale.Text {
	return locale.New(
		"does not begin with MOVE, SPEED, SWITCH or WAIT; debugging output belongs on standard error",
		"先頭が MOVE、SPEED、SWITCH、WAIT のどれでもありません。デバッグ出力は標準エラー出力に書いてください")
}

func faultForm(verb verb) locale.Text {
	if verb == verbMessage {
		return locale.New(
			"is not allowed; to show a message, put it at the end of a MOVE, SPEED or SWITCH",
			"使えません。メッセージを表示するには、MOVE、SPEED、SWITCH の末尾に付けてください")
	}
	forms := [...]locale.Text{
		verbWait:   locale.New(`"WAIT id", where id is a pac's number`, "「WAIT id」（id はパックの番号）"),
		verbMove:   locale.New(`"MOVE id x y", with three whole numbers`, "「MOVE id x y」（3 つとも整数）"),
		verbSpeed:  locale.New(`"SPEED id", where id is a pac's number`, "「SPEED id」（id はパックの番号）"),
		verbSwitch: locale.New(`"SWITCH id type", where type is ROCK, PAPER or SCISSORS`, "「SWITCH id type」（type は ROCK、PAPER、SCISSORS のいずれか）"),
	}
	return locale.Sprintf("is not of the form %s", "%sの形になっていません", forms[verb])
}

func faultUnknownPac(count int) locale.Text {
	if count == 1 {
		return locale.New("names a pac that you do not have; your only pac is 0", "存在しないパックを指定しています。あなたのパックは 0 番だけです")
	}
	return locale.Sprintf("names a pac that you do not have; yours are 0 to %d",
		"存在しないパックを指定しています。あなたのパックは 0 番から %d 番までです", count-1)
}

func faultSecondOrder(id int) locale.Text {
	return locale.Sprintf("is a second command for pac %d; each pac takes one a turn",
		"パック %d への 2 つ目のコマンドです。1 体のパックに出せるコマンドは 1 ターンに 1 つです", id)
}

func faultOffMap(m *maze) locale.Text {
	return locale.Sprintf("aims outside the map; x runs from 0 to %d and y from 0 to %d",
		"マップの外を指しています。x は 0 から %d、y は 0 から %d の範囲で指定してください", m.width-1, m.height-1)
}

// shorten makes a bot's text fit for display, by the referee's rule for messages:
// more than 48 UTF-16 units are cut to 46 and three dots.
func shorten(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	units, cut := 0, 0
	for i, r := range text {
		if units <= 46 {
			cut = i
		}
		units += utf16.RuneLen(r)
		if units > 48 {
			return text[:cut] + "..."
		}
	}
	return text
}
