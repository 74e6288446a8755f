package match

import (
	"slices"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// The bounds on a recorded match, beside those of package game.
const (
	// MaxAnswerBytes bounds one seat's answers together. The bot that passes it is at fault, not the
	// referee, or a bot that is losing could void its match.
	MaxAnswerBytes = 1 << 20
	// MaxBotTime bounds the CPU time that a referee lets all bots use together.
	MaxBotTime = time.Hour
)

// usage is how much of its bounds a match has used.
type usage struct {
	steps, frames, recordedBytes int
	botTime                      time.Duration
	// answerBytes is by seat.
	answerBytes []int
}

// explainer is a referee that can add to a failure what it last said, and its stderr.
type explainer interface {
	Explain(reason locale.Text) *game.RefereeError
}

// admit fails the referee for a step that makes no sense or passes a bound.
func (t *table) admit(step game.Step) error {
	t.used.add(step)
	reason := checkStep(step, len(t.seats))
	if reason.IsZero() {
		reason = t.used.excess(t.replay.Recorded())
	}
	if reason.IsZero() {
		return nil
	}
	if referee, ok := t.referee.(explainer); ok {
		return referee.Explain(reason)
	}
	return &game.RefereeError{Reason: reason}
}

func (u *usage) add(step game.Step) {
	if len(step.Requests) > 0 {
		u.steps++
	}
	u.frames += len(step.Frames)
	for _, frame := range step.Frames {
		u.recordedBytes += len(frame)
	}
	for _, request := range step.Requests {
		u.recordedBytes += len(request.Input)
	}
}

func (u *usage) excess(recorded bool) locale.Text {
	switch {
	case u.steps > game.MaxSteps:
		return locale.Sprintf("it asked more than %d times without ending the match", game.MaxSteps)
	case !recorded:
		return locale.Text{}
	case u.frames > game.MaxFrames:
		return locale.Sprintf("it sent more than %d frames in one match", game.MaxFrames)
	case u.recordedBytes > game.MaxRecordedBytes:
		return locale.Sprintf("its frames and inputs came to more than %d MiB in one match", game.MaxRecordedBytes>>20)
	case u.botTime > MaxBotTime:
		return locale.Sprintf("it let the bots think for more than %.0f minutes in one match", MaxBotTime.Minutes())
	default:
		return locale.Text{}
	}
}

// checkStep says what is wrong with a step, or returns the zero Text.
func checkStep(step game.Step, seats int) locale.Text {
	for _, violation := range step.Violations {
		if violation.Seat < 0 || violation.Seat >= seats {
			return locale.Sprintf("it reported a violation by seat %d, and the seats are 0 to %d", violation.Seat, seats-1)
		}
	}
	for i, request := range step.Requests {
		switch {
		case request.Seat < 0 || request.Seat >= seats:
			return locale.Sprintf("it asked seat %d, and the seats are 0 to %d", request.Seat, seats-1)
		case slices.ContainsFunc(step.Requests[:i], func(earlier game.Request) bool { return earlier.Seat == request.Seat }):
			return locale.Sprintf("it asked seat %d twice at once", request.Seat)
		case request.Lines < 0 || request.Lines > game.MaxLines:
			return locale.Sprintf("it asked for %d lines, and an answer has from 0 to %d", request.Lines, game.MaxLines)
		case request.Limit < 0 || request.Limit > game.MaxLimit:
			return locale.Sprintf("it set a limit of %d ms, and the longest is %d ms", request.Limit.Milliseconds(), game.MaxLimit.Milliseconds())
		}
	}
	if len(step.Requests) > 0 {
		return locale.Text{}
	}
	if len(step.Outcomes) != seats {
		return locale.Sprintf("it ended the match with %d scores for %d seats", len(step.Outcomes), seats)
	}
	return locale.Text{}
}
