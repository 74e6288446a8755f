package yard

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/botarena/botarena/internal/locale"
)

const (
	maxAnswerBytes = 1024
	readyAnswer    = "ready"
)

func (b *board) greeting(seat int) []byte {
	text := fmt.Appendf(nil, "yard 1 %s\nstations %d\n", roleNames[seat], stationCount)
	text = appendLine(text, "start "+strconv.Itoa(len(b.Starts)), b.Starts...)
	text = appendLine(text, "links", len(b.Links))
	for _, link := range b.Links {
		text = appendLine(text, strconv.Itoa(link[0]), link[1:]...)
	}
	return text
}

// call is what a seat is sent on a turn. The last word is "go" or "skip".
func (p *position) call(seat, turn int, lastWord string) []byte {
	text := appendLine(make([]byte, 0, 256), "turn", turn)
	text = appendLine(text, "x", p.mrX)
	if seat == policeSeat {
		text = append(text, "log"...)
		for i, entry := range p.log {
			if i >= p.turn {
				entry.Ticket = pass.ticket
			}
			text = appendNumbers(text, entry.Ticket)
		}
		text = append(text, '\n')
	}
	text = appendLine(text, "police", p.officers[:]...)
	text = appendLine(text, "xtickets", p.xTickets[:]...)
	text = append(text, "ptickets"...)
	for _, tickets := range p.officerTickets {
		text = appendNumbers(text, tickets[:]...)
	}
	return appendLine(append(text, '\n'), lastWord)
}

func appendLine(text []byte, word string, numbers ...int) []byte {
	return append(appendNumbers(append(text, word...), numbers...), '\n')
}

func appendNumbers(text []byte, numbers ...int) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, ' '), int64(n), 10)
	}
	return text
}

// words splits an answer at blanks.
func words(line string) ([]string, locale.Text) {
	line = strings.TrimSuffix(line, "\r")
	if len(line) > maxAnswerBytes {
		return nil, locale.Sprintf("your answer is longer than %d bytes", maxAnswerBytes)
	}
	return strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' }), locale.Text{}
}

func checkReady(line string) locale.Text {
	fields, illegal := words(line)
	if !illegal.IsZero() || (len(fields) == 1 && fields[0] == readyAnswer) {
		return illegal
	}
	return locale.Sprintf(`your answer to the greeting is %.40q, not "ready"; debug text belongs on stderr`, line)
}

func parseIntegers(line string) ([]int, locale.Text) {
	fields, illegal := words(line)
	numbers := make([]int, len(fields))
	for i, field := range fields {
		var err error
		numbers[i], err = strconv.Atoi(field)
		if err != nil || field[0] == '+' {
			return nil, locale.Sprintf("your answer contains %.40q where a station or ticket number should be; debug text belongs on stderr", field)
		}
	}
	return numbers, illegal
}

// parseMrX returns one move, or the two of a double move.
func parseMrX(line string) ([]move, locale.Text) {
	numbers, illegal := parseIntegers(line)
	switch {
	case !illegal.IsZero():
		return nil, illegal
	case len(numbers) == 2:
		return pairUp(numbers), illegal
	case len(numbers) == 5 && numbers[0] == 0:
		return pairUp(numbers[1:]), illegal
	}
	return nil, locale.Sprintf(`your answer %.60q is neither "STATION TICKET" nor a double move, "0 STATION TICKET STATION TICKET"`, line)
}

// parsePolice returns a move for each officer.
func parsePolice(line string) ([]move, locale.Text) {
	numbers, illegal := parseIntegers(line)
	if illegal.IsZero() && len(numbers) != 2*officerCount {
		illegal = locale.Sprintf("your answer needs 10 integers, a station and a ticket for each of the five officers, and has %d", len(numbers))
	}
	return pairUp(numbers), illegal
}

func pairUp(numbers []int) []move {
	moves := make([]move, len(numbers)/2)
	for i := range moves {
		moves[i] = move{numbers[2*i], numbers[2*i+1]}
	}
	return moves
}
