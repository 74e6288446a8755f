package player_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/player"
)

type saying string

func (s saying) Ask(context.Context, game.Request) (match.Reply, error) {
	return match.Reply{Line: string(s)}, nil
}

func TestOfflinePageHoldsItsViewerAndItsReplay(t *testing.T) {
	const answer = "</script><script>"
	for _, g := range games.All() {
		replay, err := match.Play(t.Context(), g, game.Setup{Seed: 4}, []match.Seat{saying(answer), saying(answer)})
		if err != nil {
			t.Fatal(err)
		}
		var page bytes.Buffer
		if err := player.WriteHTML(&page, g, replay, nil, locale.English); err != nil {
			t.Fatal(err)
		}
		if text := page.String(); !strings.Contains(text, "createViewer") || strings.Contains(text, "\nimport ") || strings.Contains(text, answer) {
			t.Errorf("%s: the page lacks its viewer, still imports a module, or takes an answer for HTML", g.Name)
		}
		again, err := player.ReadHTML(page.Bytes())
		if err != nil || again.Replies[0][0].Line != answer {
			t.Errorf("%s: the page gave back %+v, %v", g.Name, again, err)
		}
	}
}
