package yard

import (
	"fmt"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
)

// The tests are staged in the north-west corner:
//
//	taxi: 1-8 1-9 8-18 8-19 9-19 9-20 2-20 2-10   bus: 1-46 1-58   underground: 1-46
//
// while idle officers pace between two stations of the south-east.
var (
	farAway = [officerCount]int{155, 174, 197, 198, 141}
	allPass = "-1 -1 -1 -1 -1 -1 -1 -1 -1 -1"
)

const (
	stepOut  = "156 0 175 0 196 0 199 0 142 0"
	stepBack = "155 0 174 0 197 0 198 0 141 0"
)

// pace plays a quiet turn of the police, who never run out of taxi tickets.
func pace(t *testing.T, s *state) {
	t.Helper()
	for i := range s.officerTickets {
		s.officerTickets[i][taxi] = 10
	}
	if s.officers == farAway {
		play(t, s, stepOut)
	} else {
		play(t, s, stepBack)
	}
}

// idleUntil has Mr. X shuttle between stations 1 and 8 until he is to play the given turn.
func idleUntil(t *testing.T, s *state, turn int) {
	t.Helper()
	for s.turn+1 < turn {
		play(t, s, fmt.Sprint(9-s.mrX, taxi))
		pace(t, s)
	}
}

func shuttleTwice(s *state) string { return fmt.Sprint(0, 9-s.mrX, taxi, s.mrX, taxi) }

func TestTheLastTurnIsPlayedInFull(t *testing.T) {
	for doubles := range 3 {
		s := placed(t, 1, farAway)
		for range doubles {
			play(t, s, shuttleTwice(s), "")
			pace(t, s)
		}
		last := 22 + doubles
		idleUntil(t, s, last)
		play(t, s, fmt.Sprint(9-s.mrX, taxi))
		wantCall(t, s, policeSeat, fmt.Sprint("turn ", last), "go")
		if doubles == 2 {
			wantCall(t, s, policeSeat, "x 1")
		}

		lastChance := *s
		lastChance.officers[0] = map[int]int{1: 9, 8: 18}[s.mrX]
		play(t, &lastChance, fmt.Sprint(s.mrX, " 0 0 0 0 0 0 0 0 0"))
		wantEnding(t, &lastChance, captured, policeSeat)

		pace(t, s)
		wantEnding(t, s, escaped, mrXSeat)
	}
}

func TestAMoveNeedsALinkAndItsTicket(t *testing.T) {
	s := placed(t, 1, farAway)
	for _, line := range []string{"8 0", "46 1", "46 2", "8 3", "46 3", "58 3"} {
		legal := *s
		play(t, &legal, line)
	}
	wantFault(t, s, "46 0", "no taxi link from 1")
	wantFault(t, s, "58 2", "no underground link from 1")
	wantFault(t, s, "19 3", "no link from 1")
	wantFault(t, s, "1 0", "where he already is")
	wantFault(t, s, "8 4", "with ticket 4")
	wantFault(t, s, "8 -1", "with ticket -1")
	wantFault(t, s, "-1 0", "stations run from 1 to 199")
	wantFault(t, s, "200 0", "stations run from 1 to 199")
	s.xTickets[bus] = 0
	wantFault(t, s, "58 1", "no bus ticket left")
}

func TestOnlyABlackTicketPaysForTheFerry(t *testing.T) {
	s := placed(t, 108, [...]int{157, 174, 197, 198, 141})
	for ticket := range black {
		wantFault(t, s, fmt.Sprint(115, ticket), "link from 108")
	}
	play(t, s, "115 3")
	wantFault(t, s, "115 3 175 0 196 0 199 0 142 0", "officer 0 with ticket 3")
	wantFault(t, s, "115 0 175 0 196 0 199 0 142 0", "no taxi link from 157")
}

func TestSteppingOntoAnOfficerIsAnArrest(t *testing.T) {
	for line, station := range map[string]int{"8 0": 8, "0 8 0 18 0": 8, "0 9 0 20 0": 20} {
		s := placed(t, 1, [...]int{8, 20, 197, 198, 141})
		play(t, s, line)
		wantEnding(t, s, captured, policeSeat)
		if s.mrX != station {
			t.Errorf("%q: arrested at %d, want %d", line, s.mrX, station)
		}
	}
	wantFault(t, placed(t, 1, [...]int{8, 20, 197, 198, 141}), "8 1", "no bus link")
}

