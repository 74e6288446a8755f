package nim_test

import (
	"context"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/nim"
	"github.com/botarena/botarena/internal/match"
)

type always string

func (a always) Ask(context.Context, game.Request) (match.Reply, error) {
	return match.Reply{Line: string(a)}, nil
}

func TestRules(t *testing.T) {
	for seed := range int64(32) {
		state, err := nim.Game().Begin(game.Setup{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		heap := state.Scene().(int)
		for answers, want := range map[[2]always]struct {
			winner int
			second match.Status
		}{
			{"1", "1"}:     {1 - heap%2, match.OK},
			{"1", "4"}:     {0, match.Invalid},
			{"1", "three"}: {0, match.Invalid},
		} {
			replay, err := match.Play(t.Context(), nim.Game(), game.Setup{Seed: seed}, []match.Seat{answers[0], answers[1]})
			if err != nil || heap < 15 || heap > 30 || replay.Players[want.winner].Rank != 1 || replay.Players[1].Status != want.second {
				t.Errorf("%v on %d stones gave %+v, %v", answers, heap, replay, err)
			}
		}
	}
}
