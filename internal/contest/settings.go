package contest

import (
	"context"
	"crypto/subtle"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// Bounds on what an organiser writes, in characters.
const (
	maxLine = 200
	maxText = 20_000
)

// DefaultSettings are those of a new contest.
func DefaultSettings(rules *game.Game) store.Settings {
	return store.Settings{Limits: rules.Limits, LadderGames: 100, DirectEntry: true}
}

// CreateContest opens a contest, with its leaderboards and house bots.
func (s *Service) CreateContest(ctx context.Context, actor *store.User, slug, gameName string, settings store.Settings) (Contest, error) {
	if err := account.RequireAdmin(actor); err != nil {
		return Contest{}, err
	}
	if !regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,39}$`).MatchString(slug) {
		return Contest{}, problem.New(problem.Invalid, "a contest's address has 1 to 40 lower-case letters, digits and hyphens, unlike %q",
			"コンテストのアドレスには英小文字、数字、ハイフンを 1〜40 文字使えます（%q は使えません）", slug)
	}
	rules, err := s.Games.Find(gameName)
	if err != nil {
		return Contest{}, invalid(err)
	}
	if settings, err = s.checkSettings(rules, settings); err != nil {
		return Contest{}, err
	}
	var created Contest
	err = s.Store.InTx(ctx, func(tx *store.Tx) error {
		if created, err = s.withRules(tx.CreateContest(ctx, slug, gameName, settings)); err != nil {
			return err
		}
		if err := s.furnish(ctx, tx, created); err != nil {
			return err
		}
		return tx.Audit(ctx, actor.ID, "contest.create", slug, gameName)
	})
	if store.IsDuplicate(err) {
		err = problem.New(problem.Conflict, "there is already a contest %q; choose another address", "%q というコンテストはすでにあります。別のアドレスにしてください", slug)
	}
	return created, err
}

// UpdateContest replaces a contest's settings. Matches that were played stay as they are.
func (s *Service) UpdateContest(ctx context.Context, actor *store.User, c Contest, settings store.Settings) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	settings, err := s.checkSettings(c.Rules, settings)
	if err != nil {
		return err
	}
	return s.changeContest(ctx, actor, c, "contest.update", changedFields(&c.Settings, settings), func(tx *store.Tx) error {
		for _, league := range c.Rules.Leagues() {
			if err := tx.StaleRuns(ctx, c.ID, league, 0); err != nil {
				return err
			}
		}
		return tx.UpdateContest(ctx, c.ID, settings)
	})
}

func (s *Service) changeContest(ctx context.Context, actor *store.User, c Contest, action, detail string, change func(*store.Tx) error) error {
	return s.Store.InTx(ctx, func(tx *store.Tx) error {
		if err := change(tx); err != nil {
			return err
		}
		if err := tx.Audit(ctx, actor.ID, action, c.Slug, detail); err != nil {
			return err
		}
		return tx.Notify(ctx, store.ContestChanged.Of(c.ID))
	})
}

// checkSettings returns the settings as they are stored.
func (s *Service) checkSettings(rules *game.Game, settings store.Settings) (store.Settings, error) {
	var err error
	for _, field := range []struct {
		text  *string
		name  locale.Text
		limit int
	}{
		{&settings.Title, locale.New("title", "タイトル"), maxLine},
		{&settings.Description, locale.New("description", "説明"), maxText},
		{&settings.ContactURL, locale.New("contact link", "連絡先"), maxLine},
		{&settings.InviteCode, locale.New("invite code", "招待コード"), maxLine},
	} {
		if *field.text, err = cleanText(*field.text, field.name, field.limit); err != nil {
			return settings, err
		}
	}
	if link, err := url.Parse(settings.ContactURL); settings.ContactURL != "" &&
		(err != nil || !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme)) {
		return settings, problem.New(problem.Invalid, "the contact link must begin with https://, http:// or mailto:",
			"連絡先は https://、http://、mailto: のいずれかで始めてください")
	}
	if settings.OpensAt != nil && settings.Deadline != nil && !settings.OpensAt.Before(*settings.Deadline) {
		return settings, problem.New(problem.Invalid, "the deadline must come after the opening time", "締め切りは開始時刻より後にしてください")
	}
	for _, language := range settings.Languages {
		if _, err := s.Languages.Find(language); err != nil {
			return settings, invalid(err)
		}
	}
	setup, err := rules.Complete(game.Setup{Options: settings.Options})
	if err != nil {
		return settings, invalid(err)
	}
	settings.Options = setup.Options
	return settings, checkNumbers(settings)
}

func checkNumbers(settings store.Settings) error {
	const minute = int64(time.Minute / time.Millisecond)
	for _, field := range []struct {
		name               locale.Text
		value, least, most int64
	}{
		{locale.New("time for the first answer (ms)", "最初の応答の制限時間（ミリ秒）"), settings.Limits.FirstAnswer.Milliseconds(), 1, minute},
		{locale.New("time for an answer (ms)", "応答の制限時間（ミリ秒）"), settings.Limits.Answer.Milliseconds(), 1, minute},
		{locale.New("grace (ms)", "猶予時間（ミリ秒）"), settings.Limits.Grace.Milliseconds(), 0, minute},
		{locale.New("memory (MiB)", "メモリ（MiB）"), settings.Limits.MemoryBytes >> 20, 8, 16 << 10},
		{locale.New("number of bots per user", "1 人あたりのボット数"), int64(settings.BotsPerUser), 0, 1000},
		{locale.New("number of ladder games", "1 バージョンあたりの対戦数"), int64(settings.LadderGames), 2, 10_000},
	} {
		if err := checkRange(field.name, field.value, field.least, field.most); err != nil {
			return err
		}
	}
	return nil
}

func checkRange(name locale.Text, value, least, most int64) error {
	if value < least || value > most {
		return problem.New(problem.Invalid, "the %s must be from %d to %d, not %d", "%sは %d から %d の範囲で指定してください（指定された値: %d）",
			name, least, most, value)
	}
	return nil
}

func cleanText(raw string, name locale.Text, limit int) (string, error) {
	text := strings.TrimSpace(strings.ReplaceAll(store.Text(raw), "\r\n", "\n"))
	if length := utf8.RuneCountInString(text); length > limit {
		return "", problem.New(problem.Invalid, "the %s has %d characters, and the limit is %d", "%sが %d 文字あります（上限は %d 文字）", name, length, limit)
	}
	return text, nil
}

func requiredText(raw string, name locale.Text, limit int) (string, error) {
	text, err := cleanText(raw, name, limit)
	if err == nil && text == "" {
		err = problem.New(problem.Invalid, "the %s is empty; write one", "%sを入力してください", name)
	}
	return text, err
}

// invalid turns "no such thing" about a value in a request into a refusal of the request.
func invalid(err error) error {
	if p := problem.From(err); p != nil && p.Kind == problem.NotFound {
		return &problem.Problem{Kind: problem.Invalid, Message: p.Message, Choices: p.Choices}
	}
	return err
}

// Announce posts a message to a contest.
func (s *Service) Announce(ctx context.Context, actor *store.User, c Contest, body string) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	body, err := requiredText(body, locale.New("announcement", "お知らせ"), maxText)
	if err != nil {
		return err
	}
	return s.changeContest(ctx, actor, c, "announcement.post", fmt.Sprintf("%.100s", body), func(tx *store.Tx) error {
		return tx.AddAnnouncement(ctx, c.ID, body)
	})
}

// DeleteAnnouncement takes a message down.
func (s *Service) DeleteAnnouncement(ctx context.Context, actor *store.User, c Contest, id int64) error {
	if err := account.RequireAdmin(actor); err != nil {
		return err
	}
	return s.changeContest(ctx, actor, c, "announcement.delete", fmt.Sprint(id), func(tx *store.Tx) error {
		found, err := tx.DeleteAnnouncement(ctx, c.ID, id)
		if err == nil && !found {
			return problem.New(problem.NotFound, "there is no such announcement", "そのお知らせは見つかりません")
		}
		return err
	})
}

// NeedsInvite reports whether the actor must give the invite code before submitting.
func (s *Service) NeedsInvite(ctx context.Context, actor *store.User, c Contest) (bool, error) {
	if c.InviteCode == "" || actor == nil || actor.IsAdmin {
		return c.InviteCode != "" && actor == nil, nil
	}
	member, err := s.Store.IsMember(ctx, c.ID, actor.ID)
	return !member, err
}

// Join lets the actor into a contest, given its invite code if it has one.
func (s *Service) Join(ctx context.Context, actor *store.User, c Contest, code string) error {
	if err := account.RequireUser(actor); err != nil {
		return err
	}
	if c.InviteCode != "" && subtle.ConstantTimeCompare([]byte(strings.TrimSpace(code)), []byte(c.InviteCode)) != 1 {
		return problem.New(problem.Forbidden, "this contest needs its invite code: ask the organiser for it",
			"このコンテストには正しい招待コードが必要です。主催者に問い合わせてください")
	}
	return s.Store.AddMember(ctx, c.ID, actor.ID)
}
