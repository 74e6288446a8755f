package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// party is a rated Pac-Man contest for four, with its organiser's browser.
type party struct {
	*browsertest.Browser
	t      *testing.T
	server *servertest.Server
}

func TestAContestForFourInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{}, Catalog: smallPacman(1)})
	p := party{Browser: newBrowser(t, s, s.URL, s.Admin), t: t, server: s}
	p.create()
	own := s.Submit(s.Admin, "party", "wood2", "mine", s.Starter("party", "python"))
	s.Submit(s.User(ownerName), "party", "wood2", botName, chattyBot)
	ranked := s.Ranked(own)
	s.Settle()
	p.readLeaderboard()
	p.readMatches(ranked)
	p.tryIt()

	admin := newClient(t, s, s.Admin)
	admin.get("/admin/contests/party/reruns/new").holds("format", "finals").omits("Round robin")
	admin.get("/admin/contests/party/reruns/plan?league=wood2&format=round_robin&seeds_per_pair=1").is(422).says("choose finals")
}

func (p party) texts(selector string) []string {
	return browsertest.Eval[[]string](p.Browser, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent.trim())`, selector))
}

func (p party) create() {
	p.Open(p.server.URL + "/admin/new-contest")
	if offered := p.texts("[name=seats] option"); !slices.Equal(offered, []string{"2", "4"}) {
		p.t.Errorf("the seats offered are %q", offered)
	}
	p.Fill("[name=slug]", "party")
	p.Fill("[name=seats]", "4")
	p.Fill("[name=ladder_games]", "4")
	p.Screenshot("new-contest")
	p.Follow("#settings .primary")

	p.Open(p.server.URL + "/admin/contests/party/settings")
	p.WaitFor(`#seats[value="4"]:disabled`)
	p.Follow("#settings .primary")
	p.WaitForText("body", "The settings are saved")
	if seats := p.server.Contest("party").Seats; seats != 4 {
		p.t.Fatalf("the contest has %d seats", seats)
	}
}

func (p party) readLeaderboard() {
	var want []string
	for _, row := range rowsOf(p.t, p.server, "party", "wood2", 0) {
		want = append(want, fmt.Sprintf("%.2f", row.MeanPlace))
	}
	p.Open(p.server.URL + "/contests/party/leaderboard/wood2")
	if got := p.texts(".mean-place"); len(got) != 4 || !slices.Equal(got, want) {
		p.t.Errorf("the mean places are %q, want %q", got, want)
	}
	p.WaitForText(".legend", "first place alone is 3 wins")
	checkFitsAPhone(p.t, p.Browser, "four-leaderboard")
}

func (p party) readMatches(own contest.Submission) {
	p.Open(p.server.URL + "/contests/party/matches")
	if seats, places := p.texts("tbody tr:first-child .bot"), p.texts("tbody tr:first-child .place"); len(seats) != 4 || len(places) != 4 {
		p.t.Errorf("a match is listed with the seats %q and the places %q", seats, places)
	}
	checkFitsAPhone(p.t, p.Browser, "four-matches")

	var want []string
	for _, m := range must(p.server.Contests.Matches.List(p.t.Context(), nil, contest.MatchFilter{SubmissionID: own.ID, Limit: 30}))(p.t) {
		want = append(want, fmt.Sprint("Place ", m.Players[m.SeatOf(own.ID)].Rank))
	}
	p.Open(fmt.Sprint(p.server.URL, "/bots/", own.BotID, "/matches"))
	places, opponents := p.texts("tbody td:nth-child(2) > .badge:first-child"), p.texts("tbody .bot")
	if !slices.Equal(places, want) || len(opponents) != 3*len(want) {
		p.t.Errorf("its places are %q against %d opponents, want %q against three each", places, len(opponents), want)
	}
	p.Open(fmt.Sprint(p.server.URL, "/bots/", own.BotID))
	p.WaitForText(".figures", "Mean place")
	checkFitsAPhone(p.t, p.Browser, "four-bot")
}

// tryIt sends both forms as they come.
func (p party) tryIt() {
	for _, form := range [][2]string{{"try", "#try .primary"}, {"submit", "#try"}} {
		p.Open(p.server.URL + "/contests/party/" + form[0])
		p.Screenshot("four-" + form[0])
		p.Follow(form[1])
		p.WaitFor(".player-turn")
		path, _, _ := strings.Cut(p.Path(), "#")
		if m := awaitPlayed(p.t, p.server, idIn(p.t, path)); len(m.Players) != 4 || m.Kind != contest.TryMatch {
			p.t.Errorf("the %s form played %+v", form[0], m)
		}
	}
}
