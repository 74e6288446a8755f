package yard

import (
	"slices"

	"github.com/botarena/botarena/internal/locale"
)

// playMrX applies an answer of Mr. X, or says why it is illegal and leaves the position spoilt.
// Of a double move that he survives it applies the first half, and returns the second.
func (p *position) playMrX(line string) (second *move, illegal locale.Text) {
	moves, illegal := parseMrX(line)
	if !illegal.IsZero() {
		return nil, illegal
	}
	if len(moves) == 2 {
		return p.playDouble(moves[0], moves[1])
	}
	if illegal := p.checkMove(p.fugitive(), moves[0]); !illegal.IsZero() {
		return nil, yourAnswer(illegal)
	}
	p.moveMrX(moves[0])
	return nil, locale.Text{}
}

func (p *position) playDouble(first, second move) (*move, locale.Text) {
	switch {
	case p.xTickets[double] > 0:
	case p.lastTurn == policeTurns:
		return nil, locale.New("your answer is a double move, and those are turned off in this match")
	default:
		return nil, locale.New("your answer is a double move, but Mr. X has used both double move tickets")
	}
	if illegal := p.checkHalf(first, locale.New("first")); !illegal.IsZero() {
		return nil, illegal
	}
	p.beginDouble(first)
	if p.caught() {
		return nil, locale.Text{}
	}
	if illegal := p.checkHalf(second, locale.New("second")); !illegal.IsZero() {
		return nil, illegal
	}
	if p.occupied().has(second.to) { // arrested at once, so the police are not called in between
		p.moveMrX(second)
		return nil, locale.Text{}
	}
	return &second, locale.Text{}
}

func (p *position) checkHalf(m move, which locale.Text) locale.Text {
	illegal := locale.New("is a pass; a double move needs two real moves")
	if m != pass {
		illegal = p.checkMove(p.fugitive(), m)
	}
	if illegal.IsZero() {
		return illegal
	}
	return locale.Sprintf("the %s half of your double move %s", which, illegal)
}

// playPolice applies an answer of the police up to a capture, or says why it is illegal and
// leaves the position spoilt.
func (p *position) playPolice(line string) locale.Text {
	moves, illegal := parsePolice(line)
	if !illegal.IsZero() {
		return illegal
	}
	for i, m := range moves {
		if illegal := p.checkMove(p.officer(i), m); !illegal.IsZero() {
			return yourAnswer(illegal)
		}
		p.moveOfficer(i, m)
		if p.caught() {
			break
		}
	}
	return locale.Text{}
}

func yourAnswer(does locale.Text) locale.Text { return locale.Sprintf("your answer %s", does) }

// checkMove says what is wrong with a move, as the rest of a sentence about the answer.
// Mr. X may step onto an officer: that is an arrest, not a fault.
func (p *position) checkMove(who traveller, m move) locale.Text {
	switch {
	case m == pass:
		if legal := p.anyMove(who); legal != pass {
			return locale.Sprintf("passes for %s, who can move (from %d to %d %s, for one) and therefore must",
				who.name(), who.station, legal.to, byTicket(legal.ticket))
		}
	case m.to < 1 || m.to > stationCount:
		return locale.Sprintf("moves %s to station %d, but stations run from 1 to %d and a pass is -1 -1", who.name(), m.to, stationCount)
	case m.ticket < 0 || m.ticket >= len(who.tickets):
		return locale.Sprintf("moves %s with ticket %d, but the choices are %s", who.name(), m.ticket, who.ticketCodes())
	default:
		if obstacle := p.obstacle(who, m); !obstacle.IsZero() {
			return locale.Sprintf("moves %s %s to station %d, %s",
				who.name(), byTicket(m.ticket), m.to, obstacle)
		}
	}
	return locale.Text{}
}

func (p *position) obstacle(who traveller, m move) locale.Text {
	linked := p.board.reach[m.ticket][who.station].has(m.to)
	blocker := slices.Index(p.officers[:], m.to)
	switch {
	case m.to == who.station:
		return locale.New("where he already is")
	case !linked && m.ticket == black:
		return locale.Sprintf("which has no link from %d", who.station)
	case !linked:
		return locale.Sprintf("which has no %s link from %d", ticketName(m.ticket), who.station)
	case who.tickets[m.ticket] == 0:
		return locale.Sprintf("but he has no %s ticket left", ticketName(m.ticket))
	case who.officer < 0 || blocker < 0:
		return locale.Text{}
	case blocker > who.officer:
		return locale.Sprintf("which officer %d has not left yet; officers move in order, 0 to 4", blocker)
	default:
		return locale.Sprintf("where officer %d now stands", blocker)
	}
}

func (t traveller) name() locale.Text {
	if t.officer < 0 {
		return locale.Verbatim("Mr. X")
	}
	return locale.Sprintf("officer %d", t.officer)
}

func (t traveller) ticketCodes() locale.Text {
	if t.officer < 0 {
		return locale.New("0 (taxi), 1 (bus), 2 (underground) and 3 (black)")
	}
	return locale.New("0 (taxi), 1 (bus) and 2 (underground)")
}

func ticketName(ticket int) locale.Text {
	return [...]locale.Text{
		taxi:        locale.New("taxi"),
		bus:         locale.New("bus"),
		underground: locale.New("underground"),
		black:       locale.New("black"),
		double:      locale.New("double move"),
	}[ticket]
}

func byTicket(ticket int) locale.Text {
	if ticket == black {
		return locale.New("on a black ticket")
	}
	return locale.Sprintf("by %s", ticketName(ticket))
}
