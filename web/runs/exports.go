package runs

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/ui"
)

// exportStandings gives the present standings, or those of ?run=.
func (p pages) exportStandings(format export.Format) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, err := p.contest(r)
		if err != nil {
			return err
		}
		division, err := c.Rules.Division(ui.PathText(r, "division"))
		if err != nil {
			return err
		}
		var run store.Run
		if r.Form.Get("run") == "" {
			run, err = p.contests.Store.CurrentRun(r.Context(), c.ID, division.League)
		} else {
			run, err = p.run(r, c, ui.FormID(r, "run"))
		}
		if err != nil {
			return err
		}
		if run.League != division.League {
			return ui.NoSuchPage()
		}
		var file bytes.Buffer
		if err := export.Standings(r.Context(), &file, p.contests, c, run, division.Name, format); err != nil {
			return err
		}
		return ui.Download(w, r, fmt.Sprintf("%s-%s-run-%d.%s", c.Slug, division.Name, run.ID, format), format.ContentType(), file.Bytes())
	}
}

// exportMatches streams its file, since a run may have millions.
func (p pages) exportMatches(format export.Format) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		actor := ui.User(r.Context())
		if err := account.RequireAdmin(actor); err != nil {
			return err
		}
		c, err := p.contest(r)
		if err != nil {
			return err
		}
		run, err := p.run(r, c, ui.PathID(r, "run"))
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", format.ContentType())
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-matches-run-%d.%s"`, c.Slug, run.ID, format))
		err = export.Matches(r.Context(), w, p.contests, actor, run, format)
		if err != nil {
			// Breaking the connection keeps half a file from looking like a whole one.
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now())
		}
		return err
	}
}
