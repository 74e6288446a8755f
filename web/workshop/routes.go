// Package workshop has the screen on which a bot is written: an editor beside the replay, the rules and the bot's stderr.
// The page is one form that works without scripts. With them, it saves as one types and plays in place.
package workshop

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/services"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/limit"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/web/cache"
	"github.com/botarena/botarena/web/parts"
	"github.com/botarena/botarena/web/ui"
)

// Pattern begins every route of the workshop.
const Pattern = "/contests/{slug}/workshop"

// A hidden tab closes its stream, so a user needs one for each window.
const streamsEach, streamsTotal = 32, 5000

type pages struct {
	contests *services.Services
	cache    *cache.Cache
	streams  *limit.Quota
}

// Routes adds the workshop to a router. Below the page, the fields "role" and "name" in the address choose the bot.
func Routes(router chi.Router, contests *services.Services, shared *cache.Cache) {
	p := pages{contests, shared, limit.NewQuota(streamsEach, streamsTotal)}
	ui.Routes{
		"GET /contests/{slug}/workshop":         ui.Heavy(p.show),
		"GET /contests/{slug}/workshop/file":    ui.Heavy(p.download),
		"GET /contests/{slug}/workshop/copy":    forScript(ui.Heavy(p.readCopy)),
		"GET /contests/{slug}/workshop/history": forScript(p.history),
		"GET /contests/{slug}/workshop/result":  forScript(p.result),
		"GET /contests/{slug}/workshop/rules":   forScript(p.rules),
		"GET /contests/{slug}/workshop/events":  forScript(p.events),
	}.AddTo(router)
	router.Post(Pattern, withBody(p.receive))
	router.Post(Pattern+"/copy", withBody(forScript(p.saveCopy)))
}

// withBody is ui.Handler for a handler that reads a large body by itself.
func withBody(handle ui.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, r); err != nil {
			ui.Fail(w, r, err)
		}
	}
}

// refusal is what the page's script gets in place of an error page.
type refusal struct {
	Message string `json:"message"`
	// Stale means that the script must merge the latest revision, and may then try again.
	Stale bool `json:"stale"`
	// LoggedOut may come with the status 404, since a private contest does not exist for a visitor.
	LoggedOut bool `json:"loggedOut"`
}

func forScript(handle ui.Handler) ui.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := handle(w, r)
		refused := problem.From(err)
		if refused == nil {
			return err
		}
		login := problem.From(checkLogin(r))
		message := ui.Sentence(r.Context(), cmp.Or(login, refused).Message)
		return sendJSON(w, refused.Kind.HTTPStatus(), refusal{Message: message, Stale: errors.Is(err, workshop.ErrStale), LoggedOut: login != nil})
	}
}

func sendJSON(w http.ResponseWriter, status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // A reader who has left needs no error page.
	return nil
}

func (p pages) contest(r *http.Request) (contest.Contest, error) {
	c, err := p.contests.Catalog.Contest(r.Context(), contest.Storable(ui.PathText(r, "slug")))
	return c, cmp.Or(err, checkLogin(r))
}

// checkLogin also keeps an open page from saving into the account of whoever logs in next.
func checkLogin(r *http.Request) error {
	if err := identity.RequireUser(ui.User(r.Context())); err != nil {
		return err
	}
	if user := r.URL.Query().Get("user"); user != "" && user != parts.ID(ui.UserID(r.Context())) {
		return problem.New(problem.Unauthorized, "this page was opened with another account; log in with that one")
	}
	return nil
}

func (p pages) desk(r *http.Request) (*workshop.Desk, error) {
	c, err := p.contest(r)
	if err != nil {
		return nil, err
	}
	query := r.URL.Query()
	// The same name now means another bot, whose revisions count apart.
	if owner := query.Get("owner"); owner != "" && owner != parts.ID(identity.OwnerIn(ui.User(r.Context()), c.ID)) {
		return nil, problem.New(problem.Conflict, "your team has changed since this page was opened; reload it")
	}
	role := query.Get("role")
	if division, err := c.Game.Division(query.Get("division")); err == nil && query.Get("division") != "" {
		role = cmp.Or(role, division.Role)
	}
	return p.contests.Workshop.Desk(r.Context(), ui.User(r.Context()), c, role, query.Get("name"))
}

// pathTo is the page of a desk's bot or, with a suffix such as "/copy", something below it. Fields are as for parts.Query.
func pathTo(d *workshop.Desk, suffix string, fields ...string) string {
	return botPath(d.Contest, d.Bot, suffix, fields...)
}

func botPath(c contest.Contest, bot contest.Bot, suffix string, fields ...string) string {
	role := bot.Role
	if c.Game.Symmetric() {
		role = ""
	}
	return parts.Query(parts.ContestPath(c.Slug)+"/workshop"+suffix, append([]string{"role", role, "name", bot.Name}, fields...)...)
}

func (p pages) events(w http.ResponseWriter, r *http.Request) error {
	d, err := p.desk(r)
	if err != nil {
		return err
	}
	client := limit.Client(r.Context(), ui.UserID(r.Context()))
	if err := p.streams.Take(client); err != nil {
		return err
	}
	defer p.streams.Return(client, 1)
	changes, cancel := p.contests.Live.Subscribe(d.Topic())
	defer cancel()
	ui.Stream(w, r, changes, func() int { return p.contests.Live.Audience(d.Topic()) })
	return nil
}
