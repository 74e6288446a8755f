package web_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// Every match after the freeze has an id that begins with these digits, so one search finds any of them.
const secretIDs = "7654"

var secretMatch = regexp.MustCompile(`(?:^|[^\w.])` + secretIDs + `\d{3}\b`)

// finalNight is a contest of Nim in its last hours. Its bots are as strong as their names are early in the alphabet.
type finalNight struct {
	*servertest.Server
	ada, late        contest.Submission
	hiddenMatch, run int64
}

func TestTheLastHoursOfAContest(t *testing.T) {
	t.Parallel()
	s := &finalNight{Server: servertest.Start(t, servertest.Options{Games: []string{"nim"}})}
	s.ada = s.NimPlayer("ada", 5)
	s.NimPlayer("bob", 4)
	s.NimPlayer("cyd", 3)
	s.NimPlayer("dee", 2)
	s.Settle()
	t.Run("a freeze hides what is played after it", s.freeze)
	t.Run("a whole show in two browsers", s.show)
	t.Run("a table is revealed from the bottom", s.table)
}

// as returns a client that pages and the API both know as a user, or as a visitor.
func (s *finalNight) as(t *testing.T, user *identity.User) *client {
	return (&privateSite{Server: s.Server}).as(t, user)
}

func (s *finalNight) owner(t *testing.T, of contest.Submission) *client {
	return s.as(t, must(s.Store.UserByID(t.Context(), of.OwnerID))(t))
}

// standings is all that is said of the ladder's results, by address.
func (s *finalNight) standings(c *client) map[string]string {
	said := map[string]string{}
	const board = wire.Prefix + "/contests/nim/divisions/open"
	for _, path := range []string{
		board + "/leaderboard", board + "/cross-table", board + "/leaderboard/export", wire.Prefix + "/contests/nim/runs", wire.Prefix + "/matches",
		"/contests/nim/leaderboard/open", "/contests/nim/leaderboard/open/export.json", "/contests/nim/matches", "/matches",
	} {
		said[path] = c.get(path).is(200).text()
	}
	for _, row := range rowsOf(c.t, s.Server, "nim", "open", 0) {
		for _, path := range []string{
			fmt.Sprint(wire.Prefix, "/submissions/", row.SubmissionID, "/records"), fmt.Sprint(wire.Prefix, "/bots/", row.BotID, "/history"),
			fmt.Sprint("/bots/", row.BotID, "/opponents"),
		} {
			said[path] = c.get(path).is(200).text()
		}
	}
	return said
}

func (s *finalNight) freeze(t *testing.T) {
	admin, visitor := s.as(t, s.Admin), s.as(t, nil)
	admin.post("/admin/contests/nim/freeze", "at", "2001-01-01T00:00").is(422).says("That time has passed").holds("at", "2001-01-01T00:00")
	admin.post("/admin/contests/nim/freeze", "at", "2099-01-01T00:00").is(303)
	visitor.get("/contests/nim").says("The leaderboard freezes at")
	admin.post("/admin/contests/nim/freeze").is(303)
	visitor.get("/contests/nim/leaderboard/open").says("Frozen")
	frozenAt := must(s.Contests.Shows.FreezeTime(t.Context(), s.Contest("nim")))(t)
	s.Exec(`SELECT setval('matches_id_seq', ` + secretIDs + `000)`)
	before := map[*client]map[string]string{admin: s.standings(admin), visitor: s.standings(visitor)}

	s.late = s.NimPlayer("eve", 1)
	s.Until("the newcomer has had its games", func() bool {
		played := must(s.Contests.Matches.List(t.Context(), s.Admin, contest.MatchFilter{SubmissionID: s.late.ID, Kind: contest.LadderMatch, Limit: 99}))(t)
		if len(played) > 0 {
			s.hiddenMatch, s.run = played[0].ID, played[0].RunID
		}
		return len(played) >= servertest.LadderGames
	})
	for reader, earlier := range before {
		for path, now := range s.standings(reader) {
			if now != earlier[path] {
				t.Errorf("%s has changed from\n%s\nto\n%s", path, earlier[path], now)
			}
		}
	}
	s.walk(t)

	owner := s.owner(t, s.late)
	owner.get(fmt.Sprint("/matches/", s.hiddenMatch)).is(200)
	owner.get(fmt.Sprint("/bots/", s.late.BotID, "/matches")).is(200).linksTo(fmt.Sprint("/matches/", s.hiddenMatch))
	owner.get(fmt.Sprint("/submissions/", s.late.ID)).is(200).says("its rank is not shown yet").omits("First rank")

	admin.post("/admin/contests/nim/unfreeze").is(303)
	visitor.awaitText(s.Server, "/contests/nim/leaderboard/open", "eve").omits("Frozen")
	visitor.get(fmt.Sprint("/matches/", s.hiddenMatch)).is(200)
	s.Settle()
	s.Exec(`INSERT INTO freezes SELECT id, $1 FROM contests`, frozenAt) // the show comes with the same matches hidden
}

