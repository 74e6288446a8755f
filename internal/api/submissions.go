package api

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
)

type uploadInput struct {
	Slug          string   `path:"slug"`
	Bot           string   `query:"bot" required:"true"`
	Division      string   `query:"division"`
	Filename      string   `query:"filename" default:"main" doc:"For a single source file."`
	Language      string   `query:"language"`
	Entry         string   `query:"entry"`
	Include       []string `query:"include,explode" doc:"A file, folder or pattern that must not be left out. It may be repeated."`
	PublishSource bool     `query:"publish_source"`
	Draft         bool     `query:"draft"`
	Owner         string   `query:"owner"`
}

func (s *server) addSubmissions() {
	answer(s, route{
		id: "submit", pattern: "POST /contests/{slug}/submissions", access: users,
		summary: "Submit source, files or a GitHub URL to one division", status: http.StatusAccepted, bodyBytes: submissionBodyBytes,
		weight: heavySubmission,
	}, s.submit)
	answer(s, route{
		id: "upload", pattern: "POST /contests/{slug}/uploads", access: users,
		summary: "Submit the body, which is a zip, a tar.gz or one source file", status: http.StatusAccepted, bodyBytes: source.MaxArchiveBytes,
		weight: heavySubmission, rawBody: true,
	}, s.upload)
	answer(s, route{id: "get-submission", pattern: "GET /submissions/{id}", summary: "A submission's status, log and standing"}, s.getSubmission)
	answer(s, route{id: "get-source", pattern: "GET /submissions/{id}/source", summary: "Its files, if they are published or yours", weight: heavyView},
		func(c caller, in *byID) (wire.Source, error) {
			files, err := s.Contests.Submissions.Source(c, c.user, in.ID)
			return wire.Source{Files: files}, err
		})
	perform(s, route{id: "publish-source", pattern: "PATCH /submissions/{id}", access: users, summary: "Publish its source, or take it back"},
		func(c caller, in *byIDWith[wire.PublishRequest]) error {
			return s.Contests.Submissions.SetPublic(c, c.user, in.ID, in.Body.PublishSource)
		})
	perform(s, route{id: "activate", pattern: "POST /submissions/{id}/activate", access: users, summary: "Play with this earlier version again"},
		func(c caller, in *byID) error { return s.Contests.Submissions.Reactivate(c, c.user, in.ID) })
	perform(s, route{
		id: "reject-submission", pattern: "POST /submissions/{id}/reject", access: organisers, summary: "Fail one that is still pending, so that no rerun waits for it",
	}, func(c caller, in *byIDWith[wire.ReasonRequest]) error {
		return s.Contests.Rulings.Reject(c, c.user, in.ID, in.Body.Reason)
	})
}

func (s *server) upload(c caller, in *uploadInput) (wire.Created, error) {
	body := c.job.Body()
	content := make([]byte, body.Size())
	if _, err := io.ReadFull(body, content); err != nil {
		return wire.Created{}, fmt.Errorf("read the received upload: %w", err)
	}
	return s.submit(c, &bySlugWith[wire.SubmissionRequest]{Slug: in.Slug, Body: wire.SubmissionRequest{
		Bot: in.Bot, Division: in.Division, Files: source.Files{in.Filename: content}, Language: in.Language, Entry: in.Entry,
		Include: in.Include, PublishSource: in.PublishSource, Draft: in.Draft, Owner: in.Owner,
	}})
}

func (s *server) submit(c caller, in *bySlugWith[wire.SubmissionRequest]) (wire.Created, error) {
	body := in.Body
	request := submissions.Request{
		Bot: body.Bot, URL: body.URL, Language: body.Language, Entry: body.Entry, Include: body.Include,
		Public: body.PublishSource, Draft: body.Draft, InviteCode: body.InviteCode, Owner: body.Owner,
	}
	if body.Division != "" {
		request.Divisions = []string{body.Division}
	}
	if source.Files(body.Files).IsArchive() {
		if err := c.job.Wait(c, limit.Uploads); err != nil {
			return wire.Created{}, err
		}
	}
	files, err := filesOf(body)
	if err != nil {
		return wire.Created{}, err
	}
	request.Files = files
	ids, err := s.Contests.Submissions.Submit(c, c.user, c.arrival, request)
	if err != nil {
		return wire.Created{}, err
	}
	return wire.Created{ID: ids[0]}, nil
}

// filesOf returns nil for a URL.
func filesOf(body wire.SubmissionRequest) (source.Files, error) {
	switch {
	case body.Source != "" && len(body.Files) > 0:
		return nil, problem.New(problem.Invalid, "give either source or files, and not both")
	case len(body.Files) > 0:
		return source.FromUpload(body.Files, body.Include...)
	case body.Source != "":
		return source.FromPaste([]byte(body.Source))
	case body.URL == "":
		return nil, problem.New(problem.Invalid, "the source is empty: give one of source, files and url")
	}
	return nil, nil
}

func (s *server) getSubmission(c caller, in *byID) (wire.Submission, error) {
	found, err := s.Contests.Submissions.Submission(c, c.user, in.ID)
	if err != nil {
		return wire.Submission{}, err
	}
	bot, err := s.Contests.Submissions.Bot(c, found.BotID)
	if err != nil {
		return wire.Submission{}, err
	}
	report := cmp.Or(found.Report, &contest.Report{})
	described := wire.Submission{
		Version: c.version(found), Contest: bot.ContestSlug, Active: bot.ActiveID == found.ID && bot.Disqualification == "",
		Candidates: report.Candidates, BuildLog: report.BuildLog, Traceback: report.Traceback,
		Include: report.Include, LeftOut: report.LeftOut, LeftOutFiles: report.LeftOutFiles,
		Steps: each(report.Steps, func(step contest.LogLine) wire.Step {
			return wire.Step{Status: string(step.Status), Level: string(step.Level), Text: c.say(step.Text), At: step.At}
		}),
	}
	var log strings.Builder
	for _, step := range described.Steps {
		log.WriteString(step.Text + "\n")
	}
	described.Log = log.String() + report.BuildLog + report.Traceback
	if found.AwaitsWorkers() {
		waits, err := s.Contests.Operations.Waits(c)
		if err != nil {
			return described, err
		}
		described.WaitSeconds = seconds(waits.Submissions[found.ID])
	}
	described.Standing, err = s.standingOf(c, found.ID)
	return described, err
}

func (c caller) version(v contest.Submission) wire.Version {
	origin, report := cmp.Or(v.Origin, &contest.Origin{}), cmp.Or(v.Report, &contest.Report{})
	return wire.Version{
		ID: v.ID, BotID: v.BotID, Bot: v.Bot, Owner: v.Owner, Version: v.Version, Status: string(v.Status), Division: v.Division,
		Language: v.Language, PublishSource: v.Public, Entry: origin.Entry, URL: origin.URL, Commit: origin.Commit, PinnedAt: v.PinnedAt,
		Failure: c.say(report.Failure), AcceptedAt: v.AcceptedAt,
	}
}
