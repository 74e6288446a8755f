package contest

import (
	"context"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/contest/queue"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/internal/toolchain"
)

// Code is source whose language and entry point are known.
type Code struct {
	// Files are the original bytes of what is worth storing.
	Files           source.Files
	Language, Entry string
	Candidates      []string
	Notes           []locale.Text
}

// Examine finds the bot among some files. It needs no compiler.
func (s *Service) Examine(c Contest, role string, files source.Files, language, entry string) (Code, error) {
	found, err := detect.Bot(s.Languages, detect.Request{Game: c.Rules, Role: role, Files: files, Language: language, Entry: entry})
	if err != nil {
		return Code{}, err
	}
	return Code{Files: found.Files, Language: found.Language, Entry: found.Entry, Candidates: found.Candidates, Notes: found.Notes}, nil
}

// PlanOf returns how a stored submission is built.
func (s *Service) PlanOf(ctx context.Context, submission store.Submission) (*toolchain.Plan, error) {
	c, err := s.ContestByID(ctx, submission.ContestID)
	if err != nil {
		return nil, err
	}
	files, err := s.filesOf(ctx, submission)
	if err != nil {
		return nil, err
	}
	return detect.Plan(s.Languages, detect.Request{
		Game: c.Rules, Role: submission.Role, Files: files, Language: submission.Language, Entry: submission.Entry,
	})
}

func (s *Service) filesOf(ctx context.Context, submission store.Submission) (source.Files, error) {
	pack, err := s.Store.Source(ctx, submission.SourceHash)
	if err != nil {
		return nil, err
	}
	return source.Unpack(pack)
}

// CheckLanguage refuses a language that the contest bars or that none of the live workers has.
// While there is no worker at all, submissions wait for one.
func (s *Service) CheckLanguage(ctx context.Context, c Contest, language string) error {
	if err := c.checkAllowed(language); err != nil {
		return err
	}
	runtimes, err := s.Runtimes(ctx, c)
	var offered []string
	for _, runtime := range runtimes {
		offered = append(offered, runtime.Name)
	}
	if err != nil || len(offered) == 0 || slices.Contains(offered, language) {
		return err
	}
	return problem.New(problem.Invalid, "this server has no worker with %s; ask the organiser for it, or use one of %s",
		"このサーバーには %s を実行できるワーカーがありません。主催者に相談するか、%s のいずれかを使ってください", language, strings.Join(offered, ", "))
}

func (c Contest) checkAllowed(language string) error {
	if c.allows(language) {
		return nil
	}
	return problem.New(problem.Invalid, "this contest does not allow %s; use one of %s",
		"このコンテストでは %s を使えません。%s のいずれかを使ってください", language, strings.Join(c.Languages, ", "))
}

// QueueBuild gives a submission its code, and asks for that to be built. Hold the owner's lock.
func (s *Service) QueueBuild(ctx context.Context, tx *store.Tx, submission store.Submission, code Code, priority queue.Priority) error {
	pack, err := code.Files.Pack()
	if err != nil {
		return err
	}
	submission.Status, submission.SourceHash = store.Queued, code.Files.Hash()
	if submission.URL != "" {
		submission.Status = store.Building // a status never goes back
	}
	submission.Language, submission.Entry, submission.Candidates = code.Language, code.Entry, code.Candidates
	if err := tx.PutSource(ctx, submission.SourceHash, pack); err != nil {
		return err
	}
	steps := []store.Step{store.Note("Language: %s; entry point: %s", "言語: %s、エントリーポイント: %s", code.Language, code.Entry)}
	for _, note := range code.Notes {
		steps = append(steps, store.Step{Level: store.Info, Text: note})
	}
	if err := tx.SaveSubmission(ctx, submission, steps...); err != nil {
		return err
	}
	return s.Queue.AddBuilds(ctx, tx, priority, queue.Build{SubmissionID: submission.ID, Languages: []string{code.Language}})
}

// Repeat looks for code among a bot's earlier versions. If one has it and can stand for the new submission,
// that one plays on with its record, and its id is returned; otherwise 0 is. Hold the owner's lock.
func (c Contest) Repeat(ctx context.Context, tx *store.Tx, sent store.Submission, code Code) (int64, error) {
	bot, err := tx.BotByID(ctx, sent.BotID)
	if err != nil {
		return 0, err
	}
	versions, err := tx.Versions(ctx, bot.ID)
	if err != nil {
		return 0, err
	}
	versions = slices.DeleteFunc(versions, func(v store.Submission) bool { return v.ID == sent.ID })
	hash := code.Files.Hash()
	for i, version := range versions {
		if version.SourceHash != hash || version.Language != code.Language || version.Entry != code.Entry {
			continue
		}
		underWay := i == 0 && version.Status.Pending() && version.Division == sent.Division
		if !underWay && (!version.Status.Passed() || c.Higher(bot.Division, sent.Division) != bot.Division) {
			continue
		}
		if version, err = tx.SubmissionByID(ctx, version.ID); err != nil {
			return 0, err
		}
		version.Public = sent.Public
		note := store.Note("The same source was submitted again, so this version goes on with its record",
			"同じソースコードが再提出されたため、このバージョンを戦績ごと引き継ぎます")
		if err := tx.SaveSubmission(ctx, version, note); err != nil || underWay {
			return version.ID, err
		}
		return version.ID, c.activate(ctx, tx, bot, version.ID, sent.AcceptedAt)
	}
	return 0, nil
}