// walk reads every route as spectators, with a hidden match and its bots in the address and in the query.
func (s *finalNight) walk(t *testing.T) {
	shared := s.owner(t, s.late)
	shared.header.Set("Botarena-Refresh", "shared")
	shared.header.Del("Authorization")
	readers := map[string]*client{"a visitor": s.as(t, nil), "a user": s.as(t, s.User(fmt.Sprint("watcher", s.hiddenMatch%1000))), "the shared cache": shared}
	ids := map[string]int64{"bots": s.late.BotID, "submissions": s.late.ID, "matches": s.hiddenMatch, "runs": s.run, "play": s.hiddenMatch}
	query := fmt.Sprintf("?run=%d&submission=%d&bot=%d&contest=nim", s.run, s.late.ID, s.late.BotID)
	answered := 0
	for _, route := range allRoutes(t, s.Server) {
		pattern, reads := strings.CutPrefix(route, "GET ")
		if !reads || strings.HasSuffix(pattern, "/events") || strings.HasPrefix(pattern, "/admin") {
			continue
		}
		path := fillRoute(strings.Replace(pattern, "{division}", "open", 1), "nim", "eve", func(collection string) int64 { return ids[collection] })
		for name, reader := range readers {
			for _, got := range []answer{reader.get(path), reader.get(path + query)} {
				if got.status != http.StatusOK {
					continue
				}
				answered++
				if secretMatch.MatchString(got.body) || strings.Contains(path, secretIDs) {
					t.Errorf("%s tells %s of a hidden match: %v", got.request, name, secretMatch.FindAllString(got.body, 3))
				}
			}
		}
	}
	if answered < 200 {
		t.Errorf("only %d requests were answered", answered)
	}
}

func awaitStep(b *browsertest.Browser, step int, kind contest.SceneKind) {
	b.WaitFor(fmt.Sprintf(`#scene[data-step="%d"][data-kind=%s]`, step, kind))
	if kind == contest.GameScene {
		b.WaitFor(".theatre")
	}
}

// atEveryWidth checks that the page is no wider than a projector, a laptop or a phone.
func atEveryWidth(t *testing.T, b *browsertest.Browser, name string) {
	t.Helper()
	for _, width := range []int64{375, 1280, 1920} {
		b.SetLook(browsertest.Look{Width: width, Still: true})
		b.WaitUntil(fmt.Sprint("innerWidth === ", width))
		if got := browsertest.Eval[int64](b, "new Promise(r => requestAnimationFrame(() => r(document.documentElement.scrollWidth)))"); got > width {
			t.Errorf("%s is %d px wide at %d px", name, got, width)
		}
		b.Screenshot(fmt.Sprint(name, "-", width))
	}
}

// readsFromTheBack checks that a scene fits a projector whole, in letters of at least a thirtieth of its height.
func readsFromTheBack(t *testing.T, b *browsertest.Browser, name string) {
	t.Helper()
	atEveryWidth(t, b, name)
	b.WaitUntil(`(e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)(document.querySelector(".scene-box"))`)
	b.WaitUntil(`parseFloat(getComputedStyle(document.querySelector(".scene-body")).fontSize) >= innerHeight / 30`)
}

