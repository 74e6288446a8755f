package settings

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
)

// check returns the settings as they are stored.
func (s *Service) check(g *game.Game, settings contest.AllSettings) (contest.AllSettings, error) {
	if err := cmp.Or(cleanTexts(&settings), checkVisibility(settings.Visibility), checkDates(settings.Settings), checkNumbers(settings.Settings)); err != nil {
		return settings, err
	}
	languages, err := s.languageNames(settings.Languages)
	if err != nil {
		return settings, problem.AsInvalid(err)
	}
	setup, err := g.Complete(game.Setup{League: settings.League, Seats: settings.Seats, Options: settings.Options})
	if err != nil {
		return settings, problem.AsInvalid(err)
	}
	settings.Languages, settings.Seats, settings.Options = languages, setup.Seats, setup.Options
	return settings, nil
}

// languageNames turns any name of a language, such as C++, into the one that submissions carry.
func (s *Service) languageNames(written []string) ([]string, error) {
	var names []string
	for _, name := range written {
		language, err := s.languages.Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, language.Name) {
			names = append(names, language.Name)
		}
	}
	return names, nil
}

func checkChange(present, edited contest.AllSettings) error {
	if edited.Revision != present.Revision {
		return problem.New(problem.Conflict, "the settings were changed after you opened them, so nothing was saved; check them and save again")
	}
	if edited.Seats != present.Seats {
		return problem.New(problem.Invalid, "this contest's ratings rest on matches of %d; for another number of seats, open a new contest",
			present.Seats)
	}
	return nil
}

func cleanTexts(settings *contest.AllSettings) error {
	for _, field := range []struct {
		text  *string
		name  locale.Text
		limit int
	}{
		{&settings.Title, locale.New("title"), contest.MaxLine},
		{&settings.Description, locale.New("description"), contest.MaxText},
		{&settings.ContactURL, locale.New("contact link"), contest.MaxLine},
		{&settings.InviteCode, locale.New("invite code"), contest.MaxLine},
	} {
		clean, err := contest.CleanText(*field.text, field.name, field.limit)
		if err != nil {
			return err
		}
		*field.text = clean
	}
	link, err := url.Parse(settings.ContactURL)
	if settings.ContactURL != "" && (err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme)) {
		return problem.New(problem.Invalid, "the contact link must begin with https://, http:// or mailto:")
	}
	return nil
}

func checkVisibility(visibility contest.Visibility) error {
	if !slices.Contains([]contest.Visibility{contest.Public, contest.Unlisted, contest.Private}, visibility) {
		return problem.New(problem.Invalid, "the visibility is public, unlisted or private, not %.40q", visibility)
	}
	return nil
}

func checkDates(settings contest.Settings) error {
	if settings.OpensAt != nil && settings.Deadline != nil && !settings.OpensAt.Before(*settings.Deadline) {
		return problem.New(problem.Invalid, "the deadline must come after the opening time")
	}
	return cmp.Or(
		contest.CheckTime(locale.New("opening time"), settings.OpensAt),
		contest.CheckTime(locale.New("deadline"), settings.Deadline))
}

func checkNumbers(settings contest.Settings) error {
	const minute = int64(time.Minute / time.Millisecond)
	limits := settings.Limits
	return cmp.Or(
		contest.CheckRange(locale.New("time for the first answer (ms)"), limits.FirstAnswer.Milliseconds(), 1, minute),
		contest.CheckRange(locale.New("time for an answer (ms)"), limits.Answer.Milliseconds(), 1, minute),
		contest.CheckRange(locale.New("grace (ms)"), limits.Grace.Milliseconds(), 0, minute),
		contest.CheckRange(locale.New("memory (MiB)"), limits.MemoryBytes>>20, 8, 16<<10),
		contest.CheckRange(locale.New("number of bots per user"), int64(settings.BotsPerUser), 0, 1000),
		contest.CheckTeamSize(settings.TeamSize),
		contest.CheckRange(locale.New("number of ladder games"), int64(settings.LadderGames), 2, 10_000))
}
