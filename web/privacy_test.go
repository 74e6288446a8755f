package web_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/grades"
	"github.com/botarena/botarena/internal/contest/participants"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/remote"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/terminal"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/parts"
)

// Every name and text in the private contest begins with hush, so one search finds a leak of any.
const (
	hush        = "hush"
	hushSlug    = "hush-class"
	hushStudent = "hush-student"
	hushCode    = "hush-code"
)

// privateSite has a private contest with one of everything in it, beside a public one of the same game.
type privateSite struct {
	*servertest.Server
	class contest.Contest
	// The rival organises the public contest, and the stranger has a bot there.
	teacher, student, rival, stranger *identity.User
	// ids are those of the private contest's things, by the part of an address that comes before them.
	ids map[string]int64
	// waiting is a submission that no worker takes.
	waiting, publicBot, publicVersion int64
}

func startPrivateSite(t *testing.T) *privateSite {
	ctx := t.Context()
	s := &privateSite{Server: servertest.Start(t, servertest.Options{Games: []string{"yard"}, NoWorker: true})}
	stopWorker := s.AddWorker()
	settings := contest.DefaultSettings(s.Contest("yard").Game)
	settings.Title, settings.Description, settings.InviteCode = "hush title", "hush description", hushCode
	settings.Visibility, settings.LadderGames = contest.Private, servertest.LadderGames
	s.class = must(s.Contests.Settings.Create(ctx, s.Admin, hushSlug, "yard", settings))(t)
	s.teacher, s.student, s.rival, s.stranger = s.User("teacher"), s.User(hushStudent), s.User("rival"), s.User("stranger")
	check(t, s.Contests.Settings.AddOrganiser(ctx, s.Admin, s.class, "teacher"))
	check(t, s.Contests.Settings.AddOrganiser(ctx, s.Admin, s.Contest("yard"), "rival"))
	s.Exec(`UPDATE users SET created_for = $1 WHERE id = $2`, s.class.ID, s.student.ID)
	check(t, s.Contests.Settings.Join(ctx, s.student, s.class, hushCode))
	s.teacher, s.student, s.rival = s.reload(t, s.teacher), s.reload(t, s.student), s.reload(t, s.rival)
	check(t, s.Contests.Settings.Announce(ctx, s.teacher, s.class, "hush announcement"))

	question := must(s.Contests.Questions.Ask(ctx, s.student, s.class, "hush question"))(t)
	check(t, s.Contests.Questions.Answer(ctx, s.teacher, s.class, question, "hush answer", true))
	must(s.Contests.Pictures.Add(ctx, s.teacher, s.class, []byte("GIF89a hush picture")))(t)

	starter := s.Starter("yard", "python")
	s.publicVersion = s.Submit(s.stranger, "yard", "mrx", "plain", starter)
	old := s.Ranked(s.Submit(s.student, hushSlug, "mrx", "hush-bot", starter+"# hush first\n"))
	active := s.Ranked(s.Submit(s.student, hushSlug, "mrx", "hush-bot", starter+"# hush source\n"))
	check(t, s.Contests.Submissions.SetPublic(ctx, s.student, active.ID, true))
	s.publicBot = s.Ranked(s.publicVersion).BotID
	s.Settle()
	played := must(s.Contests.Matches.List(ctx, s.student, contest.MatchFilter{SubmissionID: active.ID, Kind: contest.LadderMatch, Limit: 1}))(t)[0]
	stopWorker()

	rerun := contest.RerunRequest{Divisions: []string{"mrx", "police"}, Format: contest.RoundRobin, SeedsPerPair: 1}
	s.ids = map[string]int64{
		"bots": active.BotID, "submissions": active.ID, "matches": played.ID, "runs": played.RunID,
		"comparisons": must(s.Contests.Comparisons.Start(ctx, s.student, active.ID, old.ID))(t),
		"play":        must(s.Contests.Matches.StartGame(ctx, s.student, active.BotID))(t),
		"reruns":      must(s.Contests.Reruns.Start(ctx, s.teacher, s.class, rerun))(t).ID,
	}
	reference := grades.ReferenceRequest{Name: "hush-reference", Role: "police", Files: source.Files{"main.py": []byte(starter)}, Seeds: 1}
	s.ids["references"] = must(s.Contests.Grades.AddReference(ctx, s.teacher, s.class, reference))(t)
	roster := participants.File{Content: []byte("name,real name,student id,team\nhush-unused,hush real name,hush-17,hush-team\n")}
	must(s.Contests.Participants.Import(ctx, s.teacher, s.class, roster, ""))(t)
	s.ids["human-games"] = s.ids["play"]
	s.waiting = s.Submit(s.student, hushSlug, "mrx", "hush-waiting", starter+"# hush waiting\n")
	return s
}

