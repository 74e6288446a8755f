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
	contest.Ladder:     locale.New("Ladder"),
	contest.RoundRobin: locale.New("Round robin"),
	contest.Knockout:   locale.New("Knockout"),
	contest.Finals:     locale.New("Adaptive finals"),
}

// FormatWord says how a run's matches are chosen.
func FormatWord(ctx context.Context, format contest.Format) string {
	return ui.In(ctx, formatWords[format])
}

// RunKind says what a run is: a ladder, a rerun that is not published, a published table, a final or a revision of one.
func RunKind(ctx context.Context, run contest.Run) (ui.Tone, string) {
	switch {
	case run.Revision > 0:
		return ui.Good, ui.Tr(ctx, "Final, revision %d", run.Revision)
	case run.Final:
		return ui.Good, ui.Tr(ctx, "Final")
	case run.Published():
		return ui.Plain, ui.Tr(ctx, "Published table")
	case run.RerunID != 0:
		return ui.Warn, ui.Tr(ctx, "Rerun")
	}
	return ui.Plain, FormatWord(ctx, contest.Ladder)
}

// StandingsPath is a division's leaderboard in a run, or with a suffix a page below it.
func StandingsPath(c contest.Contest, run contest.Run, division, suffix string) string {
	return Query(LeaderboardPath(c.Slug, division)+suffix, "run", ID(run.ID))
}

// HasDivision reports whether a contest's game still has a division.
func HasDivision(c contest.Contest, name string) bool {
	_, err := c.Game.Division(name)
	return err == nil
}

// DivisionTitles names some divisions of a contest.
func DivisionTitles(ctx context.Context, c contest.Contest, names []string) string {
	titles := make([]string, len(names))
	for i, name := range names {
		titles[i] = DivisionTitle(ctx, c, name)
	}
	return strings.Join(titles, ui.Tr(ctx, ", "))
}

// ChosenRun reads ?run= for Standings.Board, where 0 means the present run. Anything but a run's number names none.
func ChosenRun(r *http.Request) int64 {
	if r.Form.Get("run") == "" {
		return 0
	}
	return cmp.Or(ui.FormID(r, "run"), -1)
}
