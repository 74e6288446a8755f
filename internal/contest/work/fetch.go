package work

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// fetchPatience is how long a submission waits for GitHub. Finals wait for it in turn, so it cannot be for ever.
const fetchPatience = 6 * time.Hour

// Fetch pins a submission's URL to a commit, stores its files and queues its build.
func (w *Worker) Fetch(ctx context.Context, id int64, priority queue.Priority) (err error) {
	defer problem.Doing(&err, "fetch submission %d", id)
	var submission store.Submission
	var in contest.Contest
	err = w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		submission, in = s, c
		return lifecycle.StartFetching(ctx, tx, s)
	}, contest.Queued, contest.Fetching)
	if err != nil || submission.ID == 0 {
		return err
	}

	code, commit, err := w.download(ctx, in, submission)
	if retry, ok := errors.AsType[*source.RetryError](err); ok {
		if time.Since(submission.AcceptedAt) < fetchPatience {
			step := contest.Step{Level: contest.Warning, Text: retry.Reason}
			return errors.Join(&queue.NotYetError{After: retry.After, Cause: retry}, w.DB.AddSteps(ctx, id, step))
		}
		err = problem.New(problem.Unavailable, "GitHub has not answered for %d hours: submit again later, or upload the code",
			"GitHub から %d 時間応答がありません。あとで再提出するか、コードをアップロードしてください", int(fetchPatience.Hours()))
	}
	refusal := problem.From(err)
	if err != nil && refusal == nil {
		return err
	}
	return w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		s.Commit = commit
		if refusal != nil {
			s.Candidates = refusal.Choices
			return lifecycle.Fail(ctx, tx, c, s, refusal.Message)
		}
		return w.pin(ctx, tx, c, s, code, priority)
	}, contest.Fetching)
}

func (w *Worker) download(ctx context.Context, c contest.Contest, s store.Submission) (code lifecycle.Code, commit string, err error) {
	location, err := source.ParseURL(s.URL)
	if err != nil {
		return code, "", err
	}
	fetched, err := w.GitHub.Fetch(ctx, location)
	if err != nil {
		return code, "", err
	}
	found, err := detect.Bot(w.Languages, detect.Request{
		Game: c.Game, Role: s.Role, Files: fetched.Files, Language: s.Language, Entry: cmp.Or(s.Entry, fetched.Entry), Include: s.Include,
	})
	if err != nil {
		return code, fetched.Commit, err
	}
	if err := lifecycle.CheckLanguage(ctx, w.DB.Queries, c, found.Language); err != nil {
		return code, fetched.Commit, err
	}
	code, err = lifecycle.NewCode(found)
	return code, fetched.Commit, err
}

func (w *Worker) pin(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, code lifecycle.Code, priority queue.Priority) error {
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	s.PinnedAt = &now
	if err := tx.AddSteps(ctx, s.ID, contest.Note("Pinned to commit %s", "コミット %s に固定しました", s.Commit)); err != nil {
		return err
	}
	if !s.IsDraft() {
		earlier, err := lifecycle.Repeat(ctx, tx, c, s, code)
		if earlier != 0 || err != nil {
			return err
		}
	}
	err = lifecycle.MakeRoom(ctx, tx, s, code, w.Quota)
	if refusal := problem.From(err); refusal != nil {
		return lifecycle.Fail(ctx, tx, c, s, refusal.Message)
	}
	if err != nil {
		return err
	}
	return lifecycle.QueueBuild(ctx, tx, w.Queue, s, code, priority)
}
