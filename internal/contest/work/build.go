package work

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/lifecycle"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/outage"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Build compiles a submission and sends it on to its trial.
func (w *Executor) Build(ctx context.Context, id int64) (err error) {
	defer problem.Doing(&err, "build submission %d", id)
	var submission store.Submission
	err = w.change(ctx, id, func(tx *store.Tx, _ contest.Contest, s store.Submission) error {
		submission = s
		return lifecycle.StartBuilding(ctx, tx, s)
	}, contest.Queued, contest.Building)
	if err != nil || submission.ID == 0 {
		return err
	}

	err = w.buildAndStore(ctx, submission)
	if errors.Is(err, errProgramGone) {
		err = w.buildAndStore(ctx, submission)
	}
	if outage.IsDiskFull(err) {
		err = errors.Join(err, w.DB.AddSteps(ctx, id, contest.Warn("The server's disk is full. Nothing is lost: the build goes on once there is room")))
	}
	return err
}

// errProgramGone means that a program which was found stored has since been deleted, with the contest or draft that used it.
var errProgramGone = errors.New("its program was deleted meanwhile")

func (w *Executor) buildAndStore(ctx context.Context, submission store.Submission) error {
	started := time.Now()
	artifact, err := w.compile(ctx, submission, w.buildOnce)
	took := time.Since(started)
	failure, failed := errors.AsType[*toolchain.BuildError](err)
	if err != nil && !failed {
		return err
	}
	return w.change(ctx, submission.ID, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		if err := tx.SetBuildTime(ctx, s.ID, took); err != nil {
			return err
		}
		if failed {
			return errors.Join(tx.SetBuildLog(ctx, s.ID, failure.Log), lifecycle.Fail(ctx, tx, c, s, failure.Reason))
		}
		held, err := tx.HoldArtifact(ctx, artifact.Key)
		if err != nil || !held {
			return cmp.Or(err, errProgramGone)
		}
		if err := tx.SetBuildLog(ctx, s.ID, artifact.Log); err != nil {
			return err
		}
		if err := tx.AddSteps(ctx, s.ID, contest.Note("Built in %.1f s", took.Seconds())); err != nil {
			return err
		}
		s.ArtifactKey = artifact.Key
		return lifecycle.FinishBuilding(ctx, tx, c, s)
	}, contest.Building)
}

// buildOnce stores a plan's program, unless the database has it already.
func (w *Executor) buildOnce(ctx context.Context, plan *toolchain.Plan) (toolchain.Artifact, error) {
	key := w.Builder.Key(plan)
	built, err := w.DB.HasArtifact(ctx, key)
	if built || err != nil {
		return toolchain.Artifact{Key: key}, err
	}
	defer w.gate.Build(ctx)()
	artifact, err := w.Builder.Build(ctx, plan)
	if err != nil {
		return artifact, err
	}
	return artifact, w.DB.PutArtifact(ctx, artifact.Key, artifact.Archive)
}

func (w *Executor) buildAgain(ctx context.Context, plan *toolchain.Plan) (toolchain.Artifact, error) {
	defer w.gate.Build(ctx)()
	return w.Builder.Rebuild(ctx, plan)
}

// compile's error is a *toolchain.BuildError if the source is at fault.
func (w *Executor) compile(ctx context.Context, s store.Submission, build func(context.Context, *toolchain.Plan) (toolchain.Artifact, error)) (toolchain.Artifact, error) {
	plan, err := w.planOf(ctx, s)
	if refusal := problem.From(err); refusal != nil {
		return toolchain.Artifact{}, &toolchain.BuildError{Reason: refusal.Message}
	}
	if err != nil {
		return toolchain.Artifact{}, err
	}
	return build(ctx, plan)
}

// planOf builds the files that were chosen when the source came, so that a later release cannot choose others.
// The first release stored no choice, so for its submissions one is made now, and kept.
func (w *Executor) planOf(ctx context.Context, s store.Submission) (*toolchain.Plan, error) {
	c, err := w.Catalog.ContestByID(ctx, s.ContestID)
	if err != nil {
		return nil, err
	}
	files, err := lifecycle.Files(ctx, w.DB.Queries, s)
	if err != nil {
		return nil, err
	}
	selection, err := lifecycle.Selection(ctx, w.DB.Queries, s.ID)
	if err != nil {
		return nil, err
	}
	if selection == nil {
		found, err := detect.Bot(w.Languages, detect.Request{Game: c.Game, Role: s.Role, Files: files, Language: s.Language, Entry: s.Entry})
		if err != nil {
			return nil, err
		}
		selection = &found.Selection
		if err := w.DB.SetSelection(ctx, s.ID, selection); err != nil {
			return nil, err
		}
	}
	return selection.Plan(w.Languages, c.Game, s.Role, files)
}

// Rebuild compiles a rerun's entrant again, for that rerun alone: the ladder keeps the earlier program until the
// rerun is published. One that no longer builds plays with the program that it had.
func (w *Executor) Rebuild(ctx context.Context, runID, id int64) (err error) {
	defer problem.Doing(&err, "rebuild submission %d for run %d", id, runID)
	due, err := w.DB.RebuildIsDue(ctx, runID, id)
	if err != nil || !due {
		return err
	}
	submission, err := w.DB.SubmissionByID(ctx, id)
	if err != nil {
		return err
	}
	artifact, err := w.compile(ctx, submission, w.buildAgain)
	failure, failed := errors.AsType[*toolchain.BuildError](err)
	if err != nil && !failed {
		return err
	}
	return w.DB.InTx(ctx, func(tx *store.Tx) error {
		open, err := tx.HoldOpenRuns(ctx, []int64{runID})
		if err != nil || len(open) == 0 {
			return err
		}
		if failed {
			step := contest.Warn("Building again for a rerun failed, so the earlier build plays: %s", failure.Reason)
			return errors.Join(tx.FinishRebuild(ctx, runID, id, ""), tx.AddSteps(ctx, id, step))
		}
		key := fmt.Sprintf("%s-run%d", artifact.Key, runID)
		if err := tx.PutArtifact(ctx, key, artifact.Archive); err != nil {
			return err
		}
		if err := tx.FinishRebuild(ctx, runID, id, key); err != nil {
			return err
		}
		return tx.AddSteps(ctx, id, contest.Note("Built again for a rerun"))
	})
}
