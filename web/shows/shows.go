// Package shows has the screen on which spectators and presenters follow a contest's show. It is given only what has
// been revealed. The presenter's buttons post to package admin.
package shows

import (
	"context"
	"encoding/json"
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
	// screenings and games let a whole hall follow a game for the cost of one reader.
	screenings *cache.Memo[screeningKey, shows.Screening]
	games      *cache.Memo[gameKey, *player.Broadcast]
}

type screeningKey struct{ contest, step, changes int64 }

type gameKey struct {
	game     shows.Game
	relabels int64
}

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{
		contests:   contests,
		cache:      shared,
		screenings: cache.NewMemo[screeningKey, shows.Screening](32, time.Second),
		games:      cache.NewMemo[gameKey, *player.Broadcast](8, 10*time.Minute),
	}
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

// frames gives the frames from ?from= on. It answers only while the show is at ?step=.
func (p pages) frames(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	step := ui.FormID(r, "step")
	screening, err := p.screenings.Get(r.Context(), screeningKey{c.ID, step, p.cache.Changes()}, func(ctx context.Context) (shows.Screening, error) {
		return p.contests.Shows.Screening(ctx, c, int(step))
	})
	if err != nil {
		return err
	}
	broadcast, err := p.games.Get(r.Context(), gameKey{screening.Game, p.cache.Relabels()}, func(ctx context.Context) (*player.Broadcast, error) {
		return p.contests.Shows.Broadcast(ctx, screening.Game)
	})
	if err != nil {
		return err
	}
	body, err := json.Marshal(screening.Update(ui.VisitOf(r.Context()).User, broadcast, int(ui.FormID(r, "from")), time.Now()))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}
