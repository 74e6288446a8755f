package referee

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
)

// dialect is one match in one of the protocols that referees speak. Its errors are *game.RefereeError
// if the referee is at fault. Package match checks what holds for any referee, such as that a seat exists.
type dialect interface {
	start() ([]byte, error)
	answer(asked []game.Request, answers []game.Answer) ([]byte, error)
	// read adds a line of the referee's to a step. A reply, unless nil, is sent at once.
	read(line []byte, step *game.Step) (reply []byte, err error)
	// explain adds to a failure how far the match had come.
	explain(reason locale.Text) locale.Text
}

// session is one match on a referee's process. It implements game.Referee.
type session struct {
	host        *Host
	build       build
	manyMatches bool
	setup       game.Setup

	// process is nil until the first step.
	process *process
	dialect dialect
	// asked is the requests that the next answers belong to.
	asked []game.Request
	ended bool
}

// Next implements game.Referee.
func (s *session) Next(ctx context.Context, answers []game.Answer) (step game.Step, err error) {
	if s.process == nil {
		step, err = s.begin(ctx)
	} else {
		step, err = s.answer(ctx, answers)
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
	s.dialect = s.build.dialect(s.setup)
	s.process.beginMatch()
	message, err := s.dialect.start()
	if err != nil {
		return game.Step{}, err
	}
	return s.exchange(ctx, message)
}

func (s *session) answer(ctx context.Context, answers []game.Answer) (game.Step, error) {
	message, err := s.dialect.answer(s.asked, answers)
	if err != nil {
		return game.Step{}, err
	}
	return s.exchange(ctx, message)
}

// exchange sends a message, and reads the referee's lines up to its next request or the end.
func (s *session) exchange(ctx context.Context, message []byte) (game.Step, error) {
	s.trace(">", message)
	s.process.beginStep(message)
	var step game.Step
	for step.Requests == nil && step.Outcomes == nil {
		line, err := s.process.line(ctx)
		if err != nil {
			return game.Step{}, err
		}
		s.trace("<", line)
		reply, err := s.dialect.read(line, &step)
		if err != nil {
			return game.Step{}, err
		}
		if reply != nil {
			s.trace(">", reply)
			s.process.Send(reply)
		}
	}
	return step, s.process.endStep()
}

func (s *session) trace(direction string, text []byte) {
	if s.host.Trace == nil {
		return
	}
	for line := range bytes.Lines(bytes.TrimSpace(text)) {
		s.host.Trace(direction, string(bytes.TrimSpace(line)))
	}
}

// MoveHere brings the referee to the caller's core, when its match goes on after a pause.
func (s *session) MoveHere() { s.process.MoveHere() }

// Explain adds to a failure how far the match had come, and the referee's stderr.
func (s *session) Explain(reason locale.Text) *game.RefereeError {
	s.ended = false
	return &game.RefereeError{Reason: s.dialect.explain(reason).Map(game.Printable), Stderr: s.process.lastWords()}
}

// Close implements game.Referee. Only a referee that ended its match well serves another.
func (s *session) Close() error {
	surplus := s.process
	if s.manyMatches && s.ended && s.process.matches < s.host.MatchesServed && s.process.isReusable() {
		surplus = s.host.idle.put(s.process)
	}
	s.process, s.ended = nil, false
	if surplus == nil {
		return nil
	}
	return surplus.Close()
}
