package yard

import (
	"fmt"
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/yard/cppclass"
)

// wrap builds a class entry. One that has a main function too is a program only if that speaks the protocol.
func wrap(entry game.Unwrapped) (*game.Wrapper, error) {
	wrapper, err := cppclass.Wrap(entry)
	if err != nil || wrapper == nil {
		return wrapper, err
	}
	for i, attempt := range wrapper.Attempts {
		if attempt.Path == entry.Path {
			wrapper.Attempts[i].Probe, err = probe(max(slices.Index(roleNames[:], entry.Role), 0))
		}
	}
	return wrapper, err
}

// probe is the greeting and the first call of a seat. Any answer in the form of a move will do.
func probe(seat int) (*game.Probe, error) {
	b, err := london()
	if err != nil {
		return nil, fmt.Errorf("probe a Scotland Yard entry: %w", err)
	}
	mrX, officers := deal(b.Starts, 1)
	s := &state{position: newPosition(b, mrX, officers, true), phase: mrXToMove}
	parse := parseMrX
	if seat == policeSeat {
		s.moveMrX(s.anyMove(s.fugitive()))
		s.phase, parse = policeToMove, parsePolice
	}
	return &game.Probe{
		Requests: append([]game.Request{{Seat: seat, Input: b.greeting(seat)}}, s.Requests()...),
		Accepts: func(answers []string) bool {
			_, illegal := parse(answers[1])
			return checkReady(answers[0]).IsZero() && illegal.IsZero()
		},
	}, nil
}
