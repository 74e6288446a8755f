// Package submit has the one form by which code comes in: pasted, uploaded or named by its URL, to be ranked or only tried.
package submit

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"
	"golang.org/x/sync/semaphore"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// The values of the field "origin". Kept is the files of the earlier submission in the field "from".
const (
	pasted   = "paste"
	linked   = "url"
	uploaded = "upload"
	kept     = "kept"
)

type pages struct {
	accounts *account.Service
	contests *contest.Service
	cache    *cache.Cache
	memory   *semaphore.Weighted
}

// Routes adds the form to a router.
func Routes(router chi.Router, accounts *account.Service, contests *contest.Service, shared *cache.Cache) {
	p := pages{accounts, contests, shared, semaphore.NewWeighted(uploadMemory)}
	ui.Routes{
		"GET /contests/{slug}/submit":  p.show,
		"POST /contests/{slug}/submit": p.receive,
	}.AddTo(router)
}

func (p pages) show(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Contest(ctx, ui.PathText(r, "slug"))
	if err = cmp.Or(err, account.RequireUser(ui.User(ctx))); err != nil {
		return err
	}
	f, err := p.form(r, c)
	if err != nil {
		return err
	}
	if err := p.prefill(r, &f); err != nil {
		return err
	}
	return ui.Render(w, r, submitPage(f, ui.Form{Values: r.Form}))
}

// receive does what the pressed button asks: "check" what would be built, "try" it, or else submit it.
func (p pages) receive(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	c, err := p.contests.Contest(ctx, ui.PathText(r, "slug"))
	if err != nil {
		return err
	}
	files, release, refusal := p.read(w, r)
	defer release()
	var request contest.SubmitRequest
	if refusal = cmp.Or(account.RequireUser(ui.User(ctx)), refusal); refusal == nil {
		request, refusal = p.request(r, files)
	}

	var found *contest.Code
	var next string
	switch intent := r.Form.Get("intent"); {
	case refusal != nil:
	case intent == "check":
		found, refusal = p.check(ctx, c, request)
	case intent == "try":
		next, refusal = p.try(r, c, request)
	default:
		next, refusal = p.submit(ctx, c, request)
	}
	if refusal == nil && next != "" {
		return ui.Redirect(w, r, next, locale.Text{})
	}

	f, err := p.form(r, c)
	if err != nil {
		return err
	}
	f.found = found
	// What a check finds wrong is its answer, and no failure of the request.
	if refusal == nil || r.Form.Get("intent") == "check" && problem.From(refusal) != nil {
		return ui.Render(w, r, submitPage(f, ui.Form{Values: r.Form, Problem: problem.From(refusal)}))
	}
	return ui.Refuse(w, r, refusal, func(typed ui.Form) templ.Component { return submitPage(f, typed) })
}

func (p pages) request(r *http.Request, files source.Files) (request contest.SubmitRequest, err error) {
	ctx, typed := r.Context(), r.Form
	request = contest.SubmitRequest{
		Bot: typed.Get("bot"), Divisions: typed["division"], Language: typed.Get("language"), Entry: strings.TrimSpace(typed.Get("entry")),
		Public: typed.Get("public") == "yes", InviteCode: typed.Get("invite"),
	}
	if name := strings.TrimSpace(typed.Get("owner")); name != "" {
		if request.Owner, err = p.accounts.User(ctx, name); err != nil {
			return request, err
		}
	}
	switch typed.Get("origin") {
	case linked:
		if request.URL = strings.TrimSpace(typed.Get("url")); request.URL == "" {
			err = problem.New(problem.Invalid, "give the URL of a GitHub repository, folder, file or gist", "GitHub のリポジトリ、フォルダー、ファイル、Gist のいずれかの URL を入力してください")
		}
	case uploaded:
		if len(files) == 0 {
			return request, problem.New(problem.Invalid, "choose a file, several files or a zip to upload", "アップロードするファイル（複数可）か zip を選んでください")
		}
		request.Files, err = source.FromUpload(files)
	case kept:
		request.Files, err = p.contests.Source(ctx, ui.User(ctx), ui.FormID(r, "from"))
	default:
		// Browsers send every line end of a text field as CRLF.
		request.Files, err = source.FromPaste([]byte(strings.ReplaceAll(typed.Get("source"), "\r\n", "\n")))
		request.Entry = ""
	}
	return request, err
}

