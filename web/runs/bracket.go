package runs

import (
	"net/http"

	"github.com/botarena/botarena/web/ui"
)

// bracket lists all the games of the tie ?tie=, which counts from 1.
func (p pages) bracket(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	run, err := p.run(r, c, ui.PathID(r, "run"))
	if err != nil {
		return err
	}
	whole, err := p.contests.Standings.Bracket(r.Context(), run)
	if err != nil {
		return err
	}
	chosen := int(min(ui.FormID(r, "tie"), int64(len(whole.Ties)+1))) - 1
	return ui.Render(w, r, bracketPage(c, run, whole, chosen))
}
