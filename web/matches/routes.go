// Package matches has the pages about matches: the recent ones, one with its replay, and asking for one.
package matches

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

type pages struct {
	contests *services.Services
	cache    *cache.Cache
	teasers  *cache.Memo[teaserKey, []byte]
	pictures *cache.Memo[teaserKey, []byte]
}

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{contests, shared, cache.NewMemo[teaserKey, []byte](16, time.Minute), cache.NewMemo[teaserKey, []byte](128, parts.PictureLifetime)}
	ui.Routes{
		"GET /matches":                    p.recent,
		"GET /matches/{id}":               p.match,
		"GET /matches/{id}/frames":        ui.Heavy(p.frames),
		"GET /matches/{id}/live":          p.live,
		"GET /matches/{id}/theatre":       p.theatre,
		"GET /matches/{id}/embed":         ui.ForVisitors(p.embed),
		"GET /matches/{id}/picture.png":   ui.ForVisitors(ui.Heavy(p.picture)),
		"GET /matches/{id}/download":      ui.Heavy(p.download),
		"GET /matches/{id}/input/{seat}":  ui.Heavy(p.input),
		"GET /matches/{id}/stderr/{seat}": ui.Heavy(p.stderr),
		"POST /matches/{id}/continue":     ui.Heavy(p.continueMatch),
		"GET /contests/{slug}/matches":    p.recentInContest,
		"GET /contests/{slug}/try":        p.showTry,
		"POST /contests/{slug}/try":       p.try,
	}.AddTo(router)
}

func (p pages) page(r *http.Request, contestID int64) ([]contest.Match, error) {
	filter := contest.MatchFilter{ContestID: contestID, Before: ui.FormID(r, "before"), Limit: parts.MatchesPerPage + 1}
	return p.contests.Matches.List(r.Context(), ui.User(r.Context()), filter)
}

func (p pages) recent(w http.ResponseWriter, r *http.Request) error {
	all, err := p.contests.Catalog.Contests(r.Context())
	if err != nil {
		return err
	}
	matches, err := p.page(r, 0)
	if err != nil {
		return err
	}
	return ui.Render(w, r, recentPage(matches, all))
}

func (p pages) recentInContest(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contests.Catalog.Contest(r.Context(), ui.PathText(r, "slug"))
	if err != nil {
		return err
	}
	matches, err := p.page(r, c.ID)
	if err != nil {
		return err
	}
	return ui.Render(w, r, contestMatchesPage(c, matches))
}