func (s *finalNight) show(t *testing.T) {
	presenter, spectator := newBrowser(t, s.Server, s.URL, s.Admin), browsertest.New(t)
	for _, b := range []*browsertest.Browser{presenter, spectator} {
		b.ExpectStatus(404) // A request for frames may cross a move to the next step.
	}
	spectator.Open(s.URL + "/contests/nim/show")
	awaitStep(spectator, 0, contest.NoShow)

	presenter.Open(s.URL + "/admin/contests/nim/reruns/new")
	presenter.Click("[name=format][value=knockout]")
	presenter.Click("[name=without_house]")
	presenter.WaitUntil(`document.querySelector("[name=seeded_from]").checkVisibility()`)
	presenter.Fill("[name=seeds_per_tie]", "2")
	presenter.Screenshot("knockout-form")
	presenter.Follow("#rerun-form button.primary")
	presenter.WaitForText(".knockout-rules", "up to 5 more seeds")
	presenter.Follow("#start button")
	presenter.WaitFor("[data-status=finished]")
	presenter.Follow("#to-show")
	presenter.Screenshot("show-settings")
	presenter.Follow("#start-show button")

	awaitStep(spectator, 0, contest.BracketScene)
	readsFromTheBack(t, spectator, "show-bracket")
	if browsertest.Eval[bool](spectator, `!!document.querySelector(".won, .points, #presenter")`) {
		t.Error("a spectator's first scene has a result, or the controls")
	}
	s.hideTheKnockout(t)

	presenter.Click("#next")
	for _, b := range []*browsertest.Browser{presenter, spectator} {
		awaitStep(b, 1, contest.GameScene)
	}
	s.followThePlayback(t, presenter, spectator)
	presenter.Press(kb.PageDown)
	awaitStep(spectator, 2, contest.BracketScene)
	spectator.WaitFor(".chosen .won")

	awaitStep(presenter, 2, contest.BracketScene)
	presenter.Press(kb.PageUp)
	awaitStep(spectator, 1, contest.GameScene)
	if scene := s.as(t, nil).get(wire.Prefix + "/contests/nim/show").body; strings.Contains(scene, `"won":true`) {
		t.Errorf("a step back leaves a result in %s", scene)
	}

	t.Log("a second presenter makes the same move, and then one from a screen that is out of date")
	second := s.as(t, s.Admin)
	for range 2 {
		second.post("/admin/contests/nim/show/move", "from", "1", "to", "2").is(303)
	}
	second.post("/admin/contests/nim/show/move", "from", "0", "to", "1").is(409).says("Another presenter has moved the show to step 2")
	awaitStep(presenter, 2, contest.BracketScene)
	s.as(t, nil).get("/contests/nim/show/frames?step=1").is(404)

	t.Log("the server restarts, and both screens find their way back")
	for _, b := range []*browsertest.Browser{presenter, spectator} {
		b.ExpectErrors("net::ERR_")
	}
	s.RestartInPlace()
	const podium = 11 // the opening, and two steps for each of five ties
	for step := 3; step < podium; step++ {
		presenter.Click("#next")
		kind := []contest.SceneKind{contest.BracketScene, contest.GameScene}[step%2]
		awaitStep(presenter, step, kind)
		awaitStep(spectator, step, kind)
		if step == 6 {
			readsFromTheBack(t, spectator, "show-tie")
		}
	}
	spectator.WaitForText("h1", "Final: ada wins")
	presenter.Press(kb.ArrowRight)
	awaitStep(spectator, podium, contest.PodiumScene)
	spectator.WaitForText(`[data-place="1"]`, "ada")
	readsFromTheBack(t, spectator, "show-podium")

	presenter.Follow("#publish")
	s.as(t, s.Admin).get(presenter.Path()).says("unfreeze it first").omits("The ladder goes on")
	presenter.Click("[name=final][value=yes]")
	presenter.Follow("button[form=publish]")
	presenter.Open(s.URL + "/contests/nim/show")
	presenter.WaitFor("#show:has(#cue[data-last]):has(#next:disabled):has(#publish[hidden])")
	spectator.Open(s.URL + "/contests/nim")
	spectator.WaitForText(`#winners [data-place="1"]`, "ada")
	s.as(t, nil).get("/contests/nim").omits("Watch the show")
	s.as(t, s.Admin).get("/admin/contests/nim/show").says("The published final is not frozen")
	atEveryWidth(t, spectator, "winners")
	spectator.Follow("#winners a[href$=bracket]")
	atEveryWidth(t, spectator, "bracket")
	spectator.Follow(".tie-foot a")
	spectator.WaitFor(".player")
}

