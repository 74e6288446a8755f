package runs

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// exportStandings gives the present standings, or those of ?run=.
func (p pages) exportStandings(format export.Format) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		c, err := p.contest(r)
		if err != nil {
			return err
		}
		board, err := p.contests.Standings.Board(r.Context(), ui.User(r.Context()), c, ui.PathText(r, "division"), parts.ChosenRun(r))
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := export.Standings(r.Context(), &file, p.contests, board, format); err != nil {
			return err
		}
		return ui.Download(w, r, fmt.Sprintf("%s-%s-run-%d.%s", c.Slug, board.Division.Name, board.Run.ID, format), format.ContentType(), file.Bytes())
	}
}

// exportMatches streams its file, since a run may have millions.
func (p pages) exportMatches(format export.Format) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		actor := ui.User(r.Context())
		c, err := p.contest(r)
		if err != nil {
			return err
		}
		if err := identity.RequireOrganiser(actor, c.ID); err != nil {
			return err
		}
		run, err := p.run(r, c, ui.PathID(r, "run"))
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", format.ContentType())
		w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-matches-run-%d.%s"`, c.Slug, run.ID, format))
		err = export.Matches(r.Context(), w, p.contests, actor, c, run, format)
		if err != nil {
			// Breaking the connection keeps half a file from looking like a whole one.
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now())
		}
		return err
	}
}
