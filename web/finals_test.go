package web_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/ui"
)

const (
	topLeague     = "/contests/pacman/leaderboard/wood1"
	pacmanReruns  = "/admin/contests/pacman/reruns"
	topLeagueOnce = "?league=wood1&format=round_robin&seeds_per_pair=1"
)

// smallPacman is Pac-Man with only its lowest leagues. The top one promotes nobody.
func smallPacman(leagues int) game.Catalog {
	pacman, _ := servertest.Games().Find("pacman")
	pacman.Divisions = pacman.Divisions[:leagues]
	pacman.Divisions[leagues-1].Boss = ""
	pacman.DefaultLeague = pacman.Divisions[0].League
	return game.Catalog{pacman}
}

// tournament is a Pac-Man contest on its way to a final, with an admin's browser.
type tournament struct {
	*servertest.Server
	browser *browsertest.Browser
	// leaver deletes their account in the end, and leaverBot plays in the final.
	leaver         *identity.User
	leaverBot, bob contest.Submission
	// The pages of the rerun that is published mid-contest, and of the final's.
	firstRerun, finalRerun string
}

// TestFinals runs its parts in order on one server.
func TestFinals(t *testing.T) {
	t.Parallel()
	s := &tournament{Server: servertest.Start(t, servertest.Options{Games: []string{"pacman"}, Catalog: smallPacman(2), NoWorker: true})}
	s.browser = newBrowser(t, s.Server, s.URL, s.Admin)
	// The browser belongs to this test, so the parts that use it are no subtests.
	s.enter(t)
	s.clearTheWay(t)
	s.publishMidContest(t)
	s.publishFinal(t)
	s.revise(t)
	t.Run("a deleted account is named nowhere", s.deleteAccount)
	t.Run("the final's division is dropped", s.divisionDropped)
}

func (s *tournament) submit(user *identity.User, bot string) int64 {
	return s.Submit(user, "pacman", "wood1", bot, s.Starter("pacman", "python"))
}

// enter ranks two bots and withdraws a third, and leaves no worker running.
func (s *tournament) enter(t *testing.T) {
	stopWorker := s.AddWorker()
	s.leaver = s.User(ownerName)
	s.leaverBot, s.bob = s.Ranked(s.submit(s.leaver, botName)), s.Ranked(s.submit(s.User("bob"), "bob"))
	check(t, s.Contests.Submissions.Withdraw(t.Context(), s.Admin, s.Ranked(s.submit(s.User("cy"), "quitter")).BotID))
	s.Settle()
	stopWorker()
}

// clearTheWay has a rerun wait for two submissions and then for a language.
func (s *tournament) clearTheWay(t *testing.T) {
	admin, b, dee := newClient(t, s.Server, s.Admin), s.browser, s.User("dee")
	first, second := s.submit(dee, "stuck"), s.submit(s.User("eve"), "also-stuck")
	b.Open(s.URL + pacmanReruns + "/plan" + topLeagueOnce)
	b.WaitForText("#omitted-withdrawn", "quitter")
	b.WaitForText("#awaited", "No worker is running")
	checkFitsAPhone(t, b, "plan")
	b.Follow("#start .primary")
	s.firstRerun = b.Path()
	checkFitsAPhone(t, b, "rerun-waiting")
	reason := fmt.Sprint("#reject-", first)
	b.Fill(reason, hostileText)

	page := fmt.Sprint("/submissions/", second)
	reject := "/admin" + page + "/reject"
	if forms := admin.get(page).where("action", reject); len(forms) != 1 {
		t.Errorf("a pending submission's page offers an admin %d forms to reject it", len(forms))
	}
	newClient(t, s.Server, dee).get(fmt.Sprint("/submissions/", first)).omits("Reject")
	admin.post(reject, "reason", " ", "next", "/queue").is(422).says("The reason is empty").holds("next", "/queue")
	admin.leadsTo(admin.post(reject, "reason", "sent twice")).says("The organiser rejected it: sent twice").omits("Reject this")
	admin.post(reject, "reason", "again").is(409).says("disqualify it", "Disqualify this bot")
	admin.get("/admin/audit").says("Rejected a submission", "sent twice").linksTo(page)

	b.WaitUntil(`!document.querySelector("#awaited").textContent.includes("also-stuck")`)
	if typed := b.Value(reason); typed != hostileText {
		t.Errorf("after the page was refreshed, the reason reads %q", typed)
	}
	b.Follow(reason + " + button")
	if b.Path() != s.firstRerun {
		t.Errorf("rejecting leads to %s, want %s", b.Path(), s.firstRerun)
	}
	newClient(t, s.Server, dee).get(fmt.Sprint("/submissions/", first)).says("rejected it: " + hostileText)

	s.AddWorker("cpp")
	admin.awaitText(s.Server, s.firstRerun, "No worker has python").linksTo(fmt.Sprint("/admin/bots/", s.bob.BotID)).
		says("None of its submissions passed", "also-stuck", "It was withdrawn", "quitter")
	s.AddWorker()
}