func TestMrXWithoutAMoveStaysAndPlayGoesOn(t *testing.T) {
	surrounded := placed(t, 2, [...]int{10, 20, 197, 198, 141})
	play(t, surrounded, "-1 -1")
	wantCall(t, surrounded, policeSeat, "turn 1", "x 0", logLine(-1), "xtickets 4 3 3 5 2", "go")

	penniless := placed(t, 1, farAway)
	idleUntil(t, penniless, 3)
	penniless.xTickets = [...]int{0, 0, 0, 0, 2}
	play(t, penniless, "-1 -1")
	wantCall(t, penniless, policeSeat, "turn 3", "x 1", logLine(0, 0, -1), "xtickets 0 0 0 0 2")
	pace(t, penniless)
	play(t, penniless, "8 0")
}

func TestPassingWithALegalMoveIsAFault(t *testing.T) {
	s := placed(t, 1, farAway)
	wantFault(t, s, "-1 -1", "passes for Mr. X")
	s.xTickets = [...]int{0, 0, 0, 1, 0}
	wantFault(t, s, "-1 -1", "on a black ticket")
	play(t, s, "8 3")
	wantFault(t, s, "156 0 175 0 -1 -1 199 0 142 0", "passes for officer 2")
}

func TestDoubleMoves(t *testing.T) {
	s := placed(t, 1, farAway)
	wantFault(t, s, "0 46 0 99 0", "first half")
	wantFault(t, s, "0 8 0 9 0", "second half of your double move moves Mr. X by taxi to station 9, which has no taxi link from 8")
	wantFault(t, s, "0 -1 -1 8 0", "first half of your double move is a pass")
	wantFault(t, s, "0 8 0 -1 -1", "second half of your double move is a pass")

	oneTicket := *s
	oneTicket.xTickets = [...]int{1, 0, 0, 0, 2}
	wantFault(t, &oneTicket, "0 8 0 1 0", "no taxi ticket left")
	wantFault(t, &oneTicket, "0 8 0 -1 -1", "is a pass")

	for _, turn := range []string{"turn 3", "turn 5"} {
		play(t, s, "0 8 0 1 0", "")
		pace(t, s)
		wantCall(t, s, mrXSeat, turn, "x 1")
	}
	wantFault(t, s, "0 8 0 1 0", "used both double move tickets")
}

func TestADoubleMoveOnTheLastTurnLengthensTheGame(t *testing.T) {
	s := placed(t, 1, farAway)
	idleUntil(t, s, 22)
	play(t, s, shuttleTwice(s), "")
	wantCall(t, s, policeSeat, "turn 23", "go")
	pace(t, s)
	wantEnding(t, s, escaped, mrXSeat)
}

func TestThePoliceAreCalledOnTheTurnTheyMiss(t *testing.T) {
	s := placed(t, 1, farAway)
	idleUntil(t, s, 3)
	play(t, s, "0 46 2 1 3")
	wantCall(t, s, policeSeat, "turn 3", "x 46", logLine(0, 0, 2), "xtickets 12 3 2 5 1", "skip")

	late := *s
	late.Apply([]game.Answer{{Missing: true}})
	wantEnding(t, &late, policeFaulted, mrXSeat)

	play(t, s, stepOut+" and nonsense")
	wantCall(t, s, policeSeat, "turn 4", "x 0", logLine(0, 0, 2, 3), "police 155 174 197 198 141", "xtickets 12 3 2 4 1", "go")

	s = placed(t, 1, farAway)
	idleUntil(t, s, 2)
	play(t, s, "0 19 0 9 0")
	wantCall(t, s, policeSeat, "turn 2", "x 0", "skip")
	play(t, s, "")
	wantCall(t, s, policeSeat, "turn 3", "x 9", "go")
}

func TestAContestCanBanDoubleMoves(t *testing.T) {
	s := begin(t, game.Setup{Options: map[string]string{"double_moves": "off"}})
	s.mrX = 1
	wantCall(t, s, mrXSeat, "xtickets 4 3 3 5 0")
	wantFault(t, s, "0 8 0 1 0", "turned off")
}

func TestOfficersMoveOneAtATime(t *testing.T) {
	s := placed(t, 155, [...]int{1, 8, 197, 198, 141})
	play(t, s, "156 0")
	const rest = " 196 0 199 0 142 0"
	wantFault(t, s, "9 0 18 0 196 0 199 0", "needs 10 integers")
	wantFault(t, s, "9 0 18 0"+rest+" 0", "and has 11")
	wantFault(t, s, "8 0 18 0"+rest, "which officer 1 has not left yet")
	wantFault(t, s, "8 0 1 0"+rest, "which officer 1 has not left yet")
	play(t, s, "9 0 1 0"+rest, "155 0")
	wantFault(t, s, "19 0 8 0 197 0 198 1 141 0", "no bus link")
	s.officers[1] = 8
	wantFault(t, s, "19 0 19 0 197 0 198 0 141 0", "where officer 0 now stands")
}

