package compare

import (
	"context"
	"fmt"
	"math"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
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
	rating.Running:   {ui.Busy, locale.New("Running", "比較中")},
	rating.Better:    {ui.Good, locale.New("Better", "強い")},
	rating.Worse:     {ui.Bad, locale.New("Worse", "弱い")},
	rating.Similar:   {ui.Plain, locale.New("About the same", "ほぼ同じ")},
	rating.Undecided: {ui.Warn, locale.New("Cannot tell", "判定不能")},
}

func (r result) conclusion(ctx context.Context) string {
	newer, older := versionName(ctx, r.newer), versionName(ctx, r.older)
	switch r.Result.Verdict {
	case rating.Better:
		return ui.T(ctx, "%s is stronger than %s.", "%s は %s より強いと判定しました。", newer, older)
	case rating.Worse:
		return ui.T(ctx, "%s is weaker than %s.", "%s は %s より弱いと判定しました。", newer, older)
	case rating.Similar:
		return ui.T(ctx, "Any difference is smaller than %.0f Elo.", "差があるとしても %.0f Elo 未満です。", r.Result.Margin)
	case rating.Undecided:
		return ui.T(ctx, "It ended before the games could tell the two apart.", "差を見極められないまま終了しました。")
	default:
		return ui.T(ctx, "It stops as soon as the evidence allows. Ranked matches go first, so it may pause.", "判定できた時点で終了します。ランク戦が優先されるため、途中で止まることがあります。")
	}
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
