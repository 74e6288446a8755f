package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// journey is one contestant's visit. Its parts go on from one another.
type journey struct {
	*browsertest.Browser
	t      *testing.T
	server *servertest.Server
	match  string
}

func TestJourneyInChromium(t *testing.T) {
	t.Parallel()
	j := &journey{t: t, server: servertest.Start(t, servertest.Options{NoWorker: true}), Browser: browsertest.New(t)}
	j.SetLook(browsertest.Look{Width: 1280, Still: true, Zone: "Asia/Tokyo"})
	j.submit()
	j.watchReplay()
	j.watchOffline()
	j.tryAnEdit()
	j.beRefused()
	j.browseLeaderboards()
	j.watchOnAPhone()
}

// withoutReload fails if the page is replaced while waiting.
func (j *journey) withoutReload(wait func()) {
	j.t.Helper()
	j.WaitUntil("window.stayed = true")
	wait()
	if !browsertest.Eval[bool](j.Browser, "Boolean(window.stayed)") {
		j.t.Errorf("%s was reloaded", j.Path())
	}
}

func (j *journey) submit() {
	j.Open(j.server.URL)
	j.Follow(".showcase .primary")
	j.Fill("[name=name]", ownerName)
	j.Fill("[name=password]", servertest.Password)
	j.Follow("main .primary")

	j.WaitForText("#findings", "C++")
	j.Click("[data-starter$=ruby]")
	j.WaitForText("#findings", "Ruby")
	j.Fill("[name=source]", chattyBot)
	j.WaitForText("#findings", "Python")
	j.Fill("[name=bot]", botName)
	j.Fill("[name=division]", "bronze")
	j.Click("[name=public][value=yes]")
	j.Follow(".primary[value=submit]")

	j.withoutReload(func() {
		j.WaitForText(".stages [aria-current]", "place")
		j.WaitForText("#progress", "No worker is running")
		j.server.AddWorker()
		j.WaitFor(".stages[data-status=ranked]")
		j.WaitFor("#rank")
	})
	for _, step := range []string{"Accepted for Bronze", "Building", "trial", "Playing rated matches"} {
		j.WaitForText(".steps", step)
	}
	j.WaitForText(".facts", "Public")
	j.WaitForText(".facts time", "GMT+9")
}

func (j *journey) watchReplay() {
	j.Follow("a.watch")
	j.match = j.Path()
	j.WaitForText(".player-turn", "Turn 0 /")
	j.Press(" ")
	j.WaitUntil(`document.querySelector(".player-timeline input").valueAsNumber >= 2`)
	j.Press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + "v+")
	j.WaitUntil(`location.hash === "#turn=3&view=1" && document.querySelector(".player-controls select").value === "2"`)

	j.Open("about:blank")
	j.Open(j.server.URL + j.match + "#turn=2&view=2")
	j.WaitForText(".player-turn", "Turn 2 /")
	if view := j.Value(".player-view select"); view != "1" {
		j.t.Errorf("the link opens the view of seat %s", view)
	}
	own := ".player-exchange:has(.player-stderr) "
	j.WaitForText(own+".player-name", ownerName+"/"+botName)
	j.WaitForText(own+".player-stderr", secretStderr+hostileText)
	j.WaitForText(own+".player-answer", "<xss>")
	if input := j.Text(own + ".player-input"); !strings.Contains(input, "ROCK") {
		j.t.Errorf("the input reads %q", input)
	}
	j.Fill(".player-timeline input", "5")
	j.WaitForText(".player-turn", "Turn 5 /")
	j.Press(kb.End)
	j.WaitUntil(`/Won|Draw/.test(document.querySelector(".player-seats").textContent)`)
	if browsertest.Eval[bool](j.Browser, `document.querySelectorAll(".player-stderr").length !== 1 || !!document.querySelector("xss")`) {
		j.t.Error("the player shows the opponent's stderr, or takes text for markup")
	}
}

// watchOffline opens a visitor's download from the disk, where its own policy allows no request.
func (j *journey) watchOffline() {
	file := filepath.Join(j.t.TempDir(), "replay.html")
	check(j.t, os.WriteFile(file, []byte(newClient(j.t, j.server, nil).get(j.match+"/download").is(200).body), 0o644))
	j.Open("file://" + file + "#turn=4")
	j.WaitForText(".player-turn", "Turn 4 /")
	j.WaitForText("h1", botName)
	j.WaitUntil(`document.querySelector(".player-stage").offsetHeight > 200 && !document.querySelector(".player-stderr, xss")`)
}

