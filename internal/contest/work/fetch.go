package work

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// Fetch pins a submission's URL to a commit, stores its files and queues its build. It waits out
// GitHub's faults for as long as they last: only the URL's own fault, or an organiser, fails the submission.
func (w *Executor) Fetch(ctx context.Context, id int64, priority queue.Priority) (err error) {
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
		return w.putOff(ctx, submission, commit, retry)
	}
	refusal := problem.From(err)
	if err != nil && refusal == nil {
		return err
	}
	return w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		s, err := keepCommit(ctx, tx, s, commit)
		if err != nil {
			return err
		}
		if refusal != nil {
			s.Candidates = refusal.Choices
			return lifecycle.Fail(ctx, tx, c, s, refusal.Message)
		}
		return w.accept(ctx, tx, c, s, code, priority)
	}, contest.Fetching)
}

// putOff keeps the commit for the next try, so that a later push changes nothing.
func (w *Executor) putOff(ctx context.Context, submission store.Submission, commit string, retry *source.RetryError) error {
	failingSince := cmp.Or(submission.PinnedAt, &submission.AcceptedAt)
	wait := retry.Backoff(time.Since(*failingSince))
	slog.WarnContext(ctx, "a fetch from GitHub is put off", "submission", submission.ID, "for", wait.Round(time.Second), "error", retry.Cause)
	err := w.change(ctx, submission.ID, func(tx *store.Tx, _ contest.Contest, s store.Submission) error {
		s, err := keepCommit(ctx, tx, s, commit)
		if err != nil {
			return err
		}
		return tx.SaveSubmission(ctx, s, contest.LogLine{Level: contest.Warning, Text: retry.Reason})
	}, contest.Fetching)
	return errors.Join(&queue.NotYetError{After: wait, Cause: retry}, err)
}

// keepCommit returns the submission with its commit, and the time at which that was first known.
func keepCommit(ctx context.Context, tx *store.Tx, s store.Submission, commit string) (store.Submission, error) {
	if commit == "" || commit == s.Commit {
		return s, nil
	}
	now, err := tx.Now(ctx)
	if err != nil {
		return s, err
	}
	s.Commit, s.PinnedAt = commit, &now
	return s, tx.AddSteps(ctx, s.ID, contest.Note("Pinned to commit %s", commit))
}

func (w *Executor) download(ctx context.Context, c contest.Contest, s store.Submission) (code lifecycle.Code, commit string, err error) {
	location, err := source.ParseURL(s.URL)
	if err != nil {
		return code, "", err
	}
	fetched, err := w.GitHub.FetchWanted(ctx, location, source.Wanted{Commit: s.Commit, Include: s.Include, Rank: detect.Rank(w.Languages, c.Game)})
	if err != nil {
		return code, fetched.Commit, err
	}
	found, err := detect.Bot(w.Languages, detect.Request{
		Game: c.Game, Role: s.Role, Files: fetched.Files, Load: fetched.Load,
		Language: s.Language, Entry: cmp.Or(s.Entry, fetched.Entry), Include: s.Include,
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

func (w *Executor) accept(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission, code lifecycle.Code, priority queue.Priority) error {
	if !s.IsDraft() {
		earlier, err := lifecycle.Repeat(ctx, tx, c, s, code)
		if earlier != 0 || err != nil {
			return err
		}
	}
	err := lifecycle.MakeRoom(ctx, tx, s, code, w.Quota)
	if refusal := problem.From(err); refusal != nil {
		return lifecycle.Fail(ctx, tx, c, s, refusal.Message)
	}
	if err != nil {
		return err
	}
	return lifecycle.QueueBuild(ctx, tx, w.Queue, s, code, priority)
}
