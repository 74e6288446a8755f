package pacman

import (
	"strings"
	"unicode/utf16"

	"github.com/botarena/botarena/internal/locale"
)

// Each fault finishes a sentence that begins by quoting the illegal command.

func faultUnknownWord() locale.Text {
	return locale.New("does not begin with MOVE, SPEED, SWITCH or WAIT; debugging output belongs on standard error")
}

func faultForm(verb verb) locale.Text {
	if verb == verbMessage {
		return locale.New("is not allowed; to show a message, put it at the end of a MOVE, SPEED or SWITCH")
	}
	forms := [...]locale.Text{
		verbWait:   locale.New(`"WAIT id", where id is a pac's number`),
		verbMove:   locale.New(`"MOVE id x y", with three whole numbers`),
		verbSpeed:  locale.New(`"SPEED id", where id is a pac's number`),
		verbSwitch: locale.New(`"SWITCH id type", where type is ROCK, PAPER or SCISSORS`),
	}
	return locale.Sprintf("is not of the form %s", forms[verb])
}

func faultUnknownPac(count int) locale.Text {
	if count == 1 {
		return locale.New("names a pac that you do not have; your only pac is 0")
	}
	return locale.Sprintf("names a pac that you do not have; yours are 0 to %d", count-1)
}

func faultSecondOrder(id int) locale.Text {
	return locale.Sprintf("is a second command for pac %d; each pac takes one a turn", id)
}

func faultOffMap(m *maze) locale.Text {
	return locale.Sprintf("aims outside the map; x runs from 0 to %d and y from 0 to %d", m.width-1, m.height-1)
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
