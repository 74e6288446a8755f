package admin

import (
	"bytes"
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/export"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/web/ui"
)

const (
	classStyles = "css/class.css"
	// versionsListed is how many of a bot's latest versions the list of participants shows.
	versionsListed = 5
	// participantsPerPage keeps a class on one page.
	participantsPerPage = 200
)

func participantsPath(slug string) string { return contestPath(slug) + "/participants" }

func participantPath(slug, name string) string {
	return participantsPath(slug) + "/" + url.PathEscape(name)
}

var stateWords = map[contest.ParticipantState]struct {
	label locale.Text
	tone  ui.Tone
}{
	contest.StateNotLoggedIn:  {locale.New("Not logged in"), ui.Warn},
	contest.StateNotSubmitted: {locale.New("Not submitted"), ui.Warn},
	contest.StateWithdrawn:    {locale.New("Not playing##a participant"), ui.Plain},
	contest.StateBroken:       {locale.New("Broken"), ui.Bad},
	contest.StateWaiting:      {locale.New("Being placed##a participant"), ui.Busy},
	contest.StateRanked:       {locale.New("Ranked##a participant"), ui.Good},
}

// isIn counts someone who has not logged in as that, even if their team is ranked.
func isIn(p contest.ParticipantProgress, state contest.ParticipantState) bool {
	return p.State() == state || state == contest.StateNotLoggedIn && !p.LoggedIn
}

// class is a contest's participants, and the page of them that a filter leaves.
type class struct {
	contest.Contest
	all, shown []contest.ParticipantProgress
	page       int
	more       bool
}

func (c class) count(state contest.ParticipantState) (count int) {
	for _, p := range c.all {
		if isIn(p, state) {
			count++
		}
	}
	return count
}

func (c class) awaitingLinks() (count int) {
	for _, p := range c.all {
		if !p.LoggedIn && !p.ExistingAccount {
			count++
		}
	}
	return count
}

func (p pages) loadClass(r *http.Request, c contest.Contest) (formPage, error) {
	all, err := p.contests.Participants.List(r.Context(), ui.User(r.Context()), c)
	state, search := contest.ParticipantState(r.Form.Get("state")), participants.LooseKey(r.Form.Get("q"))
	shown := slices.DeleteFunc(slices.Clone(all), func(p contest.ParticipantProgress) bool {
		words := participants.LooseKey(strings.Join([]string{p.Name, p.RealName, p.StudentID, p.Team}, "/"))
		return state != "" && !isIn(p, state) || !strings.Contains(words, search)
	})
	page := ui.PageNumber(r)
	shown = shown[min(len(shown), (page-1)*participantsPerPage):]
	v := class{Contest: c, all: all, shown: shown[:min(len(shown), participantsPerPage)], page: page, more: len(shown) > participantsPerPage}
	return func(f ui.Form) templ.Component { return participantsPage(v, f) }, err
}

func (p pages) participants(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	page, err := p.loadClass(r, c)
	if err != nil {
		return err
	}
	return ui.Render(w, r, page(ui.Form{Values: r.Form}))
}

// refuseInClass shows a refusal above the list of participants.
func (p pages) refuseInClass(w http.ResponseWriter, r *http.Request, c contest.Contest, refusal error) error {
	page, err := p.loadClass(r, c)
	if err != nil {
		return err
	}
	return ui.Refuse(w, r, refusal, page)
}

func typedPerson(r *http.Request, name string) roster.Person {
	return roster.Person{Name: name, RealName: r.Form.Get("real_name"), StudentID: r.Form.Get("student_id"), Team: r.Form.Get("team")}
}

func (p pages) addParticipant(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx, name := r.Context(), r.Form.Get("name")
	// Saving would replace what is stored with this form's empty fields.
	if found, err := p.contests.Participants.Find(ctx, ui.User(ctx), c, name); err == nil {
		return ui.Redirect(w, r, participantPath(c.Slug, found.Name), locale.Sprintf("%s is a participant already, and nothing was changed.", found.Name))
	}
	line, err := p.contests.Participants.Save(ctx, ui.User(ctx), c, typedPerson(r, name))
	if err != nil {
		return p.refuseInClass(w, r, c, err)
	}
	notice := locale.New("The account is created. Give its owner a first-login link.")
	if line.Action != participants.Create {
		notice = locale.Sprintf("The account %s was there already, and is now a participant. Make sure that it is the person you mean.", line.Name)
	}
	return ui.Redirect(w, r, participantPath(c.Slug, line.Name), notice)
}

