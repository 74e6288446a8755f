package game

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/botarena/botarena/internal/locale"
)

// Begin checks a setup and deals a match of a built-in game.
func (g *Game) Begin(setup Setup) (State, error) {
	setup, err := g.Complete(setup)
	if err != nil {
		return nil, err
	}
	if !g.BuiltIn() {
		return nil, fmt.Errorf("deal a match of %s: its rules are not built in", g.Name)
	}
	return g.Start(setup)
}

// StateReferee is the Referee of a built-in game.
type StateReferee struct{ State State }

func (g *Game) openBuiltIn(setup Setup) (_ Referee, err error) {
	defer CatchPanic(&err)
	state, err := g.Start(setup)
	if err != nil {
		return nil, err
	}
	return StateReferee{state}, nil
}

// Next implements Referee.
func (r StateReferee) Next(_ context.Context, answers []Answer) (step Step, err error) {
	defer CatchPanic(&err)
	if len(answers) > 0 {
		step.Violations = r.State.Apply(answers)
	}
	step.Requests = r.State.Requests()
	if len(step.Requests) == 0 {
		step.Outcomes = r.State.Outcomes()
	}
	return step, nil
}

// Close implements Referee.
func (StateReferee) Close() error { return nil }

// CatchPanic turns a panic in a built-in game's rules into a *RefereeError. Defer it around a call of them.
func CatchPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = &RefereeError{
			Reason: locale.Sprintf("its rules panicked: %v", cause),
			Stderr: string(debug.Stack()),
		}
	}
}
