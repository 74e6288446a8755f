// Package match plays one match: it asks the seats, keeps the clock, gives verdicts and records the
// replay. It knows no database and no particular game.
package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/game"
)

// Seat answers for one player: a sandboxed bot, stored replies or a person.
type Seat interface {
	// Ask returns an error only for the platform's fault, which voids the match.
	Ask(ctx context.Context, request game.Request) (Reply, error)
}

// Reply is what came of one request.
type Reply struct {
	// Line is the answer without its line end; several lines are joined by LF. It may not be valid UTF-8.
	Line string
	// Time is the CPU time charged. Replays keep it to the microsecond.
	Time time.Duration
	// Fault is set if there was no answer. Play also sets it on an answer that broke the rules.
	Fault *Fault
}

// Round is one round of requests, and the replies in the same order.
type Round struct {
	Requests []game.Request
	Replies  []Reply
}

// Play plays a match to its end. An error means that it is void, and is a *game.RefereeError if that
// is the game's fault. Callers fill in the players' names.
func Play(ctx context.Context, g *game.Game, setup game.Setup, seats []Seat) (*Replay, error) {
	return play(ctx, g, setup, seats, hooks{})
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

func play(ctx context.Context, g *game.Game, setup game.Setup, seats []Seat, with hooks) (replay *Replay, err error) {
	setup, err = complete(g, setup, len(seats))
	if err != nil {
		return nil, err
	}
	defer func() {
		if failure, ok := errors.AsType[*game.RefereeError](err); ok {
			failure.Game, failure.Seed = g.Name, setup.Seed
		}
	}()
	referee, err := g.Open(ctx, setup)
	if err != nil {
		return nil, err
	}
	defer func() {
		closeErr := referee.Close()
		if closeErr != nil {
			replay, err = nil, errors.Join(err, fmt.Errorf("close the referee: %w", closeErr))
		}
	}()
	t := newTable(g, setup, referee, seats)
	t.hooks = with
	if err := t.play(ctx); err != nil {
		return nil, err
	}
	return t.replay, nil
}

// table is a match in progress.
type table struct {
	game    *game.Game
	referee game.Referee
	seats   []Seat
	replay  *Replay
	hooks

	// turns holds the turn that each seat last answered.
	turns []int
	// slowest holds each seat's longest time, but for its first answer's.
	slowest []time.Duration
	used    usage
	// history holds each step's answers, but only when a person plays.
	history [][]game.Answer
}

func newTable(g *game.Game, setup game.Setup, referee game.Referee, seats []Seat) *table {
	replay := &Replay{Format: AnswersFormat, Game: g.Name, Setup: setup, Players: make([]Player, len(seats)), Replies: make([][]Reply, len(seats))}
	if !g.BuiltIn() {
		replay.Format, replay.Recording = RecordedFormat, &Recording{Title: g.Title, Roles: g.Roles}
	}
	t := &table{game: g, referee: referee, seats: seats, replay: replay, turns: make([]int, len(seats))}
	t.used.answerBytes, t.slowest = make([]int, len(seats)), make([]time.Duration, len(seats))
	for i, seat := range seats {
		replay.Players[i].Status, replay.Replies[i] = OK, []Reply{}
		if person, ok := seat.(*Person); ok {
			person.table, t.history = t, [][]game.Answer{}
		}
	}
	return t
}

func (t *table) play(ctx context.Context) error {
	var last Round
	for {
		answers := answersTo(last.Replies)
		if t.history != nil {
			t.history = append(t.history, answers)
		}
		step, err := t.referee.Next(ctx, answers)
		if err != nil {
			return err
		}
		if err := t.admit(step); err != nil {
			return err
		}
		for _, violation := range step.Violations {
			t.putOut(violation)
		}
		if t.replay.Recorded() {
			t.replay.Recording.add(step, t.replay.Players)
		}
		if t.recorded != nil {
			t.recorded(step)
		}
		if t.visit != nil {
			if err := t.show(last); err != nil {
				return err
			}
			step.Requests = cloneRequests(step.Requests)
		}
		if len(step.Requests) == 0 {
			t.finish(step.Outcomes)
			return nil
		}
		last.Requests = step.Requests
		last.Replies, err = t.askAll(ctx, step.Requests)
		if err != nil {
			return err
		}
	}
}

func answersTo(replies []Reply) []game.Answer {
	answers := make([]game.Answer, len(replies))
	for i, reply := range replies {
		answers[i] = game.Answer{Line: reply.Line, Status: OK, Time: reply.Time}
		if reply.Fault != nil {
			answers[i].Missing, answers[i].Status = true, reply.Fault.Status
		}
	}
	return answers
}

// show visits the position after a step, with the verdicts on its replies.
func (t *table) show(last Round) (err error) {
	defer game.CatchPanic(&err)
	for i, request := range last.Requests {
		last.Replies[i].Fault = t.replay.Players[request.Seat].Fault
	}
	if builtIn, ok := t.referee.(game.StateReferee); ok {
		t.visit(builtIn.State, last)
	}
	return nil
}

// cloneRequests lets requests outlive the next step.
func cloneRequests(requests []game.Request) []game.Request {
	clones := make([]game.Request, len(requests))
	for i, request := range requests {
		request.Input = append([]byte(nil), request.Input...)
		clones[i] = request
	}
	return clones
}

// askAll asks people last, so that their answers can be checked together with the bots'.
func (t *table) askAll(ctx context.Context, requests []game.Request) ([]Reply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	replies := make([]Reply, len(requests))
	for _, peoplesTurn := range [...]bool{false, true} {
		for i, request := range requests {
			person, isPerson := t.seats[request.Seat].(*Person)
			if isPerson != peoplesTurn {
				continue
			}
			if isPerson {
				person.step = Round{requests, replies}
			}
			reply, err := t.ask(ctx, request)
			if err != nil {
				return nil, fmt.Errorf("seat %d, turn %d: %w", request.Seat+1, request.Turn, err)
			}
			replies[i] = reply
		}
	}
	return replies, nil
}

// ask records a seat's reply. A seat that is out is not asked again, and replies with its fault at once.
func (t *table) ask(ctx context.Context, request game.Request) (Reply, error) {
	seat := request.Seat
	player := &t.replay.Players[seat]
	if player.Fault != nil {
		return Reply{Fault: player.Fault}, nil
	}
	if t.beforeAsk != nil {
		if err := t.beforeAsk(t.referee); err != nil {
			return Reply{}, err
		}
	}
	reply, err := t.seats[seat].Ask(ctx, request)
	if err != nil || request.InputOnly {
		return Reply{}, err
	}
	reply.Time = max(0, reply.Time.Round(time.Microsecond))
	t.used.botTime += reply.Time
	t.used.answerBytes[seat] += len(reply.Line)
	if t.replay.Recorded() && t.used.answerBytes[seat] > MaxAnswerBytes {
		reply.Line, reply.Fault = "", tooTalkative(request.Turn)
	}
	t.turns[seat] = request.Turn
	if len(t.replay.Replies[seat]) > 0 && reply.Time > t.slowest[seat] {
		t.slowest[seat], player.SlowestTurn = reply.Time, request.Turn
	}
	t.replay.Replies[seat] = append(t.replay.Replies[seat], reply)
	if reply.Fault != nil {
		player.Status, player.Fault = reply.Fault.Status, reply.Fault
	}
	return reply, nil
}

// putOut holds a violation against a seat's last answer. A seat that is out already keeps its first fault.
func (t *table) putOut(violation game.Violation) {
	player, replies := &t.replay.Players[violation.Seat], t.replay.Replies[violation.Seat]
	if player.Fault != nil {
		return
	}
	player.Status, player.Fault = Invalid, &Fault{Status: Invalid, Reason: violation.Reason.Map(game.Printable)}
	if len(replies) > 0 {
		last := &replies[len(replies)-1]
		last.Fault = invalid(t.turns[violation.Seat], last.Line, violation.Reason)
		player.Fault = last.Fault
	}
	if violation.Status != "" {
		player.Status, player.Fault.Status = violation.Status, violation.Status
	}
}

func (t *table) finish(outcomes []game.Outcome) {
	for seat, outcome := range outcomes {
		t.replay.Players[seat].Score, t.replay.Players[seat].Rank = outcome.Score, outcome.Rank
	}
}
