package referee

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// maxMessages bounds the lines of one match, however short.
const maxMessages = 200_000

// session is one match on a referee's process. It implements game.Referee.
type session struct {
	host        *Host
	build       build
	manyMatches bool
	setup       game.Setup

	// process is nil until the first step.
	process *process
	reader  reader
	// asked is the requests that the next answers belong to.
	asked []game.Request
	// messages counts the referee's lines, and last is the start of the latest.
	messages int
	last     []byte
	ended    bool
}

// Next implements game.Referee.
func (s *session) Next(ctx context.Context, answers []game.Answer) (step game.Step, err error) {
	if s.process == nil {
		step, err = s.begin(ctx)
	} else {
		step, err = s.exchange(ctx, answersMessage(s.asked, answers))
	}
	if failure, ok := errors.AsType[*game.RefereeError](err); ok {
		return game.Step{}, s.Explain(failure.Reason)
	}
	s.asked, s.ended = step.Requests, err == nil && len(step.Requests) == 0
	return step, err
}

func (s *session) begin(ctx context.Context) (game.Step, error) {
	s.process = s.host.idle.take(s.build.key)
	if s.process != nil {
		s.process.MoveHere()
		step, err := s.start(ctx)
		if _, failed := errors.AsType[*game.RefereeError](err); !failed {
			return step, err
		}
		// Its earlier matches may be to blame, and no bot has been asked yet, so a new one gets a try.
		s.host.replaced.Add(1)
		if err := s.process.Close(); err != nil {
			return game.Step{}, fmt.Errorf("end a used referee: %w", err)
		}
	}
	var err error
	s.process, err = s.host.start(ctx, s.build)
	if err != nil {
		return game.Step{}, err
	}
	return s.start(ctx)
}

func (s *session) start(ctx context.Context) (game.Step, error) {
	s.reader, s.messages, s.last = reader{seats: s.setup.Seats}, 0, nil
	s.process.beginMatch()
	return s.exchange(ctx, startMessage(s.setup))
}

// exchange sends a message, and reads the referee's up to its next ask or end.
func (s *session) exchange(ctx context.Context, message any) (game.Step, error) {
	text, err := encode(message)
	if err != nil {
		return game.Step{}, err
	}
	s.trace(">", text)
	s.process.beginStep(text)
	var step game.Step
	for step.Requests == nil && step.Outcomes == nil {
		line, err := s.process.line(ctx)
		if err != nil {
			return game.Step{}, err
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		s.trace("<", line)
		s.messages++
		s.last = append(s.last[:0], line[:min(len(line), quotedBytes+1)]...)
		if s.messages > maxMessages {
			return game.Step{}, fail("it sent more than %d messages in one match", maxMessages)
		}
		if err := s.reader.read(line, &step); err != nil {
			return game.Step{}, err
		}
	}
	return step, s.process.endStep()
}

func (s *session) trace(direction string, line []byte) {
	if s.host.Trace != nil {
		s.host.Trace(direction, string(bytes.TrimSpace(line)))
	}
}

const quotedBytes = 200

// Explain adds to a failure the message that the referee sent last, and its stderr.
func (s *session) Explain(reason locale.Text) *game.RefereeError {
	s.ended = false
	if s.messages > 0 {
		quoted := string(s.last)
		if len(quoted) > quotedBytes {
			quoted = quoted[:quotedBytes] + "…"
		}
		reason = locale.Sprintf("%s (its last message was number %d: %s)", reason, s.messages, quoted)
	}
	return &game.RefereeError{Reason: reason.Map(game.Printable), Stderr: s.process.lastWords()}
}

// Close implements game.Referee. Only a referee that ended its match well serves another.
func (s *session) Close() error {
	surplus := s.process
	if s.manyMatches && s.ended && s.process.isReusable() {
		surplus = s.host.idle.put(s.process)
	}
	s.process, s.ended = nil, false
	if surplus == nil {
		return nil
	}
	return surplus.Close()
}
