package work

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// errCalledOff ends the work on a game that was abandoned or has expired.
var errCalledOff = errors.New("the game was called off")

// table is a game against a person. Every answer goes through the database, so the person may be on
// another machine, and another worker can take over: it shows a new bot the game so far.
type table struct {
	*Executor
	matchID int64
	state   game.Playable
	changes <-chan struct{}
}

func (w *Executor) playPerson(ctx context.Context, d deal, m store.Match) (store.Result, error) {
	changes, unsubscribe := w.Live.Subscribe(topic.Match.Of(m.ID))
	defer unsubscribe()
	t := &table{Executor: w, matchID: m.ID, changes: changes}
	rules := *d.contest.Game
	rules.Start = func(setup game.Setup) (game.State, error) {
		state, err := d.contest.Game.Start(setup)
		t.state, _ = state.(game.Playable)
		return state, err
	}

	seats, bots := make([]match.Seat, len(m.Seats)), make([]*match.Bot, len(m.Seats))
	for seat, id := range m.Seats {
		if id != contest.Person {
			bot, err := match.StartBot(ctx, w.Sandbox, d.programs[id], d.contest.Limits)
			if err != nil {
				return store.Result{}, err
			}
			defer bot.Close()
			bots[seat] = bot
		}
		seats[seat] = &tableSeat{table: t, bot: bots[seat]}
		if id == contest.Person && !rules.BuiltIn() {
			seats[seat] = t.personAtInstalledGame()
		}
	}
	replay, err := match.Play(ctx, &rules, m.Setup(), seats)
	if err != nil {
		return store.Result{}, err
	}
	logs := make([]match.Log, len(seats))
	for seat, bot := range bots {
		if bot != nil {
			logs[seat] = bot.Stderr()
		}
	}
	return resultOf(m, replay, logs, 0)
}

// tableSeat is a bot's seat, or without a bot the person's at a built-in game.
type tableSeat struct {
	*table
	bot   *match.Bot
	asked int
}

func (s *tableSeat) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	if request.InputOnly && s.bot != nil {
		return s.bot.Ask(ctx, request)
	}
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
		if _, err := s.DB.AddMove(ctx, s.matchID, move); err != nil {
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
	moves, err := t.DB.Moves(ctx, t.matchID)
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
		m, err := t.DB.MatchByID(ctx, t.matchID)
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
