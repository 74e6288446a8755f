// Package compare has the pages on which a contestant tests one of their versions against another.
package compare

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/comparisons"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const styles = "css/compare.css"

type pages struct{ contests *services.Services }

// Routes adds the pages to a router.
func Routes(router chi.Router, contests *services.Services) {
	p := pages{contests}
	ui.Routes{
		"GET /bots/{id}/compare":      p.choose,
		"POST /bots/{id}/compare":     p.start,
		"GET /comparisons/{id}":       p.result,
		"POST /comparisons/{id}/stop": p.stop,
	}.AddTo(router)
}

func formPath(botID int64) string    { return parts.BotPath(botID) + "/compare" }
func comparisonPath(id int64) string { return "/comparisons/" + parts.ID(id) }

// choice is what can be compared with a bot's versions, and what has been.
type choice struct {
	contest contest.Contest
	bot     contest.Bot
	// versions are those of the bot, newest first, and then those of its owner's other bots in the same role.
	versions []contest.Submission
	earlier  []contest.Comparison
	compared map[int64]contest.Submission
}

func (p pages) choice(r *http.Request) (c choice, err error) {
	ctx := r.Context()
	if err := identity.RequireUser(ui.User(ctx)); err != nil {
		return c, err
	}
	c.bot, err = p.contests.Submissions.Bot(ctx, ui.PathID(r, "id"))
	if err != nil {
		return c, err
	}
	if !identity.Manages(ui.User(ctx), c.bot.ContestID, c.bot.OwnerID) {
		return c, problem.New(problem.Forbidden, "only a bot's owner can compare its versions")
	}
	c.contest, err = p.contests.Catalog.ContestByID(ctx, c.bot.ContestID)
	if err != nil {
		return c, err
	}
	if err := c.contest.CheckPlayable(); err != nil {
		return c, err
	}
	c.versions, err = p.comparable(ctx, c.bot)
	if err != nil {
		return c, err
	}
	c.earlier, err = p.contests.Comparisons.Latest(ctx, ui.User(ctx), 2*comparisons.PerDay)
	if err != nil {
		return c, err
	}
	c.compared, err = p.versionsIn(ctx, c.earlier...)
	return c, err
}

// versionsIn finds the versions that some comparisons are between, by id.
func (p pages) versionsIn(ctx context.Context, list ...contest.Comparison) (map[int64]contest.Submission, error) {
	versions := map[int64]contest.Submission{}
	for _, comparison := range list {
		for _, id := range []int64{comparison.NewID, comparison.OldID} {
			if _, known := versions[id]; known {
				continue
			}
			version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
			if err != nil {
				return nil, err
			}
			versions[id] = version
		}
	}
	return versions, nil
}

func (p pages) comparable(ctx context.Context, bot contest.Bot) ([]contest.Submission, error) {
	others, err := p.contests.Submissions.BotsOf(ctx, bot.OwnerID)
	if err != nil {
		return nil, err
	}
	others = slices.DeleteFunc(others, func(b contest.Bot) bool { return b.ID == bot.ID || b.ContestID != bot.ContestID || b.Role != bot.Role })
	var all []contest.Submission
	for _, b := range append([]contest.Bot{bot}, others...) {
		versions, err := p.contests.Submissions.Versions(ctx, ui.User(ctx), b.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, versions...)
	}
	return slices.DeleteFunc(all, func(version contest.Submission) bool { return !version.Status.Passed() }), nil
}

func (c choice) options(ctx context.Context) (options []ui.Choice) {
	for _, version := range c.versions {
		options = append(options, ui.Choice{Value: parts.ID(version.ID), Label: versionName(ctx, version)})
	}
	return options
}

func versionName(ctx context.Context, version contest.Submission) string {
	return version.Bot + " " + parts.VersionName(ctx, version.Version)
}

// choose offers ?new= against ?old=, or else the newest versions.
func (p pages) choose(w http.ResponseWriter, r *http.Request) error {
	c, err := p.choice(r)
	if err != nil {
		return err
	}
	values := url.Values{"new": r.Form["new"], "old": r.Form["old"]}
	for _, version := range c.versions {
		switch id := parts.ID(version.ID); {
		case values.Get("new") == "" && values.Get("old") != id:
			values.Set("new", id)
		case values.Get("old") == "" && values.Get("new") != id:
			values.Set("old", id)
		}
	}
	return ui.Render(w, r, choicePage(c, ui.Form{Values: values}))
}

func (p pages) start(w http.ResponseWriter, r *http.Request) error {
	if _, err := p.choice(r); err != nil {
		return err
	}
	newID, oldID := ui.FormID(r, "new"), ui.FormID(r, "old")
	id, refusal := p.contests.Comparisons.Start(r.Context(), ui.User(r.Context()), newID, oldID)
	if refusal == nil {
		return ui.Redirect(w, r, comparisonPath(id), locale.Text{})
	}
	c, err := p.choice(r)
	if err != nil {
		return err
	}
	// The second of a double click finds the first one running.
	if i := slices.IndexFunc(c.earlier, func(e contest.Comparison) bool { return !e.Done && e.NewID == newID && e.OldID == oldID }); i >= 0 {
		return ui.Redirect(w, r, comparisonPath(c.earlier[i].ID), locale.Text{})
	}
	return ui.Refuse(w, r, refusal, func(f ui.Form) templ.Component { return choicePage(c, f) })
}

func (p pages) stop(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Comparisons.Stop(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	return ui.Redirect(w, r, comparisonPath(id), locale.Text{})
}

func pairName(ctx context.Context, newer, older contest.Submission) string {
	return ui.Tr(ctx, "%s against %s", versionName(ctx, newer), versionName(ctx, older))
}
