package api

import (
	"io"
	"net/http"
	"strconv"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/grades"
	"github.com/botarena/botarena/internal/export"
)

type (
	gradesInput struct {
		Slug   string `path:"slug"`
		Format string `query:"format" enum:"csv,xlsx,json" default:"csv"`
	}
	referenceInput struct {
		Slug string `path:"slug"`
		ID   int64  `path:"id"`
	}
)

const zipType = "application/zip"

func (s *server) addGrades() {
	download(s, route{
		id: "export-grades", pattern: "GET /contests/{slug}/grades", access: organisers, summary: "A row for every participant", weight: heavyView,
	}, s.exportGrades, "text/csv", export.XLSX.ContentType(), export.JSON.ContentType())
	download(s, route{
		id: "export-sources", pattern: "GET /contests/{slug}/sources", access: organisers, summary: "A zip of everyone's final source", weight: heavyView,
	}, s.exportSources, zipType)
	answer(s, route{id: "list-references", pattern: "GET /contests/{slug}/references", access: organisers, summary: "The hidden reference bots"}, s.listReferences)
	answer(s, route{
		id: "add-reference", pattern: "POST /contests/{slug}/references", access: organisers,
		summary: "Add a hidden reference bot", status: http.StatusAccepted, bodyBytes: submissionBodyBytes,
	}, s.addReference)
	perform(s, route{
		id: "remove-reference", pattern: "DELETE /contests/{slug}/references/{id}", access: organisers, summary: "Remove one, with the results against it",
	}, s.removeReference)
}

func (s *server) findGrades(c caller, slug string) (contest.Contest, contest.Grades, error) {
	found, err := s.Contests.Catalog.Contest(c, slug)
	if err != nil {
		return found, contest.Grades{}, err
	}
	all, err := s.Contests.Grades.Grades(c, c.user, found)
	return found, all, err
}

func (s *server) exportGrades(c caller, in *gradesInput) (file, error) {
	found, all, err := s.findGrades(c, in.Slug)
	format := export.Format(in.Format)
	return file{found.Slug + "-grades." + in.Format, format.ContentType(), func(w io.Writer) error {
		return export.Grades(w, found, all, format)
	}}, err
}

func (s *server) exportSources(c caller, in *bySlug) (file, error) {
	found, all, err := s.findGrades(c, in.Slug)
	return file{found.Slug + "-sources.zip", zipType, func(w io.Writer) error {
		return export.Sources(c, w, s.Contests, c.user, found, all)
	}}, err
}

func (s *server) listReferences(c caller, in *bySlug) (wire.ReferenceBots, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.ReferenceBots{}, err
	}
	// In this order, a bot that is listed as ready has its games counted.
	bots, err := s.Contests.Grades.References(c, c.user, found)
	if err != nil {
		return wire.ReferenceBots{}, err
	}
	all, err := s.Contests.Grades.Grades(c, c.user, found)
	return wire.ReferenceBots{GamesLeft: all.GamesLeft, ReferenceBots: each(bots, func(bot contest.ReferenceBot) wire.ReferenceBot {
		return wire.ReferenceBot{
			ID: bot.ID, Name: bot.Name, Role: bot.Role, Language: bot.Language, Status: string(bot.Status), Failure: c.say(bot.Failure),
			BuildLog: bot.BuildLog, FirstSeed: strconv.FormatInt(bot.FirstSeed, 10), Seeds: bot.Seeds, Games: bot.Games, Faults: bot.Faults,
		}
	})}, err
}

func (s *server) addReference(c caller, in *bySlugWith[wire.ReferenceRequest]) (wire.Created, error) {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return wire.Created{}, err
	}
	body := in.Body
	request := grades.ReferenceRequest{Name: body.Name, Role: body.Role, House: body.House, Language: body.Language, Entry: body.Entry, Seeds: body.Seeds}
	if body.Source != "" || len(body.Files) > 0 {
		request.Files, err = filesOf(wire.SubmissionRequest{Source: body.Source, Files: body.Files})
		if err != nil {
			return wire.Created{}, err
		}
	}
	return created(s.Contests.Grades.AddReference(c, c.user, found, request))
}

func (s *server) removeReference(c caller, in *referenceInput) error {
	found, err := s.Contests.Catalog.Contest(c, in.Slug)
	if err != nil {
		return err
	}
	return s.Contests.Grades.RemoveReference(c, c.user, found, in.ID)
}
