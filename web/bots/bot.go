package bots

import (
	"context"
	"net/http"
	"slices"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// How much the bot's front page shows of each list.
const (
	versionsShown = 8
	recordsShown  = 10
	matchesShown  = 10
	timedMatches  = 20
	chartedPoints = 120
)

const opponentsPerPage = 100

// profile is what all of a bot's pages know.
type profile struct {
	contest.Bot
	contest  contest.Contest
	versions []contest.Submission
	// version is the one that the page is about. Its ID is 0 while the bot has only drafts.
	version contest.Submission
	// row is that version's latest standing, or nil.
	row *contest.Row
	// starred means that the reader follows the bot.
	starred bool
}

// profile is about the version in ?submission=, or else the one that plays or played last.
func (p pages) profile(r *http.Request) (profile, error) {
	b, err := p.heading(r)
	if err != nil || b.ActiveID == 0 || b.version.ID == 0 {
		return b, err
	}
	b.row, err = p.contests.Standings.LatestRow(r.Context(), b.version.ID)
	return b, err
}

// heading is as much of profile as botPage needs. The row is left out while the bot plays, since its division is then known.
func (p pages) heading(r *http.Request) (b profile, err error) {
	ctx := r.Context()
	b.Bot, err = p.contests.Submissions.Bot(ctx, ui.PathID(r, "id"))
	if err != nil {
		return b, err
	}
	b.contest, err = p.contests.Catalog.ContestByID(ctx, b.ContestID)
	if err != nil {
		return b, err
	}
	b.starred, err = p.contests.Following.Follows(ctx, ui.User(ctx), b.Bot)
	if err != nil {
		return b, err
	}
	b.versions, err = p.contests.Submissions.Versions(ctx, ui.User(ctx), b.ID)
	if err != nil || len(b.versions) == 0 {
		return b, err
	}
	chosen := b.indexOf(b.ActiveID)
	if chosen < 0 {
		chosen = max(0, slices.IndexFunc(b.versions, func(v contest.Submission) bool { return v.Status.Passed() }))
	}
	if r.Form.Get("submission") != "" {
		chosen = b.indexOf(ui.FormID(r, "submission"))
		if chosen < 0 {
			return b, noSuchVersion()
		}
	}
	b.version = b.versions[chosen]
	if b.ActiveID == 0 {
		b.row, err = p.contests.Standings.LatestRow(ctx, b.version.ID)
	}
	return b, err
}

func (b profile) indexOf(id int64) int {
	return slices.IndexFunc(b.versions, func(v contest.Submission) bool { return v.ID == id })
}

func noSuchVersion() error {
	return problem.New(problem.NotFound, "this bot has no such version")
}

func (b profile) division() string {
	if b.ActiveID == 0 && b.version.ID != 0 && b.row == nil {
		return b.version.Division
	}
	return b.Division
}

// changeable reports whether the reader may change a bot.
func changeable(ctx context.Context, bot contest.Bot) bool {
	return bot.CheckChangeable(ui.User(ctx)) == nil
}

func readable(version contest.Submission) bool {
	return version.Origin != nil && version.Origin.HasSource
}

// recordsKey changes whenever a ratings refresh has counted further games.
type recordsKey struct {
	run, submission, relabels int64
	games                     int
}

// frequentOpponents is the start of a version's record by opponent.
func (p pages) frequentOpponents(ctx context.Context, row *contest.Row) ([]contest.Record, error) {
	if row == nil {
		return nil, nil
	}
	return p.records.Get(ctx, recordsKey{row.RunID, row.SubmissionID, p.cache.Relabels(), row.Games}, func(ctx context.Context) ([]contest.Record, error) {
		return p.contests.Standings.Records(ctx, nil, row.SubmissionID, row.RunID, recordsShown)
	})
}

// overview is a bot's front page.
type overview struct {
	profile
	// finals names the divisions that have their final.
	finals  []string
	history []contest.RatingPoint
	records []contest.Record
	recent  []contest.Match
}

func (p pages) overview(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	var o overview
	o.profile, err = p.profile(r)
	if err != nil {
		return err
	}
	o.finals, err = p.contests.Standings.Finals(ctx, o.contest)
	if err != nil {
		return err
	}
	o.history, err = p.contests.Standings.History(ctx, o.ID, chartedPoints)
	if err != nil {
		return err
	}
	o.records, err = p.frequentOpponents(ctx, o.row)
	if err != nil {
		return err
	}
	if o.version.ID != 0 {
		o.recent, err = p.contests.Matches.List(ctx, ui.User(ctx), contest.MatchFilter{SubmissionID: o.version.ID, Limit: timedMatches})
		if err != nil {
			return err
		}
	}
	return ui.Render(w, r, p.overviewPage(o, r.Form.Has("versions")))
}

func (p pages) matches(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	b, err := p.heading(r)
	if err != nil {
		return err
	}
	filter := contest.MatchFilter{
		SubmissionID: b.version.ID, Outcome: r.Form.Get("result"), OpponentBotID: ui.FormID(r, "opponent"),
		OpponentSubmissionID: ui.FormID(r, "against"), RunID: ui.FormID(r, "run"), FaultsOnly: r.Form.Get("faults") != "",
		Before: ui.FormID(r, "before"), Limit: parts.MatchesPerPage + 1,
	}
	var matches []contest.Match
	if b.version.ID != 0 {
		matches, err = p.contests.Matches.List(ctx, ui.User(ctx), filter)
		if err != nil {
			return err
		}
	}
	opponents, err := p.opponentChoices(ctx, b, filter.OpponentBotID, matches)
	if err != nil {
		return err
	}
	r.Form.Set("submission", parts.ID(b.version.ID))
	return ui.Render(w, r, matchesPage(b, ui.Form{Values: r.Form}, opponents, matches))
}

// opponentChoices offers the chosen opponent and those in the list. The page of opponents links to all others.
func (p pages) opponentChoices(ctx context.Context, b profile, chosenID int64, matches []contest.Match) ([]ui.Choice, error) {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "Any opponent")}}
	offer := func(botID int64, name string) {
		if choice := (ui.Choice{Value: parts.ID(botID), Label: name}); !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	if chosenID != 0 {
		chosen, err := p.contests.Submissions.Bot(ctx, chosenID)
		if err != nil {
			return nil, err
		}
		offer(chosen.ID, chosen.Owner+"/"+chosen.Name)
	}
	for _, m := range matches {
		for _, seat := range m.Seated {
			if seat.BotID != b.ID && seat.BotID != 0 {
				offer(seat.BotID, seat.Name())
			}
		}
	}
	return choices, nil
}

