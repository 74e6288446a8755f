package admin

import (
	"cmp"
	"context"
	"net/http"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// formPage is a page that can show its form blank or refused.
type formPage func(ui.Form) templ.Component

// respond answers with a page unless loading it failed. With a refusal, the page keeps what was typed and says why.
func respond(w http.ResponseWriter, r *http.Request, page formPage, loadErr, refusal error) error {
	switch {
	case loadErr != nil:
		return loadErr
	case refusal != nil:
		return ui.Refuse(w, r, refusal, page)
	}
	return ui.Render(w, r, page(ui.Form{}))
}

// show answers with the page that a loader makes for the path's id.
func show(w http.ResponseWriter, r *http.Request, load func(context.Context, int64) (formPage, error)) error {
	return showRefusal(w, r, nil, load)
}

// showRefusal is show with what was typed, and why it was refused.
func showRefusal(w http.ResponseWriter, r *http.Request, refusal error, load func(context.Context, int64) (formPage, error)) error {
	page, err := load(r.Context(), ui.PathID(r, "id"))
	return respond(w, r, page, err, refusal)
}

func (p pages) loadBot(ctx context.Context, id int64) (formPage, error) {
	bot, err := p.contests.Submissions.Bot(ctx, id)
	if err != nil {
		return nil, err
	}
	c, err := p.contests.Catalog.ContestByID(ctx, bot.ContestID)
	if err != nil {
		return nil, err
	}
	revises, err := p.contests.Rulings.RevisesAFinal(ctx, bot)
	return func(f ui.Form) templ.Component { return botPage(c, bot, revises, f) }, err
}

func (p pages) bot(w http.ResponseWriter, r *http.Request) error { return show(w, r, p.loadBot) }

func (p pages) disqualify(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Rulings.Disqualify(r.Context(), ui.User(r.Context()), id, r.Form.Get("reason")); err != nil {
		return showRefusal(w, r, err, p.loadBot)
	}
	return ui.Redirect(w, r, botPath(id), locale.New("The bot is disqualified, and its matches no longer count."))
}

func (p pages) reinstate(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Rulings.Reinstate(r.Context(), ui.User(r.Context()), id, r.Form.Get("reason")); err != nil {
		return showRefusal(w, r, err, p.loadBot)
	}
	return ui.Redirect(w, r, botPath(id), locale.New("The bot is reinstated, and its matches count again."))
}

func (p pages) loadMatch(ctx context.Context, id int64) (formPage, error) {
	m, err := p.contests.Matches.Match(ctx, ui.User(ctx), id)
	if err != nil {
		return nil, err
	}
	c, err := p.contests.Catalog.ContestByID(ctx, m.ContestID)
	if err != nil {
		return nil, err
	}
	run, err := p.runCounting(ctx, c, m)
	return func(f ui.Form) templ.Component { return matchPage(c, m, run, f) }, err
}

// runCounting finds the present leaderboard or open rerun that counts a match. It is zero if there is none.
func (p pages) runCounting(ctx context.Context, c contest.Contest, m contest.Match) (contest.Run, error) {
	if m.Status != contest.MatchDone && !m.Status.Unplayed() {
		return contest.Run{}, nil
	}
	runs, err := p.contests.Standings.Runs(ctx, ui.User(ctx), c)
	for _, run := range runs {
		if run.Counts(m.RunID) && (run.State == contest.RunCurrent || run.State == contest.RunUnpublished) {
			return run, nil
		}
	}
	return contest.Run{}, err
}

func (p pages) match(w http.ResponseWriter, r *http.Request) error { return show(w, r, p.loadMatch) }

func (p pages) voidMatch(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Rulings.Void(r.Context(), ui.User(r.Context()), id, r.Form.Get("reason")); err != nil {
		return showRefusal(w, r, err, p.loadMatch)
	}
	return ui.Redirect(w, r, matchPath(id), locale.New("The match is void."))
}

func (p pages) replayMatch(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	newID, err := p.contests.Rulings.PlayAgain(r.Context(), ui.User(r.Context()), id, r.Form.Get("reason"))
	if err != nil {
		return showRefusal(w, r, err, p.loadMatch)
	}
	return ui.Redirect(w, r, matchPath(newID), locale.Sprintf("Match %d is void, and this one takes its place.", id))
}

func (p pages) loadRejection(ctx context.Context, id int64) (formPage, error) {
	submission, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
	if err != nil {
		return nil, err
	}
	c, err := p.contests.Catalog.ContestByID(ctx, submission.ContestID)
	return func(f ui.Form) templ.Component { return rejectionPage(c, submission.Summary, f) }, err
}

// reject leads back to the page that its form was on.
func (p pages) reject(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Rulings.Reject(r.Context(), ui.User(r.Context()), id, r.Form.Get("reason")); err != nil {
		return showRefusal(w, r, err, p.loadRejection)
	}
	return ui.Redirect(w, r, cmp.Or(r.Form.Get("next"), parts.SubmissionPath(id)), locale.New("The submission is rejected."))
}

var matchWords = map[contest.MatchStatus]locale.Text{
	contest.MatchPending:   locale.New("Queued"),
	contest.MatchParked:    locale.New("Parked"),
	contest.MatchDone:      locale.New("Played"),
	contest.MatchVoid:      locale.New("Void##a status"),
	contest.MatchCancelled: locale.New("Called off"),
}
