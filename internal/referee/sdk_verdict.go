package referee

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// sdkSeat is what is known of one player of an SDK game.
type sdkSeat struct {
	// These are the game's own view of it.
	score              int
	inactive, timedOut bool

	answers int
	// faulted means that it gave no answer, which package match has recorded.
	faulted    bool
	firstLimit time.Duration
	// judged means that its leaving the game has been looked into, and verdict is what came of that.
	judged  bool
	verdict *game.Violation
}

var (
	colourMarks = regexp.MustCompile(`¤[A-Z]+¤|§[A-Z]+§`)
	seatMark    = regexp.MustCompile(`(?i)(player )?\$\d`)
	// complaintWords tell an answer that was refused from a player that was beaten.
	complaintWords = regexp.MustCompile(`(?i)invalid|illegal|incorrect|wrong|\bbad\b|unrecogni|unknown|expected|disqualif|error|exception|` +
		`malformed|pars(e|ing)|syntax|forbidden|for input string|out of (bounds|range)|not (a )?(valid|legal|allowed|recogni|understood|possible)|` +
		`(can ?not|can't|could not|couldn't|must|already) `)
)

// plainWords takes the SDK's marks out of a text. A replay's names are not known while it is played.
func plainWords(text string) string {
	return shorten(seatMark.ReplaceAllStringFunc(colourMarks.ReplaceAllString(text, ""), func(mark string) string {
		return fmt.Sprint("Player ", mark[len(mark)-1]-'0'+1)
	}))
}

// judge decides whether a seat that has left the game did so by a fault. The SDK does not say: games deactivate
// a player for a bad answer and for a defeat alike, and some only end the match with a score of -1.
func (s *sdkSeat) judge(seat int, frame *sdkFrame, isLast bool) {
	isBehind := s.score < slices.Max(frame.Scores)
	hasLeft := s.inactive || isLast && isBehind && (s.score == -1 || s.timedOut)
	if s.judged || s.faulted || s.answers == 0 || !hasLeft {
		return
	}
	s.judged = true
	said := frame.saysOf(seat, s.score == -1 || s.answers == 1)
	switch {
	case s.timedOut:
		s.verdict = &game.Violation{Seat: seat, Status: game.Timeout, Reason: locale.New(
			"the bot went over the game's time limit too often, and the referee allows only two such answers")}
	case complaintWords.MatchString(said):
		s.verdict = &game.Violation{Seat: seat, Reason: locale.Sprintf("the referee put the bot out, saying: %s", said)}
	case s.answers == 1 && said != "":
		s.verdict = &game.Violation{Seat: seat, Reason: locale.Sprintf("the referee put the bot out at its first answer, saying: %s", said)}
	case s.answers == 1:
		s.verdict = &game.Violation{Seat: seat, Reason: locale.New("the referee put the bot out at its first answer, and did not say why")}
	}
}

// saysOf gathers a frame's tooltips for a seat, and the red lines of its summary that are about no other seat. Plain
// complaints count only if the seat looks disqualified, since many games complain of a move and then ignore it.
func (f *sdkFrame) saysOf(seat int, looksDisqualified bool) string {
	var said []string
	add := func(text string) {
		if text != "" && !slices.ContainsFunc(said, func(earlier string) bool { return strings.Contains(earlier, text) }) {
			said = append(said, text)
		}
	}
	// A line that names nobody goes on about the seat that was named last.
	isAboutIt := true
	for line := range strings.Lines(f.Summary) {
		if seatMark.MatchString(line) {
			isAboutIt = strings.Contains(line, fmt.Sprint("$", seat))
		}
		if isAboutIt && (strings.Contains(line, "¤RED¤") || looksDisqualified && complaintWords.MatchString(line)) {
			add(plainWords(line))
		}
	}
	for _, event := range f.Events {
		if event.Seat == seat {
			add(event.Text)
		}
	}
	return shorten(strings.Join(said, " / "))
}
