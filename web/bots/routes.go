// Package bots has the pages about what contestants own: a user, a bot, its versions and their source.
package bots

import (
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/account"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/losses"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

type pages struct {
	accounts *account.Service
	contests *services.Services
	cache    *cache.Cache
	records  *cache.Memo[recordsKey, []contest.Record]
	reports  *cache.Memo[reportKey, losses.Report]
}

// Routes adds the pages to a router.
func Routes(router chi.Router, accounts *account.Service, contests *services.Services, shared *cache.Cache) {
	p := pages{
		accounts: accounts, contests: contests, cache: shared,
		records: cache.NewMemo[recordsKey, []contest.Record](8192, 10*time.Minute), reports: cache.NewMemo[reportKey, losses.Report](128, time.Minute),
	}
	ui.Routes{
		"GET /users/{name}":               p.user,
		"GET /bots/{id}":                  p.overview,
		"GET /bots/{id}/matches":          p.matches,
		"GET /bots/{id}/opponents":        p.opponents,
		"GET /bots/{id}/diff":             ui.Heavy(p.diff),
		"POST /bots/{id}/withdraw":        p.withdraw,
		"GET /submissions/{id}":           ui.Heavy(p.submission),
		"GET /submissions/{id}/source":    ui.Heavy(p.source),
		"GET /submissions/{id}/download":  ui.Heavy(p.download),
		"POST /submissions/{id}/activate": p.activate,
		"POST /submissions/{id}/publish":  p.publish,

		"GET /bots/{id}/losses":                    ui.Heavy(p.losses),
		"POST /bots/{id}/rematches":                p.startRematch,
		"GET /bots/{id}/rematches/{rematch}":       p.rematch,
		"POST /bots/{id}/rematches/{rematch}/stop": p.stopRematch,
		"GET /following":                           p.following,
		"POST /bots/{id}/star":                     p.star,
		"POST /bots/{id}/unstar":                   p.unstar,
	}.AddTo(router)
}

func (p pages) withdraw(w http.ResponseWriter, r *http.Request) error {
	id := ui.PathID(r, "id")
	if err := p.contests.Submissions.Withdraw(r.Context(), ui.User(r.Context()), id); err != nil {
		return err
	}
	return ui.Redirect(w, r, parts.BotPath(id),
		locale.New("The bot is withdrawn. Reactivate a version to bring it back."))
}

func (p pages) activate(w http.ResponseWriter, r *http.Request) error {
	if err := p.contests.Submissions.Reactivate(r.Context(), ui.User(r.Context()), ui.PathID(r, "id")); err != nil {
		return err
	}
	return goBack(w, r, locale.New("That version now plays."))
}

func (p pages) publish(w http.ResponseWriter, r *http.Request) error {
	notice, known := map[string]locale.Text{
		"yes": locale.New("Anyone can now read that version's source."),
		"no":  locale.New("That version's source is now private."),
	}[r.PostForm.Get("public")]
	if !known {
		return problem.New(problem.Invalid, "say whether the source is to be public: yes or no")
	}
	if err := p.contests.Submissions.SetPublic(r.Context(), ui.User(r.Context()), ui.PathID(r, "id"), r.PostForm.Get("public") == "yes"); err != nil {
		return err
	}
	return goBack(w, r, notice)
}

// goBack returns to the page whose button changed a version, or to the version's own if the browser does not tell.
func goBack(w http.ResponseWriter, r *http.Request, notice locale.Text) error {
	if here := ui.VisitOf(r.Context()).Here; here.Path != "/" {
		return ui.Redirect(w, r, here.String(), notice)
	}
	return ui.Redirect(w, r, parts.SubmissionPath(ui.PathID(r, "id")), notice)
}