func (j *journey) tryAnEdit() {
	j.Open(j.server.URL + j.match)
	seed := j.Text("#seed")
	j.Follow("#edit")
	bench := openedWorkshop(j.t, j.Browser)
	bench.shows(chattyBot)
	bench.paste(strings.Replace(chattyBot, "MOVE", "JUMP", 1))
	bench.play()
	j.WaitForText("#report", "JUMP")
	j.WaitFor(`#report[data-seed="` + seed + `"]`)

	owner := must(j.server.Accounts.User(j.t.Context(), j.server.Admin, ownerName))(j.t)
	bot := must(j.server.Store.BotsOf(j.t.Context(), owner.ID))(j.t)[0]
	if versions := must(j.server.Store.Versions(j.t.Context(), bot.ID))(j.t); len(versions) != 1 || bot.ActiveID != versions[0].ID {
		j.t.Errorf("after a try-out the bot has %d versions, and plays %d", len(versions), bot.ActiveID)
	}
}

// beRefused sends two files that could each be the bot, chooses the broken one, and follows its error to the line.
func (j *journey) beRefused() {
	folder := j.t.TempDir()
	paths := []string{filepath.Join(folder, "a.c"), filepath.Join(folder, "b.c")}
	for _, path := range paths {
		check(j.t, os.WriteFile(path, []byte(brokenBot), 0o644))
	}
	j.Open(j.server.URL + submitPath)
	j.Click("[name=origin][value=upload]")
	j.Upload("[name=files]", paths...)
	j.Fill("[name=entry]", "c.c")
	j.ExpectStatus(422)
	j.withoutReload(func() {
		j.Click(".primary[value=submit]")
		j.WaitForText("#refusal", "is not among the files")
	})
	j.Click("[data-entry='b.c']")
	j.Follow(".primary[value=submit]")
	j.WaitFor(".stages[data-status=failed]")
	j.Follow("#build-log a")
	j.WaitForText(".listing :target", "#error "+secretLog)
}

func (j *journey) browseLeaderboards() {
	s := j.server
	s.Settle()
	j.Open(s.URL + "/contests/pacman/leaderboard/wood2")
	j.WaitFor("tr.boss .interval circle")
	j.withoutReload(func() {
		s.Submit(s.User("rival"), "pacman", "wood2", "newcomer", s.Starter("pacman", "c"))
		j.WaitForText("#standings", "newcomer")
	})
	j.Follow(".pills [aria-current]")
	j.Fill("[name=language]", "c")
	j.WaitUntil(`location.search.includes("language=c") && document.querySelectorAll("#standings tbody tr").length === 1`)
	j.Fill("[name=q]", "nobody")
	j.Follow(".filters button")
	j.WaitForText("#standings", "No bot here fits")

	j.Follow("#find-me")
	j.WaitForText("tr.mine:target", botName)
	j.Follow("tr.mine a.bot")
	j.WaitFor(".chart .trace")
	j.WaitFor(".chart .bar")
}

func (j *journey) watchOnAPhone() {
	s := j.server
	j.SetLook(browsertest.Look{Width: 375, Dark: true, Still: true})
	j.Follow("a[lang=ja]")
	chase := must(s.Contests.Matches.List(j.t.Context(), nil, contest.MatchFilter{ContestID: s.Contest("yard").ID, Limit: 1}))(j.t)[0]
	for _, page := range [][2]string{
		{j.Path(), ".chart"},
		{"/", ".player-teaser"},
		{"/contests/pacman/leaderboard", "tr.mine"},
		{submitPath, "#findings .badge"},
		{fmt.Sprint("/matches/", chase.ID), ".player-stage svg"},
	} {
		j.Open(s.URL + page[0])
		j.WaitFor("html[lang=ja] " + page[1])
		if width := browsertest.Eval[int](j.Browser, "document.documentElement.scrollWidth"); width > 375 {
			j.t.Errorf("%s is %d px wide", page[0], width)
		}
	}
	j.Fill(".player-view select", "1")
	j.Press(kb.End)
	j.WaitForText(".player-seats", "勝ち")
}
