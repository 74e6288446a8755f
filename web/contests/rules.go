package contests

import (
	"bytes"
	"cmp"
	"io/fs"
	"net/http"
	"path"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/ui"
)

func (p pages) rules(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	if c.GameMissing {
		return ui.Render(w, r, settingsOnlyPage(c))
	}
	league, err := chosenLeague(r, c)
	if err != nil {
		return err
	}
	c.Game = c.Game.WithLeagueFiles(league)
	markdown, err := locale.ReadMarkdown(c.Game.Files, "rules", ui.VisitOf(ctx).Language)
	if err != nil {
		return err
	}
	rules, err := p.document(ctx, string(markdown))
	if err != nil {
		return err
	}
	runtimes, err := p.contests.Submissions.Runtimes(ctx, c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, rulesPage(c, league, rules, runtimes))
}

// chosenLeague returns the league whose rules are asked for, by default the lowest, or "" if all have the same.
func chosenLeague(r *http.Request, c contest.Contest) (string, error) {
	if !c.Game.HasLeagueFiles() {
		return "", nil
	}
	division, err := c.Game.Division(cmp.Or(r.Form.Get("league"), c.Game.Divisions[0].Name))
	return division.League, err
}

// publicFile serves the pictures and downloads that the rules link to as public/NAME.
func (p pages) publicFile(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	name := "public/" + ui.PathText(r, "file")
	content, err := fs.ReadFile(c.Game.Files, name)
	if err != nil {
		return ui.NoSuchPage()
	}
	w.Header().Set("Cache-Control", "private, max-age=3600")
	if c.Visibility == contest.Public {
		w.Header().Set("Cache-Control", "public, max-age=3600")
	}
	// A picture may style itself.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	http.ServeContent(w, r, path.Base(name), time.Time{}, bytes.NewReader(content))
	return nil
}

func (p pages) starter(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	league, err := chosenLeague(r, c)
	if err != nil {
		return err
	}
	starter, err := c.Game.WithLeagueFiles(league).Starter(ui.PathText(r, "language"))
	if err != nil {
		return err
	}
	return ui.Download(w, r, c.Game.Name+starter.Extension, "text/plain; charset=utf-8", starter.Source)
}
