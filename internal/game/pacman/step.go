package pacman

import "slices"

const (
	firstStep = iota
	secondStep
)

// maxPacs is the most that a match can have: five for each of four seats.
const maxPacs = 20

// walker is a living pac during one step.
type walker struct {
	*pac
	// aim is the cell that it will stand on, unless it is blocked later.
	aim cell
	// bumped is the cell that it was kept from, or nowhere.
	bumped cell
}

// step moves all pacs by at most one cell, at the same time.
func (s *state) step(number int) {
	var room [maxPacs]walker
	walkers := s.appendWalkers(room[:0], number)
	for blockRound(walkers) {
	}
	move(walkers, number)
	s.kill(walkers, number)
	s.eat(walkers, number)
	s.checkEnd()
}

func (s *state) appendWalkers(walkers []walker, number int) []walker {
	for _, p := range s.pacs {
		if p.dead {
			continue
		}
		w := walker{pac: p, aim: p.cell}
		if p.turn.advance < len(p.plan) && (number == firstStep || p.speed > 0) {
			w.aim = p.plan[p.turn.advance]
		}
		walkers = append(walkers, w)
	}
	return walkers
}

// blockRound stops all the walkers that are in another's way, and reports whether there were any:
// a pac that stops may block the one behind it in the next round.
func blockRound(walkers []walker) (found bool) {
	for i := range walkers {
		p := &walkers[i]
		if p.aim == p.cell {
			continue
		}
		for j := range walkers {
			if i != j && p.isBlockedBy(&walkers[j]) {
				p.bumped, found = p.aim, true
			}
		}
	}
	for i := range walkers {
		if p := &walkers[i]; p.bumped != nowhere {
			p.aim = p.cell
		}
	}
	return found
}

func (p *walker) isBlockedBy(q *walker) bool {
	if p.aim == q.aim {
		return !p.beats(q.pac) && !q.beats(p.pac)
	}
	// Head on, only a stronger pac goes ahead, and so it lands on its victim.
	return p.aim == q.cell && q.aim == p.cell && !p.beats(q.pac)
}

func move(walkers []walker, number int) {
	for _, p := range walkers {
		if p.aim != p.cell {
			p.cell = p.aim
			p.turn.advance++
		}
		p.turn.steps[number] = pacStep{to: p.cell, bumped: p.bumped}
		p.turn.stepCount++
	}
}

// kill decides all fights at once, so a pac that dies can still take another with it.
func (s *state) kill(walkers []walker, number int) {
	remote := s.duel() && number == firstStep
	for _, victim := range walkers {
		for _, p := range walkers {
			met := p.cell == victim.cell || remote && victim.echo() == p.cell && p.echo() == victim.cell
			if met && p.beats(victim.pac) {
				victim.dead, victim.turn.killer = true, p.pac
			}
		}
		if owner := &s.players[victim.seat]; victim.dead {
			owner.out = owner.out || !slices.ContainsFunc(owner.pacs, func(p *pac) bool { return !p.dead })
		}
	}
}

// echo reproduces a defect of the referee, the remote kill: it takes a blocked pac to be as far
// along its plan as it got on the turn before, and two pacs that then seem to have crossed fight.
func (p walker) echo() cell {
	if p.bumped == nowhere || p.lastAdvance == 0 {
		return nowhere
	}
	return p.plan[min(p.lastAdvance, len(p.plan))-1]
}

func (s *state) eat(walkers []walker, number int) {
	for _, p := range walkers {
		if !p.dead {
			p.turn.steps[number].ateSuper = s.pellets[p.cell] == superPelletValue
			s.players[p.seat].score += int(s.pellets[p.cell])
			s.setPellet(p.cell, 0)
		}
	}
}