func (s *privateSite) reload(t *testing.T, user *identity.User) *identity.User {
	return must(s.Store.UserByID(t.Context(), user.ID))(t)
}

// as returns a client that pages and the API both know as a user, or as a visitor.
func (s *privateSite) as(t *testing.T, user *identity.User) *client {
	c := newClient(t, s.Server, user)
	if user != nil {
		c.header.Set("Authorization", "Bearer "+must(s.Accounts.CreateToken(t.Context(), user, ""))(t))
	}
	return c
}

func (s *privateSite) outsiders(t *testing.T) map[string]*client {
	return map[string]*client{"a visitor": s.as(t, nil), "a user": s.as(t, s.stranger), "another contest's organiser": s.as(t, s.rival)}
}

// allRoutes lists the routes of the site's router and the calls of the API's document.
func allRoutes(t *testing.T, s *servertest.Server) []string {
	var document struct{ Paths map[string]map[string]any }
	check(t, json.Unmarshal([]byte(newClient(t, s, nil).get(wire.Prefix+"/openapi.json").is(200).body), &document))
	routes := routesOf(t, s)
	for path, methods := range document.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+wire.Prefix+path)
		}
	}
	slices.Sort(routes)
	return routes
}

// fillRoute gives a pattern's parameters values: a contest's slug, a user's name, and for each id what idOf says of the word before it.
func fillRoute(pattern, slug, name string, idOf func(collection string) int64) string {
	usual := map[string]string{"{slug}": slug, "{name}": name, "{division}": "mrx", "{language}": "python", "{game}": "yard", "{file}": "board.txt"}
	segments := strings.Split(pattern, "/")
	for i, segment := range segments {
		if parameter.MatchString(segment) {
			segments[i] = cmp.Or(usual[segment], fmt.Sprint(cmp.Or(idOf(segments[i-1]), 1)))
		}
	}
	return strings.Join(segments, "/")
}

// inside fills a pattern with the private contest's things, and nowhere with things that do not exist.
func (s *privateSite) inside(pattern string) string {
	return fillRoute(pattern, hushSlug, hushStudent, func(collection string) int64 { return s.ids[collection] })
}

func (s *privateSite) nowhere(pattern string) string {
	return fillRoute(pattern, "absent", "absent", func(collection string) int64 { return min(s.ids[collection], 1) * 999_999 })
}

// asking is a query that offers the private contest's things to every field that a page or a call reads.
func (s *privateSite) asking() (queries []string) {
	for collection, fields := range map[string]string{
		"submissions": "submission from with old new opponent opponent_submission seat1 seat2", "bots": "bot against opponent opponent_bot",
		"runs": "run", "matches": "match",
	} {
		for field := range strings.FieldsSeq(fields) {
			queries = append(queries, fmt.Sprint(field, "=", s.ids[collection]))
		}
	}
	return append(queries, "contest="+hushSlug, "owner="+hushStudent)
}

func (c *client) request(method, path string) answer {
	c.t.Helper()
	if strings.HasPrefix(path, wire.Prefix) {
		return c.send(method, path, "application/json", strings.NewReader("{}"))
	}
	return c.send(method, path, "application/x-www-form-urlencoded", nil)
}

