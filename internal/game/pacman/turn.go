package pacman

import (
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Apply plays one turn.
func (s *state) Apply(answers []game.Answer) []game.Violation {
	s.beginTurn()
	violations := s.readAnswers(answers)
	s.useAbilities()
	s.makePlans()
	s.step(firstStep)
	if s.hasSecondStep() {
		s.step(secondStep)
	}
	if !s.over {
		s.removeLeavers()
		s.tickTimers()
	}
	return violations
}

func (s *state) beginTurn() {
	s.turn++
	for _, p := range s.pacs {
		p.lastAdvance = p.turn.advance
		p.route, p.plan = p.route[:0], nil
		p.turn = pacTurn{start: p.cell}
	}
}

// readAnswers disqualifies the players whose answer is missing or illegal. Their pacs play the turn out.
func (s *state) readAnswers(answers []game.Answer) (violations []game.Violation) {
	for seat := range s.players {
		if s.players[seat].out {
			continue
		}
		answer := answers[0]
		answers = answers[1:]
		var fault locale.Text
		if !answer.Missing {
			fault = s.takeOrders(seat, answer.Line)
		}
		if !fault.IsZero() {
			violations = append(violations, game.Violation{Seat: seat, Reason: fault})
		}
		s.players[seat].out = answer.Missing || !fault.IsZero()
	}
	return violations
}

func (s *state) useAbilities() {
	for _, p := range s.pacs {
		if !s.rules.abilities || p.cooldown > 0 {
			continue
		}
		switch order := p.turn.order; {
		case order.verb == verbSpeed:
			p.speed, p.cooldown = speedTurns, cooldownTurns
		case order.verb == verbSwitch && order.shape != p.shape:
			p.shape, p.cooldown = order.shape, cooldownTurns
		}
	}
}

func (s *state) makePlans() {
	for _, p := range s.pacs {
		if p.turn.order.verb != verbMove {
			continue
		}
		reach := 1
		if p.speed > 0 {
			reach = 2
		}
		p.route = s.router.appendRoute(p.route, p.cell, p.turn.order.target)
		p.plan = p.route[:min(reach, len(p.route))]
	}
}

// hasSecondStep needs a survivor with a plan of two cells. Without one, a fast pac
// that was blocked on its way to the next cell gets no second try.
func (s *state) hasSecondStep() bool {
	if s.over {
		return false
	}
	for _, p := range s.pacs {
		if !p.dead && len(p.plan) == 2 {
			return true
		}
	}
	return false
}

// checkEnd follows every step, so the last turn never has a second one.
func (s *state) checkEnd() {
	var last *player
	in := 0
	for seat := range s.players {
		if !s.players[seat].out {
			last = &s.players[seat]
			in++
		}
	}
	s.over = in <= 1 || s.remaining == 0 || s.turn == lastTurn || s.duel() && s.leadIsUnbeatable()
	// The referee forgets this award on the last turn.
	if in == 1 && (s.turn < lastTurn || !s.duel()) {
		last.score += s.remaining
	}
}

func (s *state) leadIsUnbeatable() bool {
	a, b := s.players[0].score, s.players[1].score
	return min(a, b)+s.remaining < max(a, b)
}

// removeLeavers takes a disqualified player's pacs off the map when the others play on.
func (s *state) removeLeavers() {
	for _, p := range s.pacs {
		p.dead = p.dead || s.players[p.seat].out
	}
}

// tickTimers prepares the next turn's input. A dead pac's timers stay as they were.
func (s *state) tickTimers() {
	for _, p := range s.pacs {
		if !p.dead {
			p.speed, p.cooldown = max(p.speed-1, 0), max(p.cooldown-1, 0)
		}
	}
}