func TestWhetherAnOfficerCanMoveIsJudgedAtHisMoment(t *testing.T) {
	freed := placed(t, 155, [...]int{20, 2, 10, 198, 141})
	play(t, freed, "156 0")
	wantFault(t, freed, "9 0 -1 -1 11 0 199 0 142 0", "passes for officer 1")

	blocked := placed(t, 155, [...]int{9, 2, 10, 198, 141})
	play(t, blocked, "156 0")
	wantFault(t, blocked, "20 0 -1 -1 2 0 199 0 142 0", "where officer 1 now stands")
	play(t, blocked, "20 0 -1 -1 11 0 199 0 142 0", "155 0", "9 0 10 0 3 0 198 0 141 0")
}

func TestACaptureEndsTheGameAtOnce(t *testing.T) {
	s := placed(t, 1, [...]int{155, 18, 197, 198, 141})
	play(t, s, "8 0")
	wantFault(t, s, "1 0 8 0 196 0 199 0 142 0", "moves officer 0")
	wantFault(t, s, "156 0 8 0", "needs 10 integers")
	play(t, s, "156 0 8 0 196 0 999 7 -1 -1")
	wantEnding(t, s, captured, policeSeat)
	if want := [...]int{156, 8, 197, 198, 141}; s.officers != want {
		t.Errorf("the officers are at %v, want %v", s.officers, want)
	}
}

func TestMrXWinsWhenAllOfficersPass(t *testing.T) {
	s := placed(t, 1, farAway)
	s.officerTickets = [officerCount][3]int{4: {taxi: 1}}
	play(t, s, "8 0", "-1 -1 -1 -1 -1 -1 -1 -1 142 0", "0 1 0 8 0", allPass)
	wantCall(t, s, policeSeat, "go")
	play(t, s, allPass)
	wantEnding(t, s, stranded, mrXSeat)
}

func TestSpentTicketsGoToMrXOrLeaveTheGame(t *testing.T) {
	s := placed(t, 1, [...]int{13, 67, 197, 198, 141})
	s.xTickets[taxi] = 100
	play(t, s, "58 1", "89 2 23 1 196 0 199 0 142 0")
	wantCall(t, s, mrXSeat, "xtickets 103 3 4 5 2", "ptickets 10 8 3 10 7 4 9 8 4 9 8 4 9 8 4")
}

func TestMalformedAnswersLose(t *testing.T) {
	s := placed(t, 1, farAway)
	for _, line := range []string{"8 0\r", "  8 \t 0  ", "8 0" + strings.Repeat(" ", 1021)} {
		legal := *s
		play(t, &legal, line)
	}
	for _, line := range []string{"", "8", "8 0 0", "1 8 0 1 0", "0 8 0 1 0 0"} {
		wantFault(t, s, line, "is neither")
	}
	for _, line := range []string{"8,0", "8.0 0", "+8 0", "８ 0", "8 0 go", "8\r 0", "99999999999999999999 0"} {
		wantFault(t, s, line, "where a station or ticket number should be")
	}
	wantFault(t, s, "8 0"+strings.Repeat(" ", 1022), "longer than 1024 bytes")

	s.Apply([]game.Answer{{Missing: true}})
	wantEnding(t, s, mrXFaulted, policeSeat)
}

func TestIfBothFailToStartMrXLoses(t *testing.T) {
	ready, dead, wrong := game.Answer{Line: " ready\r"}, game.Answer{Missing: true}, game.Answer{Line: "hello"}
	for _, test := range []struct {
		mrX, police game.Answer
		ending      ending
		winner      int
	}{
		{dead, dead, mrXFaulted, policeSeat},
		{wrong, dead, mrXFaulted, policeSeat},
		{dead, wrong, mrXFaulted, policeSeat},
		{ready, wrong, policeFaulted, mrXSeat},
	} {
		s := begin(t, game.Setup{})
		s.phase = greeting
		s.Apply([]game.Answer{test.mrX, test.police})
		wantEnding(t, s, test.ending, test.winner)
	}
}

func TestMrXIsSeenOnlyOnRevealTurns(t *testing.T) {
	s := placed(t, 1, farAway)
	seen := map[int]int{3: 8, 8: 1, 13: 8, 18: 1}
	for turn := 1; turn <= 22; turn++ {
		play(t, s, fmt.Sprint(9-s.mrX, taxi))
		wantCall(t, s, policeSeat, fmt.Sprint("turn ", turn), fmt.Sprint("x ", seen[turn]))
		pace(t, s)
	}
}
