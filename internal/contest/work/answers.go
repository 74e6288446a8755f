package work

import (
	"context"
	"errors"
	"fmt"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/sandbox"
)

// longestAnswer bounds what is kept of one answer, in characters.
const longestAnswer = 200

// answerInputs gives a bot the recorded inputs of its role, and stores what it replies.
func (w *Executor) answerInputs(ctx context.Context, job queue.Job, sheetID int64) error {
	sheet, err := w.DB.AnswerSheet(ctx, sheetID)
	if err != nil || sheet.Done {
		return err
	}
	c, err := w.Catalog.ContestByID(ctx, sheet.ContestID)
	if err != nil {
		return err
	}
	program, err := w.programOf(ctx, c, sheet)
	if _, unbuilt := errors.AsType[*toolchain.BuildError](err); unbuilt || problem.From(err) != nil {
		return w.DB.SaveAnswers(ctx, sheetID, nil) // a starter that does not build is nobody's behaviour
	}
	if err != nil {
		return err
	}
	var answers []string
	for _, requests := range sheet.Recordings {
		replies, err := w.answer(ctx, job, program, c.Limits, requests)
		if err != nil {
			return err
		}
		answers = append(answers, replies...)
	}
	return w.DB.SaveAnswers(ctx, sheetID, answers)
}

func (w *Executor) programOf(ctx context.Context, c contest.Contest, sheet store.AnswerSheet) (sandbox.Program, error) {
	if sheet.SubmissionID != 0 {
		seated, err := w.DB.SubmissionsByID(ctx, []int64{sheet.SubmissionID})
		if err != nil {
			return sandbox.Program{}, err
		}
		programs, err := w.loadPrograms(ctx, c, store.Match{}, seated)
		return programs[sheet.SubmissionID], err
	}
	starter, err := c.Game.Starter(sheet.Language)
	if err != nil {
		return sandbox.Program{}, err
	}
	files := source.Files{"starter" + starter.Extension: starter.Source}
	plan, err := detect.Plan(w.Languages, detect.Request{Game: c.Game, Role: sheet.Role, Files: files, Language: sheet.Language})
	if err != nil {
		return sandbox.Program{}, err
	}
	return w.Builder.Program(ctx, w.Builder.Key(plan), c.Limits.MemoryBytes, func(ctx context.Context) ([]byte, error) {
		artifact, err := w.Builder.Build(ctx, plan)
		return artifact.Archive, err
	})
}

// answer returns a reply to each request, whatever the bot replied before. They are empty from its first fault on.
func (w *Executor) answer(ctx context.Context, job queue.Job, program sandbox.Program, limits game.Limits, requests []game.Request) (replies []string, err error) {
	held, err := w.takeSlot(ctx, job)
	if err != nil {
		return nil, err
	}
	defer held.Leave()
	// Nothing is rated here, and a bot that ran out of time could not be compared.
	limits.FirstAnswer, limits.Answer = 2*limits.FirstAnswer, 2*limits.Answer
	bot, err := match.StartBot(ctx, w.Sandbox, program, limits)
	if err != nil {
		return nil, fmt.Errorf("start the bot: %w", err)
	}
	defer func() { err = errors.Join(err, bot.Close()) }()
	replies = make([]string, len(requests))
	for i, request := range requests {
		if held.MustPause() {
			if err := held.Pause(ctx); err != nil {
				return nil, err
			}
		}
		reply, err := bot.Ask(ctx, request)
		if err != nil {
			return nil, fmt.Errorf("ask on turn %d: %w", request.Turn, err)
		}
		if reply.Fault != nil {
			break
		}
		replies[i] = contest.Storable(fmt.Sprintf("%.*s", longestAnswer, reply.Line))
	}
	return replies, nil
}
