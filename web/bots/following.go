package bots

import (
	"context"
	"net/http"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const eventsShown = 50

func (p pages) star(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Following.Star(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	return ui.Redirect(w, r, parts.BotPath(id), locale.New("You follow this bot. The Following page will say when it passes one of yours."))
}

func (p pages) unstar(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Following.Unstar(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	back := parts.BotPath(id)
	if r.PostForm.Has("from_list") {
		back = "/following"
	}
	return ui.Redirect(w, r, back, locale.New("You no longer follow that bot."))
}

// followed is the reader's events and rivals, with the contests that they are in.
type followed struct {
	events   []contest.Event
	rivals   []contest.Bot
	contests map[int64]botGroup
}

func (p pages) following(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	f := followed{contests: map[int64]botGroup{}}
	f.events, err = p.contests.Following.Events(ctx, ui.User(ctx), eventsShown)
	if err != nil {
		return err
	}
	f.rivals, err = p.contests.Following.Rivals(ctx, ui.User(ctx))
	if err != nil {
		return err
	}
	var ids []int64
	for _, event := range f.events {
		ids = append(ids, event.ContestID)
	}
	for _, rival := range f.rivals {
		ids = append(ids, rival.ContestID)
	}
	for _, id := range ids {
		if _, known := f.contests[id]; known {
			continue
		}
		f.contests[id], err = p.ownBotsIn(ctx, id)
		if err != nil {
			return err
		}
	}
	return ui.Render(w, r, followingPage(f))
}

func (p pages) ownBotsIn(ctx context.Context, contestID int64) (group botGroup, err error) {
	group.contest, err = p.contests.Catalog.ContestByID(ctx, contestID)
	if err != nil {
		return group, err
	}
	group.boards, err = p.cache.Boards(ctx, group.contest)
	if err != nil {
		return group, err
	}
	group.bots, err = p.contests.Submissions.BotsOf(ctx, ui.UserID(ctx))
	return group, err
}

// bestOwnRank is the rank of the reader's best bot on a rival's leaderboard, or 0.
func (g botGroup) bestOwnRank(rival contest.Row) int {
	best := 0
	for _, bot := range g.bots {
		if row := cache.RowOf(g.boards, bot); bot.ContestID == g.contest.ID && row != nil && row.Division == rival.Division && (best == 0 || row.Rank < best) {
			best = row.Rank
		}
	}
	return best
}

// describe returns an event's heading and sentence, and the page that says more.
func describe(ctx context.Context, c contest.Contest, e contest.Event) (tone ui.Tone, word, sentence, path string) {
	name, division := e.Subject.Name()+" "+parts.VersionName(ctx, e.Subject.Version), parts.DivisionTitle(ctx, c, e.Division)
	bot := parts.BotPath(e.Subject.BotID)
	switch e.Kind {
	case contest.BotPassed:
		rival := e.Rival.Name() + " " + parts.VersionName(ctx, e.Rival.Version)
		path = parts.Query(bot+"/matches", "submission", parts.ID(e.Subject.SubmissionID), "opponent", parts.ID(e.Rival.BotID))
		return ui.Warn, ui.Tr(ctx, "Passed##by a rival"), ui.Tr(ctx, "%s passed %s in %s.", rival, name, division), path
	case contest.BotPromoted:
		return ui.Good, ui.Tr(ctx, "Promoted"), ui.Tr(ctx, "%s was promoted to %s.", name, division), bot
	case contest.BotFaulting:
		path = parts.Query(bot+"/matches", "submission", parts.ID(e.Subject.SubmissionID), "faults", "1")
		return ui.Bad, ui.Tr(ctx, "Broken"), ui.Tr(ctx, "%s had faulted in %d of %d rated matches.", name, e.Faults, e.Games), path
	default:
		return ui.Bad, ui.Tr(ctx, "Broken"), ui.Tr(ctx, "%s failed before it could play.", name), parts.SubmissionPath(e.Subject.SubmissionID)
	}
}
