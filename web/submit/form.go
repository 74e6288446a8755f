package submit

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// shortList is how many left-out paths are shown without being asked for.
const shortList = 12

// form is what the submit form offers, apart from what was typed into it.
type form struct {
	contest     contest.Contest
	runtimes    []contest.Runtime
	noWorker    bool
	bots        []contest.Bot
	opponents   []parts.ChoiceGroup
	needsInvite bool
	// finals names the divisions that have their final.
	finals []string
	// earlier, unless nil, is the reader's version that the form starts from.
	earlier *contest.Submission
	// found is what a check detected.
	found *detect.Result
	// note, unless zero, says which ticked division a check found no code for.
	note locale.Text
}

func (p pages) form(r *http.Request, c contest.Contest) (f form, err error) {
	ctx := r.Context()
	f.contest = c
	f.runtimes, err = p.contests.Submissions.Runtimes(ctx, c)
	if err != nil {
		return f, err
	}
	f.noWorker = len(f.runtimes) == 0
	if f.noWorker {
		for _, language := range p.contests.Languages.All() {
			if c.Allows(language.Name) {
				f.runtimes = append(f.runtimes, contest.Runtime{Name: language.Name, Title: language.Title})
			}
		}
	}
	f.bots, err = p.contests.Submissions.BotsOf(ctx, ui.UserID(ctx))
	if err != nil {
		return f, err
	}
	f.bots = slices.DeleteFunc(f.bots, func(bot contest.Bot) bool { return bot.ContestID != c.ID })
	f.needsInvite, err = p.contests.Settings.NeedsInvite(ctx, ui.User(ctx), c)
	if err != nil {
		return f, err
	}
	f.finals, err = p.contests.Standings.Finals(ctx, c)
	if err != nil {
		return f, err
	}
	f.opponents, err = p.opponents(r, c)
	if err != nil {
		return f, err
	}
	f.earlier, err = p.versionIn(ctx, c, ui.FormID(r, "from"))
	if f.earlier != nil && !ui.Owns(ctx, f.earlier.OwnerID) {
		f.earlier = nil
	}
	return f, err
}

// versionIn returns a version of the contest, or nil when an id names none.
func (p pages) versionIn(ctx context.Context, c contest.Contest, id int64) (*contest.Submission, error) {
	if id == 0 {
		return nil, nil
	}
	version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
	if problem.Is(err, problem.NotFound) || err == nil && version.ContestID != c.ID {
		return nil, nil
	}
	return &version, err
}

