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
	if err := cmp.Or(cleanTexts(&settings), checkDates(settings.Settings), checkNumbers(settings.Settings)); err != nil {
		return settings, err
	}
	languages, err := s.languageNames(settings.Languages)
	if err != nil {
		return settings, problem.AsInvalid(err)
	}
	setup, err := g.Complete(game.Setup{Seats: settings.Seats, Options: settings.Options})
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
		return problem.New(problem.Conflict, "the settings were changed after you opened them, so nothing was saved; check them and save again",
			"この画面を開いたあとに設定が変更されたため、保存しませんでした。内容を確認してから保存し直してください")
	}
	if edited.Seats != present.Seats {
		return problem.New(problem.Invalid, "this contest's ratings rest on matches of %d; for another number of seats, open a new contest",
			"このコンテストのレーティングは %d 人対戦にもとづいています。人数を変えるには新しいコンテストを作成してください", present.Seats)
	}
	return nil
}

func cleanTexts(settings *contest.AllSettings) error {
	for _, field := range []struct {
		text  *string
		name  locale.Text
		limit int
	}{
		{&settings.Title, locale.New("title", "タイトル"), contest.MaxLine},
		{&settings.Description, locale.New("description", "説明"), contest.MaxText},
		{&settings.ContactURL, locale.New("contact link", "連絡先"), contest.MaxLine},
		{&settings.InviteCode, locale.New("invite code", "招待コード"), contest.MaxLine},
	} {
		clean, err := contest.CleanText(*field.text, field.name, field.limit)
		if err != nil {
			return err
		}
		*field.text = clean
	}
	link, err := url.Parse(settings.ContactURL)
	if settings.ContactURL != "" && (err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme)) {
		return problem.New(problem.Invalid, "the contact link must begin with https://, http:// or mailto:",
			"連絡先は https://、http://、mailto: のいずれかで始めてください")
	}
	return nil
}

func checkDates(settings contest.Settings) error {
	if settings.OpensAt != nil && settings.Deadline != nil && !settings.OpensAt.Before(*settings.Deadline) {
		return problem.New(problem.Invalid, "the deadline must come after the opening time", "締め切りは開始時刻より後にしてください")
	}
	return cmp.Or(
		contest.CheckTime(locale.New("opening time", "開始時刻"), settings.OpensAt),
		contest.CheckTime(locale.New("deadline", "締め切り"), settings.Deadline))
}

func checkNumbers(settings contest.Settings) error {
	const minute = int64(time.Minute / time.Millisecond)
	limits := settings.Limits
	return cmp.Or(
		contest.CheckRange(locale.New("time for the first answer (ms)", "最初の応答の制限時間（ミリ秒）"), limits.FirstAnswer.Milliseconds(), 1, minute),
		contest.CheckRange(locale.New("time for an answer (ms)", "応答の制限時間（ミリ秒）"), limits.Answer.Milliseconds(), 1, minute),
		contest.CheckRange(locale.New("grace (ms)", "猶予時間（ミリ秒）"), limits.Grace.Milliseconds(), 0, minute),
		contest.CheckRange(locale.New("memory (MiB)", "メモリ（MiB）"), limits.MemoryBytes>>20, 8, 16<<10),
		contest.CheckRange(locale.New("number of bots per user", "1 人あたりのボット数"), int64(settings.BotsPerUser), 0, 1000),
		contest.CheckRange(locale.New("number of ladder games", "1 バージョンあたりの対戦数"), int64(settings.LadderGames), 2, 10_000))
}
