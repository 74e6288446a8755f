package yard

import "slices"

const (
	officerCount = 5
	// policeTurns is how often the police move; each double move adds a turn that they miss.
	policeTurns = 22
	logLength   = 24
)

var revealTurns = [...]int{3, 8, 13, 18, 24}

func isRevealTurn(turn int) bool { return slices.Contains(revealTurns[:], turn) }

// move is a station and the ticket that pays for the way there.
type move struct{ to, ticket int }

var pass = move{-1, -1}

// logEntry is one turn of Mr. X's travel log.
type logEntry struct {
	// Ticket is -1 when he could not move.
	Ticket  int `json:"ticket"`
	Station int `json:"station,omitempty"`
	// Double marks the first half of a double move.
	Double bool `json:"double,omitempty"`
}

// position is the pieces and tickets. It is a value: a copy can try moves out.
type position struct {
	board *board
	// turn counts Mr. X's moves so far, and so the filled entries of log.
	turn     int
	lastTurn int
	log      [logLength]logEntry

	mrX            int
	xTickets       [double + 1]int
	officers       [officerCount]int
	officerTickets [officerCount][underground + 1]int
	// possible is where Mr. X can be, judging only by what the police have been told.
	possible stationSet
}

func newPosition(b *board, mrX int, officers [officerCount]int, doubleMoves bool) position {
	p := position{
		board: b, lastTurn: policeTurns, mrX: mrX, officers: officers,
		xTickets: [...]int{taxi: 4, bus: 3, underground: 3, black: 5, double: 0},
	}
	if doubleMoves {
		p.xTickets[double] = 2
	}
	for i := range p.officerTickets {
		p.officerTickets[i] = [...]int{taxi: 10, bus: 8, underground: 4}
	}
	p.possible = setOf(b.Starts...).without(p.occupied())
	return p
}

// traveller is Mr. X or an officer, about to move.
type traveller struct {
	// officer is -1 for Mr. X.
	officer int
	station int
	// tickets counts, by code, the kinds of ticket that can pay for this traveller's moves.
	tickets []int
}

func (p *position) fugitive() traveller { return traveller{-1, p.mrX, p.xTickets[:double]} }

func (p *position) officer(i int) traveller {
	return traveller{i, p.officers[i], p.officerTickets[i][:]}
}

func (p *position) occupied() stationSet { return setOf(p.officers[:]...) }

func (p *position) caught() bool { return slices.Contains(p.officers[:], p.mrX) }

// destinations is where a traveller may go with one kind of ticket.
func (p *position) destinations(who traveller, ticket int) stationSet {
	if who.tickets[ticket] == 0 {
		return stationSet{}
	}
	return p.board.reach[ticket][who.station].without(p.occupied())
}

// anyMove returns a legal move, or pass when there is none.
func (p *position) anyMove(who traveller) move {
	for ticket := range who.tickets {
		for to := range p.destinations(who, ticket).all() {
			return move{to, ticket}
		}
	}
	return pass
}

// moveMrX plays one turn of Mr. X: a checked move or a pass.
func (p *position) moveMrX(m move) {
	p.possible = p.possibleAfter(m.ticket)
	if m != pass {
		p.mrX = m.to
		p.xTickets[m.ticket]--
	}
	p.log[p.turn] = logEntry{Ticket: m.ticket, Station: p.mrX}
	p.turn++
	if isRevealTurn(p.turn) {
		p.possible = setOf(p.mrX)
	}
}

// beginDouble plays the checked first half of a double move.
func (p *position) beginDouble(first move) {
	p.xTickets[double]--
	p.lastTurn++
	p.moveMrX(first)
	p.log[p.turn-1].Double = true
}

// possibleAfter is what the police can conclude from the next entry of the log.
func (p *position) possibleAfter(ticket int) (after stationSet) {
	suspect := p.fugitive()
	for suspect.station = range p.possible.all() {
		if ticket != pass.ticket {
			after = after.with(p.board.reach[ticket][suspect.station])
		} else if p.anyMove(suspect) == pass {
			after = after.with(setOf(suspect.station))
		}
	}
	return after.without(p.occupied())
}

// moveOfficer plays an officer's checked move or pass.
func (p *position) moveOfficer(i int, m move) {
	if m == pass {
		return
	}
	p.officers[i] = m.to
	p.officerTickets[i][m.ticket]--
	p.xTickets[m.ticket]++
	p.possible = p.possible.without(setOf(m.to))
}

// policeStranded reports whether all five officers have to pass.
func (p *position) policeStranded() bool {
	for i := range p.officers {
		if p.anyMove(p.officer(i)) != pass {
			return false
		}
	}
	return true
}
