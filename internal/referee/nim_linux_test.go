package referee

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/nim"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/toolchain/toolchaintest"
)

// erratic mostly takes one to three stones, and now and then says something odd or times out.
type erratic struct{ *rand.Rand }

func (e erratic) Ask(_ context.Context, request game.Request) (match.Reply, error) {
	odd := []string{" 2 ", "+1", "01", "0", "4", "", "two", "1 1", "２"}
	switch roll := e.IntN(150); {
	case roll < len(odd):
		return match.Reply{Line: odd[roll]}, nil
	case roll == len(odd):
		return match.Reply{Fault: &match.Fault{Status: match.Timeout, Turn: request.Turn}}, nil
	default:
		return match.Reply{Line: string(rune('1' + roll%3))}, nil
	}
}

func TestNimAsAFolderEqualsTheBuiltIn(t *testing.T) {
	files, err := source.FromPath("../game/folders/testdata/nim")
	check(t, err)
	folder, err := gamefolder.Load(files, toolchaintest.Languages(t))
	check(t, err)
	folder, err = newHost(t).Attach(t.Context(), folder)
	check(t, err)

	seen := map[match.Status]bool{}
	for i := range int64(200) {
		seed := (i - 100) * 92_233_720_368_547_758 // from near the least to near the greatest
		var results [2][]string
		var inputs [2][]byte
		for kind, g := range []*game.Game{nim.Game(), folder} {
			bot := erratic{rand.New(rand.NewPCG(uint64(i), 1))}
			replay, err := match.Play(t.Context(), g, game.Setup{Seed: seed}, []match.Seat{bot, bot})
			check(t, err)
			transcript, err := replay.Transcript(g)
			check(t, err)
			for seat, player := range replay.Players {
				seen[player.Status] = true
				results[kind] = append(results[kind], summary(player))
				inputs[kind] = append(inputs[kind], transcript.Input(seat)...)
			}
		}
		if !reflect.DeepEqual(results[0], results[1]) || !bytes.Equal(inputs[0], inputs[1]) {
			t.Fatalf("seed %d: built in %q after %q, and as a folder %q after %q", seed, results[0], inputs[0], results[1], inputs[1])
		}
	}
	if len(seen) != 3 {
		t.Errorf("the matches ended only in %v", seen)
	}
}

func summary(p match.Player) string {
	text := fmt.Sprint(p.Score, p.Rank, p.Status)
	if p.Fault != nil {
		text += " " + p.Fault.Text().EN
	}
	return text
}
