package work

import (
	"context"
	"errors"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Build compiles a submission and sends it on to its trial.
func (w *Worker) Build(ctx context.Context, id int64) error {
	var submission store.Submission
	err := w.change(ctx, id, func(tx *store.Tx, _ contest.Contest, s store.Submission) error {
		s.Status = store.Building
		submission = s
		return tx.SaveSubmission(ctx, s, store.Note("Building", "ビルドしています"))
	}, store.Queued, store.Building)
	if err != nil || submission.ID == 0 {
		return err
	}

	started := time.Now()
	artifact, failure, err := w.compile(ctx, submission, false)
	if IsDiskFull(err) {
		err = errors.Join(err, w.Store.AddSteps(ctx, id, store.Warn("The server's disk is full. Nothing is lost: the build goes on once there is room",
			"サーバーのディスクがいっぱいです。提出は失われず、空きができ次第ビルドを再開します")))
	}
	if err != nil {
		return err
	}
	return w.change(ctx, id, func(tx *store.Tx, c contest.Contest, s store.Submission) error {
		if failure != nil {
			s.BuildLog = failure.Log
			return fail(ctx, tx, c, s, failure.Reason)
		}
		s.ArtifactKey, s.BuildLog = artifact.Key, artifact.Log
		if err := tx.AddSteps(ctx, id, store.Note("Built in %.1f s", "%.1f 秒でビルドしました", time.Since(started).Seconds())); err != nil {
			return err
		}
		return afterBuild(ctx, tx, c, s)
	}, store.Building)
}

// compile stores a submission's artifact, unless the database has it already and afresh is false.
func (w *Worker) compile(ctx context.Context, submission store.Submission, afresh bool) (toolchain.Artifact, *toolchain.BuildError, error) {
	plan, err := w.PlanOf(ctx, submission)
	if refusal := problem.From(err); refusal != nil {
		return toolchain.Artifact{}, &toolchain.BuildError{Reason: refusal.Message}, nil
	} else if err != nil {
		return toolchain.Artifact{}, nil, err
	}
	build := w.builder.Rebuild
	if !afresh {
		build = w.builder.Build
		key := w.builder.Key(plan)
		if built, err := w.Store.HasArtifact(ctx, key); built || err != nil {
			return toolchain.Artifact{Key: key}, nil, err
		}
	}
	artifact, err := build(ctx, plan)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return artifact, failure, nil
	} else if err != nil {
		return artifact, nil, err
	}
	return artifact, nil, w.Store.PutArtifact(ctx, artifact.Key, artifact.Archive)
}

func afterBuild(ctx context.Context, tx *store.Tx, c contest.Contest, s store.Submission) error {
	if s.Version == 0 {
		s.Status = store.Built
		return tx.SaveSubmission(ctx, s)
	}
	if s.OwnerID == store.HouseUserID {
		return enter(ctx, tx, c, s) // trials are played against the house
	}
	bot, err := tx.BotByID(ctx, s.BotID)
	if err != nil {
		return err
	}
	s.Division = c.Higher(bot.Division, s.Division)
	s.Status, s.TrialDivision = store.OnTrial, s.Division
	return tx.SaveSubmission(ctx, s, store.Note("Playing a trial of unrated matches", "試験対戦（レーティング対象外）を行っています"))
}

// Rebuild compiles a rerun's entrant again. One that no longer builds keeps the program that it had.
func (w *Worker) Rebuild(ctx context.Context, runID, id int64) error {
	if due, err := w.Store.RebuildIsDue(ctx, runID, id); err != nil || !due {
		return err
	}
	submission, err := w.Store.SubmissionByID(ctx, id)
	if err != nil {
		return err
	}
	artifact, failure, err := w.compile(ctx, submission, true)
	if err != nil {
		return err
	}
	return w.change(ctx, id, func(tx *store.Tx, _ contest.Contest, s store.Submission) error {
		step := store.Note("Built again for a rerun", "再実行のためにビルドし直しました")
		if failure == nil {
			s.ArtifactKey, s.BuildLog = artifact.Key, artifact.Log
		} else {
			s.BuildLog = failure.Log
			step = store.Warn("Building again for a rerun failed, so the earlier build plays: %s",
				"再実行のためのビルドに失敗したため、以前のビルドで対戦します: %s", failure.Reason)
		}
		if err := tx.FinishRebuild(ctx, runID, id); err != nil {
			return err
		}
		return tx.SaveSubmission(ctx, s, step)
	}, store.Playing, store.Ranked)
}