// check finds the language and entry point, and stores nothing. A URL's are only known once it is fetched.
func (p pages) check(ctx context.Context, c contest.Contest, request contest.SubmitRequest) (*contest.Code, error) {
	if request.URL != "" {
		_, err := source.ParseURL(request.URL)
		return nil, err
	}
	var code contest.Code
	for i, division := range c.Rules.Divisions {
		if !slices.Contains(request.Divisions, division.Name) && (i > 0 || len(request.Divisions) > 0) {
			continue
		}
		var err error
		if code, err = p.contests.Examine(c, division.Role, request.Files, request.Language, request.Entry); err != nil {
			return nil, err
		}
	}
	if code.Language == "" {
		return nil, nil
	}
	return &code, p.contests.CheckLanguage(ctx, c, code.Language)
}

func (p pages) submit(ctx context.Context, c contest.Contest, request contest.SubmitRequest) (next string, err error) {
	ids, err := p.contests.Submit(ctx, ui.User(ctx), c, request)
	if err != nil {
		return "", err
	}
	if len(ids) > 1 {
		return parts.Query(parts.SubmissionPath(ids[0]), "with", parts.ID(ids[1])), nil
	}
	return parts.SubmissionPath(ids[0]), nil
}

// try builds the source as a draft, and has it play the chosen opponent in a role that opposes it.
func (p pages) try(r *http.Request, c contest.Contest, request contest.SubmitRequest) (next string, err error) {
	ctx := r.Context()
	seed, err := parts.ParseSeed(r.Form.Get("seed"))
	if err != nil {
		return "", err
	}
	division, opponent, err := p.pairing(r, c, request.Divisions)
	if err != nil {
		return "", err
	}
	request.Draft, request.Divisions = true, []string{division.Name}
	ids, err := p.contests.Submit(ctx, ui.User(ctx), c, request)
	if err != nil {
		return "", err
	}
	id, err := p.contests.Try(ctx, ui.User(ctx), c, contest.TryRequest{Seats: c.Seats(division.Role, ids[0], opponent), League: division.League, Seed: seed})
	return parts.MatchPath(id), err
}

// pairing picks the division in which the draft plays, and its opponent: the chosen one, or the division's anchor.
func (p pages) pairing(r *http.Request, c contest.Contest, ticked []string) (division game.Division, opponentID int64, err error) {
	ctx := r.Context()
	var opponent contest.Submission
	if id := ui.FormID(r, "opponent"); id != 0 {
		if opponent, err = p.contests.Submission(ctx, ui.User(ctx), id); err != nil {
			return division, 0, err
		}
	}
	i := slices.IndexFunc(c.Rules.Divisions, func(d game.Division) bool {
		return slices.Contains(ticked, d.Name) && (c.Rules.Symmetric() || d.Role != opponent.Role)
	})
	if i < 0 {
		return division, 0, problem.New(problem.Invalid, "choose a division for your bot, and an opponent from the other side",
			"ボットの部門を選び、対戦相手は反対側の部門から選んでください")
	}
	if division = c.Rules.Divisions[i]; opponent.ID != 0 {
		return division, opponent.ID, nil
	}
	house, err := c.HouseOpponents(ctx, p.contests.Store.Queries, division)
	if err != nil {
		return division, 0, err
	}
	if len(house) == 0 || house[0] == 0 {
		return division, 0, problem.New(problem.Conflict, "the house bots are still being built; try again in a moment", "ハウスボットをビルド中です。少し待ってからもう一度お試しください")
	}
	return division, house[0], nil
}
