package work

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
)

// errCalledOff ends the work on a game that was abandoned or has expired.
var errCalledOff = errors.New("the game was called off")

// table is a game against a person. Every answer goes through the database, so the person may be on
// another machine, and another worker can take over: it shows a new bot the game so far.
type table struct {
	*Worker
	matchID int64
	state   game.Playable
	changes <-chan struct{}
}

func (w *Worker) playPerson(ctx context.Context, d deal, m store.Match) (store.Result, error) {
	changes, unsubscribe := w.Live.Subscribe(store.MatchChanged.Of(m.ID))
	defer unsubscribe()
	t := &table{Worker: w, matchID: m.ID, changes: changes}
	rules := *d.contest.Rules
	rules.Start = func(setup game.Setup) (game.State, error) {
		state, err := d.contest.Rules.Start(setup)
		t.state, _ = state.(game.Playable)
		return state, err
	}

	botSeat := 1 - slices.Index(m.Seats, store.Person)
	bot, err := match.StartBot(ctx, w.box, d.programs[m.Seats[botSeat]], d.contest.Limits)
	if err != nil {
		return store.Result{}, err
	}
	seats := []match.Seat{&tableSeat{table: t}, &tableSeat{table: t}}
	seats[botSeat] = &tableSeat{table: t, bot: bot}
	replay, err := match.Play(ctx, &rules, m.Setup(), seats)
	if err := errors.Join(err, bot.Close()); err != nil {
		return store.Result{}, err
	}
	logs := make([]match.Log, len(seats))
	logs[botSeat] = bot.Stderr()
	return resultOf(m, replay, logs, 0)
}

// tableSeat is the bot's seat, or without a bot the person's.
type tableSeat struct {
	*table
	bot   *match.Bot
	asked int
}

func (s *tableSeat) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	move := store.Move{Seat: request.Seat, Number: s.asked}
	s.asked++
	var line string
	answered := true
	if s.bot == nil {
		line, answered = s.state.Automatic(request)
	} else {
		reply, err := s.bot.Ask(ctx, request)
		if err != nil || reply.Fault != nil {
			return reply, s.checkFresh(ctx, move, err)
		}
		line, move.Micros = reply.Line, reply.Time.Microseconds()
	}
	if answered {
		move.Line = []byte(line)
		if _, err := s.Store.AddMove(ctx, s.matchID, move); err != nil {
			return match.Reply{}, err
		}
	}
	// The stored move counts: after a takeover it is the one that the person has seen.
	return s.await(ctx, move)
}

// checkFresh keeps a bot from being blamed for failing on a turn that it had already answered on another worker.
func (t *table) checkFresh(ctx context.Context, move store.Move, err error) error {
	if err != nil {
		return err
	}
	if _, found, err := t.stored(ctx, move); err != nil || !found {
		return err
	}
	return errors.New("the bot failed while it was shown the game so far")
}

func (t *table) stored(ctx context.Context, wanted store.Move) (reply match.Reply, found bool, err error) {
	moves, err := t.Store.Moves(ctx, t.matchID)
	i := slices.IndexFunc(moves, func(m store.Move) bool { return m.Seat == wanted.Seat && m.Number == wanted.Number })
	if i < 0 {
		return reply, false, err
	}
	return match.Reply{Line: string(moves[i].Line), Time: time.Duration(moves[i].Micros) * time.Microsecond}, true, err
}

func (t *table) await(ctx context.Context, wanted store.Move) (match.Reply, error) {
	for {
		if reply, found, err := t.stored(ctx, wanted); found || err != nil {
			return reply, err
		}
		m, err := t.Store.MatchByID(ctx, t.matchID)
		if err != nil {
			return match.Reply{}, err
		}
		if !m.Status.Unplayed() {
			return match.Reply{}, errCalledOff
		}
		select {
		case <-t.changes:
		case <-ctx.Done():
			return match.Reply{}, ctx.Err()
		}
	}
}