// withParticipant gives a handler the participant that its path names.
func (p pages) withParticipant(handle func(http.ResponseWriter, *http.Request, contest.Contest, contest.ParticipantProgress) error) ui.Handler {
	return p.inContest(func(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
		person, err := p.contests.Participants.Find(r.Context(), ui.User(r.Context()), c, ui.PathText(r, "name"))
		if err != nil {
			return err
		}
		return handle(w, r, c, person)
	})
}

// participantForm holds what was typed into one of the page's forms, and what is stored in the others.
func participantForm(person contest.ParticipantProgress, typed ui.Form) ui.Form {
	values := url.Values{
		"real_name": {person.RealName}, "student_id": {person.StudentID}, "team": {person.Team},
		"until": {timeValue(person.Extension)}, zoneField: {"UTC"},
	}
	maps.Copy(values, typed.Values)
	return ui.Form{Values: values, Problem: typed.Problem}
}

func (p pages) participant(w http.ResponseWriter, r *http.Request, c contest.Contest, person contest.ParticipantProgress) error {
	return ui.Render(w, r, participantPage(c, person, participantForm(person, ui.Form{})))
}

// participantChanged leads back to the participant's page.
func participantChanged(w http.ResponseWriter, r *http.Request, c contest.Contest, person contest.ParticipantProgress, notice locale.Text, err error) error {
	if err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return participantPage(c, person, participantForm(person, f)) })
	}
	return ui.Redirect(w, r, participantPath(c.Slug, person.Name), notice)
}

func (p pages) saveParticipant(w http.ResponseWriter, r *http.Request, c contest.Contest, person contest.ParticipantProgress) error {
	_, err := p.contests.Participants.Save(r.Context(), ui.User(r.Context()), c, typedPerson(r, person.Name))
	return participantChanged(w, r, c, person, locale.New("The participant is saved."), err)
}

func (p pages) extend(w http.ResponseWriter, r *http.Request, c contest.Contest, person contest.ParticipantProgress) error {
	f := fields{Values: r.Form}
	until := f.time("until", locale.New("Their own deadline"), person.Extension)
	if f.err != nil {
		return participantChanged(w, r, c, person, locale.Text{}, f.err)
	}
	warning, err := p.contests.Participants.Extend(r.Context(), ui.User(r.Context()), c, person.Name, until)
	notice := locale.New("The extension is saved.")
	if until == nil {
		notice = locale.New("There is no extension now.")
	}
	return participantChanged(w, r, c, person, cmp.Or(warning, notice), err)
}

func (p pages) removeParticipant(w http.ResponseWriter, r *http.Request, c contest.Contest, person contest.ParticipantProgress) error {
	if err := p.contests.Participants.Remove(r.Context(), ui.User(r.Context()), c, person.Name); err != nil {
		return err
	}
	return ui.Redirect(w, r, participantsPath(c.Slug), locale.Sprintf("%s is no longer a participant.", person.Name))
}

// firstLoginLinks answers with the links themselves, as a page to print or as a file. They are kept nowhere.
func (p pages) firstLoginLinks(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	ctx := r.Context()
	request := participants.LinkRequest{Name: r.Form.Get("participant"), CancelEarlier: r.Form.Has("cancel_earlier")}
	links, err := p.contests.Participants.FirstLoginLinks(ctx, ui.User(ctx), c, request)
	if err == nil && len(links) == 0 {
		err = problem.New(problem.Conflict, "nobody needs a first-login link: every account is in use, or was not made by this roster")
	}
	if err != nil {
		return p.refuseInClass(w, r, c, err)
	}
	w.Header().Set("Cache-Control", "no-store")
	format := export.Format(r.Form.Get("format"))
	if format != export.CSV && format != export.XLSX {
		return ui.Render(w, r, linksPage(c, links))
	}
	var file bytes.Buffer
	if err := export.FirstLoginLinks(&file, format, ui.VisitOf(ctx).Origin, links); err != nil {
		return err
	}
	return ui.Download(w, r, c.Slug+"-first-login-links."+string(format), format.ContentType(), file.Bytes())
}
