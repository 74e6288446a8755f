package api

import (
	"net/http"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/diagnostic"
)

type workingCopyInput struct {
	Slug string `path:"slug"`
	Bot  string `query:"bot" doc:"Left out, the one last edited or submitted."`
	Role string `query:"role" doc:"For a game whose sides differ."`
}

type resultInput struct {
	ID   int64 `path:"id"`
	Wait int   `query:"wait" minimum:"0" maximum:"20" doc:"How many seconds to wait for the match to be over."`
}

func (s *server) addWorkshop() {
	answer(s, route{
		id: "get-working-copy", pattern: "GET /contests/{slug}/working-copy", access: users, summary: "A bot's files in the workshop", weight: heavyView,
	}, s.getWorkingCopy)
	answer(s, route{
		id: "replace-working-copy", pattern: "PUT /contests/{slug}/working-copy", access: users, summary: "Replace them",
		bodyBytes: submissionBodyBytes, weight: heavySubmission,
	}, s.replaceWorkingCopy)
	answer(s, route{
		id: "play-working-copy", pattern: "POST /contests/{slug}/working-copy/matches", access: users,
		summary: "Play them, as last chosen in the workshop", status: http.StatusAccepted, weight: heavySubmission,
	}, s.playWorkingCopy)
	answer(s, route{id: "get-match-result", pattern: "GET /matches/{id}/result", access: users, summary: "Wait for a match, and get your bot's errors by line"},
		s.getMatchResult)
}

func (s *server) desk(c caller, slug string, chosen wire.WorkshopBotRequest) (*workshop.Desk, error) {
	found, err := s.Contests.Catalog.Contest(c, slug)
	if err != nil {
		return nil, err
	}
	return s.Contests.Workshop.Desk(c, c.user, found, chosen.Role, chosen.Bot)
}

func (s *server) getWorkingCopy(c caller, in *workingCopyInput) (wire.WorkingCopy, error) {
	d, err := s.desk(c, in.Slug, wire.WorkshopBotRequest{Bot: in.Bot, Role: in.Role})
	if err != nil {
		return wire.WorkingCopy{}, err
	}
	opened, err := d.Open(c)
	return wire.WorkingCopy{
		Bot: d.Bot.Name, Role: d.Bot.Role, Revision: opened.Revision, Files: opened.Files,
		Language: opened.Language, Entry: opened.Entry, Include: opened.Include,
	}, err
}

func (s *server) replaceWorkingCopy(c caller, in *bySlugWith[wire.WorkingCopyRequest]) (wire.SavedCopy, error) {
	body := in.Body
	d, err := s.desk(c, in.Slug, body.WorkshopBotRequest)
	if err != nil {
		return wire.SavedCopy{}, err
	}
	choices := contest.BuildChoices{Language: body.Language, Entry: body.Entry, Include: body.Include}
	saved, err := d.Replace(c, workshop.Contents{Files: body.Files, BuildChoices: choices}, body.Revision)
	return wire.SavedCopy{Revision: saved.Revision, Kept: saved.MadeSnapshot}, err
}

func (s *server) playWorkingCopy(c caller, in *bySlugWith[wire.WorkshopBotRequest]) (wire.Created, error) {
	d, err := s.desk(c, in.Slug, in.Body)
	if err != nil {
		return wire.Created{}, err
	}
	setup, err := d.Setup(c)
	if err != nil {
		return wire.Created{}, err
	}
	return created(d.Play(c, setup))
}

func (s *server) getMatchResult(c caller, in *resultInput) (wire.MatchResult, error) {
	result, err := s.Contests.Workshop.Result(c, c.user, in.ID, time.Duration(in.Wait)*time.Second)
	if err != nil {
		return wire.MatchResult{}, err
	}
	found, err := s.Contests.Catalog.ContestByID(c, result.ContestID)
	described := wire.MatchResult{
		Match: c.match(found, result.Match), Over: result.Over(), Seat: result.Seat, LastWords: result.LastWords,
		Marks: each(result.Marks, func(m diagnostic.Mark) wire.Mark {
			return wire.Mark{Path: m.Path, Line: m.Line, Column: m.Column, Severity: string(m.Severity), Message: m.Message}
		}),
	}
	if result.Seat >= 0 {
		described.BuildLog = result.Version.Report.BuildLog
	}
	if result.BuildFailed() {
		described.Failure = c.say(result.Version.Report.Failure)
	}
	return described, err
}
