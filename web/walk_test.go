package web_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web"
	"github.com/botarena/botarena/web/ui"
)

// access is the status that a visitor, another user, the owner and an admin get. A visitor's 303 leads to the login.
type access [4]int

var (
	everyone = access{200, 200, 200, 200}
	users    = access{303, 200, 200, 200}
	private  = access{403, 403, 200, 200}
	managers = access{401, 403, 303, 303}
	// unfilled is a user's form, sent empty.
	unfilled = access{401, 422, 422, 422}
	// noTeams is a change of teams in a contest where only organisers form them.
	noTeams = access{401, 403, 403, 403}
)

func all(status int) access { return access{status, status, status, status} }

// visit is one request to a route. The owner and the admin must find its secret, if it has one.
type visit struct {
	path   string
	want   access
	secret string
	form   []string
}

// visits has every route outside /admin, all of which is refused to all but admins.
func (s *site) visits(t *testing.T) map[string][]visit {
	compared := must(s.Contests.Comparisons.Start(t.Context(), s.owner, s.active, s.old))(t)
	var games []contest.Match
	s.Await("the comparison has played a game", func() (any, bool) {
		games = must(s.Contests.Matches.List(t.Context(), s.owner, contest.MatchFilter{ComparisonID: compared, Limit: 1}))(t)
		return games, len(games) > 0
	})
	privateGame := fmt.Sprint("/matches/", games[0].ID)
	check(t, s.Contests.Comparisons.Stop(t.Context(), s.owner, compared))
	comparison := fmt.Sprint("/comparisons/", compared)
	police := rowsOf(t, s.Server, "yard", "police", 0)[0]
	game := fmt.Sprint("/play/", must(s.Contests.Matches.StartGame(t.Context(), s.owner, police.BotID))(t))
	return map[string][]visit{
		"GET /":               {{want: everyone}},
		"GET /viewers/{hash}": {{path: "/viewers/unknown", want: all(404)}},
		"GET /queue":          {{want: everyone}},
		"GET /events":         {{path: "/events?topic=submission:$broken", want: everyone}},
		"GET /robots.txt":     {{want: everyone}},
		"GET /favicon.ico":    {{want: all(302)}},
		"GET /static/*":       {{path: "/static/any/css/site.css", want: everyone}},

		"GET /guide":                  {{want: everyone}},
		"GET /guide/{page}":           {{path: "/guide/workshop", want: everyone}, {path: "/guide/deploying", want: all(404)}},
		"GET /guide/images/{picture}": {{path: "/guide/images/workshop.png", want: everyone}},

		"GET /register":                     {{want: everyone}},
		"POST /register":                    {{want: all(422)}},
		"GET /login":                        {{want: everyone}},
		"POST /login":                       {{want: all(401)}},
		"POST /logout":                      {{want: all(303)}},
		"POST /login/github":                {{want: all(404)}},
		"GET /login/github/callback":        {{want: all(404)}},
		"POST /login/school":                {{want: all(404)}},
		"GET /login/school/callback":        {{want: all(404)}},
		"POST /settings/school/unlink":      {{want: access{401, 303, 303, 303}}},
		"GET /reset/{secret}":               {{path: "/reset/guess", want: all(404)}},
		"POST /reset/{secret}":              {{path: "/reset/guess", want: all(404)}},
		"GET /settings":                     {{want: users}},
		"POST /settings/password":           {{want: unfilled}},
		"POST /settings/tokens":             {{want: access{401, 200, 200, 200}}},
		"POST /settings/tokens/{id}/revoke": {{path: "/settings/tokens/1/revoke", want: access{401, 404, 404, 404}}},
		"POST /settings/github/unlink":      {{want: access{401, 303, 303, 303}}},
		"POST /settings/delete":             {{want: unfilled}},

		"GET /contests/{slug}":                                    {{want: everyone}},
		"GET /contests/{slug}/rules":                              {{want: everyone}},
		"GET /contests/{slug}/public/{file}":                      {{path: "/contests/yard/public/board.txt", want: everyone}},
		"GET /contests/{slug}/starters/{language}":                {{path: "/contests/pacman/starters/go", want: everyone}},
		"GET /contests/{slug}/leaderboard":                        {{want: all(303)}},
		"GET /contests/{slug}/leaderboard/{division}":             {{want: everyone}},
		"GET /contests/{slug}/leaderboard/{division}/me":          {{want: all(303)}},
		"GET /contests/{slug}/leaderboard/{division}/events":      {{want: everyone}},
		"GET /contests/{slug}/leaderboard/{division}/export.csv":  {{want: everyone}},
		"GET /contests/{slug}/leaderboard/{division}/export.json": {{want: everyone}},
		"GET /contests/{slug}/runs":                               {{want: everyone}},
		"GET /contests/{slug}/runs/{run}":                         {{want: everyone}},
		"GET /contests/{slug}/runs/{run}/matches.csv":             {{want: access{303, 403, 403, 200}}},
		"GET /contests/{slug}/runs/{run}/matches.json":            {{want: access{303, 403, 403, 200}}},
		"GET /contests/{slug}/runs/{run}/bracket":                 {{want: all(404)}},
		"GET /contests/{slug}/show":                               {{want: everyone}},
		"GET /contests/{slug}/show/frames":                        {{want: all(404)}},
		"GET /contests/{slug}/matches":                            {{want: everyone}},
		"GET /contests/{slug}/try":                                {{path: "/contests/pacman/try?submission=$broken", want: users}},
		"POST /contests/{slug}/try":                               {{want: unfilled}},
		"GET /contests/{slug}/submit":                             {{path: "/contests/pacman/submit?from=$active", want: users}},
		"POST /contests/{slug}/submit": {
			{want: unfilled},
			{want: access{401, 403, 422, 422}, form: []string{"origin", "kept", "from", "$active"}},
			{want: access{401, 403, 422, 422}, form: []string{"source", "x", "owner", ownerName}},
		},

		"GET /welcome/{secret}":                    {{path: "/welcome/guess", want: all(404)}},
		"POST /welcome/{secret}":                   {{path: "/welcome/guess", want: all(404)}},
		"GET /contests/{slug}/teams":               {{want: everyone}},
		"POST /contests/{slug}/teams":              {{want: noTeams}},
		"POST /contests/{slug}/teams/leave":        {{want: noTeams}},
		"POST /contests/{slug}/teams/invite":       {{want: noTeams}},
		"POST /contests/{slug}/teams/uninvite":     {{want: noTeams}},
		"POST /contests/{slug}/teams/{id}/accept":  {{want: noTeams}},
		"POST /contests/{slug}/teams/{id}/decline": {{want: noTeams}},

		"GET /contests/{slug}/questions":              {{want: everyone}},
		"POST /contests/{slug}/questions":             {{want: unfilled}},
		"POST /contests/{slug}/questions/{id}/answer": {{want: access{401, 403, 403, 422}}},
		"POST /contests/{slug}/questions/{id}/delete": {{want: access{401, 403, 403, 404}}},
		"POST /contests/{slug}/news/read":             {{want: all(303)}},
		"GET /contests/{slug}/pictures/{picture}":     {{want: all(404)}},
		"GET /pictures/{picture}":                     {{want: all(404)}},
		"GET /join/{slug}":                            {{want: everyone}},
		"POST /join/{slug}":                           {{want: access{401, 303, 303, 303}}},

		"GET /contests/{slug}/workshop": {
			{want: users},
			{path: "/contests/pacman/workshop?bot=$bot", want: access{303, 403, 200, 403}},
			{path: "/contests/pacman/workshop?from=$active&match=$match", want: users},
		},
		"POST /contests/{slug}/workshop": {
			{want: unfilled},
			{want: access{401, 403, 303, 303}, form: []string{"restore", "version:$active"}},
		},
		"GET /contests/{slug}/workshop/copy":    {{want: access{401, 200, 200, 200}}},
		"POST /contests/{slug}/workshop/copy":   {{want: unfilled}},
		"GET /contests/{slug}/workshop/file":    {{path: "/contests/yard/workshop/file?file=main.cpp", want: users}},
		"GET /contests/{slug}/workshop/history": {{want: access{401, 200, 200, 200}}},
		"GET /contests/{slug}/workshop/rules":   {{want: access{401, 200, 200, 200}}},
		"GET /contests/{slug}/workshop/events":  {{want: access{401, 200, 200, 200}}},
		"GET /contests/{slug}/workshop/result":  {{path: "/contests/pacman/workshop/result?match=$match", want: access{401, 200, 200, 200}}},

		"GET /users/{name}":              {{path: ui.UserPath(ownerName), want: everyone}},
		"GET /bots/{id}":                 {{path: "/bots/$bot", want: everyone}},
		"GET /bots/{id}/matches":         {{path: "/bots/$bot/matches", want: everyone}},
		"GET /bots/{id}/opponents":       {{path: "/bots/$bot/opponents", want: everyone}},
		"GET /bots/{id}/diff":            {{path: "/bots/$bot/diff?old=$active&new=$broken", want: private, secret: secretSource}},
		"POST /bots/{id}/withdraw":       {{path: "/bots/$bot/withdraw", want: managers}},
		"GET /submissions/{id}":          {{path: "/submissions/$broken", want: everyone, secret: secretLog}},
		"GET /submissions/{id}/source":   {{path: "/submissions/$active/source", want: private, secret: secretSource}},
		"GET /submissions/{id}/download": {{path: "/submissions/$active/download", want: private, secret: secretSource}},

		"POST /submissions/{id}/activate": {{path: "/submissions/$active/activate", want: managers}},
		"POST /submissions/{id}/publish": {
			{path: "/submissions/$old/publish", want: access{401, 403, 303, 403}, form: []string{"public", "yes"}},
			{path: "/submissions/$old/publish", want: managers, form: []string{"public", "no"}},
		},

		"GET /matches":           {{want: everyone}},
		"GET /matches/{id}":      {{path: "/matches/$match", want: everyone}, {path: privateGame, want: private}},
		"GET /matches/{id}/live": {{path: "/matches/$match/live", want: everyone}, {path: privateGame + "/live", want: private}},
		"GET /matches/{id}/frames": {
			{path: "/matches/$match/frames", want: everyone, secret: secretStderr},
			{path: "/matches/$match/frames?teaser=1", want: everyone},
			{path: privateGame + "/frames", want: private, secret: secretStderr},
			{path: privateGame + "/frames?teaser=1", want: private},
		},
		"GET /matches/{id}/download":      {{path: "/matches/$match/download", want: everyone, secret: secretStderr}, {path: privateGame + "/download", want: private}},
		"GET /matches/{id}/input/{seat}":  {{path: "/matches/$match/input/$seat", want: everyone}, {path: privateGame + "/input/1", want: private}},
		"GET /matches/{id}/stderr/{seat}": {{path: "/matches/$match/stderr/$seat", want: private, secret: secretStderr}, {path: privateGame + "/stderr/1", want: private}},

		"GET /matches/{id}/theatre":     {{path: "/matches/$match/theatre", want: everyone}, {path: privateGame + "/theatre", want: private}},
		"GET /matches/{id}/embed":       {{path: "/matches/$match/embed", want: everyone}, {path: privateGame + "/embed", want: all(403)}},
		"GET /matches/{id}/picture.png": {{path: "/matches/$match/picture.png", want: everyone}, {path: privateGame + "/picture.png", want: all(403)}},

		"GET /contests/{slug}/leaderboard/{division}/picture.png": {{want: everyone}},
		"GET /contests/{slug}/channel":                            {{want: everyone}},
		"GET /contests/{slug}/channel/programme":                  {{want: everyone}},

		"GET /bots/{id}/losses":                    {{path: "/bots/$bot/losses", want: everyone}},
		"POST /bots/{id}/rematches":                {{path: "/bots/$bot/rematches", want: access{401, 403, 409, 403}, form: []string{"submission", "$broken"}}},
		"GET /bots/{id}/rematches/{rematch}":       {{path: "/bots/$bot/rematches/1", want: access{303, 403, 404, 404}}},
		"POST /bots/{id}/rematches/{rematch}/stop": {{path: "/bots/$bot/rematches/1/stop", want: access{401, 403, 404, 404}}},
		"POST /matches/{id}/continue":              {{path: "/matches/$match/continue", want: access{401, 403, 422, 403}, form: []string{"seat", "$seat"}}},
		"GET /following":                           {{want: users}},
		"POST /bots/{id}/star":                     {{path: "/bots/$bot/star", want: access{401, 303, 303, 303}}},
		"POST /bots/{id}/unstar":                   {{path: "/bots/$bot/unstar", want: access{401, 303, 303, 303}}},

		"GET /bots/{id}/compare":      {{path: "/bots/$bot/compare", want: access{303, 403, 200, 200}}},
		"POST /bots/{id}/compare":     {{path: "/bots/$bot/compare", want: access{401, 403, 422, 422}}},
		"GET /comparisons/{id}":       {{path: comparison, want: access{303, 403, 200, 200}}},
		"POST /comparisons/{id}/stop": {{path: comparison + "/stop", want: managers}},
		"GET /play":                   {{want: everyone}},
		"POST /bots/{id}/play":        {{path: "/bots/$bot/play", want: unfilled}},
		"GET /play/{id}":              {{path: game, want: access{303, 403, 200, 403}}},
		"GET /play/{id}/position":     {{path: game + "/position", want: access{401, 403, 200, 403}}},
		"POST /play/{id}/moves":       {{path: game + "/moves", want: access{401, 403, 409, 403}}},
		"POST /play/{id}/abandon":     {{path: game + "/abandon", want: access{401, 403, 303, 403}}},
	}
}

