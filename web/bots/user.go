package bots

import (
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/ui"
)

// botGroup is a user's bots in one contest.
type botGroup struct {
	contest contest.Contest
	bots    []contest.Bot
	boards  []cache.Board
}

func (p pages) user(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	user, err := p.accounts.Profile(ctx, ui.PathText(r, "name"))
	if err != nil {
		return err
	}
	bots, err := p.contests.Submissions.BotsOf(ctx, user.ID)
	if err != nil {
		return err
	}
	all, err := p.contests.Catalog.Contests(ctx)
	if err != nil {
		return err
	}
	var groups []botGroup
	for _, c := range all {
		t := botGroup{contest: c, bots: slices.DeleteFunc(slices.Clone(bots), func(bot contest.Bot) bool { return bot.ContestID != c.ID })}
		if len(t.bots) == 0 {
			continue
		}
		t.boards, err = p.cache.Boards(ctx, c)
		if err != nil {
			return err
		}
		groups = append(groups, t)
	}
	var asked []contest.Match
	if user.ID == ui.UserID(ctx) {
		asked, err = p.contests.Matches.List(ctx, ui.User(ctx), contest.MatchFilter{RequestedBy: user.ID, Limit: matchesShown})
		if err != nil {
			return err
		}
	}
	return ui.Render(w, r, p.userPage(user, groups, asked, all))
}
