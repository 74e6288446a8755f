package compare

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const listedSetbacks = 10

// result is a comparison with the evidence so far.
type result struct {
	contest.Comparison
	contest      contest.Contest
	newer, older contest.Submission
	setbacks     []contest.Match
}

func (p pages) result(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, shown := r.Context(), result{}
	shown.Comparison, err = p.contests.Comparisons.Comparison(ctx, ui.User(ctx), ui.PathID(r, "id"))
	if err != nil {
		return err
	}
	versions, err := p.versionsIn(ctx, shown.Comparison)
	if err != nil {
		return err
	}
	shown.newer, shown.older = versions[shown.NewID], versions[shown.OldID]
	shown.contest, err = p.contests.Catalog.ContestByID(ctx, shown.newer.ContestID)
	if err != nil {
		return err
	}
	shown.setbacks, err = p.contests.Comparisons.Setbacks(ctx, shown.Comparison, listedSetbacks)
	if err != nil {
		return err
	}
	return ui.Render(w, r, resultPage(shown))
}

var verdicts = map[rating.Verdict]struct {
	tone ui.Tone
	word locale.Text
}{
	rating.Running:   {ui.Busy, locale.New("Running")},
	rating.Better:    {ui.Good, locale.New("Better")},
	rating.Worse:     {ui.Bad, locale.New("Worse")},
	rating.Similar:   {ui.Plain, locale.New("About the same")},
	rating.Undecided: {ui.Warn, locale.New("Cannot tell")},
}

func (r result) conclusion(ctx context.Context) string {
	newer, older := versionName(ctx, r.newer), versionName(ctx, r.older)
	switch r.Result.Verdict {
	case rating.Better:
		return ui.Tr(ctx, "%s is stronger than %s.", newer, older)
	case rating.Worse:
		return ui.Tr(ctx, "%s is weaker than %s.", newer, older)
	case rating.Similar:
		return ui.Tr(ctx, "Any difference is smaller than %.0f Elo.", r.Result.Margin)
	case rating.Undecided:
		return ui.Tr(ctx, "It ended before the games could tell the two apart.")
	default:
		return ui.Tr(ctx, "It stops as soon as the evidence allows. Ranked matches go first, so it may pause.")
	}
}

// localCommand is the same comparison on the reader's machine, which knows an installed game only as a folder.
func localCommand(c contest.Contest, divisionName string) string {
	name := c.Game.Name
	if !c.Game.BuiltIn() && !slices.Contains(folders.Names(), name) {
		name = "GAME_FOLDER"
	}
	command := "botarena compare " + name + " NEW OLD"
	division, err := c.Game.Division(divisionName)
	if err != nil || division.League == "" {
		return command
	}
	return command + " --league " + division.League
}

// across places an Elo difference on a scale with 0 in its middle, as a percentage.
func (r result) across(elo float64) string {
	reach := 1.1 * max(math.Abs(r.Result.Low), math.Abs(r.Result.High), 2*r.Result.Margin)
	return fmt.Sprintf("%.1f%%", 50+50*elo/reach)
}

func signed(elo float64) string {
	if math.Round(elo) > 0 {
		return "+" + parts.Rating(elo)
	}
	return parts.Rating(elo)
}