// keepsQuiet checks that an answer holds nothing of the private contest but what its own address said.
func keepsQuiet(a answer, reader string) {
	a.t.Helper()
	all := a.body + fmt.Sprint(a.header)
	for _, echoed := range []string{hushSlug, hushStudent} {
		if strings.Contains(a.request, echoed) {
			all = strings.ReplaceAll(all, echoed, "")
		}
	}
	if at := strings.Index(all, hush); at >= 0 {
		a.t.Errorf("%s shows %s this: %q", a.request, reader, all[max(0, at-80):min(len(all), at+80)])
	}
}

func TestPrivacy(t *testing.T) {
	t.Parallel()
	s := startPrivateSite(t)
	t.Run("insiders see it", s.insidersSeeIt)
	t.Run("no route tells an outsider from a contest that does not exist", s.walkAsOutsiders)
	t.Run("no list or query shows it", s.searchAsOutsiders)
	t.Run("nothing of it unfolds or embeds", s.sharesNothing)
	t.Run("its streams are silent for outsiders", s.streams)
	t.Run("an organiser has their contest and nothing else", s.organiserRights)
	t.Run("unlisted is open and in no list", s.unlisted)
	t.Run("it can be deleted with all that is in it", s.deleted)
}

// leaderboardCommand asks for the contest's leaderboard as `botarena leaderboard` does, with a search that prints nothing.
func (s *privateSite) leaderboardCommand(t *testing.T, token string) error {
	session := must(remote.Open(remote.Settings{Server: s.URL, Token: token, JSON: true}, terminal.Standard()))(t)
	return session.Leaderboard(t.Context(), remote.Board{Contest: hushSlug, Search: "nobody"})
}

// insidersSeeIt comes first, so that whatever is cached holds the private contest when the outsiders come.
func (s *privateSite) insidersSeeIt(t *testing.T) {
	student := s.as(t, s.student)
	for _, path := range []string{
		"/", "/queue", "/matches", "/play", "/users/" + hushStudent, "/contests/" + hushSlug + "/leaderboard/mrx", s.inside("/matches/{id}/frames?teaser=1"),
		wire.Prefix + "/contests", wire.Prefix + "/matches", wire.Prefix + "/queue", wire.Prefix + "/users/" + hushStudent + "/bots",
	} {
		if got := student.get(path).is(200); !strings.Contains(strings.ReplaceAll(got.body, hushStudent+"</bdi></summary>", ""), hush) {
			t.Errorf("%s shows a participant nothing of their contest", got.request)
		}
	}
	if page := student.get("/contests/" + hushSlug); len(page.where("data-live", "")) == 0 || len(page.where("data-shared", "")) > 0 {
		t.Error("a participant's page must refresh itself with their own login")
	}
	newClient(t, s.Server, nil).post("/login", "name", hushStudent, "password", servertest.Password).is(303)
	check(t, s.leaderboardCommand(t, must(s.Accounts.CreateToken(t.Context(), s.student, ""))(t)))
	if s.leaderboardCommand(t, "botarena_stale") == nil {
		t.Error("the command line finds a private contest without a login")
	}
}

func (s *privateSite) walkAsOutsiders(t *testing.T) {
	outsiders, walked := s.outsiders(t), 0
	for _, route := range allRoutes(t, s.Server) {
		method, pattern, _ := strings.Cut(route, " ")
		if s.inside(pattern) == s.nowhere(pattern) {
			continue // it names nothing of a contest
		}
		walked++
		for reader, c := range outsiders {
			got, absent := c.request(method, s.inside(pattern)), c.request(method, s.nowhere(pattern))
			keepsQuiet(got, reader)
			gotText := strings.NewReplacer(hushSlug, "absent", hushStudent, "absent").Replace(got.text())
			if got.status != absent.status || gotText != absent.text() {
				t.Errorf("%s as %s: %d %.300q, but for what does not exist: %d %.300q", got.request, reader, got.status, gotText, absent.status, absent.text())
			}
			// A page may ask a visitor to log in first, and an account's own routes are for admins.
			asksForLogin := reader == "a visitor" && !strings.HasPrefix(pattern, wire.Prefix) && (got.status == 303 || got.status == 401)
			if got.status != http.StatusNotFound && !asksForLogin && !strings.Contains(pattern, "{name}") && !strings.HasPrefix(pattern, "/join/") {
				t.Errorf("%s as %s: status %d, want 404", got.request, reader, got.status)
			}
		}
	}
	if walked < 100 {
		t.Errorf("only %d routes name something of a contest", walked)
	}
}