func (s *site) readers() [4]*identity.User { return [4]*identity.User{nil, s.other, s.owner, s.Admin} }

var readerNames = [4]string{"a visitor", "another user", "the owner", "an admin"}

// routesOf lists the site's routes, those that only read first.
func routesOf(t *testing.T, s *servertest.Server) (routes []string) {
	router := must(web.New(web.Config{Accounts: s.Accounts, Contests: s.Contests}))(t)
	check(t, chi.Walk(router, func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		routes = append(routes, method+" "+pattern)
		return nil
	}))
	slices.Sort(routes)
	return routes
}

var parameter = regexp.MustCompile(`\{\w+\}`)

func (s *site) fill(pattern, otherwise string) string {
	return parameter.ReplaceAllLiteralString(strings.NewReplacer("{slug}", "pacman", "{division}", "wood2", "{run}", "$run").Replace(pattern), otherwise)
}

func (s *site) walk(t *testing.T) {
	visits := s.visits(t)
	for _, route := range append(routesOf(t, s.Server), "GET "+web.QueueUIPath, "POST "+web.QueueUIPath+"/api/jobs/retry") {
		method, pattern, _ := strings.Cut(route, " ")
		listed := visits[route]
		if strings.HasPrefix(pattern, "/admin") {
			// What admins can do there is the subject of TestOrganising and TestFinals.
			listed = []visit{{want: access{map[string]int{"GET": 303, "POST": 401}[method], 403, 403, 0}}}
			if strings.HasPrefix(pattern, "/admin/reruns/") {
				listed = []visit{{want: all(404)}} // there is none: TestPrivacy has one
			}
		}
		if len(listed) == 0 {
			t.Errorf("say in visits who may use %s", route)
		}
		for _, v := range listed {
			s.visitAsAll(t, method, s.path(cmp.Or(v.path, s.fill(pattern, "1"))), v)
		}
		delete(visits, route)
	}
	if len(visits) > 0 {
		t.Errorf("there are no routes %q", slices.Sorted(maps.Keys(visits)))
	}
}

