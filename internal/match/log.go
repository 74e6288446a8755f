package match

import (
	"encoding/binary"
	"errors"
	"slices"
	"sort"
	"unicode/utf8"
)

// How much of a bot's stderr is kept. Past either limit, text is cut from the middle of a turn.
const (
	TurnLogBytes = 8 << 10
	LogBytes     = 256 << 10
)

const (
	cutMark   = "\n[…]\n"
	logMagic  = "BALG"
	logFormat = 1
)

// Log is what is kept of one seat's stderr, one element per reply, with its drawing lines first. It may not be valid UTF-8.
type Log [][]byte

// recorder takes all of a bot's stderr and keeps a bounded part.
type recorder struct {
	turns Log
	turn  []byte
	// drawings holds each turn's drawing lines, which have limits of their own.
	drawings Log
	filter   drawingFilter
}

func (r *recorder) Write(stream []byte) (int, error) {
	r.filter.write(stream, r.addText)
	return len(stream), nil
}

func (r *recorder) addText(text []byte) {
	r.turn = append(r.turn, text...)
	if len(r.turn) > 4*TurnLogBytes {
		// Both ends stay longer than what endTurn keeps, so its cut covers this one.
		r.turn = append(r.turn[:TurnLogBytes], r.turn[len(r.turn)-TurnLogBytes:]...)
	}
}

func (r *recorder) endTurn() {
	r.drawings = append(r.drawings, r.filter.endTurn(r.addText))
	r.turns = append(r.turns, append([]byte(nil), shorten(r.turn, TurnLogBytes)...))
	r.turn = r.turn[:0]
}

// log shares LogBytes fairly between turns, so that a bot that is chatty early keeps its late turns.
// The last turn, which holds the reason for a crash, is not cut again.
func (r *recorder) log() Log {
	log := slices.Clone(r.turns)
	if len(log) == 0 {
		return log
	}
	earlier, room := log[:len(log)-1], LogBytes-len(log[len(log)-1])
	share := sort.Search(TurnLogBytes, func(share int) bool {
		total := 0
		for _, turn := range earlier {
			total += min(len(turn), share+1)
		}
		return total > room
	})
	for i, turn := range earlier {
		earlier[i] = shorten(turn, share)
	}
	for i, drawing := range r.drawings {
		if len(drawing) > 0 {
			log[i] = slices.Concat(drawing, log[i])
		}
	}
	return log
}

// shorten keeps both ends of a text, and cuts no character in two.
func shorten(text []byte, size int) []byte {
	if len(text) <= size {
		return text
	}
	if size < len(cutMark) {
		return nil
	}
	head := (size - len(cutMark)) / 2
	tail := len(text) - head
	for range utf8.UTFMax - 1 {
		if head > 0 && !utf8.RuneStart(text[head]) {
			head--
		}
		if tail < len(text) && !utf8.RuneStart(text[tail]) {
			tail++
		}
	}
	return slices.Concat(text[:head], []byte(cutMark), text[tail:])
}

// Encode returns the log in the form in which it is stored.
func (l Log) Encode() []byte {
	body := binary.AppendUvarint(nil, uint64(len(l)))
	for _, turn := range l {
		body = appendText(body, turn)
	}
	return pack(logMagic, logFormat, body)
}

// DecodeLog reads what Encode wrote.
func DecodeLog(data []byte) (Log, error) {
	format, found := packedFormat(data, logMagic)
	if !found {
		return nil, errors.New("this is not a stored stderr log")
	}
	if format != logFormat {
		return nil, errors.New("this stderr log was stored by a newer botarena: upgrade")
	}
	body := unpack(data)
	log := make(Log, body.count())
	for i := range log {
		log[i] = append(log[i], body.text()...)
	}
	if err := body.end(); err != nil {
		return nil, errors.Join(errors.New("the stored stderr log is damaged"), err)
	}
	return log, nil
}
