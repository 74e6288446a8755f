package admin

import (
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func contestJobsPath(slug string) string { return contestPath(slug) + "/jobs" }

// contestJobs shows an organiser what keeps failing in their contest, and the versions of its game.
func (p pages) contestJobs(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx := r.Context()
	parked, err := p.contests.Operations.ParkedIn(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	versions, err := p.contests.Games.VersionsFor(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	failures, err := p.contests.Games.FailuresIn(ctx, ui.User(ctx), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, contestJobsPage(c, parked, failures, versions))
}

func (p pages) retryContestJobs(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	var ids []int64
	for _, text := range r.Form["job"] {
		ids = append(ids, ui.ParseID(text))
	}
	if err := p.contests.Operations.RetryIn(r.Context(), ui.User(r.Context()), c, ids...); err != nil {
		return err
	}
	return ui.Redirect(w, r, contestJobsPath(c.Slug), locale.Sprintf("Jobs put back in the queue: %d.", len(ids)))
}