func (s *site) visitAsAll(t *testing.T, method, path string, v visit) {
	form := make([]string, len(v.form))
	for i, field := range v.form {
		form[i] = s.path(field)
	}
	for i, reader := range s.readers() {
		if v.want[i] == 0 {
			continue
		}
		var got answer
		if c := newClient(t, s.Server, reader); method == http.MethodGet {
			got = c.get(path)
		} else {
			got = c.post(path, form...)
		}
		if got.status != v.want[i] {
			t.Errorf("%s as %s: status %d, want %d", got.request, readerNames[i], got.status, v.want[i])
		}
		if reader == nil && v.want[0] != v.want[2] && got.status == http.StatusSeeOther && !strings.HasPrefix(got.location, "/login") {
			t.Errorf("%s sends a visitor to %s", got.request, got.location)
		}
		if reader == nil || reader == s.other {
			keepsSecrets(got, readerNames[i])
		} else if !strings.Contains(got.body, v.secret) {
			t.Errorf("%s does not show %s to %s", got.request, v.secret, readerNames[i])
		}
	}
}

func keepsSecrets(a answer, reader string) {
	for _, secret := range []string{secretSource, secretLog, secretStderr} {
		if strings.Contains(a.body, secret) {
			a.t.Errorf("%s shows %s to %s", a.request, secret, reader)
		}
	}
}

