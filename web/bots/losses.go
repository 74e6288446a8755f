package bots

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/losses"
	"github.com/botarena/botarena/web/ui"
)

const (
	lossesStyles = "css/losses.css"
	// groupsShown is how many rows of a factor are open to view. Findings are shown wherever they stand.
	groupsShown    = 8
	rematchesShown = 5
)

// reportKey has the reader, since not every reader may see the same matches.
type reportKey struct {
	recordsKey
	reader int64
}

// lossesView is the page that breaks a version's results down.
type lossesView struct {
	profile
	losses.Report
	rematches []contest.Rematch
}

func (p pages) losses(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	var v lossesView
	v.profile, err = p.profile(r)
	if err != nil {
		return err
	}
	if row := v.row; row != nil {
		key := reportKey{recordsKey{row.RunID, row.SubmissionID, p.cache.Relabels(), row.Games}, ui.UserID(ctx)}
		v.Report, err = p.reports.Get(ctx, key, func(ctx context.Context) (losses.Report, error) {
			return p.contests.Losses.Report(ctx, ui.User(ctx), v.contest, *row)
		})
		if err != nil {
			return err
		}
	}
	v.rematches, err = p.contests.Matches.Rematches(ctx, ui.User(ctx), v.Bot, rematchesShown)
	if err != nil {
		return err
	}
	return ui.Render(w, r, lossesPage(v))
}

// finding is a group that differs from the others by more than chance.
type finding struct {
	factor losses.Factor
	losses.Group
}

// findings lists the weak spots, and then the strong ones.
func (v lossesView) findings() []finding {
	var found []finding
	for _, kind := range []losses.Finding{losses.Weak, losses.Strong} {
		for _, factor := range v.Factors() {
			for _, group := range factor.Groups {
				if group.Finding == kind {
					found = append(found, finding{factor, group})
				}
			}
		}
	}
	return found
}

// foldGroups divides a factor's rows into those that are shown at once, and at most a page of the rest.
func foldGroups(groups []losses.Group) (shown, folded []losses.Group) {
	for i, group := range groups {
		if i < groupsShown || group.Finding != losses.Unremarkable {
			shown = append(shown, group)
		} else {
			folded = append(folded, group)
		}
	}
	return shown, slices.Clip(folded[:min(len(folded), opponentsPerPage)])
}

func wholePercent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
