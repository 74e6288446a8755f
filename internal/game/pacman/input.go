package pacman

import (
	"strconv"

	"github.com/botarena/botarena/internal/game"
)

// Requests asks every player who is still in, all in the same step.
func (s *state) Requests() []game.Request {
	if s.over {
		return nil
	}
	requests := make([]game.Request, 0, len(s.players))
	for seat := range s.players {
		if p := &s.players[seat]; !p.out {
			p.input = s.appendInput(p.input[:0], seat)
			requests = append(requests, game.Request{Seat: seat, Turn: s.turn + 1, Input: p.input})
		}
	}
	return requests
}

func (s *state) appendInput(text []byte, seat int) []byte {
	if s.turn == 0 {
		text = appendLine(text, s.maze.width, s.maze.height)
		for _, row := range s.maze.rows() {
			text = append(append(text, row...), '\n')
		}
	}
	var v view
	s.look(seat, &v)
	text = appendLine(text, s.players[seat].score, s.bestRivalScore(seat))
	text = appendLine(text, v.pacCount)
	for _, p := range v.pacs[:v.pacCount] {
		mine := 0
		if p.seat == seat {
			mine = 1
		}
		x, y := s.maze.xy(p.cell)
		text = append(appendFields(text, p.id, mine, x, y), p.typeWord()...)
		text = appendLine(append(text, ' '), p.speed, p.cooldown)
	}
	text = appendLine(text, v.pelletCount)
	for _, c := range v.pellets[:v.pelletCount] {
		x, y := s.maze.xy(c)
		text = appendLine(text, x, y, int(s.pellets[c]))
	}
	return text
}

// appendFields appends numbers, each followed by a space.
func appendFields(text []byte, numbers ...int) []byte {
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, int64(n), 10), ' ')
	}
	return text
}

func appendLine(text []byte, numbers ...int) []byte {
	text = appendFields(text, numbers...)
	text[len(text)-1] = '\n'
	return text
}
