package yard

import (
	"slices"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// scene and frameData are described again, for the type checker, in types.d.ts.
type scene struct {
	*board
	scenery
	RevealTurns []int `json:"revealTurns"`
}

type frameData struct {
	// MrX is 0 when he is hidden.
	MrX            int                                `json:"x"`
	XTickets       [double + 1]int                    `json:"xTickets"`
	Officers       [officerCount]int                  `json:"officers"`
	OfficerTickets [officerCount][underground + 1]int `json:"officerTickets"`
	Log            []logEntry                         `json:"log"`
	LastTurn       int                                `json:"lastTurn"`
	Possible       []int                              `json:"possible"`
	Ending         ending                             `json:"ending,omitempty"`
}

// Scene implements game.State.
func (s *state) Scene() any { return scene{s.board, londonScenery, revealTurns[:]} }

// Frame implements game.State.
func (s *state) Frame(seat int) game.Frame {
	p := s.knownTo(seat)
	scores := p.standing()
	if s.phase == over {
		p.possible = setOf(p.mrX)
		for seat, outcome := range s.Outcomes() {
			scores[seat] = outcome.Score
		}
	}
	return game.Frame{
		Turn:   p.turn,
		Scores: scores,
		Events: append(p.eventsSince(s.turnBefore), p.finalEvents(s.ending)...),
		Data: frameData{
			MrX: p.mrX, XTickets: p.xTickets, Officers: p.officers, OfficerTickets: p.officerTickets,
			Log: p.log[:p.turn], LastTurn: p.lastTurn, Possible: slices.Collect(p.possible.all()), Ending: s.ending,
		},
	}
}

// standing is the score until there is a winner, from public knowledge: for Mr. X the number of
// stations he could be on, and for the police how many of those an officer can reach in one move.
func (p *position) standing() []int {
	outOfReach := p.possible
	for i := range p.officers {
		for ticket := range p.officerTickets[i] {
			outOfReach = outOfReach.without(p.destinations(p.officer(i), ticket))
		}
	}
	return []int{p.possible.size(), p.possible.size() - outOfReach.size()}
}

func (p *position) eventsSince(turn int) (events []game.Event) {
	for ; turn < p.turn; turn++ {
		entry := p.log[turn]
		if entry.Double {
			events = append(events, game.Event{Kind: "double", Seat: mrXSeat, Text: locale.New("Mr. X plays a double move")})
		}
		if isRevealTurn(turn + 1) {
			events = append(events, game.Event{Kind: "reveal", Seat: mrXSeat, Text: locale.Sprintf(
				"Mr. X is seen at station %d", entry.Station)})
		}
	}
	return events
}

// finalEvents leaves faults to the platform, which knows their causes.
func (p *position) finalEvents(how ending) []game.Event {
	event := game.Event{Kind: "escape", Seat: how.winner()}
	switch how {
	case captured:
		event.Kind = "capture"
		event.Text = locale.Sprintf("Officer %d arrests Mr. X at station %d",
			slices.Index(p.officers[:], p.mrX), p.mrX)
	case escaped:
		event.Text = locale.New("Mr. X gets away")
	case stranded:
		event.Text = locale.New("No officer can move, and Mr. X gets away")
	default:
		return nil
	}
	return []game.Event{event}
}
