package contests

import (
	"context"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/picture"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const podiumPlaces = 3

// podium is all that a leaderboard's picture shows, and so is its key in the cache.
type podium struct {
	title   string
	leaders [podiumPlaces]picture.Entrant
	count   int
}

func topRows(board cache.Board, count int) []contest.Row {
	return board.Rows[:min(count, len(board.Rows))]
}

// preview makes the link to a page unfold with a leaderboard's leaders, unless the contest is private.
func preview(ctx context.Context, c contest.Contest, board cache.Board) {
	if c.Visibility == contest.Private {
		return
	}
	description := ui.In(ctx, c.Game.Summary)
	var leaders []string
	for _, row := range topRows(board, podiumPlaces) {
		leaders = append(leaders, ui.Tr(ctx, "#%d %s##a rank and a bot", row.Rank, row.Bot))
	}
	if len(leaders) > 0 {
		description = strings.Join(leaders, " · ")
	}
	path := parts.LeaderboardPath(c.Slug, board.Division.Name) + "/picture.png"
	ui.SetPreview(ctx, ui.Preview{Description: description, Picture: parts.Query(path, "run", leaderboard{board: board}.pastRun())})
}

// preview gives a page about a whole contest that of its first top board.
func (s showcase) preview(ctx context.Context) {
	if top := s.topBoards(); len(top) > 0 {
		preview(ctx, s.Contest, top[0])
	}
}

func (p pages) podiumPicture(w http.ResponseWriter, r *http.Request) error {
	c, board, err := p.board(r)
	if err != nil {
		return err
	}
	shown := podium{title: parts.PictureTitle(c), count: min(podiumPlaces, len(board.Rows))}
	if division := board.Division.Title.In(locale.English); len(c.Game.Divisions) > 1 && picture.CanWrite(division) {
		shown.title += " · " + division
	}
	for i, row := range topRows(board, podiumPlaces) {
		shown.leaders[i] = parts.Pictured(row.Bot, row.Owner)
		shown.leaders[i].Rank, shown.leaders[i].Rating = row.Rank, parts.Rating(row.Rating)
	}
	png, err := p.pictures.Get(r.Context(), shown, func(context.Context) ([]byte, error) {
		return picture.Podium(shown.title, shown.leaders[:shown.count])
	})
	if err != nil {
		return err
	}
	parts.SendPicture(w, r, png)
	return nil
}
