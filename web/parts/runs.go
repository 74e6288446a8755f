package parts

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

// RunPath is a run's cross table.
func RunPath(slug string, id int64) string { return ContestPath(slug) + "/runs/" + ID(id) }

var formatWords = map[contest.Format]locale.Text{
	contest.Ladder:     locale.New("Ladder", "ランク戦"),
	contest.RoundRobin: locale.New("Round robin", "総当たり戦"),
	contest.Finals:     locale.New("Adaptive finals", "適応型の決勝"),
}

// FormatWord says how a run's matches are chosen.
func FormatWord(ctx context.Context, format contest.Format) string {
	return ui.In(ctx, formatWords[format])
}

// DivisionTitles names some divisions of a contest.
func DivisionTitles(ctx context.Context, c contest.Contest, names []string) string {
	titles := make([]string, len(names))
	for i, name := range names {
		titles[i] = DivisionTitle(ctx, c, name)
	}
	return strings.Join(titles, ui.T(ctx, ", ", "、"))
}

// ChosenRun reads ?run= for Standings.Board, where 0 means the present run. Anything but a run's number names none.
func ChosenRun(r *http.Request) int64 {
	if r.Form.Get("run") == "" {
		return 0
	}
	return cmp.Or(ui.FormID(r, "run"), -1)
}
