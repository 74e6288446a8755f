package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// The versions of the replay format; see docs/replay-format.md.
const (
	// AnswersFormat is a built-in game's: the answers alone, from which the rules derive the rest.
	AnswersFormat = 1
	// RecordedFormat is an installed game's, which also holds the inputs and the frames.
	RecordedFormat = 2
	// Format is the newest that this program reads.
	Format = RecordedFormat
)

const maxSeats = 16

// Replay is a finished match. Transcript gives its positions and inputs.
type Replay struct {
	Format  int        `json:"format"`
	Game    string     `json:"game"`
	Setup   game.Setup `json:"setup"`
	Players []Player   `json:"players"`
	// Replies holds each seat's replies, in order.
	Replies [][]Reply `json:"replies"`
	// Recording is nil in AnswersFormat.
	Recording *Recording `json:"recording,omitempty"`
}

// Recorded reports whether the replay can be shown without its game.
func (r *Replay) Recorded() bool { return r.Recording != nil }

// Player is one seat's result.
type Player struct {
	Name   string `json:"name"`
	Score  int    `json:"score"`
	Rank   int    `json:"rank"`
	Status Status `json:"status"`
	// Fault is nil when Status is OK.
	Fault *Fault `json:"fault,omitempty"`
	// Warning is the Bot's. Runner.Run sets it, and no replay keeps it.
	Warning locale.Text `json:"-"`
	// WallTime is how long its answers were waited for. Runner.Run sets it, and no replay keeps it.
	WallTime time.Duration `json:"-"`
	// SlowestTurn is that of the slowest answer after the first. Play sets it, and no replay keeps it.
	SlowestTurn int `json:"-"`
}

// Walk runs a built-in game's rules again. It visits the start, with an empty Round, and then the position after
// each step; visit may be nil. It fails if the rules do not lead to the stored result.
func (r *Replay) Walk(g *game.Game, visit func(state game.State, step Round)) error {
	if r.Game != g.Name || r.Recorded() || !g.BuiltIn() {
		return problem.New(problem.Invalid, "this is a replay of %q, not of %s", r.Game, g.Name)
	}
	if err := r.check(); err != nil {
		return damaged(err)
	}
	again, err := play(context.Background(), g, r.Setup, r.repeaters(), hooks{visit: visit})
	if err == nil {
		err = r.compare(again)
	}
	_, rulesFailed := errors.AsType[*game.RefereeError](err)
	if err == nil || rulesFailed || problem.From(err) != nil {
		return err
	}
	return problem.New(problem.Invalid, "the replay does not follow from the rules, so it was changed or damaged (%v)", err)
}

// compare ignores the wording of faults, which may improve between releases.
func (r *Replay) compare(again *Replay) error {
	summary := func(r *Replay, seat int) string {
		p := r.Players[seat]
		return fmt.Sprintf("score %d, rank %d, status %s after %d replies", p.Score, p.Rank, p.Status, len(r.Replies[seat]))
	}
	for seat := range r.Players {
		if stored, derived := summary(r, seat), summary(again, seat); stored != derived {
			return fmt.Errorf("seat %d has %s, and the rules give %s", seat+1, stored, derived)
		}
	}
	return nil
}

// Repeat gives a recorded replay's answers to an installed game's referee, and returns how its inputs
// or its result differ from the stored ones, or the zero Text.
func (r *Replay) Repeat(ctx context.Context, g *game.Game) (difference locale.Text, err error) {
	stored, err := r.Transcript(nil)
	if err != nil {
		return locale.Text{}, err
	}
	again, err := Play(ctx, g, r.Setup, r.repeaters())
	if errors.Is(err, errNoReply) {
		return locale.New("the referee asks for more answers than it did"), nil
	}
	if err != nil {
		return locale.Text{}, err
	}
	repeated, err := again.Transcript(nil)
	if err != nil {
		return locale.Text{}, err
	}
	for seat := range r.Players {
		if !bytes.Equal(stored.Input(seat), repeated.Input(seat)) {
			return locale.Sprintf("seat %d is sent other input", seat), nil
		}
	}
	if r.compare(again) != nil {
		return locale.New("the match ends with another result"), nil //nolint:nilerr // the difference is the answer
	}
	return locale.Text{}, nil
}

func (r *Replay) repeaters() []Seat {
	seats := make([]Seat, len(r.Replies))
	for seat, replies := range r.Replies {
		seats[seat] = &repeater{replies}
	}
	return seats
}

var errNoReply = errors.New("no reply is stored")

// repeater is a Seat that repeats stored replies.
type repeater struct{ replies []Reply }

func (r *repeater) Ask(_ context.Context, request game.Request) (Reply, error) {
	if request.InputOnly {
		return Reply{}, nil
	}
	if len(r.replies) == 0 {
		return Reply{}, errNoReply
	}
	reply := r.replies[0]
	r.replies = r.replies[1:]
	if reply.Fault != nil && reply.Fault.Status == Invalid && *reply.Fault != *tooTalkative(request.Turn) {
		reply.Fault = nil // the rules must find that again
	}
	return reply, nil
}

// check finds what is wrong with a replay's shape, without the rules.
func (r *Replay) check() error {
	seats := len(r.Players)
	if seats == 0 || seats > maxSeats || len(r.Replies) != seats || r.Setup.Seats != seats {
		return fmt.Errorf("it has %d seats, %d players and %d lists of replies", r.Setup.Seats, seats, len(r.Replies))
	}
	for seat, player := range r.Players {
		if err := checkSeat(player, r.Replies[seat]); err != nil {
			return fmt.Errorf("seat %d: %w", seat+1, err)
		}
	}
	if r.Recorded() != (r.Format == RecordedFormat) {
		return fmt.Errorf("a replay has a recording if its format is %d, and only then", RecordedFormat)
	}
	if r.Recorded() {
		return r.Recording.check(r.Replies)
	}
	return nil
}

func checkSeat(player Player, replies []Reply) error {
	switch player.Status {
	case OK, Invalid, Timeout, Memory, Crash:
	default:
		return fmt.Errorf("there is no status %.40q", player.Status)
	}
	if (player.Fault == nil) != (player.Status == OK) || player.Fault != nil && player.Fault.Status != player.Status {
		return errors.New("its status and its fault disagree")
	}
	if len(replies) > maxReplies {
		return fmt.Errorf("it has more than %d replies", maxReplies)
	}
	for i, reply := range replies {
		if reply.Time < 0 {
			return fmt.Errorf("reply %d has a negative time", i+1)
		}
		if reply.Fault != nil && (i != len(replies)-1 || player.Fault == nil || *reply.Fault != *player.Fault) {
			return fmt.Errorf("reply %d has a fault that did not end the player's game", i+1)
		}
	}
	return nil
}

func damaged(cause error) error {
	return problem.New(problem.Invalid, "the replay is damaged (%v): download or save it again", cause)
}