func (p pages) opponents(w http.ResponseWriter, r *http.Request) error {
	b, err := p.profile(r)
	if err != nil {
		return err
	}
	var records []contest.Record
	page := ui.PageNumber(r)
	if b.row != nil {
		records, err = p.contests.Standings.Records(r.Context(), ui.User(r.Context()), b.row.SubmissionID, b.row.RunID, page*opponentsPerPage+1)
		if err != nil {
			return err
		}
	}
	end := min(page*opponentsPerPage, len(records))
	return ui.Render(w, r, opponentsPage(b, records[min((page-1)*opponentsPerPage, end):end], page, end < len(records)))
}

// resultChoices are the values of contest.MatchFilter.Outcome.
func resultChoices(ctx context.Context, c contest.Contest) []ui.Choice {
	win, draw, loss := ui.Tr(ctx, "Wins"), ui.Tr(ctx, "Draws"), ui.Tr(ctx, "Losses")
	if c.Seats > 2 {
		win, draw, loss = ui.Tr(ctx, "First place alone"), ui.Tr(ctx, "Shared first place"), ui.Tr(ctx, "Other places")
	}
	return []ui.Choice{{Label: ui.Tr(ctx, "Any result")}, {Value: "win", Label: win}, {Value: "draw", Label: draw}, {Value: "loss", Label: loss}}
}

func versionChoices(ctx context.Context, versions []contest.Submission) []ui.Choice {
	choices := make([]ui.Choice, len(versions))
	for i, version := range versions {
		choices[i] = ui.Choice{Value: parts.ID(version.ID), Label: parts.VersionName(ctx, version.Version)}
	}
	return choices
}
