package pacman

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// A picture shows a position, without the wall above and below it. '#' is wall, '.' a pellet and
// 'o' a super pellet. R, P and S are the pacs of seat 0 and r, p and s those of seat 1, numbered in
// reading order. The digits 2 and 3 are rocks of those seats.
type picture = string

const pacLetters = "RPSrps2  3"

func fromPicture(t *testing.T, league string, p picture) *state {
	t.Helper()
	rules, err := rulesOf(league)
	must(t, err)
	rows := strings.Split(p, "/")
	m := newMaze(len(rows[0]), len(rows)+2)
	marks := strings.Repeat("#", m.width) + strings.Join(rows, "")
	for c, mark := range marks {
		m.floor[c] = mark != '#'
	}
	m.link()
	seats := 2
	if strings.Contains(p, "3") {
		seats = 4
	}
	s := newState(rules, m, seats)
	for c, mark := range marks {
		switch mark {
		case '#', ' ':
		case '.':
			s.setPellet(cell(c), pelletValue)
		case 'o':
			s.setPellet(cell(c), superPelletValue)
		default:
			letter := strings.IndexRune(pacLetters, mark)
			s.addPac(letter/3, cell(c), rock+shape(letter%3))
		}
	}
	return s
}

func toPicture(s *state) picture {
	marks := []byte(strings.Join(s.maze.rows(), ""))
	for c, value := range s.pellets {
		if value > 0 {
			marks[c] = map[uint8]byte{pelletValue: '.', superPelletValue: 'o'}[value]
		}
	}
	for _, p := range s.pacs {
		if !p.dead {
			marks[p.cell] = pacLetters[3*p.seat+int(p.shape-rock)]
		}
	}
	var rows []string
	for y := 1; y < s.maze.height-1; y++ {
		rows = append(rows, string(marks[y*s.maze.width:][:s.maze.width]))
	}
	return strings.Join(rows, "/")
}

// timeout stands for a missing answer in a script.
const timeout = "<timeout>"

// play applies a turn, written as the answers in seat order with semicolons between them.
// Seats that it leaves out answer with an empty line. It returns the reasons for any violations.
func play(t *testing.T, s *state, turn string) (reasons []string) {
	t.Helper()
	requests := s.Requests()
	if len(requests) == 0 {
		t.Fatalf("the game is over before %q", turn)
	}
	lines := strings.Split(turn+";;;", ";")
	var answers []game.Answer
	for _, request := range requests {
		answers = append(answers, game.Answer{Line: lines[request.Seat], Missing: lines[request.Seat] == timeout})
	}
	for _, violation := range s.Apply(answers) {
		reasons = append(reasons, violation.Reason.In(locale.English))
	}
	return reasons
}

// standing gives the scores, and the ranks too once the game is over.
func standing(s *state) string {
	var scores, ranks []int
	for _, outcome := range s.Outcomes() {
		scores, ranks = append(scores, outcome.Score), append(ranks, outcome.Rank)
	}
	if len(s.Requests()) > 0 {
		return fmt.Sprint(scores)
	}
	return fmt.Sprint(scores, " ranks ", ranks)
}
