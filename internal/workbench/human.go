package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/terminal"
)

var errInputEnded = errors.New("the input ended before the game did")

func (b *Bench) castHuman() (*bot, error) {
	state, err := b.Game.Begin(b.Setup)
	if err != nil {
		return nil, err
	}
	if _, ok := state.(game.Playable); !ok {
		return nil, fmt.Errorf("%s is for bots only: a human cannot take a seat", b.Game.Title)
	}
	return &bot{name: humanName}, nil
}

func (b *Bench) playWithHuman(ctx context.Context, f fixture) (played, error) {
	you := &person{console: b.console}

	// A seat is told only its request, but prompts and checks need the state itself.
	watched := *b.Game
	watched.Start = func(setup game.Setup) (game.State, error) {
		state, err := b.Game.Start(setup)
		you.state, _ = state.(game.Playable)
		return state, err
	}
	seats := make([]match.Seat, len(f.seats))
	for seat, seated := range f.seats {
		if seated.name == humanName {
			seats[seat] = you
			continue
		}
		program, err := b.programOf(ctx, seated)
		if err != nil {
			return played{}, err
		}
		running, err := match.StartBot(ctx, b.box, program, b.Limits)
		if err != nil {
			return played{}, err
		}
		defer running.Close()
		seats[seat] = running
	}
	replay, err := match.Play(ctx, &watched, b.Setup, seats)
	if errors.Is(err, errInputEnded) {
		return played{}, errInputEnded
	} else if err != nil {
		return played{}, err
	}
	stderr := make([]match.Log, len(seats))
	for seat, seated := range seats {
		if running, ok := seated.(*match.Bot); ok {
			stderr[seat] = running.Stderr()
		}
	}
	return f.finished(replay, stderr), nil
}

// person is a seat at the terminal. They have no clock, and an illegal move is asked for again.
type person struct {
	console *terminal.Console
	state   game.Playable
}

// Ask implements match.Seat.
func (p *person) Ask(ctx context.Context, request game.Request) (match.Reply, error) {
	if line, ok := p.state.Automatic(request); ok {
		return match.Reply{Line: line}, nil
	}
	p.console.Promptf("\n%s", p.state.Prompt(request))
	for {
		line, err := p.console.Ask(ctx, "> ")
		if errors.Is(err, io.EOF) {
			err = errInputEnded
		}
		if err != nil {
			return match.Reply{}, err
		}
		line = strings.TrimSpace(line)
		reason := p.state.Check(request, line)
		if reason.IsZero() {
			return match.Reply{Line: line}, nil
		}
		p.console.Notef("Try again: %s", reason)
	}
}
