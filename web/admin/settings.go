package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

const (
	optionPrefix = "option."
	// revisionField holds the revision of the settings that the form was filled from.
	revisionField = "revision"
)

// settingLabels name the fields that a refusal may speak of.
var settingLabels = map[string]locale.Text{
	"title":               locale.New("Title"),
	"description":         locale.New("Description"),
	"contact_url":         locale.New("Contact link"),
	"invite_code":         locale.New("Invite code"),
	"visibility":          locale.New("Who can see it"),
	"registration_closed": locale.New("Registration is closed: only organisers add participants"),
	"language":            locale.New("Languages"),
	"direct_entry":        locale.New("Contestants may start above the lowest league"),
	"league":              locale.New("Leagues"),
	"hide_house_source":   locale.New("Hide the house bots' source"),
	"publish_after_end":   locale.New("Nobody may publish source before the end"),
	"seats":               locale.New("Bots in a rated match"),
	"first_answer_ms":     locale.New("First answer (ms)"),
	"answer_ms":           locale.New("Each answer (ms)"),
	"grace_ms":            locale.New("Grace (ms)"),
	"memory_mib":          locale.New("Memory (MiB)"),
	"bots_per_user":       locale.New("Bots per user"),
	"team_size":           locale.New("Team size"),
	"ladder_games":        locale.New("Games for a new version"),
	"opens_at":            locale.New("Opens"),
	"deadline":            locale.New("Deadline"),
}

func settingsForm(s contest.AllSettings) ui.Form {
	millis := func(d time.Duration) []string { return []string{strconv.FormatInt(d.Milliseconds(), 10)} }
	values := url.Values{
		"title": {s.Title}, "description": {s.Description}, "contact_url": {s.ContactURL}, "invite_code": {s.InviteCode},
		"visibility": {string(s.Visibility)}, "registration_closed": {strconv.FormatBool(s.RegistrationClosed)},
		"first_answer_ms": millis(s.Limits.FirstAnswer), "answer_ms": millis(s.Limits.Answer), "grace_ms": millis(s.Limits.Grace),
		"memory_mib":    {strconv.FormatInt(s.Limits.MemoryBytes>>20, 10)},
		"bots_per_user": {strconv.Itoa(s.BotsPerUser)}, "ladder_games": {strconv.Itoa(s.LadderGames)},
		"direct_entry": {strconv.FormatBool(s.DirectEntry)}, "language": s.Languages,
		"league": {s.League}, "hide_house_source": {strconv.FormatBool(s.HideHouseSource)}, "publish_after_end": {strconv.FormatBool(s.PublishAfterEnd)},
		"opens_at": {timeValue(s.OpensAt)}, "deadline": {timeValue(s.Deadline)}, zoneField: {"UTC"},
		"seats": {strconv.Itoa(s.Seats)}, "team_size": {strconv.Itoa(s.TeamSize)}, revisionField: {strconv.Itoa(s.Revision)},
	}
	for name, value := range s.Options {
		values.Set(optionPrefix+name, value)
	}
	return ui.Form{Values: values}
}

// readSettings reverses settingsForm. A form without the visibility, the seats or the revision keeps the stored ones.
func readSettings(values url.Values, stored contest.AllSettings) (contest.AllSettings, error) {
	f := fields{Values: values}
	number := func(name string) int { return f.number(name, settingLabels[name]) }
	millis := func(name string) time.Duration { return time.Duration(number(name)) * time.Millisecond }
	s := contest.AllSettings{InviteCode: f.Get("invite_code"), Revision: stored.Revision}
	s.Settings = contest.Settings{
		Title: f.Get("title"), Description: f.Get("description"), ContactURL: f.Get("contact_url"), Seats: stored.Seats,
		Visibility: cmp.Or(contest.Visibility(f.Get("visibility")), stored.Visibility), RegistrationClosed: f.Get("registration_closed") == "true",
		OpensAt:     f.time("opens_at", settingLabels["opens_at"], stored.OpensAt),
		Deadline:    f.time("deadline", settingLabels["deadline"], stored.Deadline),
		BotsPerUser: number("bots_per_user"), LadderGames: number("ladder_games"),
		Limits: game.Limits{
			FirstAnswer: millis("first_answer_ms"), Answer: millis("answer_ms"), Grace: millis("grace_ms"),
			MemoryBytes: int64(number("memory_mib")) << 20,
		},
		League: f.Get("league"), HideHouseSource: f.Get("hide_house_source") == "true", PublishAfterEnd: f.Get("publish_after_end") == "true",
		DirectEntry: f.Get("direct_entry") == "true", Languages: values["language"], Options: map[string]string{},
	}
	s.TeamSize = stored.TeamSize
	if f.Has("team_size") {
		s.TeamSize = number("team_size")
	}
	if f.Has("seats") {
		s.Seats = number("seats")
	}
	if f.Has(revisionField) {
		s.Revision = int(ui.ParseID(f.Get(revisionField)))
	}
	for name := range values {
		if option, ok := strings.CutPrefix(name, optionPrefix); ok {
			s.Options[option] = f.Get(name)
		}
	}
	return s, f.err
}

