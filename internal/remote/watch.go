package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/botarena/botarena/internal/api/client"
	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/workbench"
)

// resendPause is how soon a save is sent again that did not reach the server.
const resendPause = 2 * time.Second

// Watched is a file or a folder whose saves go to the workshop. Where Contest or Bot are empty, they are worked out if they can be.
type Watched struct {
	Path    string
	Contest string
	// WorkingCopyRequest has all else, but for the files and the revision.
	wire.WorkingCopyRequest
}

// watch is one run of Watch.
type watch struct {
	*Session
	Watched
	games    game.Catalog
	contest  wire.Contest
	isFolder bool
	// played is the hash of the files that were last played.
	played string
}

// Watch sends a bot to its workshop and plays it there, at once and after every save, until the context ends.
func (s *Session) Watch(ctx context.Context, games game.Catalog, watched Watched) error {
	info, err := os.Stat(watched.Path)
	if err != nil {
		_, err = source.FromPath(watched.Path) // which says it plainly
		return err
	}
	w := &watch{Session: s, Watched: watched, games: games, isFolder: info.IsDir()}
	w.Entry = workbench.EntryWithin(w.Path, w.Entry)
	if err := w.findBot(ctx); err != nil {
		return err
	}
	query := url.Values{"role": {w.Role}, "name": {w.Bot}}
	s.console.Notef("Each save of %s now replaces the working copy of %s, and is played here:\n%s/contests/%s/workshop?%s",
		w.Path, w.Bot, s.Server, url.PathEscape(w.contest.Slug), query.Encode())
	return w.run(ctx)
}

func (w *watch) findBot(ctx context.Context) error {
	me, err := w.me(ctx)
	if err != nil {
		return err
	}
	contests, err := w.api.Contests(ctx, w.Contest)
	if err != nil {
		return err
	}
	if w.Contest == "" {
		bots, err := w.api.Bots(ctx, me.Name)
		if err != nil {
			return err
		}
		bots = slices.DeleteFunc(bots, func(bot wire.Bot) bool { return w.Bot != "" && !strings.EqualFold(bot.Name, w.Bot) })
		contests = likelyContests(contests, []string{w.Role}, bots)
	}
	w.contest, err = chooseContest(contests, w.Contest)
	if err != nil {
		return fmt.Errorf("--contest: %w", err)
	}
	found, err := w.api.WorkingCopy(ctx, w.contest.Slug, w.WorkshopBotRequest)
	w.Bot, w.Role = found.Bot, found.Role
	return w.advise(err)
}

// answer is what came of waiting for a match.
type answer struct {
	matchID int64
	result  wire.MatchResult
	err     error
}

func (w *watch) run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	saves, answers := savesOf(ctx, w.Path), make(chan answer)
	var resend <-chan time.Time
	var awaited int64
	for w.console.Err() == nil {
		select {
		case <-ctx.Done():
			return nil // Ctrl-C is how it is meant to end
		case got := <-answers:
			if got.matchID == awaited { // a later save has called off any other
				w.report(got)
			}
			continue
		case <-saves:
		case <-resend:
		}
		id, err := w.send(ctx)
		switch {
		case client.Status(err) == http.StatusUnauthorized:
			return w.advise(err)
		case ctx.Err() != nil:
		case isPassing(err):
			if resend == nil {
				w.console.Notef("%s\nTrying again until it works.", err)
			}
			resend = time.After(resendPause)
			continue
		case err != nil:
			w.console.Notef("%s", w.advise(err))
		case id != 0:
			awaited = id
			go w.await(ctx, id, answers)
		}
		resend = nil
	}
	return w.console.Err()
}

// isPassing reports whether the same files may be taken later: the server is out of reach, in trouble or busy.
func isPassing(err error) bool {
	if refusal, ok := errors.AsType[*wire.Problem](err); ok {
		return refusal.Status >= http.StatusInternalServerError || refusal.Status == http.StatusTooManyRequests
	}
	return err != nil && problem.From(err) == nil
}

// send returns the id of the match, or 0 if the save was of a file that the bot does not need.
func (w *watch) send(ctx context.Context) (int64, error) {
	files, err := source.FromPath(w.Path, w.Include...)
	if err == nil && len(files) > 1 {
		files, err = narrow(w.games, w.contest, detect.Request{Role: w.Role, Files: files, Language: w.Language, Entry: w.Entry, Include: w.Include})
	}
	if err != nil || w.isFolder && files.Hash() == w.played {
		return 0, err
	}
	w.Files = files
	saved, err := w.api.ReplaceWorkingCopy(ctx, w.contest.Slug, w.WorkingCopyRequest)
	if err != nil {
		return 0, err
	}
	w.Revision = saved.Revision
	if saved.Kept {
		w.console.Notef("The working copy had other changes. They are kept under History in the workshop.")
	}
	id, err := w.api.PlayWorkingCopy(ctx, w.contest.Slug, w.WorkshopBotRequest)
	if err == nil {
		w.played = files.Hash()
	}
	return id, err
}

func (w *watch) await(ctx context.Context, matchID int64, answers chan<- answer) {
	result, err := w.api.AwaitResult(ctx, matchID)
	select {
	case answers <- answer{matchID, result, err}:
	case <-ctx.Done():
	}
}

func (w *watch) report(got answer) {
	result := got.result
	switch {
	case got.err != nil:
		w.console.Notef("The result of match %d is not known: %s", got.matchID, got.err)
	case w.JSON:
		_ = w.console.JSON(result) // the console remembers a failure
	case result.Failure != "":
		w.console.Styledf(terminal.Red, "Not built: %s", result.Failure)
		w.printLog(result.BuildLog)
	case result.Match.Seed == "" || result.Seat < 0:
		w.console.Printf("Match %d is %s", got.matchID, result.Match.Status)
	default:
		w.console.Printf("Match %d, seed %s: %s", got.matchID, result.Match.Seed, describeResult(result))
		if fault := result.Match.Players[result.Seat].Fault; fault != nil {
			w.console.Styledf(terminal.Red, "%s", fault.Reason)
			w.printLog(result.LastWords)
		}
	}
}

func (w *watch) printLog(log string) {
	if log := strings.TrimRight(log, "\n"); log != "" {
		w.console.Printf("%s", log)
	}
}

func describeResult(result wire.MatchResult) string {
	own := result.Match.Players[result.Seat]
	var others []string
	outcome := "won"
	for seat, other := range result.Match.Players {
		if seat == result.Seat {
			continue
		}
		others = append(others, fmt.Sprintf("%s/%s's %d", other.Owner, other.Bot, other.Score))
		if other.Rank == own.Rank {
			outcome = "drew"
		}
	}
	switch {
	case len(others) > 1:
		outcome = fmt.Sprint("place ", own.Rank)
	case own.Rank > 1:
		outcome = "lost"
	}
	return fmt.Sprintf("%s with %d against %s", outcome, own.Score, strings.Join(others, ", "))
}
