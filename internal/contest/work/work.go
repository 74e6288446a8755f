// Package work is what a worker does for a contest: fetch, build and play. Each piece of work is safe
// to do twice, and stores its result together with whatever follows from it.
//
// An error is the platform's fault, and is never held against a bot: the work is tried again.
package work

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// Worker is safe for concurrent use.
type Worker struct {
	*contest.Service
	// Runtimes are the languages that it has.
	Runtimes []store.Runtime
	// Played, unless nil, is told of each match that ends.
	Played func(kind store.MatchKind, took time.Duration)

	box     *sandbox.Sandbox
	builder *toolchain.Builder
	github  *source.GitHub
	// Trials have slots of their own, so that a newcomer never waits for a slow bot's rated games.
	rated, unrated *slots
}

// New returns a worker that plays a number of rated matches at once.
func New(contests *contest.Service, box *sandbox.Sandbox, builder *toolchain.Builder, github *source.GitHub, count int) *Worker {
	w := &Worker{Service: contests, box: box, builder: builder, github: github, rated: newSlots(box, count), unrated: newSlots(box, count)}
	for _, installed := range builder.Installed() {
		w.Runtimes = append(w.Runtimes, store.Runtime(installed))
	}
	return w
}

// NotYetError puts work off without counting as a failure.
type NotYetError struct {
	After time.Duration
	Cause error
}

func (e *NotYetError) Error() string { return fmt.Sprintf("waiting %s: %v", e.After, e.Cause) }

func (e *NotYetError) Unwrap() error { return e.Cause }

// IsDiskFull reports whether the worker's disk or the database's has no room.
func IsDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || store.IsDiskFull(err)
}

// change locks a submission and, if it is in one of the statuses, lets edit advance it.
func (w *Worker) change(ctx context.Context, id int64, edit func(*store.Tx, contest.Contest, store.Submission) error, statuses ...store.SubmissionStatus) error {
	return w.Store.InTx(ctx, func(tx *store.Tx) error {
		submission, err := tx.LockSubmission(ctx, id)
		if err != nil || !slices.Contains(statuses, submission.Status) {
			return err
		}
		c, err := w.ContestIn(ctx, tx.Queries, submission.ContestID)
		if err != nil {
			return err
		}
		return edit(tx, c, submission)
	})
}

// fail ends a submission for a reason of its own. The bot's active version stays.
func fail(ctx context.Context, tx *store.Tx, c contest.Contest, submission store.Submission, reason locale.Text) error {
	submission.Status, submission.Failure, submission.TrialDivision = store.Failed, reason, ""
	if err := tx.SaveSubmission(ctx, submission, store.Step{Level: store.Error, Text: reason}); err != nil {
		return err
	}
	// A promotion may have been put off for this version.
	return c.Refresh(ctx, tx, submission.Division, submission.BotID)
}