func (p pages) opponents(r *http.Request, c contest.Contest) (groups []parts.ChoiceGroup, err error) {
	ctx := r.Context()
	boards, err := p.cache.Boards(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, board := range boards {
		groups = parts.AddOpponents(ctx, groups, board.Division, board.Rows)
	}
	for _, id := range parts.ParseOpponents(c, r.Form["opponent"]) {
		chosen, err := p.versionIn(ctx, c, id)
		if err != nil {
			return nil, err
		}
		if chosen != nil && !parts.Offers(groups, chosen.ID) {
			groups = append(groups, parts.ChosenGroup(ctx, *chosen))
		}
	}
	return groups, nil
}

// prefill starts the form from the version in ?from=, or else the reader's latest, or else a starter.
// ?starter= replaces the code only.
func (p pages) prefill(r *http.Request, f *form) (err error) {
	ctx, values := r.Context(), r.Form
	if f.earlier == nil && values.Get("owner") == "" {
		f.earlier, err = p.latest(ctx, f.bots)
		if err != nil {
			return err
		}
	}
	values.Set("origin", pasted)
	values.Set("public", "no")
	if f.earlier == nil {
		name, err := p.firstBotName(ctx, f.contest, values.Get("owner"))
		if err != nil {
			return err
		}
		f.prefillNew(name, values)
	} else {
		if err := p.prefillBot(ctx, *f, values); err != nil {
			return err
		}
		if !values.Has("starter") {
			return p.prefillCode(ctx, *f, values)
		}
	}
	rules := f.contest.Game.WithDivisionFiles(cmp.Or(values.Get("league"), values.Get("division")))
	for _, language := range append([]string{values.Get("starter")}, f.starters()...) {
		if starter, err := rules.Starter(language); err == nil {
			values.Set("starter", language)
			values.Set("source", string(starter.Source))
			break
		}
	}
	return nil
}

func (p pages) latest(ctx context.Context, bots []contest.Bot) (latest *contest.Submission, err error) {
	for _, bot := range bots {
		versions, err := p.contests.Submissions.Versions(ctx, ui.User(ctx), bot.ID)
		if err != nil {
			return nil, err
		}
		if len(versions) > 0 && (latest == nil || versions[0].ID > latest.ID) {
			latest = &versions[0]
		}
	}
	return latest, nil
}

// firstBotName is that of whoever will own it: the user whom an organiser submits for, the reader's team, or the reader.
func (p pages) firstBotName(ctx context.Context, c contest.Contest, submittedFor string) (string, error) {
	user := ui.User(ctx)
	if submittedFor != "" || identity.OwnerIn(user, c.ID) == user.ID {
		return cmp.Or(submittedFor, user.Name), nil
	}
	teams, err := p.contests.Teams.Overview(ctx, user, c)
	if err != nil || teams.Own == nil {
		return user.Name, err
	}
	return teams.Own.Name, nil
}

// prefillNew enters each role's lowest division.
func (f form) prefillNew(name string, values url.Values) {
	values.Set("bot", name)
	for _, role := range f.contest.Game.Roles {
		lowest := slices.IndexFunc(f.contest.Game.Divisions, func(d game.Division) bool { return d.Role == role.Name })
		values.Add("division", f.contest.Game.Divisions[lowest].Name)
	}
}

// prefillBot enters the earlier version's bot, and its namesakes in other roles that play the same source.
func (p pages) prefillBot(ctx context.Context, f form, values url.Values) error {
	values.Set("from", parts.ID(f.earlier.ID))
	values.Set("bot", f.earlier.Bot)
	if f.earlier.Public {
		values.Set("public", "yes")
	}
	for _, bot := range f.bots {
		if bot.ID == f.earlier.BotID {
			values.Add("division", f.contest.Higher(f.earlier.Division, bot.Division))
		} else if bot.Name == f.earlier.Bot {
			namesake, err := p.latest(ctx, []contest.Bot{bot})
			if err != nil {
				return err
			}
			if namesake == nil {
				continue
			}
			same, err := p.contests.Submissions.SameSource(ctx, ui.User(ctx), namesake.ID, f.earlier.ID)
			if err != nil {
				return err
			}
			if same {
				values.Add("division", bot.Division)
			}
		}
	}
	return nil
}

// prefillCode offers the earlier code in the way that it came. ?choice= is one of its candidates: a language or a file.
// ?include= is a path that it left out.
func (p pages) prefillCode(ctx context.Context, f form, values url.Values) error {
	if choice := values.Get("choice"); f.offers(choice) {
		values.Set("language", choice)
	} else if choice != "" {
		values.Set("entry", choice)
	} else if len(f.earlier.Report.Candidates) > 1 {
		values.Set("entry", f.earlier.Origin.Entry)
	}
	putBack := source.Include(values["include"])
	values.Set("include", strings.Join(slices.Concat(f.earlier.Report.Include, putBack), "\n"))
	if f.earlier.Origin.URL != "" {
		values.Set("origin", linked)
		values.Set("url", f.earlier.Origin.URL)
		return nil
	}
	files, err := p.contests.Submissions.Source(ctx, ui.User(ctx), f.earlier.ID)
	if err != nil {
		return err
	}
	if len(putBack.Among(files)) < len(putBack) { // it was never stored
		values.Set("origin", uploaded)
		return nil
	}
	if len(files) > 1 {
		values.Set("origin", kept)
		return nil
	}
	text, _ := source.CleanFile(f.earlier.Origin.Entry, files[f.earlier.Origin.Entry])
	values.Set("source", string(text))
	return nil
}

func (f form) offers(language string) bool {
	return slices.ContainsFunc(f.runtimes, func(runtime contest.Runtime) bool { return runtime.Name == language })
}

// starters lists the offered languages that the game has a starter in.
func (f form) starters() []string {
	var names []string
	for _, runtime := range f.runtimes {
		if _, err := f.contest.Game.Starter(runtime.Name); err == nil {
			names = append(names, runtime.Name)
		}
	}
	return names
}

func (f form) languageTitle(name string) string {
	for _, runtime := range f.runtimes {
		if runtime.Name == name {
			return runtime.Title
		}
	}
	return name
}

func (f form) languageChoices(ctx context.Context) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "Detect it")}}
	for _, runtime := range f.runtimes {
		choices = append(choices, ui.Choice{Value: runtime.Name, Label: runtime.Title})
	}
	return choices
}

// leagueChoices lists the leagues that may be entered, and those that one of the reader's bots has reached.
func leagueChoices(ctx context.Context, c contest.Contest, bots []contest.Bot) []ui.Choice {
	var choices []ui.Choice
	for _, division := range c.Game.Divisions {
		reached := slices.ContainsFunc(bots, func(bot contest.Bot) bool { return bot.Division == division.Name })
		if reached || c.OpenToEntry(division) || ui.Organises(ctx, c.ID) {
			choices = append(choices, ui.Choice{Value: division.Name, Label: ui.In(ctx, division.Title)})
		}
	}
	return choices
}

// candidates lists the files to offer as the entry point, from a check or from a refusal that could not choose.
func (f form) candidates(refusal *problem.Problem) []string {
	switch {
	case refusal != nil:
		return slices.DeleteFunc(slices.Clone(refusal.Choices), func(choice string) bool {
			_, notDivision := f.contest.Game.Division(choice)
			return f.offers(choice) || notDivision == nil
		})
	case f.found != nil && len(f.found.Candidates) > 1:
		return f.found.Candidates
	}
	return nil
}
