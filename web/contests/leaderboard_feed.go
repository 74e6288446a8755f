package contests

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// withView adds to a path what chooses a leaderboard's rows, in one spelling, so that equal views share a feed.
func withView(path string, query url.Values, page int) string {
	return parts.Query(path, "q", query.Get("q"), "language", query.Get("language"), "page", strconv.Itoa(page))
}

func (l leaderboard) feedPath() string {
	return withView(parts.LeaderboardPath(l.Slug, l.board.Division.Name)+"/events", l.form.Values, l.page)
}

// standingsFeed is a stream of one page of a division's present standings.
func (p pages) standingsFeed(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	division := ui.PathText(r, "division")
	first, err := p.contests.Standings.Board(r.Context(), nil, c, division, 0)
	if err != nil {
		return err
	}
	number := ui.PageNumber(r)
	page, err := url.Parse(withView(parts.LeaderboardPath(c.Slug, division), r.Form, number))
	if err != nil {
		return problem.While(err, "make the address of a leaderboard")
	}
	return p.cache.ServeFeed(w, r, cache.Feed{
		Page: *page, Pace: livePace,
		Topics: []string{topic.Standings.Of(first.Run.ID), topic.Contest.Of(c.ID), topic.Labels.Of(c.ID)},
		Build: func(ctx context.Context) (templ.Component, bool, error) {
			l, err := p.presentPage(ctx, first, page.Query(), number)
			return p.standings(l), l.Visibility == contest.Private, err
		},
		Check: func(ctx context.Context) error {
			_, err := p.contests.Catalog.ContestByID(ctx, first.Run.ContestID)
			return err
		},
	})
}

// presentPage reads a board again, and refuses one whose run is no longer the leaderboard.
func (p pages) presentPage(ctx context.Context, known contest.Board, query url.Values, number int) (leaderboard, error) {
	present, err := p.contests.Standings.Run(ctx, nil, known.Run.ID)
	if err != nil {
		return leaderboard{}, err
	}
	if present.State != contest.RunCurrent {
		return leaderboard{}, ui.NoSuchPage()
	}
	known.Run = present
	board, err := p.cache.Board(ctx, known)
	if err != nil {
		return leaderboard{}, err
	}
	// The contest comes last, so that rows from after it became private are never taken for public.
	c, err := p.contests.Catalog.ContestByID(ctx, present.ContestID)
	if err != nil {
		return leaderboard{}, err
	}
	return p.pageOf(ctx, c, board, query, number)
}
