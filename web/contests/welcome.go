package contests

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// Welcome is a game's page for a bot that has been promoted into a division. It is empty if there is none,
// and in a contest's lowest league, into which nobody is promoted.
func Welcome(c contest.Contest, divisionName string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		place := slices.IndexFunc(c.Game.Divisions, func(d game.Division) bool { return d.Name == divisionName })
		if place < 1 || !c.Game.HasLeagueFiles() {
			return nil
		}
		division := c.Game.Divisions[place]
		text, err := locale.ReadMarkdown(c.Game.Files, game.LeagueFolder(division.League)+"welcome", ui.VisitOf(ctx).Language)
		if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
			return nil
		}
		if err != nil {
			return err
		}
		// It is shown outside the contest's own pages too.
		page, err := markdown.Render([]byte(strings.ReplaceAll(string(text), "](public/", "]("+parts.ContestPath(c.Slug)+"/public/")))
		if err != nil {
			return err
		}
		return welcomePanel(c, division, page.HTML).Render(ctx, w)
	})
}
