// Package submissions accepts source, shows bots and their versions to each reader, and lets owners choose which version plays.
package submissions

import (
	"context"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/catalog"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/contest/settings"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Service is safe for concurrent use.
type Service struct {
	db        *store.Store
	catalog   *catalog.Catalog
	settings  *settings.Service
	jobs      *queue.Queue
	languages *toolchain.Languages
	quota     int64
}

// New returns the service. The quota bounds the bytes of each user's stored sources and programs.
func New(db *store.Store, contests *catalog.Catalog, members *settings.Service, jobs *queue.Queue, languages *toolchain.Languages, quota int64) *Service {
	return &Service{db: db, catalog: contests, settings: members, jobs: jobs, languages: languages, quota: quota}
}

// Bot finds a bot.
func (s *Service) Bot(ctx context.Context, id int64) (contest.Bot, error) {
	return s.db.BotByID(ctx, id)
}

// BotsOf lists a user's bots in all contests. Where they are in a team, those are the team's.
func (s *Service) BotsOf(ctx context.Context, ownerID int64) ([]contest.Bot, error) {
	return s.db.BotsPlayedBy(ctx, ownerID)
}

// Runtimes lists the languages that a contest allows and some live worker has.
func (s *Service) Runtimes(ctx context.Context, c contest.Contest) ([]contest.Runtime, error) {
	return lifecycle.Runtimes(ctx, s.db.Queries, c)
}

// view is the one place that decides what a reader may know of a submission.
func view(actor *identity.User, row store.Submission) contest.Submission {
	seen := contest.Submission{Summary: row.Summary}
	managed := identity.Manages(actor, row.ContestID, row.OwnerID)
	if managed || row.Public {
		seen.Origin = &contest.Origin{URL: row.URL, Commit: row.Commit, Entry: row.Entry, HasSource: row.SourceHash != ""}
	}
	if managed {
		seen.Report = &contest.Report{Failure: row.Failure, Candidates: row.Candidates, HasProgram: row.ArtifactKey != "", Include: row.Include}
	}
	return seen
}

// find follows a URL that held a source the bot already had to that earlier version.
func (s *Service) find(ctx context.Context, id int64) (store.Submission, error) {
	row, err := s.db.SubmissionByID(ctx, id)
	if err == nil && row.Status == contest.Repeated {
		return s.db.SubmissionByID(ctx, row.SameAs)
	}
	return row, err
}

// Brief is Submission without the steps and the build log.
func (s *Service) Brief(ctx context.Context, actor *identity.User, id int64) (contest.Submission, error) {
	row, err := s.find(ctx, id)
	if err != nil {
		return contest.Submission{}, err
	}
	return view(actor, row), nil
}

// Submission finds a version. For a URL that held a source the bot already had, it is that earlier version.
func (s *Service) Submission(ctx context.Context, actor *identity.User, id int64) (seen contest.Submission, err error) {
	defer problem.Doing(&err, "read submission %d", id)
	seen, err = s.Brief(ctx, actor, id)
	if err != nil || seen.Report == nil {
		return seen, err
	}
	seen.Report.Steps, err = s.db.Steps(ctx, seen.ID)
	if err != nil {
		return seen, err
	}
	seen.Report.Traceback, err = s.traceback(ctx, seen.Summary)
	if err != nil {
		return seen, err
	}
	selection, err := lifecycle.Selection(ctx, s.db.Queries, seen.ID)
	if err != nil {
		return seen, err
	}
	if selection != nil {
		seen.Report.LeftOut, seen.Report.LeftOutFiles = selection.LeftOut, selection.LeftOutFiles
	}
	seen.Report.BuildLog, err = s.db.BuildLog(ctx, seen.ID)
	return seen, err
}

// Versions lists a bot's versions, newest first, without steps and build logs.
func (s *Service) Versions(ctx context.Context, actor *identity.User, botID int64) ([]contest.Submission, error) {
	rows, err := s.db.Versions(ctx, botID)
	return views(actor, rows), err
}

// Pending lists the submissions of all contests that await their build or trial, oldest first.
func (s *Service) Pending(ctx context.Context, actor *identity.User) ([]contest.Submission, error) {
	rows, err := s.db.PendingSubmissions(ctx)
	return views(actor, rows), err
}

func views(actor *identity.User, rows []store.Submission) []contest.Submission {
	seen := make([]contest.Submission, len(rows))
	for i, row := range rows {
		seen[i] = view(actor, row)
	}
	return seen
}

// Source returns a version's files in their original bytes; source.Clean makes text of them.
func (s *Service) Source(ctx context.Context, actor *identity.User, id int64) (_ source.Files, err error) {
	defer problem.Doing(&err, "read the source of submission %d", id)
	row, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	if view(actor, row).Origin == nil {
		return nil, problem.New(problem.Forbidden, "its author has not published this source")
	}
	return lifecycle.Files(ctx, s.db.Queries, row)
}
