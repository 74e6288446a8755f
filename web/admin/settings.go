package admin

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/ui"
)

const optionPrefix = "option."

// settingLabels name the fields that a refusal may speak of.
var settingLabels = map[string]locale.Text{
	"first_answer_ms": locale.New("First answer (ms)", "最初の応答（ミリ秒）"),
	"answer_ms":       locale.New("Each answer (ms)", "各応答（ミリ秒）"),
	"grace_ms":        locale.New("Grace (ms)", "猶予時間（ミリ秒）"),
	"memory_mib":      locale.New("Memory (MiB)", "メモリ（MiB）"),
	"bots_per_user":   locale.New("Bots per user", "1 人あたりのボット数"),
	"ladder_games":    locale.New("Games for a new version", "新しいバージョンの対戦数"),
	"opens_at":        locale.New("Opens", "開始"),
	"deadline":        locale.New("Deadline", "締め切り"),
}

func settingsForm(s store.Settings) ui.Form {
	millis := func(d time.Duration) []string { return []string{strconv.FormatInt(d.Milliseconds(), 10)} }
	values := url.Values{
		"title": {s.Title}, "description": {s.Description}, "contact_url": {s.ContactURL}, "invite_code": {s.InviteCode},
		"first_answer_ms": millis(s.Limits.FirstAnswer), "answer_ms": millis(s.Limits.Answer), "grace_ms": millis(s.Limits.Grace),
		"memory_mib":    {strconv.FormatInt(s.Limits.MemoryBytes>>20, 10)},
		"bots_per_user": {strconv.Itoa(s.BotsPerUser)}, "ladder_games": {strconv.Itoa(s.LadderGames)},
		"direct_entry": {strconv.FormatBool(s.DirectEntry)}, "language": s.Languages,
		"opens_at": {timeValue(s.OpensAt)}, "deadline": {timeValue(s.Deadline)}, zoneField: {"UTC"},
	}
	for name, value := range s.Options {
		values.Set(optionPrefix+name, value)
	}
	return ui.Form{Values: values}
}

// readSettings reverses settingsForm.
func readSettings(values url.Values, stored store.Settings) (store.Settings, error) {
	f := fields{Values: values}
	number := func(name string) int { return f.number(name, settingLabels[name]) }
	millis := func(name string) time.Duration { return time.Duration(number(name)) * time.Millisecond }
	s := store.Settings{
		Title: f.Get("title"), Description: f.Get("description"), ContactURL: f.Get("contact_url"), InviteCode: f.Get("invite_code"),
		OpensAt:     f.time("opens_at", settingLabels["opens_at"], stored.OpensAt),
		Deadline:    f.time("deadline", settingLabels["deadline"], stored.Deadline),
		BotsPerUser: number("bots_per_user"), LadderGames: number("ladder_games"),
		Limits: game.Limits{
			FirstAnswer: millis("first_answer_ms"), Answer: millis("answer_ms"), Grace: millis("grace_ms"),
			MemoryBytes: int64(number("memory_mib")) << 20,
		},
		DirectEntry: f.Get("direct_entry") == "true", Languages: values["language"], Options: map[string]string{},
	}
	for name := range values {
		if option, ok := strings.CutPrefix(name, optionPrefix); ok {
			s.Options[option] = f.Get(name)
		}
	}
	return s, f.err
}

func (p pages) chosenGame(r *http.Request) (*game.Game, error) {
	return p.contests.Games.Find(cmp.Or(r.Form.Get("game"), p.contests.Games[0].Name))
}

func (p pages) newContest(w http.ResponseWriter, r *http.Request) error {
	rules, err := p.chosenGame(r)
	if err != nil {
		return err
	}
	return ui.Render(w, r, p.newContestPage(rules, settingsForm(contest.DefaultSettings(rules))))
}

func (p pages) createContest(w http.ResponseWriter, r *http.Request) error {
	rules, err := p.chosenGame(r)
	if err != nil {
		return err
	}
	slug := strings.TrimSpace(r.Form.Get("slug"))
	settings, err := readSettings(r.Form, store.Settings{})
	if err == nil {
		_, err = p.contests.CreateContest(r.Context(), ui.User(r.Context()), slug, rules.Name, settings)
	}
	if err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return p.newContestPage(rules, f) })
	}
	return ui.Redirect(w, r, contestPath(slug), locale.New("The contest is created, and its house bots are on their way.", "コンテストを作成しました。ハウスボットを準備しています。"))
}

func (p pages) settings(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	return ui.Render(w, r, p.settingsPage(c, settingsForm(c.Settings)))
}

func (p pages) saveSettings(w http.ResponseWriter, r *http.Request, c contest.Contest) error {
	settings, err := readSettings(r.Form, c.Settings)
	if err == nil {
		err = p.contests.UpdateContest(r.Context(), ui.User(r.Context()), c, settings)
	}
	if err != nil {
		return ui.Refuse(w, r, err, func(f ui.Form) templ.Component { return p.settingsPage(c, f) })
	}
	return ui.Redirect(w, r, contestPath(c.Slug)+"/settings", locale.New("The settings are saved.", "設定を保存しました。"))
}

func optionChoices(ctx context.Context, option game.Option) (choices []ui.Choice) {
	switches := map[string]locale.Text{"on": locale.New("On", "あり"), "off": locale.New("Off", "なし")}
	for _, value := range option.Values {
		choices = append(choices, ui.Choice{Value: value, Label: ui.In(ctx, cmp.Or(switches[value], locale.Verbatim(value)))})
	}
	return choices
}
