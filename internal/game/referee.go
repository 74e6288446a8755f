package game

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/botarena/botarena/internal/locale"
)

// What any referee may ask for in one match. Past these it has failed.
const (
	MaxSteps  = 20_000
	MaxFrames = 50_000
	// MaxRecordedBytes bounds the frames and inputs together.
	MaxRecordedBytes = 32 << 20
	// MaxLines and MaxLimit bound one request.
	MaxLines = 1000
	MaxLimit = time.Minute
)

// Referee runs the rules of one match. It never starts or times a bot. It is not safe for concurrent use.
type Referee interface {
	// Next takes one answer for each request of the last step, in the same order; the first call has none.
	// Its error is a *RefereeError if the game is at fault. The step is valid until the next call.
	Next(ctx context.Context, answers []Answer) (Step, error)
	// Close must be called once, however the match ends.
	Close() error
}

// Open checks a setup and returns the referee of a new match.
func (g *Game) Open(ctx context.Context, setup Setup) (Referee, error) {
	setup, err := g.Complete(setup)
	switch {
	case err != nil:
		return nil, err
	case g.BuiltIn():
		return g.openBuiltIn(setup)
	case g.Connect == nil:
		return nil, fmt.Errorf("play %s: its referee has not been built in this process", g.Name)
	default:
		return g.Connect(ctx, setup)
	}
}

// Step is what a referee makes of the answers so far.
type Step struct {
	Violations []Violation
	// Frames are recorded in the replay. A built-in game has none, as its rules can draw them again.
	Frames []RecordedFrame
	// Requests are for different seats. There are none when the match is over.
	Requests []Request
	// Outcomes, by seat, come with the last step.
	Outcomes []Outcome
	// Ending and Tags may come with an installed game's last step. A built-in game is Concluded and Tagged instead.
	Ending locale.Text
	Tags   []Tag
}

// Request is one question to one seat.
type Request struct {
	Seat int
	// Turn is the number that people read in verdicts; 0 is a greeting before play.
	Turn  int
	Input []byte
	// Lines is the number of lines in the answer. 0 means one.
	Lines int
	// InputOnly delivers the input, and waits for no answer.
	InputOnly bool
	// Limit is the CPU time allowed for the answer. 0 leaves it to the contest.
	Limit time.Duration
	// Hints may be nil. Bots never see them.
	Hints *Hints
}

// LineCount is the number of lines to read.
func (r Request) LineCount() int {
	if r.InputOnly {
		return 0
	}
	return max(1, r.Lines)
}

// Hints help a person to answer a request of an installed game.
type Hints struct {
	Prompt string
	// Choices, unless empty, are all the legal answers.
	Choices []string
	// Automatic, unless nil, is answered for a person, who has nothing to decide.
	Automatic *string
}

// Status is how a seat is doing. Any but OK puts it out of the match.
type Status string

// The statuses. Crash is any early exit.
const (
	OK      Status = "ok"
	Invalid Status = "invalid"
	Timeout Status = "timeout"
	Memory  Status = "memory"
	Crash   Status = "crash"
)

// Answer is what a seat made of a request.
type Answer struct {
	// Line has no line end. Several lines are joined by LF.
	Line string
	// Missing means that the seat is out, and Status then says why.
	Missing bool
	Status  Status
	// Time is the CPU time charged.
	Time time.Duration
}

// Violation is an answer that broke the rules. It puts its seat out.
type Violation struct {
	Seat int
	// Reason says what was wrong, without the turn number, which the platform adds.
	Reason locale.Text
	// Status is Timeout where the game has a rule of its own on time. Empty means Invalid.
	Status Status
}

// Outcome is how one seat ended. Rank counts from 1, and equals share one.
type Outcome struct {
	Score int
	Rank  int
}

// RefereeError is a match that failed through its game's fault. It rates nobody, and playing it
// again would not help. It is for the organiser: a referee's stderr may give away hidden information.
type RefereeError struct {
	Game   string
	Seed   int64
	Reason locale.Text
	// Stderr is the end of what the referee wrote there, or the stack of a built-in game's panic.
	Stderr string
	// Unbuilt means that the referee did not build. There is then no seed, and Stderr is the compiler's.
	Unbuilt bool
}

// Text is the whole sentence, without the stderr.
func (e *RefereeError) Text() locale.Text {
	if e.Unbuilt {
		return locale.Sprintf("the referee of %s failed to build: %s", e.Game, e.Reason)
	}
	return locale.Sprintf("the referee of %s failed on seed %d: %s", e.Game, e.Seed, e.Reason)
}

func (e *RefereeError) Error() string { return e.Text().EN }

// Printable makes text that may quote a bot or a referee safe for JSON, PostgreSQL and terminals.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