// variable is what differs between two addresses of one shape.
var variable = regexp.MustCompile(`\b\d+\b|wood\d|bronze|silver|gold|legend|(starter=|starters/|starter%3D|file=|\?next=).*`)

// crawl follows the links from some pages, one of each shape, and returns how many shapes it found.
// No link may lead to a refusal.
func (c *client) crawl(reader string, inspect func(answer), queue ...string) int {
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		got := c.get(queue[0])
		if got.status >= http.StatusBadRequest {
			c.t.Errorf("%s as %s: status %d", got.request, reader, got.status)
		}
		inspect(got)
		for _, link := range append(linksOf(got), got.location) {
			to := must(must(url.Parse(queue[0]))(c.t).Parse(link))(c.t)
			shape := variable.ReplaceAllString(to.RequestURI(), "N")
			if to.Scheme == "" && !seen[shape] && !to.Query().Has("lang") && !strings.HasPrefix(to.Path, web.QueueUIPath) {
				seen[shape], queue = true, append(queue, to.RequestURI())
			}
		}
	}
	return len(seen)
}

// crawl follows the links from the home page as each reader.
func (s *site) crawl(t *testing.T) {
	for i, reader := range s.readers() {
		c := newClient(t, s.Server, reader)
		c.header.Set("Accept-Language", []string{"en", "ja"}[i%2])
		inspect := func(page answer) {
			if reader == nil || reader == s.other {
				keepsSecrets(page, readerNames[i])
			}
		}
		own := []string{s.path("/bots/$bot"), s.path("/submissions/$broken"), s.path("/matches/$match"), ui.UserPath(ownerName)}
		if found := c.crawl(readerNames[i], inspect, append(own, "/")...); found < 50 {
			t.Errorf("%s found only %d kinds of address", readerNames[i], found)
		}
	}
}

