package match

import (
	"fmt"
	"strconv"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/sandbox"
)

// Status is how a player's match ended.
type Status = game.Status

// The statuses.
const (
	OK      = game.OK
	Invalid = game.Invalid
	Timeout = game.Timeout
	Memory  = game.Memory
	Crash   = game.Crash
)

// Fault is a verdict against a player.
type Fault struct {
	Status Status `json:"status"`
	Turn   int    `json:"turn"`
	// Reason gives the cause, without the turn.
	Reason locale.Text `json:"reason"`
}

// Text is the whole verdict: when, and why.
func (f *Fault) Text() locale.Text {
	if f.Turn == 0 {
		return locale.Sprintf("at start-up: %s", f.Reason)
	}
	return locale.Sprintf("on turn %d: %s", f.Turn, f.Reason)
}

const quotedRunes = 120

func invalid(turn int, line string, reason locale.Text) *Fault {
	quoted := fmt.Sprintf("%.*q", quotedRunes, line)
	if quoted != strconv.Quote(line) {
		quoted += "…"
	}
	return &Fault{Invalid, turn, locale.Sprintf("%s (the answer was %s)", reason.Map(game.Printable), quoted)}
}

func tooTalkative(turn int) *Fault {
	return &Fault{Invalid, turn, locale.Sprintf(
		"the bot's answers came to more than %d MiB in one match: debug text belongs on stderr", MaxAnswerBytes>>20)}
}

// The faults below get their turn from Bot.Ask.

func milliseconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(100*time.Microsecond).Microseconds())/1000, 'f', -1, 64) + " ms"
}

func tooSlow(used, limit, grace time.Duration) *Fault {
	return &Fault{Status: Timeout, Reason: locale.Sprintf(
		"the bot used %s of CPU time, all threads together; the limit is %s, and %s of grace was left",
		milliseconds(used), milliseconds(limit), milliseconds(grace))}
}

func idle(waited, limit time.Duration) *Fault {
	return &Fault{Status: Timeout, Reason: locale.Sprintf(
		"no answer after %s (the limit is %s), and the bot was asleep or waiting for input: "+
			"check that it reads no more than it is sent, ends its answer with a newline, and flushes",
		milliseconds(waited.Truncate(time.Millisecond)), milliseconds(limit))}
}

func partlyAnswered(fault *Fault, printed, wanted int) *Fault {
	return &Fault{Status: fault.Status, Reason: locale.Sprintf(
		"%s (it had printed %d of the %d lines of this answer)", fault.Reason, printed, wanted)}
}

func endlessLine() *Fault {
	return &Fault{Status: Timeout, Reason: locale.Sprintf(
		"the bot printed %d bytes without a line end: an answer is one line, and debug text belongs on stderr", MaxLineBytes)}
}

func overLimit(limit sandbox.Limit, memoryBytes int64) *Fault {
	if limit == sandbox.Files {
		return &Fault{Status: Memory, Reason: locale.New("the bot made too many files in /tmp, which is kept in memory")}
	}
	return &Fault{Status: Memory, Reason: locale.Sprintf("the bot used more than its %.5g MiB of memory", float64(memoryBytes)/(1<<20))}
}

func overBoth(memoryBytes int64) *Fault {
	return &Fault{Status: Memory, Reason: locale.Sprintf(
		"%s, and ran out of time while taking it", overLimit(sandbox.Memory, memoryBytes).Reason)}
}

func exited(exit *sandbox.Exit) *Fault {
	var reason locale.Text
	switch {
	case exit.Signal != "":
		reason = locale.Sprintf("the bot was ended by signal %s%s", exit.Signal, signalHint(exit.Signal))
	case exit.Code == 0:
		reason = locale.New("the bot exited with code 0 before it answered: it must keep reading and answering until the game ends")
	default:
		reason = locale.Sprintf("the bot exited with code %d before it answered; its stderr may say why", exit.Code)
	}
	return &Fault{Status: Crash, Reason: reason}
}

func signalHint(signal string) locale.Text {
	switch signal {
	case "SIGSEGV", "SIGBUS":
		return locale.New(" (segmentation fault: a bad pointer or index, or endless recursion)")
	case "SIGABRT":
		return locale.New(" (a failed assertion or an uncaught exception)")
	case "SIGFPE":
		return locale.New(" (an integer divided by zero)")
	case "SIGILL", "SIGTRAP":
		return locale.New(" (a function that lacks its return, or an instruction that this processor lacks)")
	case "SIGXFSZ":
		return locale.New(" (it wrote too large a file)")
	default:
		return locale.Text{}
	}
}
