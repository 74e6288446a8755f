package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/toolchain"
	"github.com/botarena/botarena/internal/workbench"
)

// Upload is a new version of a bot. Where Contest, Divisions or Bot are empty, they are worked out if they can be.
type Upload struct {
	// Origin is a path or a GitHub URL.
	Origin    string
	Contest   string
	Divisions []string
	// SubmissionRequest has all else, but for the division and the source.
	wire.SubmissionRequest
	Until Stage
}

// Submit sends an entry to each of its divisions, and follows it. It fails if any of them does.
func (s *Session) Submit(ctx context.Context, games game.Catalog, entry Upload) error {
	files, err := entry.read()
	if err != nil {
		return err
	}
	contest, divisions, err := s.destination(ctx, entry)
	if err != nil {
		return err
	}
	requests := make([]wire.SubmissionRequest, len(divisions))
	for i, division := range divisions {
		requests[i] = entry.SubmissionRequest
		requests[i].Division = division.Name
		if files == nil {
			continue
		}
		request := detect.Request{Role: division.Role, Files: files, Language: entry.Language, Entry: entry.Entry, Include: entry.Include}
		requests[i].Files, err = narrow(games, contest, request)
		if err != nil {
			return err
		}
		// The server lists what it leaves out of those that it gets.
		if leftOut := detect.LeftOutOf(files, requests[i].Files); !leftOut.IsZero() {
			s.console.Notef("%s (--include puts one back)", terminal.Line(leftOut.EN))
		}
	}
	var ids []int64
	for _, request := range requests {
		id, err := s.api.Submit(ctx, contest.Slug, request)
		if err != nil {
			return s.advise(err)
		}
		s.console.Notef("Sent %s to %s: %s/submissions/%d", entry.Bot, contest.Slug, s.Server, id)
		ids = append(ids, id)
	}
	var failures []error
	for _, id := range ids {
		failures = append(failures, s.follow(ctx, id, entry.Until, contest.LadderGames))
	}
	return errors.Join(failures...)
}

// read returns a path's files, or nil for a URL. It names the bot after either, unless it has a name.
func (e *Upload) read() (source.Files, error) {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	if _, err := os.Stat(e.Origin); err != nil && (strings.Contains(e.Origin, "://") || strings.Contains(e.Origin, "github.com")) {
		location, err := source.ParseURL(e.Origin)
		e.URL, e.Bot = e.Origin, cmp.Or(e.Bot, location.Repository, "gist")
		return nil, err
	}
	absolute, err := filepath.Abs(e.Origin)
	if err != nil {
		return nil, err
	}
	e.Bot, e.Entry = cmp.Or(e.Bot, stem(filepath.Base(absolute))), workbench.EntryWithin(e.Origin, e.Entry)
	return source.FromPath(e.Origin, e.Include...)
}

// destination finds the contest and the divisions: those named, or else where the bot already plays.
func (s *Session) destination(ctx context.Context, entry Upload) (contest wire.Contest, divisions []wire.Division, err error) {
	me, err := s.me(ctx)
	if err != nil {
		return contest, nil, err
	}
	contests, err := s.api.Contests(ctx, entry.Contest)
	if err != nil {
		return contest, nil, err
	}
	namesakes, err := s.api.Bots(ctx, me.Name)
	if err != nil {
		return contest, nil, err
	}
	namesakes = slices.DeleteFunc(namesakes, func(bot wire.Bot) bool { return !strings.EqualFold(bot.Name, entry.Bot) })
	if entry.Contest == "" {
		contests = likelyContests(contests, entry.Divisions, namesakes)
	}
	contest, err = chooseContest(contests, entry.Contest)
	if err != nil {
		return contest, nil, fmt.Errorf("--contest: %w", err)
	}
	names := entry.Divisions
	if len(names) == 0 {
		names = usualDivisions(contest, namesakes)
	}
	for _, name := range names {
		division, err := chooseDivision(contest, name)
		if err != nil {
			return contest, nil, fmt.Errorf("--division: %w", err)
		}
		if slices.ContainsFunc(divisions, func(other wire.Division) bool { return other.Role == division.Role }) {
			return contest, nil, errors.New("--division: a bot plays in one league at a time, so give one for each role")
		}
		divisions = append(divisions, division)
	}
	return contest, divisions, nil
}

// likelyContests keeps those that have the division, and of those the ones in which the bot plays, as far as any do.
func likelyContests(contests []wire.Contest, divisions []string, namesakes []wire.Bot) []wire.Contest {
	for _, unlikely := range []func(wire.Contest) bool{
		func(c wire.Contest) bool {
			return !slices.ContainsFunc(c.Divisions, func(d wire.Division) bool { return slices.Contains(divisions, d.Name) })
		},
		func(c wire.Contest) bool {
			return !slices.ContainsFunc(namesakes, func(bot wire.Bot) bool { return bot.Contest == c.Slug })
		},
	} {
		if likely := slices.DeleteFunc(slices.Clone(contests), unlikely); len(likely) > 0 {
			contests = likely
		}
	}
	return contests
}

// usualDivisions are those that the bot plays in. A new one starts in the lowest league; its role is not guessed.
func usualDivisions(contest wire.Contest, namesakes []wire.Bot) (names []string) {
	for _, bot := range namesakes {
		if bot.Contest == contest.Slug {
			names = append(names, bot.Division)
		}
	}
	switch {
	case len(names) > 0:
		return names
	case len(contest.Divisions) > 0 && contest.Divisions[0].Role == contest.Divisions[len(contest.Divisions)-1].Role:
		return []string{contest.Divisions[0].Name}
	}
	return []string{""}
}

// narrow leaves out what is not part of the bot, so that the rest of a working folder stays on this machine.
// Where the server has a game or a language that this program lacks, it must choose, and gets all but hidden files
// if they fit.
func narrow(games game.Catalog, contest wire.Contest, request detect.Request) (source.Files, error) {
	languages, err := toolchain.LoadLanguages("")
	if err != nil {
		return nil, err
	}
	visible := maps.Clone(request.Files)
	maps.DeleteFunc(visible, func(name string, content []byte) bool {
		usable := source.CheckData(name, content) == nil && !source.IsSkippedFolder(content)
		return (!usable || strings.Contains("/"+name, "/.")) && !source.Include(request.Include).Has(name)
	})
	request.Game, err = games.Find(contest.Game)
	isInstalled := err != nil
	unknown := func(runtime wire.Runtime) bool {
		_, err := languages.Find(runtime.Name)
		return err != nil
	}
	if (isInstalled || slices.ContainsFunc(contest.Runtimes, unknown)) && visible.Check() == nil {
		return visible, nil
	}
	found, err := detect.Bot(languages, request)
	if err != nil {
		return nil, err
	}
	return found.Files, nil
}
