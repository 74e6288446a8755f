package bots

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// progress is a submission on its way to a rank.
type progress struct {
	contest.Submission
	contest contest.Contest
	bot     contest.Bot
	row     *contest.Row
	matches []contest.Match
	// log is the compiler's, and traceback the stderr of a failed trial.
	log, traceback []logPiece
	// finals names the divisions that have their final.
	finals []string
	// place counts from 1 while the submission is in the queue.
	place int
	// wait is about how long it will still be on its way, or 0.
	wait                time.Duration
	noWorker            bool
	onTrialForPromotion bool
}

func (p pages) version(r *http.Request) (version contest.Submission, c contest.Contest, err error) {
	version, err = p.contests.Submissions.Submission(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"))
	if err != nil {
		return version, c, err
	}
	c, err = p.contests.Catalog.ContestByID(r.Context(), version.ContestID)
	return version, c, err
}

func (p pages) submission(w http.ResponseWriter, r *http.Request) (err error) {
	ctx := r.Context()
	var s progress
	s.Submission, s.contest, err = p.version(r)
	if err != nil {
		return err
	}
	s.bot, err = p.contests.Submissions.Bot(ctx, s.BotID)
	if err != nil {
		return err
	}
	s.row, err = p.contests.Standings.LatestRow(ctx, s.ID)
	if err != nil {
		return err
	}
	s.onTrialForPromotion, err = p.contests.Submissions.OnTrialForPromotion(ctx, s.ID)
	if err != nil {
		return err
	}
	s.finals, err = p.contests.Standings.Finals(ctx, s.contest)
	if err != nil {
		return err
	}
	s.matches, err = p.contests.Matches.List(ctx, ui.User(ctx), contest.MatchFilter{SubmissionID: s.ID, Limit: matchesShown})
	if err != nil {
		return err
	}
	if err := p.findInQueue(ctx, &s); err != nil {
		return err
	}
	if s.Managed() && s.Report.BuildLog+s.Report.Traceback != "" && readable(s.Submission) {
		files, err := p.contests.Submissions.Source(ctx, ui.User(ctx), s.ID)
		if err != nil {
			return err
		}
		s.log, s.traceback = linkLines(s.Report.BuildLog, files.Names()), linkLines(s.Report.Traceback, files.Names())
	}
	var otherRole *contest.Submission
	if id := ui.FormID(r, "with"); id != 0 {
		found, err := p.contests.Submissions.Brief(ctx, ui.User(ctx), id)
		if err != nil {
			return err
		}
		otherRole = &found
	}
	return ui.Render(w, r, p.submissionPage(s, otherRole))
}

func (p pages) findInQueue(ctx context.Context, s *progress) error {
	if !s.AwaitsWorkers() {
		return nil
	}
	backlog, err := p.cache.Backlog(ctx)
	s.noWorker, s.wait = backlog.Workers == 0, backlog.Waits.Submissions[s.ID]
	if s.Status == contest.Queued {
		s.place = 1 + slices.IndexFunc(backlog.Submissions, func(waiting contest.Submission) bool { return waiting.ID == s.ID })
	}
	return err
}

// events follows the submission, its place in the queue while it has one, and then its rank.
func (s progress) events(otherRole *contest.Submission) string {
	topics := []string{topic.Submission.Of(s.ID)}
	if otherRole != nil {
		topics = append(topics, topic.Submission.Of(otherRole.ID))
	}
	if s.Status == contest.Queued || s.wait > 0 {
		topics = append(topics, topic.Queue)
	}
	if s.row != nil {
		topics = append(topics, topic.Standings.Of(s.row.RunID))
	}
	return parts.Events(topics...)
}

// settled reports whether there is little left to watch.
func (s progress) settled() bool {
	switch s.Status {
	case contest.Failed, contest.Built:
		return true
	case contest.Ranked:
		return s.ID != s.bot.ActiveID || s.hasFinal() || s.row != nil && s.row.Games >= s.contest.LadderGames && !s.onTrialForPromotion
	default:
		return false
	}
}

// stage is one stop on a submission's way. Its state is "done", "current", "failed" or "ahead".
type stage struct {
	status contest.SubmissionStatus
	state  string
}

func (s progress) stages() []stage {
	way := []contest.SubmissionStatus{contest.Queued, contest.Fetching, contest.Building, contest.OnTrial, contest.Playing, contest.Ranked}
	if s.Version == 0 {
		way = append(way[:3], contest.Built)
	}
	if !s.fromURL() && s.Status != contest.Fetching {
		way = slices.Delete(way, 1, 2)
	}
	reached, state := s.Status, "current"
	switch s.Status {
	case contest.Failed:
		reached, state = s.failedAt(), "failed"
	case way[len(way)-1]:
		state = "done"
	default:
	}
	at := slices.Index(way, reached)
	stages := make([]stage, len(way))
	for i, status := range way {
		stages[i] = stage{status, "ahead"}
		if i < at {
			stages[i].state = "done"
		} else if i == at {
			stages[i].state = state
		}
	}
	return stages
}

// hasFinal reports whether the league that the version would play in has its final.
func (s progress) hasFinal() bool {
	return slices.Contains(s.finals, s.contest.DivisionFor(s.bot, s.Division))
}

func (s progress) fromURL() bool { return s.Origin != nil && s.Origin.URL != "" }

// failedAt is for a reader who has the report.
func (s progress) failedAt() contest.SubmissionStatus {
	for _, step := range slices.Backward(s.Report.Steps) {
		if step.Status != contest.Failed {
			return step.Status
		}
	}
	return contest.Queued
}
