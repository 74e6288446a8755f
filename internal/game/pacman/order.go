package pacman

import (
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/locale"
)

type verb uint8

const (
	// verbWait is also what a pac without an order does.
	verbWait verb = iota
	verbMove
	verbSpeed
	verbSwitch
	// verbMessage is a word that the referee knows but never accepts. It differs from
	// an unknown word in being harmless when addressed to a dead pac.
	verbMessage
)

var verbWords = [...]string{"WAIT", "MOVE", "SPEED", "SWITCH", "MSG"}

// order is what one pac is told for one turn.
type order struct {
	verb    verb
	target  cell
	shape   shape
	message string
}

// takeOrders hands a line's commands to a seat's pacs. It stops at an illegal command and
// says what is wrong with it; the orders before that one stand.
func (s *state) takeOrders(seat int, line string) locale.Text {
	for part := range strings.SplitSeq(line, "|") {
		command := strings.TrimFunc(part, func(r rune) bool { return r <= ' ' })
		if command == "" {
			continue
		}
		if fault := s.takeOrder(s.players[seat].pacs, command); !fault.IsZero() {
			return locale.Sprintf("the command %q %s", shorten(command), fault)
		}
	}
	return locale.Text{}
}

// takeOrder makes its checks in the referee's order, which decides what a dead pac may be sent.
func (s *state) takeOrder(pacs []*pac, command string) locale.Text {
	word, rest := cutField(command)
	index := slices.IndexFunc(verbWords[:], func(known string) bool { return isWord(word, known) })
	if index < 0 {
		return faultUnknownWord()
	}
	verb := verb(index)
	idField, rest := cutField(rest)
	id, digits := leadingNumber(idField)
	switch {
	case digits == 0:
		return faultForm(verb)
	case id >= len(pacs):
		return faultUnknownPac(len(pacs))
	case pacs[id].dead:
		return locale.Text{}
	case pacs[id].turn.order.verb != verbWait:
		return faultSecondOrder(id)
	case digits < len(idField):
		return faultForm(verb)
	}
	order, fault := s.parseOrder(verb, rest)
	if fault.IsZero() {
		pacs[id].turn.order = order
	}
	return fault
}

// parseOrder reads what follows the pac's id.
func (s *state) parseOrder(verb verb, rest string) (order, locale.Text) {
	switch verb {
	case verbWait:
		return order{}, locale.Text{}
	case verbSpeed:
		return order{verb: verb, message: rest}, locale.Text{}
	case verbMove:
		return s.parseMove(rest)
	case verbSwitch:
		word, message := cutField(rest)
		for shape := rock; shape <= scissors; shape++ {
			if isWord(word, shape.String()) {
				return order{verb: verb, shape: shape, message: message}, locale.Text{}
			}
		}
	case verbMessage:
	}
	return order{}, faultForm(verb)
}

func (s *state) parseMove(rest string) (order, locale.Text) {
	xField, rest := cutField(rest)
	yField, message := cutField(rest)
	x, xOK := coordinate(xField)
	y, yOK := coordinate(yField)
	if !xOK || !yOK {
		return order{}, faultForm(verbMove)
	}
	if x < 0 || x >= s.maze.width || y < 0 || y >= s.maze.height {
		return order{}, faultOffMap(s.maze)
	}
	return order{verb: verbMove, target: s.maze.at(x, y), message: message}, locale.Text{}
}

func isGap(b byte) bool { return b == ' ' || b == '\t' || b == '\v' || b == '\f' }

// cutField splits text at its first gap.
func cutField(text string) (field, rest string) {
	end := 0
	for end < len(text) && !isGap(text[end]) {
		end++
	}
	next := end
	for next < len(text) && isGap(text[next]) {
		next++
	}
	return text[:end], text[next:]
}

// isWord compares without regard to ASCII case. The equal lengths keep out
// the letters, such as the Kelvin sign, that only Unicode folds to ASCII.
func isWord(field, word string) bool {
	return len(field) == len(word) && strings.EqualFold(field, word)
}

// leadingNumber reads the digits at the start of a field. A value too large for any use is capped.
func leadingNumber(field string) (value, digits int) {
	for ; digits < len(field) && '0' <= field[digits] && field[digits] <= '9'; digits++ {
		value = min(value*10+int(field[digits]-'0'), maxCells)
	}
	return value, digits
}

func coordinate(field string) (value int, ok bool) {
	field, negative := strings.CutPrefix(field, "-")
	value, digits := leadingNumber(field)
	if negative {
		value = -value
	}
	return value, digits > 0 && digits == len(field)
}
