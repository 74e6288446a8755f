package workshop

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/web/assets"
	"github.com/botarena/botarena/web/contests"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// screen is all that the page shows.
type screen struct {
	desk        *workshop.Desk
	needsInvite bool
	copy        workingCopy
	// open is the file in the text area.
	open file
	// offer, unless nil, is a version that differs from the working copy, and that the reader may have come for.
	offer *contest.Submission

	setup     setupForm
	report    *report
	history   history
	bots      []contest.Bot
	languages []*toolchain.Language
	starters  []*toolchain.Language
	finals    []string
	rules     templ.Component
}

func (p pages) show(w http.ResponseWriter, r *http.Request) error {
	d, err := p.linkedDesk(r)
	if err != nil {
		return err
	}
	s, err := p.screen(r, d)
	if err != nil {
		return err
	}
	return ui.Render(w, r, s.page(nil))
}

// linkedDesk is that of the bot in ?bot=, or the reader's own in ?from= or ?match=, or else the one that ?role= and ?name= choose.
func (p pages) linkedDesk(r *http.Request) (*workshop.Desk, error) {
	ctx, actor := r.Context(), ui.User(r.Context())
	c, err := p.contest(r)
	if err != nil {
		return nil, err
	}
	botID := ui.FormID(r, "bot")
	if id := ui.FormID(r, "from"); id != 0 {
		version, err := p.contests.Submissions.Brief(ctx, actor, id)
		if err != nil {
			return nil, err
		}
		if version.OwnerID == identity.OwnerIn(actor, c.ID) {
			botID = version.BotID
		}
	}
	if id := ui.FormID(r, "match"); id != 0 {
		result, err := p.contests.Workshop.Result(ctx, actor, id, 0)
		if err != nil {
			return nil, err
		}
		botID = cmp.Or(botID, result.BotID)
	}
	if botID == 0 {
		return p.desk(r)
	}
	d, err := p.contests.Workshop.DeskOf(ctx, actor, botID)
	if err == nil && d.Contest.ID != c.ID {
		return nil, ui.NoSuchPage()
	}
	return d, err
}

func (p pages) screen(r *http.Request, d *workshop.Desk) (s screen, err error) {
	ctx, actor := r.Context(), ui.User(r.Context())
	s.desk = d
	s.needsInvite, err = p.contests.Settings.NeedsInvite(ctx, actor, d.Contest)
	if err != nil || s.needsInvite {
		return s, err
	}
	opened, err := d.Open(ctx)
	if err != nil {
		return s, err
	}
	s.copy = describe(opened)
	s.copy.Match, err = d.LastMatch(ctx)
	if err != nil {
		return s, err
	}
	if err := p.addChoices(ctx, &s); err != nil {
		return s, err
	}
	s.open = s.fileToOpen(r.Form.Get("file"))
	s.offer, err = p.offer(r, s, opened)
	if err != nil {
		return s, err
	}
	if id := cmp.Or(ui.FormID(r, "match"), s.copy.Match); id != 0 {
		s.report, err = p.report(ctx, d, id, 0)
		if err != nil {
			return s, err
		}
	}
	s.setup, err = p.setupForm(r, s)
	if err != nil {
		return s, err
	}
	s.rules, err = rulesOf(ctx, d.Contest, s.setup.typed.Get("plays_in"))
	return s, err
}

// rules answers the script when another league has been chosen.
func (p pages) rules(w http.ResponseWriter, r *http.Request) error {
	c, err := p.contest(r)
	if err != nil {
		return err
	}
	rules, err := rulesOf(r.Context(), c, r.Form.Get("plays_in"))
	if err != nil {
		return err
	}
	return ui.Render(w, r, rules)
}

func rulesOf(ctx context.Context, c contest.Contest, division string) (templ.Component, error) {
	if err := c.CheckPlayable(); err != nil {
		return nil, err
	}
	c.Game = c.Game.WithDivisionFiles(division)
	return contests.Rules(ctx, c)
}

// addChoices adds what the page's menus list.
func (p pages) addChoices(ctx context.Context, s *screen) (err error) {
	d := s.desk
	s.history, err = readHistory(ctx, d)
	if err != nil {
		return err
	}
	s.bots, err = d.Bots(ctx, ui.User(ctx), d.Contest)
	if err != nil {
		return err
	}
	s.languages, err = d.Offered(ctx)
	if err != nil {
		return err
	}
	s.starters, err = d.Starters(ctx)
	if err != nil {
		return err
	}
	s.finals, err = p.contests.Standings.Finals(ctx, d.Contest)
	return err
}

