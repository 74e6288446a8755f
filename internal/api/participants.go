package api

import (
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/roster"
)

// InContest is the part of an input that names a contest. Huma reads only embedded types that are exported.
type InContest struct {
	Slug string `path:"slug"`
}

func (in InContest) slug() string { return in.Slug }

// RosterFile is the input of a call whose body is a roster.
type RosterFile struct {
	InContest
	Sheet     string `query:"sheet" doc:"The sheet to read, where several could be the roster."`
	RealNames bool   `query:"real_names" doc:"Take a column that is headed just name for real names, and make up account names."`
}

type (
	personInput struct {
		InContest
		Name string `path:"name"`
	}
	personInputWith[T any] struct {
		InContest
		Name string `path:"name"`
		Body T
	}
	importInput struct {
		RosterFile
		Digest string `query:"digest" doc:"That of a preview. The import is refused if it would now do something else."`
	}
	linksInput struct {
		InContest
		Name          string `query:"name" doc:"Only for this participant."`
		CancelEarlier bool   `query:"cancel_earlier" doc:"End the links that they were given before."`
	}
)

// inContest gives a handler the contest that its input names.
func inContest[I interface{ slug() string }, O any](s *server, handle func(caller, contest.Contest, I) (O, error)) func(caller, *I) (O, error) {
	return func(c caller, in *I) (O, error) {
		found, err := s.Contests.Catalog.Contest(c, (*in).slug())
		if err != nil {
			return *new(O), err
		}
		return handle(c, found, *in)
	}
}

// doInContest is inContest for a call that has no answer.
func doInContest[I interface{ slug() string }](s *server, handle func(caller, contest.Contest, I) error) func(caller, *I) error {
	return func(c caller, in *I) error {
		found, err := s.Contests.Catalog.Contest(c, (*in).slug())
		if err != nil {
			return err
		}
		return handle(c, found, *in)
	}
}

func (s *server) addParticipants() {
	answer(s, route{
		id: "import-roster", pattern: "POST /contests/{slug}/roster", access: organisers, summary: "Import the body, which is an xlsx, CSV or TSV file",
		bodyBytes: roster.MaxBytes, weight: heavyUpload, rawBody: true,
	}, inContest(s, s.importRoster))
	answer(s, route{
		id: "preview-roster", pattern: "POST /contests/{slug}/roster/preview", access: organisers, summary: "What importing the body would do",
		bodyBytes: roster.MaxBytes, weight: heavyUpload, rawBody: true,
	}, inContest(s, s.previewRoster))
	answer(s, route{id: "list-participants", pattern: "GET /contests/{slug}/participants", access: organisers, summary: "Everyone in it, with their progress"},
		inContest(s, func(c caller, found contest.Contest, _ InContest) (wire.Participants, error) {
			return s.listParticipants(c, found)
		}))
	answer(s, route{
		id: "save-participant", pattern: "PUT /contests/{slug}/participants/{name}", access: organisers, summary: "Add one person, or set their real name, student id and team",
	}, inContest(s, s.saveParticipant))
	perform(s, route{id: "remove-participant", pattern: "DELETE /contests/{slug}/participants/{name}", access: organisers, summary: "Take someone out of the contest"},
		doInContest(s, func(c caller, found contest.Contest, in personInput) error {
			return s.Contests.Participants.Remove(c, c.user, found, in.Name)
		}))
	answer(s, route{
		id: "grant-extension", pattern: "PUT /contests/{slug}/participants/{name}/extension", access: organisers, summary: "Give them, and their team, a later deadline",
	}, inContest(s, func(c caller, found contest.Contest, in personInputWith[wire.ExtensionRequest]) (wire.Extension, error) {
		warning, err := s.Contests.Participants.Extend(c, c.user, found, in.Name, &in.Body.Until)
		return wire.Extension{Until: in.Body.Until.UTC(), Warning: c.say(warning)}, err
	}))
	perform(s, route{id: "end-extension", pattern: "DELETE /contests/{slug}/participants/{name}/extension", access: organisers, summary: "Take an extension away"},
		doInContest(s, func(c caller, found contest.Contest, in personInput) error {
			_, err := s.Contests.Participants.Extend(c, c.user, found, in.Name, nil)
			return err
		}))
	answer(s, route{
		id: "create-first-login-links", pattern: "POST /contests/{slug}/first-login-links", access: organisers,
		summary: "Make links for the roster's unused accounts", status: http.StatusCreated,
	}, inContest(s, s.createFirstLoginLinks))
	answer(s, route{id: "first-login", pattern: "POST /first-login", summary: "Set an account's first password with a link's secret"},
		func(c caller, in *withBody[wire.FirstLoginRequest]) (wire.User, error) {
			user, _, err := s.Accounts.FirstLogin(c, in.Body.Secret, in.Body.Password)
			if err != nil {
				return wire.User{}, err
			}
			return userOf(user.Profile), nil
		})
}

