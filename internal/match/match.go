// Package match plays one match: it asks the seats, keeps the clock, gives verdicts and records the
// replay. It knows no database and no particular game.
package match

import (
	"context"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/game"
)

// Seat answers for one player: a sandboxed bot, a recording or a person.
type Seat interface {
	// Ask returns an error only for the platform's fault, which voids the match.
	Ask(ctx context.Context, request game.Request) (Reply, error)
}

// Reply is what came of one request.
type Reply struct {
	// Line is the answer without its line end. It may not be valid UTF-8.
	Line string
	// Time is the CPU time charged. Replays keep it to the microsecond.
	Time time.Duration
	// Fault is set if there was no answer. Play also sets it on an answer that broke the rules.
	Fault *Fault
}

// Step is one round of requests, and the replies in the same order.
type Step struct {
	Requests []game.Request
	Replies  []Reply
}

// Play plays a match to its end. An error means that it is void. Callers fill in the players' names.
func Play(ctx context.Context, g *game.Game, setup game.Setup, seats []Seat) (*Replay, error) {
	return play(ctx, g, setup, seats, nil)
}

// complete checks a setup for a number of players.
func complete(g *game.Game, setup game.Setup, players int) (game.Setup, error) {
	if setup.Seats == 0 {
		setup.Seats = players
	}
	setup, err := g.Complete(setup)
	if err == nil && setup.Seats != players {
		err = fmt.Errorf("a match with %d seats was given %d players", setup.Seats, players)
	}
	return setup, err
}

func play(ctx context.Context, g *game.Game, setup game.Setup, seats []Seat, visit func(game.State, Step)) (*Replay, error) {
	setup, err := complete(g, setup, len(seats))
	if err != nil {
		return nil, err
	}
	state, err := g.Begin(setup)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Format: Format, Game: g.Name, Setup: setup, Players: make([]Player, len(seats)), Replies: make([][]Reply, len(seats))}
	for seat := range seats {
		replay.Players[seat].Status, replay.Replies[seat] = OK, []Reply{}
	}
	for step := (Step{}); ; {
		if visit != nil {
			visit(state, step)
		}
		if step.Requests = state.Requests(); len(step.Requests) == 0 {
			break
		}
		if visit != nil {
			step.Requests = cloneRequests(step.Requests)
		}
		if step.Replies, err = askAll(ctx, seats, step.Requests); err != nil {
			return nil, err
		}
		replay.apply(state, step)
	}
	for seat, outcome := range state.Outcomes() {
		replay.Players[seat].Score, replay.Players[seat].Rank = outcome.Score, outcome.Rank
	}
	return replay, nil
}

// cloneRequests lets requests outlive the next Apply.
func cloneRequests(requests []game.Request) []game.Request {
	clones := make([]game.Request, len(requests))
	for i, request := range requests {
		request.Input = append([]byte(nil), request.Input...)
		clones[i] = request
	}
	return clones
}

func askAll(ctx context.Context, seats []Seat, requests []game.Request) ([]Reply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	replies := make([]Reply, len(requests))
	for i, request := range requests {
		reply, err := seats[request.Seat].Ask(ctx, request)
		if err != nil {
			return nil, fmt.Errorf("seat %d, turn %d: %w", request.Seat+1, request.Turn, err)
		}
		reply.Time = max(0, reply.Time.Round(time.Microsecond))
		replies[i] = reply
	}
	return replies, nil
}

// apply advances the game by a step, marks the illegal replies, and records all of them.
func (r *Replay) apply(state game.State, step Step) {
	answers := make([]game.Answer, len(step.Replies))
	asked := make([]game.Request, len(step.Requests))
	for i, reply := range step.Replies {
		answers[i] = game.Answer{Line: reply.Line, Missing: reply.Fault != nil}
		asked[i] = step.Requests[i]
	}
	violations := state.Apply(answers)
	for i, request := range asked {
		reply := &step.Replies[i]
		for _, violation := range violations {
			if violation.Seat == request.Seat && reply.Fault == nil {
				reply.Fault = invalid(request.Turn, reply.Line, violation.Reason)
			}
		}
		r.Replies[request.Seat] = append(r.Replies[request.Seat], *reply)
		if reply.Fault != nil {
			r.Players[request.Seat].Status, r.Players[request.Seat].Fault = reply.Fault.Status, reply.Fault
		}
	}
}