// searchAsOutsiders reads every route as it is for the public contest, plain and with the private one's ids in its query.
func (s *privateSite) searchAsOutsiders(t *testing.T) {
	public := map[string]int64{"bots": s.publicBot, "submissions": s.publicVersion}
	outsiders := s.outsiders(t)
	for _, route := range append(allRoutes(t, s.Server), "GET /metrics") {
		pattern, reads := strings.CutPrefix(route, "GET ")
		if !reads || pattern == "/events" {
			continue
		}
		path := fillRoute(pattern, "yard", "stranger", func(collection string) int64 { return public[collection] })
		for reader, c := range outsiders {
			keepsQuiet(c.get(path), reader)
		}
		if plain := outsiders["a user"].get(path); plain.status != http.StatusNotFound && !strings.HasSuffix(path, ".json") {
			for _, query := range s.asking() {
				keepsQuiet(outsiders["a user"].get(path+"?"+query), "a user")
			}
		}
	}
	for reader, c := range outsiders {
		keepsQuiet(c.get("/users/house").is(200), reader)
		c.get("/users/" + hushStudent).is(404)
		c.get("/users/hush-unused").is(404)
		var queue wire.Queue
		check(t, json.Unmarshal([]byte(c.get(wire.Prefix+"/queue").body), &queue))
		if len(queue.Submissions) > 0 || queue.Matches > 0 {
			t.Errorf("%s sees the queue %+v", reader, queue)
		}
	}
	outsiders["a visitor"].get("/metrics").says("botarena_pending_submissions 0")

	// A shared refresh is a visitor's even with a participant's cookie, since its answer is kept for others.
	student := s.as(t, s.student)
	student.header.Set("Botarena-Refresh", "shared")
	keepsQuiet(student.get("/").is(200), "the shared cache")
	keepsQuiet(student.get("/queue").is(200), "the shared cache")
	student.get("/contests/" + hushSlug).is(404)
}

// listen opens a stream, and returns its events after the first. The channel closes when the stream ends.
func (c *client) listen(topics ...string) <-chan string {
	request := must(http.NewRequestWithContext(c.t.Context(), http.MethodGet, c.site+parts.Events(topics...), nil))(c.t)
	response := must(c.http.Do(request))(c.t) //nolint:bodyclose // closed below
	lines := bufio.NewScanner(response.Body)
	next := func() bool {
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), "data:") {
				return true
			}
		}
		return false
	}
	next()
	events := make(chan string, 100)
	go func() {
		defer response.Body.Close()
		defer close(events)
		for next() {
			events <- lines.Text()
		}
	}()
	return events
}

func (s *privateSite) streams(t *testing.T) {
	changed := []string{
		topic.Contest.Of(s.class.ID), topic.Labels.Of(s.class.ID), topic.Standings.Of(s.ids["runs"]), topic.Match.Of(s.ids["play"]),
		topic.Comparison.Of(s.ids["comparisons"]), topic.Rerun.Of(s.ids["reruns"]),
	}
	followed := append(slices.Clone(changed), topic.Queue, topic.Submission.Of(s.waiting))
	outsider := s.as(t, s.stranger).listen(append(slices.Clone(followed), topic.QueueOf(s.class.ID))...)
	student, insiders := s.as(t, s.student), map[string]<-chan string{}
	for _, name := range followed {
		insiders[name] = student.listen(name)
	}
	check(t, s.Store.Notify(t.Context(), changed...))
	check(t, s.Store.AddSteps(t.Context(), s.waiting, contest.Note("It is being built")))
	for name, events := range insiders {
		select {
		case <-events:
		case <-time.After(time.Minute):
			t.Fatalf("a participant heard nothing of %s", name)
		}
	}
	// This ends every stream, so whatever the outsider was sent has arrived before the end.
	check(t, s.Store.Notify(t.Context(), topic.Access))
	select {
	case event, open := <-outsider:
		if open {
			t.Errorf("an outsider heard %q", event)
		}
	case <-time.After(time.Minute):
		t.Error("a stream outlived a change of who may see what")
	}
}

