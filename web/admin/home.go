package admin

import (
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/web/ui"
)

type overview struct {
	contests []contest.Contest
	// openReruns are by contest.
	openReruns map[int64]contest.Rerun
	workload   workload
	latest     []identity.AuditEntry
}

func (p pages) home(w http.ResponseWriter, r *http.Request) (err error) {
	ctx, o := r.Context(), overview{openReruns: map[int64]contest.Rerun{}}
	o.contests, err = p.contests.Catalog.Contests(ctx)
	if err != nil {
		return err
	}
	for _, c := range o.contests {
		reruns, err := p.contests.Reruns.List(ctx, ui.User(ctx), c)
		if err != nil {
			return err
		}
		if open, ok := openRerun(reruns); ok {
			o.openReruns[c.ID] = open
		}
	}
	o.workload, err = p.workload(ctx)
	if err != nil {
		return err
	}
	const latest = 6
	o.latest, err = p.accounts.AuditLog(ctx, ui.User(ctx), 0, latest)
	if err != nil {
		return err
	}
	return ui.Render(w, r, homePage(o))
}
