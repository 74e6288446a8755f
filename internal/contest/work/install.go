package work

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/gamecheck"
	"github.com/botarena/botarena/internal/gamefolder"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/queue"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
)

// checkTimeout bounds how long a game's check keeps a build slot.
const checkTimeout = 30 * time.Minute

// Install checks a version of a game, writing its log as it goes, and makes it ready or failed.
func (w *Executor) Install(ctx context.Context, jobID, id int64) (err error) {
	defer problem.Doing(&err, "install game version %d", id)
	due, err := w.DB.StartInstalling(ctx, id)
	if err != nil || !due {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	levels := map[gamecheck.Level]contest.Level{gamecheck.Passed: contest.Info, gamecheck.Warning: contest.Warning, gamecheck.Failed: contest.Error}
	var logErr error
	g, err := w.checkGame(bounded, jobID, id, func(found gamecheck.Finding) {
		step := contest.InstallStep{Level: levels[found.Level], Text: found.Text, Detail: found.Detail}
		logErr = errors.Join(logErr, w.DB.AddInstallStep(ctx, id, step))
	})
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		err = problem.New(problem.Invalid, "the check took more than %.0f minutes: make the matches shorter, or the first house bot quicker",
			checkTimeout.Minutes())
	}
	if refusal := problem.From(err); refusal != nil {
		err = w.DB.AddInstallStep(ctx, id, contest.InstallStep{Level: contest.Error, Text: refusal.Message})
	}
	switch {
	case errors.Is(err, errAsking):
		return logErr
	case err != nil || logErr != nil:
		return errors.Join(err, logErr)
	case g == nil:
		return w.DB.FailInstallation(ctx, id)
	default:
		return w.DB.InTx(ctx, func(tx *store.Tx) error { return tx.FinishInstallation(ctx, id, g.Description) })
	}
}

// checkGame returns nil for a game that is unfit.
func (w *Executor) checkGame(ctx context.Context, jobID, id int64, report func(gamecheck.Finding)) (*game.Game, error) {
	files, err := w.gameFiles(ctx, id)
	if err == nil && gamefolder.IsSDK(files) {
		files, err = w.prepareSDKGame(ctx, jobID, id, files, report)
	}
	if err != nil || files == nil {
		return nil, err
	}
	g, err := w.loadGame(ctx, id, files)
	if err != nil {
		return nil, err
	}
	needed := []string{g.Referee.Language}
	for _, bot := range g.HouseBots {
		if !slices.Contains(needed, bot.Language) {
			needed = append(needed, bot.Language)
		}
	}
	if err := w.checkLanguages(ctx, jobID, needed...); err != nil {
		return nil, err
	}
	fit, err := gamecheck.Run(ctx, w.tools(), g, report)
	if !fit {
		return nil, err
	}
	return g, err
}

func (w *Executor) tools() gamecheck.Tools {
	return gamecheck.Tools{Box: w.Sandbox, Languages: w.Languages, Builder: w.Builder}
}

func (w *Executor) gameFiles(ctx context.Context, id int64) (source.Files, error) {
	packed, err := w.DB.GameFolder(ctx, id)
	if err == nil && packed == nil {
		packed, err = w.downloadGame(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	return source.Unpack(packed)
}

func (w *Executor) loadGame(ctx context.Context, id int64, files source.Files) (*game.Game, error) {
	g, err := gamefolder.Load(files, w.Languages)
	if err != nil {
		return nil, err
	}
	if err := w.DB.NameInstallation(ctx, id, g.Name); err != nil {
		return nil, err
	}
	if _, err := w.Catalog.BuiltIn().Find(g.Name); err == nil {
		return nil, problem.New(problem.Conflict, "%s is the name of a built-in game: choose another in %s", g.Name, gamefolder.ManifestName)
	}
	return g, nil
}

// downloadGame does not wait for GitHub as a submission does, since an admin is watching and can try again.
func (w *Executor) downloadGame(ctx context.Context, id int64) ([]byte, error) {
	installation, err := w.DB.Installation(ctx, id)
	if err != nil {
		return nil, err
	}
	files, err := gamefolder.Fetch(ctx, w.GitHub, installation.URL)
	if _, ok := errors.AsType[*source.RetryError](err); ok {
		return nil, problem.New(problem.Unavailable, "GitHub is not answering, or its rate limit is reached: install the game again later, or upload it")
	}
	if err != nil {
		return nil, err
	}
	files, err = gamefolder.Root(files)
	if err != nil {
		return nil, err
	}
	packed, err := files.Pack()
	if err != nil {
		return nil, err
	}
	return packed, w.DB.SetGameFolder(ctx, id, packed)
}

// checkLanguages passes the job on if only another worker has the languages of the game's programs.
func (w *Executor) checkLanguages(ctx context.Context, jobID int64, needed ...string) error {
	workers, err := w.DB.LiveWorkers(ctx)
	switch {
	case err != nil:
		return err
	case !contest.AnyCanRun(workers, needed...):
		return problem.New(problem.Unavailable, "the referee and the house bots need one worker with %s, and there is none; `botarena doctor` says what to install",
			strings.Join(needed, ", "))
	case !(contest.Worker{Languages: w.Runtimes()}).CanRun(needed...):
		return errors.Join(&queue.NotYetError{Cause: errors.New("it needs another worker")}, w.Queue.Unroute(ctx, jobID, needed))
	default:
		return nil
	}
}