func (in RosterFile) read(c caller) (participants.File, error) {
	content, err := io.ReadAll(c.job.Body())
	if err != nil {
		return participants.File{}, fmt.Errorf("read the received roster: %w", err)
	}
	return participants.File{Content: content, Options: roster.Options{Sheet: in.Sheet, RealNames: in.RealNames}}, nil
}

func (s *server) importRoster(c caller, found contest.Contest, in importInput) (wire.Participants, error) {
	file, err := in.read(c)
	if err != nil {
		return wire.Participants{}, err
	}
	plan, err := s.Contests.Participants.Import(c, c.user, found, file, in.Digest)
	if err != nil {
		return wire.Participants{}, err
	}
	all, err := s.listParticipants(c, found)
	all.Notes = each(plan.Notes, c.remark)
	return all, err
}

func (s *server) previewRoster(c caller, found contest.Contest, in RosterFile) (wire.RosterPreview, error) {
	file, err := in.read(c)
	if err != nil {
		return wire.RosterPreview{}, err
	}
	plan, err := s.Contests.Participants.Preview(c, c.user, found, file)
	return wire.RosterPreview{
		Sheet: plan.Sheet, HeaderRow: plan.HeaderRow, Troubles: each(plan.Troubles, c.remark), Notes: each(plan.Notes, c.remark), Digest: plan.Digest(),
		Columns: each(plan.Columns, func(column roster.Column) wire.RosterColumn {
			return wire.RosterColumn{Heading: column.Heading, Field: string(column.Field)}
		}),
		Rows: each(plan.Lines, func(l participants.Line) wire.RosterRow {
			return wire.RosterRow{Row: l.Row, Name: l.Name, RealName: l.RealName, StudentID: l.StudentID, Team: l.Team, Action: string(l.Action)}
		}),
	}, err
}

func (c caller) remark(remark roster.Remark) wire.RosterRemark {
	return wire.RosterRemark{Row: remark.Row, Text: c.say(remark.Text)}
}

func (s *server) listParticipants(c caller, found contest.Contest) (wire.Participants, error) {
	all, err := s.Contests.Participants.List(c, c.user, found)
	return wire.Participants{Participants: each(all, participantOf)}, err
}

func participantOf(p contest.ParticipantProgress) wire.Participant {
	described := wire.Participant{
		Name: p.Name, RealName: p.RealName, StudentID: p.StudentID, Team: p.Team,
		ExistingAccount: p.ExistingAccount, LoggedIn: p.LoggedIn, State: string(p.State()),
		Bots: each(p.Bots, func(bot contest.BotProgress) wire.ParticipantBot {
			return wire.ParticipantBot{
				ID: bot.ID, Name: bot.Name, Division: bot.Division, Rank: bot.Rank,
				Versions: each(bot.Versions, func(v contest.VersionProgress) wire.ParticipantVersion {
					return wire.ParticipantVersion{ID: v.ID, Version: v.Version, Status: string(v.Status), Active: v.ID == bot.ActiveID, AcceptedAt: v.AcceptedAt.UTC()}
				}),
			}
		}),
	}
	if p.Extension != nil {
		described.Extension = new(p.Extension.UTC())
	}
	return described
}

func (s *server) saveParticipant(c caller, found contest.Contest, in personInputWith[wire.ParticipantRequest]) (wire.Participant, error) {
	person := roster.Person{Name: in.Name, RealName: in.Body.RealName, StudentID: in.Body.StudentID, Team: in.Body.Team}
	line, err := s.Contests.Participants.Save(c, c.user, found, person)
	if err != nil {
		return wire.Participant{}, err
	}
	saved, err := s.Contests.Participants.Find(c, c.user, found, line.Name)
	return participantOf(saved), err
}

func (s *server) createFirstLoginLinks(c caller, found contest.Contest, in linksInput) (wire.FirstLoginLinks, error) {
	links, err := s.Contests.Participants.FirstLoginLinks(c, c.user, found, participants.LinkRequest{Name: in.Name, CancelEarlier: in.CancelEarlier})
	return wire.FirstLoginLinks{Links: each(links, func(link contest.FirstLoginLink) wire.FirstLoginLink {
		return wire.FirstLoginLink{
			Name: link.Name, RealName: link.RealName, StudentID: link.StudentID, Team: link.Team,
			Path: link.Path, Secret: strings.TrimPrefix(link.Path, account.FirstLoginPath),
		}
	})}, err
}
