package contests

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/markdown"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// leadersShown is how many rows a contest has on the home page, over all its roles.
const leadersShown = 6

// showcase is a contest with its leaderboards, and a match to watch if there is one.
type showcase struct {
	contest.Contest
	boards []cache.Board
	teaser *contest.Match
}

// front is what the front page shows.
type front struct {
	text      markdown.Document
	showcases []showcase
	archived  []contest.Contest
}

func (p pages) home(r *http.Request) (templ.Component, error) {
	all, err := p.contests.Catalog.Contests(r.Context())
	if err != nil {
		return nil, err
	}
	var page front
	page.text, err = p.document(r.Context(), ui.VisitOf(r.Context()).Site.FrontText)
	if err != nil {
		return nil, err
	}
	for _, c := range all {
		if c.ArchivedAt != nil {
			page.archived = append(page.archived, c)
			continue
		}
		shown, err := p.showcase(r.Context(), c)
		if err != nil {
			return nil, err
		}
		page.showcases = append(page.showcases, shown)
	}
	// The reader's own class or club comes before what everyone sees.
	slices.SortStableFunc(page.showcases, func(a, b showcase) int { return cmp.Compare(a.place(), b.place()) })
	return homePage(page), nil
}

func (s showcase) place() int {
	if s.Visibility == contest.Public {
		return 1
	}
	return 0
}

func (p pages) showcase(ctx context.Context, c contest.Contest) (s showcase, err error) {
	s.Contest = c
	s.boards, err = p.cache.Boards(ctx, c)
	if err != nil {
		return s, err
	}
	filter := contest.MatchFilter{ContestID: c.ID, Limit: 5}
	if top := s.topBoards(); len(top) > 0 && len(top[0].Rows) > 0 {
		filter = contest.MatchFilter{SubmissionID: top[0].Rows[0].SubmissionID, Limit: filter.Limit}
	}
	recent, err := p.contests.Matches.List(ctx, nil, filter)
	for i, m := range recent {
		if !slices.ContainsFunc(m.Players, contest.SeatResult.Faulted) && len(c.DivisionsOf(m.League)) > 0 {
			s.teaser = &recent[i]
			break
		}
	}
	return s, err
}

// topBoards picks each role's highest division with contestants in a final, or else the highest that a contestant has
// reached, or else the highest with any rows.
func (s showcase) topBoards() []cache.Board {
	interest := func(board cache.Board) int {
		if slices.ContainsFunc(board.Rows, func(row contest.Row) bool { return !row.IsHouse() }) {
			if board.Run.Final {
				return 3
			}
			return 2
		}
		return min(1, len(board.Rows))
	}
	var chosen []cache.Board
	for _, board := range s.boards {
		switch i := slices.IndexFunc(chosen, func(b cache.Board) bool { return b.Division.Role == board.Division.Role }); {
		case i < 0:
			chosen = append(chosen, board)
		case interest(board) >= interest(chosen[i]):
			chosen[i] = board
		}
	}
	return chosen
}

// events is the stream that tells of any change to the standings of some contests.
func events(showcases ...showcase) string {
	var topics []string
	for _, s := range showcases {
		topics = append(topics, topic.Contest.Of(s.ID))
		for _, board := range s.boards {
			topics = append(topics, topic.Standings.Of(board.Run.ID))
		}
	}
	topics = slices.Compact(topics)
	return parts.Events(topics[max(0, len(topics)-ui.MaxTopics):]...)
}

// overview is what a contest's front page shows.
type overview struct {
	showcase
	description   markdown.Document
	announcements []announcement
	showIsOn      bool
	freezeAt      *time.Time
	// own lists the reader's bots in the contest.
	own []contest.Bot
}

type announcement struct {
	contest.Announcement
	body markdown.Document
}

func (p pages) announcements(ctx context.Context, c contest.Contest) ([]announcement, error) {
	stored, err := p.contests.Settings.Announcements(ctx, c)
	if err != nil {
		return nil, err
	}
	rendered := make([]announcement, len(stored))
	for i, a := range stored {
		rendered[i].Announcement = a
		rendered[i].body, err = p.document(ctx, a.Body)
		if err != nil {
			return nil, err
		}
	}
	return rendered, nil
}

func (p pages) overview(r *http.Request) (templ.Component, error) {
	ctx := r.Context()
	c, err := p.contest(r)
	if err != nil {
		return nil, err
	}
	var o overview
	o.showcase, err = p.showcase(ctx, c)
	if err != nil {
		return nil, err
	}
	o.description, err = p.document(ctx, c.Description)
	if err != nil {
		return nil, err
	}
	o.announcements, err = p.announcements(ctx, c)
	if err != nil {
		return nil, err
	}
	o.showIsOn, err = p.contests.Shows.IsOn(ctx, c)
	if err != nil {
		return nil, err
	}
	o.freezeAt, err = p.contests.Shows.FreezeTime(ctx, c)
	if err != nil {
		return nil, err
	}
	if user := ui.User(ctx); user != nil {
		o.own, err = p.contests.Submissions.BotsOf(ctx, user.ID)
		if err != nil {
			return nil, err
		}
		o.own = slices.DeleteFunc(o.own, func(bot contest.Bot) bool { return bot.ContestID != c.ID })
	}
	o.preview(ctx)
	return overviewPage(o), nil
}

func (p pages) queue(r *http.Request) (templ.Component, error) {
	backlog, err := p.cache.Backlog(r.Context())
	if err != nil {
		return nil, err
	}
	all, err := p.contests.Catalog.Contests(r.Context())
	return queuePage(backlog, all), err
}
