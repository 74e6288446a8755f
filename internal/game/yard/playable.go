package yard

import (
	"fmt"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// Automatic implements game.Playable: greetings, skipped turns and forced passes need no person.
func (s *state) Automatic(game.Request) (line string, ok bool) {
	switch {
	case s.phase == greeting:
		return readyAnswer, true
	case s.phase == mrXToMove && s.anyMove(s.fugitive()) == pass:
		return "-1 -1", true
	case s.phase == policeSkip, s.phase == policeToMove && s.policeStranded():
		return strings.TrimSpace(strings.Repeat("-1 -1 ", officerCount)), true
	}
	return "", false
}

// Check implements game.Playable. The police are checked without Mr. X on the board: if a capture
// excused the moves after it, a person could search for him with illegal answers.
func (s *state) Check(request game.Request, line string) (illegal locale.Text) {
	p := s.knownTo(request.Seat)
	switch s.phase {
	case greeting:
		illegal = checkReady(line)
	case mrXToMove:
		_, illegal = p.playMrX(line)
	case policeToMove:
		p.mrX = 0
		illegal = p.playPolice(line)
	case policeSkip, over:
	}
	return illegal
}

// Prompt implements game.Playable.
func (s *state) Prompt(request game.Request) string {
	p := s.knownTo(request.Seat)
	lines := []string{fmt.Sprintf("Turn %d of %d. Mr. X is seen on turns %s.", request.Turn, p.lastTurn, spaced(revealTurns[:]))}
	if p.turn > 0 {
		lines = append(lines, "Travel log: "+p.describeLog())
	}
	lines = append(lines, "The police know that he is at one of: "+spaced(slices.Collect(p.possible.all())))
	if request.Seat == mrXSeat {
		lines = append(lines, p.promptMrX()...)
	} else {
		lines = append(lines, p.promptPolice()...)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (p *position) promptMrX() (lines []string) {
	for i := range p.officers {
		lines = append(lines, p.describeOfficer(i))
	}
	lines = append(lines, fmt.Sprintf("You are at %d with %s.", p.mrX, describeTickets(p.xTickets[:])))
	lines = append(lines, p.describeMoves(p.fugitive())...)
	example := p.anyMove(p.fugitive())
	lines = append(lines, fmt.Sprintf("Type STATION TICKET, such as: %d %d", example.to, example.ticket))
	if p.xTickets[double] > 0 {
		lines = append(lines, "For a double move: 0 STATION TICKET STATION TICKET")
	}
	return lines
}

func (p *position) promptPolice() []string {
	lines := []string{"Mr. X has " + describeTickets(p.xTickets[:]) + "."}
	var example []int
	after := *p
	for i := range p.officers {
		lines = append(append(lines, p.describeOfficer(i)), p.describeMoves(p.officer(i))...)
		m := after.anyMove(after.officer(i))
		after.moveOfficer(i, m)
		example = append(example, m.to, m.ticket)
	}
	return append(lines,
		"Officers move in order, and may also enter a station that an earlier one has just left.",
		"Type STATION TICKET for each of the five (-1 -1 for one who cannot move), such as: "+spaced(example))
}

func (p *position) describeOfficer(i int) string {
	return fmt.Sprintf("Officer %d is at %d with %s.", i, p.officers[i], describeTickets(p.officerTickets[i][:]))
}

func (p *position) describeMoves(who traveller) (lines []string) {
	for ticket := range who.tickets {
		if stations := slices.Collect(p.destinations(who, ticket).all()); len(stations) > 0 {
			lines = append(lines, fmt.Sprintf("  ticket %d (%s) to %s", ticket, ticketName(ticket), spaced(stations)))
		}
	}
	return lines
}

func (p *position) describeLog() string {
	entries := make([]string, p.turn)
	for i, entry := range p.log[:p.turn] {
		entries[i] = "no move"
		if entry.Ticket != pass.ticket {
			entries[i] = ticketName(entry.Ticket).EN
		}
		if entry.Station != 0 {
			entries[i] += fmt.Sprintf(" (%d)", entry.Station)
		}
	}
	return strings.Join(entries, ", ")
}

func describeTickets(counts []int) string {
	parts := make([]string, len(counts))
	for ticket, count := range counts {
		parts[ticket] = fmt.Sprintf("%d %s", count, ticketName(ticket))
	}
	return strings.Join(parts, ", ")
}

func spaced(numbers []int) string { return strings.TrimSpace(string(appendNumbers(nil, numbers...))) }
