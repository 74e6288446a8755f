package play

import (
	"context"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const listed = 8

// lobby is where a game is chosen or resumed.
type lobby struct {
	playable       []contest.Contest
	open, finished []contest.Match
	// chosen is the contest of ?contest=, or else the first. Its divisions are boards.
	chosen contest.Contest
	boards []contest.Leaderboard
	search string
}

func (p pages) lobby(w http.ResponseWriter, r *http.Request) error { return p.showLobby(w, r, nil) }

// showLobby says why a game was refused, if one was: the way out is often to end another.
func (p pages) showLobby(w http.ResponseWriter, r *http.Request, refusal error) error {
	l, err := p.loadLobby(r.Context(), r.Form.Get("contest"), r.Form.Get("q"))
	if err != nil {
		return err
	}
	if refusal != nil {
		return ui.Refuse(w, r, refusal, func(f ui.Form) templ.Component { return lobbyPage(l, f) })
	}
	return ui.Render(w, r, lobbyPage(l, ui.Form{}))
}

func (p pages) loadLobby(ctx context.Context, slug, search string) (lobby, error) {
	contests, err := p.contests.Catalog.Contests(ctx)
	if err != nil {
		return lobby{}, err
	}
	if slug != "" && !slices.ContainsFunc(contests, func(c contest.Contest) bool { return c.Slug == slug }) {
		unlisted, err := p.contests.Catalog.Contest(ctx, slug)
		if err == nil {
			contests = append(contests, unlisted)
		} else if !problem.Is(err, problem.NotFound) {
			return lobby{}, err
		}
	}
	l := lobby{playable: slices.DeleteFunc(contests, func(c contest.Contest) bool { return !parts.PeopleCanPlay(c) }), search: search}
	if len(l.playable) > 0 {
		l.chosen = l.playable[max(0, slices.IndexFunc(l.playable, func(c contest.Contest) bool { return c.Slug == slug }))]
		l.boards, err = p.findOpponents(ctx, l.chosen, search)
		if err != nil {
			return l, err
		}
	}
	user := ui.User(ctx)
	if user == nil {
		return l, nil
	}
	l.open, err = p.contests.Matches.OpenGames(ctx, user)
	if err != nil {
		return l, err
	}
	l.finished, err = p.contests.Matches.List(ctx, user, contest.MatchFilter{RequestedBy: user.ID, Kind: contest.HumanMatch, Limit: listed})
	return l, err
}

// findOpponents returns the first rows that fit a search in each division, the last division first.
func (p pages) findOpponents(ctx context.Context, c contest.Contest, search string) (found []contest.Leaderboard, err error) {
	boards, err := p.contests.Standings.Boards(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, board := range slices.Backward(boards) {
		rows, err := p.contests.Standings.Leaderboard(ctx, board, contest.RowFilter{Search: search, Limit: listed})
		if err != nil {
			return nil, err
		}
		found = append(found, rows)
	}
	return found, nil
}
