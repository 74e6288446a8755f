package schedule

import (
	"context"
	"slices"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Adding a match locks its contest by its foreign key. To do that after locking a run or an owner would deadlock with
// the contest's deletion, so the scheduler holds the contest first. It passes over one that is being deleted,
// which may take minutes.

// holdOpenRuns is given runs and the contest of each. It returns the contests that it holds, and their runs that
// still take matches, which they do until the transaction ends.
func holdOpenRuns(ctx context.Context, tx *store.Tx, contests, runs []int64) (held, open []int64, err error) {
	held, err = tx.HoldContests(ctx, contests...)
	if err != nil {
		return nil, nil, err
	}
	var safe []int64
	for i, run := range runs {
		if slices.Contains(held, contests[i]) {
			safe = append(safe, run)
		}
	}
	open, err = tx.HoldOpenRuns(ctx, safe)
	return held, open, err
}

// holdSubmission locks a submission after holding its contest, and reports false if that is gone or going.
func holdSubmission(ctx context.Context, tx *store.Tx, id int64) (submission store.Submission, held bool, err error) {
	submission, err = tx.SubmissionByID(ctx, id)
	if problem.Is(err, problem.NotFound) {
		return submission, false, nil
	}
	if err != nil {
		return submission, false, err
	}
	contests, err := tx.HoldContests(ctx, submission.ContestID)
	if err != nil || len(contests) == 0 {
		return submission, false, err
	}
	submission, err = tx.LockSubmission(ctx, id)
	return submission, true, err
}
