package work

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// fetchPatience is how long a submission waits for GitHub. Finals wait for it in turn, so it cannot be for ever.
const fetchPatience = 6 * time.Hour

// Fetch pins a submission's URL to a commit, stores its files and queues its build.
func (w *Worker) Fetch(ctx context.Context, id int64, priority queue.Priority) error {
	var submission store.Submission
	var in contest.Contest
	err := w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		submission, in = s, c
		if s.Status == store.Fetching {
			return nil
		}
		s.Status = store.Fetching
		return tx.SaveSubmission(ctx, s, store.Note("Fetching %s", "%s を取得しています", s.URL))
	}, store.Queued, store.Fetching)
	if err != nil || submission.ID == 0 {
		return err
	}

	code, commit, err := w.download(ctx, in, submission)
	if retry, ok := errors.AsType[*source.RetryError](err); ok {
		if time.Since(submission.AcceptedAt) < fetchPatience {
			return errors.Join(&NotYetError{After: retry.After, Cause: retry}, w.Store.AddSteps(ctx, id, store.Step{Level: store.Warning, Text: retry.Reason}))
		}
		err = problem.New(problem.Unavailable, "GitHub has not answered for %d hours: submit again later, or upload the code",
			"GitHub から %d 時間応答がありません。あとで再提出するか、コードをアップロードしてください", int(fetchPatience.Hours()))
	}
	refusal := problem.From(err)
	if err != nil && refusal == nil {
		return err
	}
	return w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		if s.Commit = commit; refusal != nil {
			s.Candidates = refusal.Choices
			return fail(ctx, tx, c, s, refusal.Message)
		}
		return w.pin(ctx, tx, c, s, code, priority)
	}, store.Fetching)
}

func (w *Worker) download(ctx context.Context, c contest.Contest, submission store.Submission) (code contest.Code, commit string, err error) {
	location, err := source.ParseURL(submission.URL)
	if err != nil {
		return code, "", err
	}
	fetched, err := w.github.Fetch(ctx, location)
	if err != nil {
		return code, "", err
	}
	entry := cmp.Or(submission.Entry, fetched.Entry)
	if code, err = w.Examine(c, submission.Role, fetched.Files, submission.Language, entry); err != nil {
		return code, fetched.Commit, err
	}
	return code, fetched.Commit, w.CheckLanguage(ctx, c, code.Language)
}

func (w *Worker) pin(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, code contest.Code, priority queue.Priority) error {
	now, err := tx.Now(ctx)
	if err != nil {
		return err
	}
	s.PinnedAt = &now
	if err := tx.AddSteps(ctx, s.ID, store.Note("Pinned to commit %s", "コミット %s に固定しました", s.Commit)); err != nil {
		return err
	}
	if s.Version > 0 {
		if s.SameAs, err = c.Repeat(ctx, tx, s, code); err != nil {
			return err
		}
	}
	if s.SameAs != 0 {
		s.Status = store.Ranked // it is over; readers are sent on to the earlier version
		return tx.SaveSubmission(ctx, s)
	}
	return w.QueueBuild(ctx, tx, s, code, priority)
}