func (p pages) chosenGame(r *http.Request) (chosen *game.Game, all game.Catalog, err error) {
	all, err = p.contests.Catalog.Games(r.Context())
	if err != nil {
		return nil, nil, err
	}
	chosen, err = all.Find(cmp.Or(r.Form.Get("game"), all[0].Name))
	return chosen, all, err
}

func (p pages) newContest(w http.ResponseWriter, r *http.Request) error {
	rules, all, err := p.chosenGame(r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, p.newContestPage(rules, all, settingsForm(contest.DefaultSettings(rules))))
}

func (p pages) createContest(w http.ResponseWriter, r *http.Request) error {
	rules, all, err := p.chosenGame(r)
	if err != nil {
		return err
	}
	slug := strings.TrimSpace(r.Form.Get("slug"))
	settings, err := readSettings(r.Form, contest.DefaultSettings(rules))
	if err == nil {
		_, err = p.contests.Settings.Create(r.Context(), ui.User(r.Context()), slug, rules.Name, settings)
	}
	if err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return p.newContestPage(rules, all, f) })
	}
	return ui.Redirect(w, r, contestPath(slug), locale.New("The contest is created, and its house bots are on their way."))
}

func (p pages) settings(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	stored, err := p.contests.Settings.All(r.Context(), ui.User(r.Context()), c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, p.settingsPage(c, settingsForm(stored), nil))
}

func (p pages) saveSettings(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	var conflicts []conflict
	err := p.contests.Settings.Update(r.Context(), ui.User(r.Context()), c, func(stored contest.AllSettings) (contest.AllSettings, error) {
		typed, err := readSettings(r.Form, stored)
		if err != nil || typed.Revision == stored.Revision {
			return typed, err
		}
		conflicts = findConflicts(c.Game, stored, typed)
		if len(conflicts) == 0 {
			return stored, nil // the second of a double click undoes nothing
		}
		// Update refuses it. The page then shows what is stored, so the next save is an informed one.
		r.Form.Set(revisionField, strconv.Itoa(stored.Revision))
		return typed, nil
	})
	if err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return p.settingsPage(c, f, conflicts) })
	}
	return ui.Redirect(w, r, contestPath(c.Slug)+"/settings", locale.New("The settings are saved."))
}

func visibilityChoices(ctx context.Context) []ui.Choice {
	return []ui.Choice{
		{Value: string(contest.Public), Label: ui.Tr(ctx, "Public: anyone")},
		{Value: string(contest.Unlisted), Label: ui.Tr(ctx, "Unlisted: anyone who has the address")},
		{Value: string(contest.Private), Label: ui.Tr(ctx, "Private: its participants and organisers")},
	}
}

func seatCountChoices(rules *game.Game) (choices []ui.Choice) {
	for _, count := range rules.SeatCounts {
		choices = append(choices, ui.Choice{Value: strconv.Itoa(count), Label: strconv.Itoa(count)})
	}
	return choices
}

func leagueChoices(ctx context.Context, rules *game.Game) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Tr(ctx, "All, with promotion")}}
	for _, league := range leaguesByTitle(ctx, contest.Contest{Game: rules}) {
		choices = append(choices, ui.Choice{Value: league.Value, Label: ui.Tr(ctx, "Only %s", league.Label)})
	}
	return choices
}

func optionChoices(ctx context.Context, option game.Option) (choices []ui.Choice) {
	for _, value := range option.Values {
		choices = append(choices, ui.Choice{Value: value, Label: ui.In(ctx, parts.OptionValue(value))})
	}
	return choices
}