func (s *tournament) publishMidContest(t *testing.T) {
	admin, visitor := newClient(t, s.Server, s.Admin), newClient(t, s.Server, nil)
	admin.awaitText(s.Server, s.firstRerun, "Ready to publish").holds("final", "no").says("As the final", "The ladder goes on")
	admin.post(s.firstRerun+"/publish", "final", "perhaps").is(422)
	published := rowsOf(t, s.Server, "pacman", "wood1", must(s.Store.RunsOfRerun(t.Context(), idIn(t, s.firstRerun)))(t)[0].ID)[0].RunID
	admin.leadsTo(admin.post(s.firstRerun+"/publish", "final", "no")).omits("Final")
	asPublished := fmt.Sprint(topLeague, "?run=", published)
	visitor.get(asPublished).says("Published table", "kept as it was published").omits("Final", "provisional")

	s.Ranked(s.submit(s.User("fay"), "latecomer"))
	s.Settle()
	visitor.get(topLeague).says("latecomer", "goes on from a published table", "provisional").linksTo(asPublished)
	visitor.get(asPublished).omits("latecomer")
	admin.get(s.firstRerun).says("Roll back")
	admin.get(fmt.Sprint("/admin/bots/", s.bob.BotID)).omits("revision")
}

func (s *tournament) publishFinal(t *testing.T) {
	admin, visitor, b := newClient(t, s.Server, s.Admin), newClient(t, s.Server, nil), s.browser
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now()) })
	s.finalRerun = admin.post(pacmanReruns + topLeagueOnce).is(303).location
	b.Open(s.URL + s.finalRerun)
	b.WaitFor("[name=final][value=yes]:checked")
	checkFitsAPhone(t, b, "rerun-finished")
	b.Follow("[form=publish]")
	b.WaitForText("[data-status=published]", "Final")
	admin.get(s.firstRerun).says("A later rerun has been published")

	visitor.get(topLeague).says("Final", "never changes", "rests on few games").omits("provisional", "may still change", "revision 1")
	visitor.get(fmt.Sprint("/bots/", s.bob.BotID)).says("Final", "few games").omits("provisional")
	visitor.get("/contests/pacman/leaderboard/wood2").omits("Final")
	admin.get(submitPath).says("The final has been published for Wood 1.")
	c := must(s.Store.ContestBySlug(identity.WithReader(t.Context(), &identity.Reader{}), "pacman"))(t)
	c.Game = s.Contest("pacman").Game
	if c.Decided() || !slices.Equal(c.FinalLeagues, []string{"wood1"}) {
		t.Errorf("after the final of one league, the finals are %q, and Decided is %t", c.FinalLeagues, c.Decided())
	}
	late := s.Outcome(s.submit(s.Admin, "too-late"))
	visitor.get(fmt.Sprint("/submissions/", late.ID)).says("This league has its final")
	visitor.get("/users/admin").says("not in the final").omits("being placed")
	admin.get(fmt.Sprint("/admin/bots/", late.BotID)).omits("revision")
}