// linksOf returns what a page links to or loads, and checks that no user's text has become part of its markup.
func linksOf(page answer) (links []string) {
	if !strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
		return nil
	}
	saved := page.header.Get("Content-Disposition") != ""
	if policy := page.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		page.t.Errorf("%s has the policy %q", page.request, policy)
	}
	if strings.Contains(page.body, "%!") && !saved {
		page.t.Errorf("%s has a text that was badly formatted", page.request)
	}
	for _, element := range page.elements() {
		_, hasSource := attribute(element, "src")
		if element.Data == "xss" || !saved && (element.Data == "style" || element.Data == "script" && !hasSource) {
			page.t.Errorf("%s has a <%s>", page.request, element.Data)
		}
		for _, a := range element.Attr {
			if a.Key == "style" || strings.HasPrefix(a.Key, "on") || strings.HasPrefix(a.Val, "javascript:") {
				page.t.Errorf("%s has <%s %s=%q>", page.request, element.Data, a.Key, a.Val)
			}
			if slices.Contains([]string{"href", "src", "data-frames", "data-viewer", "data-live"}, a.Key) {
				links = append(links, a.Val)
			}
		}
	}
	return links
}

// nonsense puts odd values in each address, and in each field that a page reads. None may be the server's fault.
func (s *site) nonsense(t *testing.T) {
	c := newClient(t, s.Server, s.owner)
	var paths []string
	for _, odd := range []string{"-1", "9223372036854775807", "%FF", "..%2F%27"} {
		for _, route := range routesOf(t, s.Server) {
			if pattern, reads := strings.CutPrefix(route, "GET "); reads && parameter.MatchString(pattern) && !strings.HasPrefix(pattern, "/admin") {
				paths = append(paths, parameter.ReplaceAllLiteralString(pattern, odd), s.fill(pattern, odd))
			}
		}
		for page, fields := range map[string]string{
			"/contests/pacman/leaderboard/wood2": "page run q language",
			"/contests/pacman/try":               "submission opponent seat1 seat2 league",
			"/contests/pacman/submit":            "from starter choice opponent owner",
			"/contests/pacman/workshop":          "bot from match role name file opponent seat seed division players",
			"/contests/pacman/workshop/result":   "match wait",
			"/bots/$bot/matches":                 "submission result opponent against run before",
			"/bots/$bot/opponents":               "page",
			"/bots/$bot/diff":                    "old new",
			"/submissions/$active":               "with",
			"/submissions/$active/source":        "file",
		} {
			for field := range strings.FieldsSeq(fields) {
				paths = append(paths, page+"?"+field+"="+odd)
			}
		}
		paths = append(paths, "/matches/$match/input/"+odd, "/matches/$match/stderr/"+odd)
	}
	for _, path := range slices.Compact(paths) {
		if got := c.get(s.path(path)); got.status >= http.StatusInternalServerError {
			t.Errorf("%s: status %d", got.request, got.status)
		}
	}
	c.get("/matches?before=%00").is(422)
	c.get("/no/such/page").is(404).says("There is no page at this address")
	if got := c.get("/matches/").is(301); got.location != "/matches" {
		t.Errorf("a trailing slash leads to %s", got.location)
	}
}
