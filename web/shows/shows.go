// Package shows has the screen on which spectators and presenters follow a contest's show. It is given only what has
// been revealed. The presenter's buttons post to package admin.
package shows

import (
	"context"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/contest/shows"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/ui"
)

type pages struct {
	contests *services.Services
	cache    *cache.Cache
	// games lets a whole hall fetch a game at the same moment for the cost of one.
	games *cache.Memo[gameKey, []byte]
}

type gameKey struct {
	game     shows.Game
	relabels int64
}

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{contests, shared, cache.NewMemo[gameKey, []byte](8, 10*time.Minute)}
	ui.Routes{
		"GET /contests/{slug}/show":        shared.Share(p.show),
		"GET /contests/{slug}/show/frames": p.frames,
	}.AddTo(router)
}

func (p pages) contest(r *http.Request) (contest.Contest, error) {
	return p.contests.Catalog.Contest(r.Context(), ui.PathText(r, "slug"))
}

func (p pages) show(r *http.Request) (templ.Component, error) {
	c, err := p.contest(r)
	if err != nil {
		return nil, err
	}
	scene, err := p.contests.Shows.Scene(r.Context(), c)
	return showPage(c, scene), err
}

// frames answers only while the show is at ?step=.
func (p pages) frames(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	revealed, err := p.contests.Shows.Game(r.Context(), c, int(ui.FormID(r, "step")))
	if err != nil {
		return err
	}
	body, err := p.games.Get(r.Context(), gameKey{revealed, p.cache.Relabels()}, func(ctx context.Context) ([]byte, error) {
		replay, rules, err := p.contests.Shows.Replay(ctx, revealed)
		if err != nil {
			return nil, err
		}
		return player.SpectatorJSON(rules, replay)
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}