// revise voids a match of the final, and then disqualifies a bot and reinstates it.
func (s *tournament) revise(t *testing.T) {
	admin, visitor, b := newClient(t, s.Server, s.Admin), newClient(t, s.Server, nil), s.browser
	present := func() string {
		return fmt.Sprint(topLeague, "?run=", rowsOf(t, s.Server, "pacman", "wood1", 0)[0].RunID)
	}
	original, final := present(), rowsOf(t, s.Server, "pacman", "wood1", 0)[0].RunID
	match := fmt.Sprint("/matches/", must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{RunID: final, Limit: 1}))(t)[0].ID)
	admin.get("/admin" + match).says("makes a new, dated revision").omits("Void and play again")
	admin.leadsTo(admin.post("/admin"+match+"/void", "reason", "a power cut"))
	visitor.get(topLeague).says("Final, revision 1", "was voided: a power cut").linksTo(match, original)
	firstRevision := present()

	bot := fmt.Sprint("/bots/", s.bob.BotID)
	b.Open(s.URL + "/admin" + bot)
	b.WaitFor("#revises")
	checkFitsAPhone(t, b, "ruling")
	admin.leadsTo(admin.post("/admin"+bot+"/disqualify", "reason", hostileText)).says("Reinstate this bot", "makes a new, dated revision")
	visitor.get(topLeague).says("Final, revision 2", "was disqualified: "+hostileText).linksTo(bot, original, firstRevision).omits("bob")
	visitor.get(original).says("bob", "not the present leaderboard").linksTo(firstRevision, present())
	admin.leadsTo(admin.post("/admin"+bot+"/reinstate", "reason", "an appeal"))
	admin.get(s.finalRerun).says("Roll back")

	b.Open(s.URL + topLeague)
	b.WaitFor(`#reason a[href="` + bot + `"]`)
	b.WaitFor("#publication > p time")
	checkFitsAPhone(t, b, "revision")
	b.Open(s.URL + "/contests/pacman/runs")
	kinds := browsertest.Eval[[]string](b, `[...document.querySelectorAll(".runs .badge")].map((badge) => badge.textContent)`)
	want := []string{"Ladder", "Final, revision 3", "Final, revision 2", "Final, revision 1", "Final", "Ladder", "Published table", "Ladder"}
	if !slices.Equal(kinds, want) {
		t.Errorf("the runs are %q, want %q", kinds, want)
	}
	checkFitsAPhone(t, b, "runs")
}

func (s *tournament) deleteAccount(t *testing.T) {
	visitor := newClient(t, s.Server, nil)
	played := must(s.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: s.leaverBot.ID, Limit: 1}))(t)[0]
	match := fmt.Sprint("/matches/", played.ID)
	pages := []string{"/", match, match + "/frames?teaser=1", fmt.Sprint("/bots/", s.leaverBot.BotID), fmt.Sprint("/bots/", s.bob.BotID)}
	for _, run := range must(s.Contests.Standings.Runs(t.Context(), nil, s.Contest("pacman")))(t) {
		if run.League == "wood1" {
			pages = append(pages, fmt.Sprint(topLeague, "?run=", run.ID), fmt.Sprint(topLeague, "/export.csv?run=", run.ID), fmt.Sprint("/contests/pacman/runs/", run.ID))
		}
	}
	namesLeaver := func(page answer) bool {
		return slices.ContainsFunc([]string{"田中", url.PathEscape("田中"), "ぱく"}, func(part string) bool { return strings.Contains(page.body, part) })
	}
	// This also fills the caches.
	for _, page := range pages[1:] {
		if !namesLeaver(visitor.get(page).is(200)) {
			t.Errorf("%s does not name the user even before they leave", page)
		}
	}

	newClient(t, s.Server, s.leaver).post("/settings/delete", "proof", servertest.Password).is(303)
	visitor.awaitText(s.Server, topLeague, "deleted-").says("Final, revision 3")
	visitor.get(ui.UserPath(ownerName)).is(404)
	visitor.crawl("a visitor", func(page answer) {
		if namesLeaver(page) {
			t.Errorf("%s still names the deleted user or their bot", page.request)
		}
	}, pages...)
}