// fileToOpen is the one that is named, or else the entry point, or else the likeliest code.
func (s screen) fileToOpen(name string) file {
	isCode := func(f file) bool {
		return slices.ContainsFunc(s.languages, func(language *toolchain.Language) bool { return language.IsSource(f.Path) })
	}
	for _, suits := range []func(file) bool{
		func(f file) bool { return f.Path == name },
		func(f file) bool { return f.Path == s.copy.Choices.Entry },
		func(f file) bool { return isCode(f) && strings.Contains(strings.ToLower(f.Path), "main") },
		isCode,
	} {
		if i := slices.IndexFunc(s.copy.Files, suits); i >= 0 {
			return s.copy.Files[i]
		}
	}
	return s.copy.Files[0]
}

// offer is the version in ?from=, or else one that was submitted since the last save, unless the working copy has its files.
func (p pages) offer(r *http.Request, s screen, opened workshop.Copy) (*contest.Submission, error) {
	ctx, id := r.Context(), ui.FormID(r, "from")
	if versions := s.history.versions; id == 0 && opened.Revision > 0 && len(versions) > 0 && versions[0].AcceptedAt.After(opened.SavedAt) {
		id = versions[0].ID
	}
	if id == 0 {
		return nil, nil
	}
	contents, err := s.desk.Version(ctx, id)
	if problem.From(err) != nil || err == nil && opened.Has(contents.Files) {
		return nil, nil //nolint:nilerr // its source is private or gone, or there is nothing to load
	}
	if err != nil {
		return nil, err
	}
	version, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
	return &version, err
}

// entry is what the fields of the submit dialog start with.
func (s screen) entry() ui.Form {
	values := url.Values{"division": {s.desk.Bot.Division}, "public": {"no"}}
	if versions := s.history.versions; len(versions) > 0 && versions[0].Public {
		values.Set("public", "yes")
	}
	return ui.Form{Values: values}
}

// settings is WorkshopSettings in workshop.d.ts.
type settings struct {
	Copy workingCopy `json:"copy"`
	Open string      `json:"open"`
	// Editor is the address of the bundled editor, or empty in a binary that lacks it.
	Editor string `json:"editor"`
	// Languages are by extension.
	Languages map[string]string `json:"languages"`
	MaxBytes  int               `json:"maxBytes"`
}

func (s screen) settings(ctx context.Context, maxBytes int) settings {
	all := settings{Copy: s.copy, Open: s.open.Path, Languages: map[string]string{}, MaxBytes: maxBytes}
	if ui.VisitOf(ctx).Assets.Has(assets.Editor) {
		all.Editor = ui.Asset(ctx, assets.Editor)
	}
	for _, language := range slices.Backward(s.languages) { // so that the first has its way
		for _, extension := range slices.Concat(language.Headers, language.Extensions) {
			all.Languages[extension] = language.Name
		}
	}
	return all
}

// action is where the form is sent.
func (s screen) action(ctx context.Context, fields ...string) string {
	return pathTo(s.desk, "", append([]string{"user", parts.ID(ui.UserID(ctx)), "owner", parts.ID(s.desk.Bot.OwnerID)}, fields...)...)
}

// watchCommand is what sends a local file to this screen.
func (s screen) watchCommand() string {
	words := []string{"botarena watch FILE --contest", s.desk.Contest.Slug, "--bot", shellWord(s.desk.Bot.Name)}
	if !s.desk.Contest.Game.Symmetric() {
		words = append(words, "--role", s.desk.Bot.Role)
	}
	return strings.Join(words, " ")
}

func shellWord(word string) string {
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-") == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// history is what the working copy can be put back to.
type history struct {
	versions  []contest.Submission
	snapshots []contest.Snapshot
	formers   []workshop.Former
}

// versionsOffered bounds the bot's versions in the history, and among the opponents.
const versionsOffered = 10

func readHistory(ctx context.Context, d *workshop.Desk) (h history, err error) {
	h.versions, err = d.Versions(ctx)
	if err != nil {
		return h, err
	}
	h.versions = h.versions[:min(len(h.versions), versionsOffered)]
	h.formers, err = d.Formers(ctx)
	if err != nil {
		return h, err
	}
	h.snapshots, err = d.Snapshots(ctx)
	return h, err
}

func (p pages) history(w http.ResponseWriter, r *http.Request) error {
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	h, err := readHistory(r.Context(), d)
	if err != nil {
		return err
	}
	return ui.Render(w, r, h.list())
}

func origin(kind string, id int64) string { return kind + ":" + strconv.FormatInt(id, 10) }