// hideTheKnockout walks the routes again, now with one of the rerun's matches.
func (s *finalNight) hideTheKnockout(t *testing.T) {
	row := s.Store.Pool.QueryRow(t.Context(), `SELECT id, run_id FROM matches WHERE kind = 'rerun' ORDER BY id DESC LIMIT 1`)
	check(t, row.Scan(&s.hiddenMatch, &s.run))
	s.walk(t)
	owner := s.owner(t, s.ada)
	owner.get(fmt.Sprint("/matches/", s.hiddenMatch)).is(403)
	owner.get(fmt.Sprint("/contests/nim/runs/", s.run, "/bracket")).is(403)
	owner.get("/contests/nim/show/frames?step=1").is(404)
	owner.get("/contests/nim").says("Watch the show").omits("Winners")
}

// followThePlayback has the presenter go to the end of a game and back, while the spectator reloads in between.
func (s *finalNight) followThePlayback(t *testing.T, presenter, spectator *browsertest.Browser) {
	sameTurn := func() {
		spectator.WaitUntil(fmt.Sprintf(`document.querySelector(".theatre-clock")?.textContent === %q`, presenter.Text(".theatre-clock")))
	}
	visitor := s.as(t, nil)
	const frames, replay = "/contests/nim/show/frames?step=1", wire.Prefix + "/contests/nim/show/replay?step=1"
	presenter.Press(kb.End)
	spectator.WaitForText(".theatre-winner", presenter.Text(".theatre-winner"))
	visitor.get(replay).is(200)

	t.Log("back at the start, nobody else is given what comes after it")
	presenter.Press(kb.Home)
	sameTurn()
	var part player.Part
	check(t, json.Unmarshal([]byte(visitor.get(frames).is(200).body), &part))
	if len(part.Frames) != 1 || !part.Unfinished || part.Seats[0].Rank != 0 || !part.Ending.IsZero() {
		t.Errorf("at the first frame a visitor is given %+v", part)
	}
	visitor.get(replay).is(409).says("has not reached the end")

	t.Log("a spectator who joins now has no ending, and is brought to it as the game plays")
	spectator.Open(s.URL + "/contests/nim/show")
	sameTurn()
	spectator.WaitFor(".theatre-finale:empty")
	presenter.Press(" ")
	spectator.WaitFor(".theatre-card")
	if shown, want := spectator.Text(".theatre-card"), presenter.Text(".theatre-card"); shown != want {
		t.Errorf("the spectator's game ends with %q, want %q", shown, want)
	}
}

func (s *finalNight) table(t *testing.T) {
	ctx, c := t.Context(), s.Contest("nim")
	request := contest.RerunRequest{Divisions: []string{"open"}, Format: contest.RoundRobin, SeedsPerPair: 1, WithoutHouse: true}
	id := must(s.Contests.Reruns.Start(ctx, s.Admin, c, request))(t).ID
	admin, visitor := s.as(t, s.Admin), s.as(t, nil)
	admin.awaitText(s.Server, fmt.Sprint("/admin/reruns/", id), "Ready to publish")
	admin.post("/admin/contests/nim/show", "rerun", fmt.Sprint(id), "top", "1").is(422).holds("top", "1")
	admin.post("/admin/contests/nim/show", "rerun", fmt.Sprint(id), "top", "3").is(303)
	check(t, s.Contests.Shows.Move(ctx, s.Admin, c, 0, 2))
	visitor.get("/contests/nim/show").says("eve", "dee", "cyd").omits("ada", "bob")
	visitor.get(wire.Prefix+"/contests/nim/show").says("cyd").omits("ada", "bob")
	spectator := browsertest.New(t)
	spectator.Open(s.URL + "/contests/nim/show")
	readsFromTheBack(t, spectator, "show-table")

	t.Log("a ruling pauses the show, since its steps would now reveal others")
	check(t, s.Contests.Rulings.Disqualify(ctx, s.Admin, s.late.BotID, "copied"))
	visitor.awaitText(s.Server, "/contests/nim/show", "The show is paused").omits("ada", "bob")
	awaitStep(spectator, 2, contest.PausedScene)
	admin.post("/admin/contests/nim/show/move", "from", "2", "to", "3").is(409).says("start it again")
	admin.post("/admin/contests/nim/show/playback", "step", "2", "position", fmt.Sprint(math.NaN()), "speed", "1").is(422)
	check(t, s.Contests.Reruns.Discard(ctx, s.Admin, id))
	awaitStep(spectator, 0, contest.NoShow)
}
