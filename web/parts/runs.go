package parts

import (
	"context"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/ui"
)

// RunPath is a run's cross table.
func RunPath(slug string, id int64) string { return ContestPath(slug) + "/runs/" + ID(id) }

var formatWords = map[store.Format]locale.Text{
	store.Ladder:     locale.New("Ladder", "ランク戦"),
	store.RoundRobin: locale.New("Round robin", "総当たり戦"),
	store.Finals:     locale.New("Adaptive finals", "適応型の決勝"),
}

// FormatWord says how a run's matches are chosen.
func FormatWord(ctx context.Context, format store.Format) string {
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
