package lifecycle

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/topic"
)

// Code is source in which the bot has been found, packed and ready to store.
type Code struct {
	*detect.Result
	Hash string
	Pack []byte
}

// NewCode does the packing, which is best done before a lock is taken.
func NewCode(found *detect.Result) (Code, error) {
	pack, err := found.Files.Pack()
	return Code{Result: found, Hash: found.Files.Hash(), Pack: pack}, err
}

// Files returns a submission's stored source.
func Files(ctx context.Context, q store.Queries, s store.Submission) (source.Files, error) {
	pack, err := q.Source(ctx, s.SourceHash)
	if err != nil {
		return nil, err
	}
	return source.Unpack(pack)
}

// Selection returns which of a submission's files are the bot, or nil if that has not been stored.
func Selection(ctx context.Context, q store.Queries, id int64) (selection *detect.Selection, err error) {
	stored, err := q.Selection(ctx, id)
	if err == nil && stored != nil {
		err = json.Unmarshal(stored, &selection)
	}
	return selection, err
}

// Runtimes lists the languages that a contest allows and some live worker has.
func Runtimes(ctx context.Context, q store.Queries, c contest.Contest) ([]contest.Runtime, error) {
	workers, err := q.LiveWorkers(ctx)
	var runtimes []contest.Runtime
	for _, worker := range workers {
		for _, runtime := range worker.Languages {
			listed := slices.ContainsFunc(runtimes, func(r contest.Runtime) bool { return r.Name == runtime.Name })
			if !listed && c.Allows(runtime.Name) {
				runtimes = append(runtimes, runtime)
			}
		}
	}
	return runtimes, err
}

// CheckLanguage refuses a language that the contest bars or that none of the live workers has.
// While there is no worker at all, submissions wait for one.
func CheckLanguage(ctx context.Context, q store.Queries, c contest.Contest, language string) error {
	if err := c.CheckAllowed(language); err != nil {
		return err
	}
	runtimes, err := Runtimes(ctx, q, c)
	var offered []string
	for _, runtime := range runtimes {
		offered = append(offered, runtime.Name)
	}
	if err != nil || len(offered) == 0 || slices.Contains(offered, language) {
		return err
	}
	return problem.New(problem.Invalid, "this server has no worker with %s; ask the organiser for it, or use one of %s",
		language, strings.Join(offered, ", "))
}

// QueueBuild gives a submission its code, and asks for that to be built.
// At the priority Idle its owner has others under way, and the scheduler queues it once those are built.
func QueueBuild(ctx context.Context, tx *store.Tx, jobs *queue.Queue, s store.Submission, code Code, priority queue.Priority) error {
	if err := tx.PutSource(ctx, code.Hash, code.Pack); err != nil {
		return err
	}
	if err := tx.SetSelection(ctx, s.ID, code.Selection); err != nil {
		return err
	}
	s.SourceHash, s.Language, s.Entry, s.Candidates = code.Hash, code.Language, code.Entry, code.Candidates
	steps := []contest.LogLine{contest.Note("Language: %s; entry point: %s", code.Language, code.Entry)}
	for _, note := range code.Notes {
		steps = append(steps, contest.LogLine{Level: contest.Info, Text: note})
	}
	if leftOut := code.LeftOutNote(); !leftOut.IsZero() {
		steps = append(steps, contest.LogLine{Level: contest.Info, Text: leftOut})
	}
	var err error
	if s.Status == contest.Fetching {
		err = tx.AdvanceSubmission(ctx, s, contest.Building, steps...) // a status never goes back to queued
	} else {
		err = tx.SaveSubmission(ctx, s, steps...)
	}
	if err != nil {
		return err
	}
	if priority == queue.Idle {
		return tx.HoldBuild(ctx, s.ID)
	}
	return jobs.AddBuilds(ctx, tx, priority, queue.Build{SubmissionID: s.ID, Languages: []string{code.Language}})
}

// Repeat looks for code among a bot's other versions. If one has it and can stand for the one that was sent,
// that one takes its place and plays on with its record, and its id is returned; otherwise 0 is.
// What was sent has an id only if it is a URL, which then ends as repeated.
func Repeat(ctx context.Context, tx *store.Tx, c contest.Contest, sent store.Submission, code Code) (int64, error) {
	bot, err := tx.BotByID(ctx, sent.BotID)
	if err != nil {
		return 0, err
	}
	earlier, err := findSame(ctx, tx, c, bot, sent, code)
	if err != nil || earlier.ID == 0 {
		return 0, err
	}
	if !sent.OnBehalf {
		earlier.Published = sent.Published
	}
	note := contest.Note("The same source was submitted again, so this version goes on with its record")
	if err := tx.SaveSubmission(ctx, earlier, note); err != nil {
		return 0, err
	}
	if sent.ID != 0 {
		sent.SameAs = earlier.ID
		if err := tx.AdvanceSubmission(ctx, sent, contest.Repeated); err != nil {
			return 0, err
		}
	}
	if err := tx.Notify(ctx, topic.Labels.Of(c.ID)); err != nil {
		return 0, err
	}
	return earlier.ID, Activate(ctx, tx, c, bot, earlier.ID, sent.AcceptedAt)
}

func findSame(ctx context.Context, tx *store.Tx, c contest.Contest, bot contest.Bot, sent store.Submission, code Code) (store.Submission, error) {
	versions, err := tx.Versions(ctx, bot.ID)
	if err != nil {
		return store.Submission{}, err
	}
	for _, version := range versions {
		if version.ID == sent.ID || version.SourceHash != code.Hash || version.Language != code.Language || version.Entry != code.Entry {
			continue
		}
		// One that has passed stands only for a division that its bot has reached, since a higher one needs a trial.
		// One that was accepted later cannot stand for this one, as it entered its division later.
		underWay := version.Status.Pending() && version.Division == sent.Division
		passed := version.Status.Passed() && c.Higher(bot.Division, sent.Division) == bot.Division
		if !underWay && !passed || version.AcceptedAt.After(sent.AcceptedAt) {
			continue
		}
		selection, err := Selection(ctx, tx.Queries, version.ID)
		if err != nil || selection == nil || selection.SameBuild(code.Selection) {
			return version, err
		}
	}
	return store.Submission{}, nil
}
