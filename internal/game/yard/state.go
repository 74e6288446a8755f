package yard

import (
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// phase is what a match is waiting for.
type phase int

const (
	greeting phase = iota
	mrXToMove
	// policeSkip is the call between the halves of a double move, whose answer is ignored.
	policeSkip
	policeToMove
	over
)

// ending is how a match ended. The viewer knows these words.
type ending string

const (
	captured      ending = "captured"
	escaped       ending = "escaped"
	stranded      ending = "stranded"
	mrXFaulted    ending = "mrx-fault"
	policeFaulted ending = "police-fault"
)

func (e ending) winner() int {
	if e == captured || e == mrXFaulted {
		return policeSeat
	}
	return mrXSeat
}

// state is a match: a position, and the order in which the seats are called.
type state struct {
	position
	phase phase
	// secondHalf waits here during policeSkip.
	secondHalf move
	ending     ending
	// turnBefore is the position's turn before the latest step.
	turnBefore int
}

var _ game.Playable = (*state)(nil)

func start(setup game.Setup) (game.State, error) {
	b, err := london()
	if err != nil {
		return nil, err
	}
	mrX, officers := deal(b.Starts, setup.Seed)
	return &state{position: newPosition(b, mrX, officers, setup.Options[doubleMovesOption] != "off")}, nil
}

// knownTo returns the position as a seat may know it, with 0 for each hidden station.
// Whatever is sent or shown to a seat is made from this alone.
func (s *state) knownTo(seat int) position {
	p := s.position
	if seat != policeSeat || s.phase == over {
		return p
	}
	if !isRevealTurn(p.turn) {
		p.mrX = 0
	}
	for i := range p.log {
		if !isRevealTurn(i + 1) {
			p.log[i].Station = 0
		}
	}
	return p
}

// Requests implements game.State.
func (s *state) Requests() []game.Request {
	call := func(seat, turn int, lastWord string) []game.Request {
		known := s.knownTo(seat)
		return []game.Request{{Seat: seat, Turn: turn, Input: known.call(seat, turn, lastWord)}}
	}
	switch s.phase {
	case greeting:
		return []game.Request{
			{Seat: mrXSeat, Input: s.board.greeting(mrXSeat)},
			{Seat: policeSeat, Input: s.board.greeting(policeSeat)},
		}
	case mrXToMove:
		return call(mrXSeat, s.turn+1, "go")
	case policeSkip:
		return call(policeSeat, s.turn, "skip")
	case policeToMove:
		return call(policeSeat, s.turn, "go")
	default:
		return nil
	}
}

// Apply implements game.State.
func (s *state) Apply(answers []game.Answer) []game.Violation {
	s.turnBefore = s.turn
	switch s.phase {
	case greeting:
		s.phase = mrXToMove
		return append(s.judge(mrXSeat, answers[0], checkReady), s.judge(policeSeat, answers[1], checkReady)...)
	case mrXToMove:
		return s.judge(mrXSeat, answers[0], s.applyMrX)
	case policeSkip:
		return s.judge(policeSeat, answers[0], s.applySkip)
	case policeToMove:
		return s.judge(policeSeat, answers[0], s.applyPolice)
	default:
		return nil
	}
}

// judge applies an answer. A seat whose answer is missing or illegal loses, unless the other already has.
func (s *state) judge(seat int, answer game.Answer, apply func(line string) locale.Text) (violations []game.Violation) {
	if !answer.Missing {
		illegal := apply(answer.Line)
		if illegal.IsZero() {
			return nil
		}
		violations = []game.Violation{{Seat: seat, Reason: illegal}}
	}
	if s.phase != over {
		s.end([...]ending{mrXSeat: mrXFaulted, policeSeat: policeFaulted}[seat])
	}
	return violations
}

func (s *state) applyMrX(line string) locale.Text {
	next := s.position
	second, illegal := next.playMrX(line)
	if !illegal.IsZero() {
		return illegal
	}
	s.position = next
	switch {
	case s.caught():
		s.end(captured)
	case second != nil:
		s.phase, s.secondHalf = policeSkip, *second
	default:
		s.phase = policeToMove
	}
	return locale.Text{}
}

func (s *state) applySkip(string) locale.Text {
	s.moveMrX(s.secondHalf)
	s.phase = policeToMove
	return locale.Text{}
}

func (s *state) applyPolice(line string) locale.Text {
	next := s.position
	if illegal := next.playPolice(line); !illegal.IsZero() {
		return illegal
	}
	allPassed := next.officers == s.officers
	s.position = next
	switch {
	case s.caught():
		s.end(captured)
	case allPassed:
		s.end(stranded)
	case s.turn == s.lastTurn:
		s.end(escaped)
	default:
		s.phase = mrXToMove
	}
	return locale.Text{}
}

func (s *state) end(how ending) { s.phase, s.ending = over, how }

// Outcomes implements game.State. The winner scores 1.
func (s *state) Outcomes() []game.Outcome {
	outcomes := []game.Outcome{{Rank: 2}, {Rank: 2}}
	outcomes[s.ending.winner()] = game.Outcome{Score: 1, Rank: 1}
	return outcomes
}
