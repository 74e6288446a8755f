package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/botarena/botarena/internal/match"
)

var errInputEnded = errors.New("the input ended before the game did")

func (b *Bench) castHuman() (*bot, error) {
	if !b.Game.Human {
		return nil, fmt.Errorf("%s is for bots only: a human cannot take a seat", b.Game.Title)
	}
	return &bot{name: humanName}, nil
}

func (b *Bench) playWithHuman(ctx context.Context, f fixture) (played, error) {
	seats := make([]match.Seat, len(f.seats))
	for seat, seated := range f.seats {
		if seated.name == humanName {
			seats[seat] = &match.Person{Choose: b.askAtTerminal}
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
	replay, err := match.Play(ctx, b.Game, b.Setup, seats)
	if errors.Is(err, errInputEnded) {
		return played{}, errInputEnded
	} else if err != nil {
		return played{}, b.withRefereeStderr(err)
	}
	stderr := make([]match.Log, len(seats))
	for seat, seated := range seats {
		if running, ok := seated.(*match.Bot); ok {
			stderr[seat] = running.Stderr()
		}
	}
	return f.finished(replay, stderr), nil
}

func (b *Bench) askAtTerminal(ctx context.Context, question match.Question) (string, error) {
	if question.Refusal.IsZero() {
		b.console.Promptf("\n%s", question.Prompt)
	} else {
		b.console.Notef("Try again: %s", question.Refusal)
	}
	lines := make([]string, question.Request.LineCount())
	for i := range lines {
		line, err := b.console.Ask(ctx, "> ")
		if errors.Is(err, io.EOF) {
			return "", errInputEnded
		}
		if err != nil {
			return "", err
		}
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, "\n"), nil
}
