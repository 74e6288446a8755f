package work

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/entrants"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/rating"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/topic"
)

const (
	// referenceSeat stands for the reference bot among a match's submission ids.
	referenceSeat = -1
	// seriesTurn is how long a series plays before it lets the rated matches that wait go first.
	seriesTurn = 3 * time.Second
)

// Assess does a task for grading or checking a contest. One whose subject has been removed is done.
func (w *Executor) Assess(ctx context.Context, job queue.Job, task queue.Task, id int64) (err error) {
	defer problem.Doing(&err, "%s %d", task, id)
	switch task {
	case queue.BuildReference:
		err = w.buildReference(ctx, id)
	case queue.PlayReference:
		err = w.playReference(ctx, job, id)
	case queue.AnswerInputs:
		err = w.answerInputs(ctx, job, id)
	default:
		err = errors.New("this worker does not know the task")
	}
	if problem.Is(err, problem.NotFound) {
		return nil
	}
	if _, refereeFailed := errors.AsType[*game.RefereeError](err); refereeFailed {
		return &queue.HopelessError{Cause: err}
	}
	return err
}

func (w *Executor) buildReference(ctx context.Context, id int64) error {
	bot, err := w.DB.ReferenceCode(ctx, id)
	if err != nil || bot.Status != contest.ReferenceBuilding {
		return err
	}
	c, err := w.Catalog.ContestByID(ctx, bot.ContestID)
	if err != nil {
		return err
	}
	artifact, err := w.compileReference(ctx, c, bot)
	failure, failed := errors.AsType[*toolchain.BuildError](err)
	switch {
	case failed:
		artifact = toolchain.Artifact{}
		bot.Status, bot.Failure, bot.BuildLog = contest.ReferenceFailed, failure.Reason, failure.Log
	case err != nil:
		return err
	default:
		bot.Status, bot.BuildLog = contest.ReferenceReady, artifact.Log
	}
	return w.DB.InTx(ctx, func(tx *store.Tx) error {
		if err := tx.LockContest(ctx, c.ID); err != nil {
			return err
		}
		if err := tx.FinishReferenceBuild(ctx, bot.ReferenceBot, artifact.Key, artifact.Archive); err != nil {
			return err
		}
		return entrants.QueueReferenceGames(ctx, tx, w.Queue, c)
	})
}

func (w *Executor) compileReference(ctx context.Context, c contest.Contest, bot store.ReferenceCode) (toolchain.Artifact, error) {
	var selection detect.Selection
	files, err := source.Unpack(bot.Source)
	if err := errors.Join(err, json.Unmarshal(bot.Selection, &selection)); err != nil {
		return toolchain.Artifact{}, fmt.Errorf("read its source: %w", err)
	}
	plan, err := selection.Plan(w.Languages, c.Game, bot.Role, files)
	if refusal := problem.From(err); refusal != nil {
		return toolchain.Artifact{}, &toolchain.BuildError{Reason: refusal.Message}
	}
	if err != nil {
		return toolchain.Artifact{}, err
	}
	defer w.gate.Build(ctx)()
	return w.Builder.Build(ctx, plan)
}

// series is an entrant's games against a reference bot, with all that playing them needs.
type series struct {
	deal
	run       store.Run
	seating   []int64
	firstSeed int64
}

// playReference plays an entrant against a reference bot, and stores the tally after each seed. No match is stored.
func (w *Executor) playReference(ctx context.Context, job queue.Job, id int64) error {
	score, err := w.DB.ReferenceScore(ctx, id)
	if err != nil || score.Complete() {
		return err
	}
	run, err := w.DB.RunByID(ctx, score.RunID)
	if err != nil || run.State == contest.RunDropped {
		return err
	}
	s, err := w.prepareSeries(ctx, run, score)
	if err != nil {
		return err
	}
	for started := time.Now(); !score.Complete(); {
		if time.Since(started) > seriesTurn {
			return &queue.NotYetError{Cause: errors.New("its turn is over")}
		}
		score, err = w.playSeed(ctx, job, s, score)
		if err != nil {
			return err
		}
		saved, err := w.DB.SaveReferenceScore(ctx, id, score)
		if err != nil {
			return err
		}
		if !saved {
			return &queue.NotYetError{Cause: errors.New("it was changed meanwhile")}
		}
	}
	return w.DB.Notify(ctx, topic.Rerun.Of(run.RerunID))
}

func (w *Executor) prepareSeries(ctx context.Context, run store.Run, score contest.ReferenceScore) (series, error) {
	rebuilding, err := w.DB.RebuildIsDue(ctx, run.ID, score.SubmissionID)
	if err != nil {
		return series{}, err
	}
	if rebuilding {
		return series{}, &queue.NotYetError{After: seriesTurn, Cause: errors.New("its entrant is being built again")}
	}
	c, err := w.Catalog.ContestAt(ctx, w.DB.Queries, run.ContestID, run.GameVersionID)
	if err != nil {
		return series{}, err
	}
	if err := c.CheckGamePresent(); err != nil {
		return series{}, &queue.HopelessError{Cause: err}
	}
	c.Game, err = w.referees.Attach(ctx, c.Game)
	if err != nil {
		return series{}, err
	}
	entrant, err := w.DB.SubmissionByID(ctx, score.SubmissionID)
	if err != nil {
		return series{}, err
	}
	reference, err := w.DB.ReferenceCode(ctx, score.ReferenceID)
	if err != nil {
		return series{}, err
	}
	inRerun := store.NewMatch(c, contest.RerunMatch, run.League, 0, entrant.ID)
	inRerun.RunID = run.ID
	programs, err := w.loadPrograms(ctx, c, inRerun, map[int64]store.Submission{entrant.ID: entrant})
	if err != nil {
		return series{}, err
	}
	load := func(ctx context.Context) ([]byte, error) { return w.DB.ReferenceProgram(ctx, reference.ID) }
	programs[referenceSeat], err = w.Builder.Program(ctx, reference.ProgramKey, c.Limits.MemoryBytes, load)
	seating := c.Seating(entrant.Role, entrant.ID, referenceSeat)
	return series{deal: deal{contest: c, programs: programs}, run: run, seating: seating, firstSeed: reference.FirstSeed}, err
}

// playSeed plays the next seed, with the entrant in each seat where seats are alike, and returns the new tally.
func (w *Executor) playSeed(ctx context.Context, job queue.Job, s series, score contest.ReferenceScore) (contest.ReferenceScore, error) {
	held, err := w.takeSlot(ctx, job)
	if err != nil {
		return score, err
	}
	defer held.Leave()
	seed := s.firstSeed + int64(score.SeedsPlayed)
	for _, seats := range rating.Rotations(s.seating)[:s.contest.MatchesPerDeal()] {
		result, err := w.playBots(ctx, held, s.deal, store.NewMatch(s.contest, contest.RerunMatch, s.run.League, seed, seats...))
		if err != nil {
			return score, err
		}
		score = score.With(result.Players, slices.Index(seats, score.SubmissionID))
	}
	score.SeedsPlayed++
	return score, nil
}