func (s *privateSite) organiserRights(t *testing.T) {
	teacher, student := s.as(t, s.teacher), s.as(t, s.student)
	for _, route := range allRoutes(t, s.Server) {
		method, pattern, _ := strings.Cut(route, " ")
		if !strings.HasPrefix(pattern, "/admin") {
			continue
		}
		path := s.inside(pattern)
		student.request(method, path).is(403)
		if path == s.nowhere(pattern) {
			teacher.request(method, path).is(403)
		} else if strings.Contains(pattern, "{slug}") {
			teacher.request(method, strings.Replace(path, hushSlug, "yard", 1)).is(403)
		}
	}
	teacher.get(fmt.Sprint("/admin/bots/", s.publicBot)).is(403)
	teacher.get(fmt.Sprint("/submissions/", s.publicVersion, "/source")).is(403)
	teacher.get(fmt.Sprint("/submissions/", s.waiting, "/source")).is(200).says("hush waiting")
	teacher.post("/contests/"+hushSlug+"/submit", "source", s.Starter("yard", "python"), "bot", "b", "division", "mrx", "owner", "stranger").
		is(422).says("not a participant")
	teacher.send(http.MethodPatch, wire.Prefix+"/contests/"+hushSlug, "", strings.NewReader(`{"ladder_games": 6}`)).is(200)
	teacher.send(http.MethodPatch, wire.Prefix+"/contests/yard", "", strings.NewReader(`{"ladder_games": 6}`)).is(403)
	teacher.get(wire.Prefix + "/users").is(403)
	own := []string{"/admin/contests/" + hushSlug, s.inside("/admin/reruns/{id}"), s.inside("/admin/bots/{id}"), s.inside("/admin/matches/{id}")}
	if found := teacher.crawl("an organiser", func(answer) {}, own...); found < 50 {
		t.Errorf("an organiser found only %d kinds of address", found)
	}
	teacher.post(s.inside("/admin/reruns/{id}/cancel")).is(303)
	teacher.post(s.inside("/admin/matches/{id}/void"), "reason", "hush reason").is(303)
}

func (s *privateSite) unlisted(t *testing.T) {
	s.Configure(hushSlug, func(settings *contest.AllSettings) { settings.Visibility = contest.Unlisted })
	visitor := s.as(t, nil)
	for _, pattern := range []string{"/contests/{slug}", "/bots/{id}", "/matches/{id}", "/users/{name}", wire.Prefix + "/submissions/{id}/matches"} {
		visitor.get(s.inside(pattern)).is(200).says(hush)
	}
	check(t, s.leaderboardCommand(t, "botarena_stale"))
	visitor.get("/play?" + url.Values{"contest": {hushSlug}}.Encode()).is(200).says("hush-bot")
	for _, path := range []string{
		"/", "/queue", "/matches", "/play", "/users/house", "/users/" + hushStudent, wire.Prefix + "/contests", wire.Prefix + "/matches", wire.Prefix + "/queue",
	} {
		keepsQuiet(visitor.get(path).is(200), "a visitor")
	}
}

func (s *privateSite) deleted(t *testing.T) {
	s.as(t, s.student).post("/settings/delete", "proof", servertest.Password).is(409).says("only an admin can delete it")
	public := rowsOf(t, s.Server, "yard", "mrx", 0)
	check(t, s.Contests.Settings.Delete(t.Context(), s.Admin, s.class, hushSlug))
	s.as(t, s.student).get(s.inside("/bots/{id}")).is(404)
	if after := rowsOf(t, s.Server, "yard", "mrx", 0); len(after) != len(public) {
		t.Errorf("the other contest's %d rows have become %d", len(public), len(after))
	}
	s.as(t, s.stranger).get(fmt.Sprint("/submissions/", s.publicVersion, "/source")).is(200)
	check(t, s.Contests.Settings.Delete(t.Context(), s.Admin, s.Contest("yard"), "yard"))
	s.User("hush-unused") // the name is free again
	checkNothingIsLeftOfContests(t, s.Server)
}
