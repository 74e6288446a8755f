package web_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/player"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/ui"
)

func (s *site) leaderboardPath(t *testing.T) string {
	return "/contests/pacman/leaderboard/" + must(s.Store.BotByID(t.Context(), s.bot))(t).Division
}

func (s *site) pages(t *testing.T) {
	visitor, owner, board := newClient(t, s.Server, nil), newClient(t, s.Server, s.owner), s.leaderboardPath(t)
	visitor.get("/contests/pacman").is(200).says("<xss>Cup", "Welcome "+hostileText, hostileText+" for vector<int>", "768 MiB", "50 ms")
	visitor.get("/contests/yard/rules").is(200).says("class Mr_X", "Double moves", "32 MiB", "-O2")
	visitor.get(ui.UserPath(ownerName)).is(200).says(ownerName, botName)
	visitor.get(s.path("/bots/$bot")).is(200).says(botName, "v1", "v2", "v3", "Rating of v2")

	for query, want := range map[string]int{"": 3, "?language=python": 1, "?q=HOUSE": 2, "?q=" + url.QueryEscape("ｘｓｓ"): 1, "?q=house&language=python": 0, "?page=2": 0} {
		if rows := visitor.get(board+query).is(200).where("id", "bot-"); len(rows) != want {
			t.Errorf("%q finds %d rows, want %d", query, len(rows), want)
		}
	}
	if got := owner.get("/contests/pacman/leaderboard/legend/me").is(303).location; got != board+s.path("?page=1#bot-$bot") {
		t.Errorf("find me leads to %s", got)
	}

	for query, filter := range map[string]contest.MatchFilter{
		"": {}, "result=win": {Outcome: "win"}, "result=loss": {Outcome: "loss"}, "faults=1": {FaultsOnly: true},
		fmt.Sprint("opponent=", s.match.Seated[2-s.seat].BotID): {OpponentBotID: s.match.Seated[2-s.seat].BotID},
	} {
		filter.SubmissionID, filter.Limit = s.active, 30
		want := must(s.Contests.Matches.List(t.Context(), nil, filter))(t)
		if rows := visitor.get(s.path("/bots/$bot/matches?")+query).is(200).where("class", "watch"); len(rows) != len(want) {
			t.Errorf("%q finds %d matches, want %d", query, len(rows), len(want))
		}
	}

	failed := owner.get(s.path("/submissions/$broken")).is(200).says(secretLog+hostileText, "working version plays on")
	if line := s.path("/submissions/$broken/source?file=%3Cxss%3E.c#L2"); len(failed.where("href", line)) == 0 {
		t.Errorf("the compiler's error does not link to %s", line)
	}
	if line := owner.get(s.path("/submissions/$broken/source")).is(200).where("id", "L2"); !strings.Contains(textOf(line[0]), "#error "+secretLog+hostileText) {
		t.Errorf("line 2 reads %q", textOf(line[0]))
	}
	if removed := owner.get(s.path("/bots/$bot/diff?old=$old&new=$active")).is(200).where("class", "removed"); len(removed) != 1 || textOf(removed[0]) != "# first" {
		t.Errorf("the diff removes %d lines", len(removed))
	}
	if got := owner.get(s.path("/submissions/$active/download")).is(200); got.body != chattyBot || !strings.Contains(got.header.Get("Content-Disposition"), "main.py") {
		t.Errorf("downloaded %q as %s", got.body, got.header.Get("Content-Disposition"))
	}

	shared := owner.get(s.path("/matches/$match/download?stderr=no")).is(200)
	keepsSecrets(shared, "whoever gets the file")
	if replay := must(player.ReadHTML([]byte(shared.body)))(t); replay.Setup.Seed != *s.match.Seed || replay.Players[s.seat-1].Name != ownerName+"/"+botName {
		t.Errorf("the file holds %+v", replay.Players)
	}
	if input := visitor.get(s.path("/matches/$match/input/1")).is(200).body; !strings.Contains(input, "\n#####") {
		t.Errorf("the input begins %.80q", input)
	}
}

func (s *site) sharedRefresh(t *testing.T) {
	c := newClient(t, s.Server, s.owner)
	c.header.Set("Botarena-Refresh", "shared")
	board := s.leaderboardPath(t)
	if got := c.get(board).is(200).says(botName); len(got.where("action", "/logout")) > 0 {
		t.Error("the shared page is a logged-in user's")
	}
	// A rendering lasts a second at most, so on a slow machine a few may be needed.
	const readers = 100
	before := s.Store.Pool.Stat().AcquireCount()
	for range readers {
		c.get(board).is(200)
	}
	if queries := s.Store.Pool.Stat().AcquireCount() - before; queries >= 2*readers {
		t.Errorf("%d readers cost %d queries, as many as without sharing", readers, queries)
	}
}

func (s *site) languages(t *testing.T) {
	c := newClient(t, s.Server, nil)
	for wishes, want := range map[string]string{"": "Leaderboard", "tlh, ja-JP;q=0.8, en;q=0.5": "順位表", "en-GB, ja;q=0.9": "Leaderboard", ";;;": "Leaderboard"} {
		c.header.Set("Accept-Language", wishes)
		c.get("/").is(200).says(want)
	}
	c.get("/contests/pacman/rules?lang=ja").is(200).says("迷路")
	c.get("/bots/0").is(404).says("そのボットは見つかりません。")
}

func (s *site) accounts(t *testing.T) {
	c := newClient(t, s.Server, nil)
	c.post("/register", "name", "ＯＴＨＥＲ", "password", servertest.Password, "next", "/queue").is(409).holds("name", "ＯＴＨＥＲ", "password", "", "next", "/queue")
	if got := c.post("/register", "name", "さくら", "password", servertest.Password, "next", "//elsewhere.invalid").is(303); got.location != "/" ||
		!strings.Contains(got.header.Get("Set-Cookie"), "HttpOnly; SameSite=Lax") {
		t.Errorf("registering answers %v", got.header)
	}
	token := textOf(c.post("/settings/tokens", "label", "laptop").is(200).where("class", "secret")[0])
	if user := must(s.Accounts.UserByToken(t.Context(), token))(t); user.Name != "さくら" || strings.Contains(c.get("/settings").is(200).says("laptop").body, token) {
		t.Errorf("the token is %s's, or is shown again", user.Name)
	}

	c.header.Set("Sec-Fetch-Site", "cross-site")
	c.post("/logout").is(403).says("another site")
	c.header.Del("Sec-Fetch-Site")
	c.post("/settings/password", "current", servertest.Password, "password", "another password").is(303)
	c.get("/settings").is(200).says("Your password is changed")
	c.post("/logout").is(303)
	c.get("/settings").is(303)

	user := must(s.Accounts.User(t.Context(), s.Admin, "さくら"))(t)
	link := must(s.Accounts.CreateResetLink(t.Context(), s.Admin, user.ID))(t)
	c.get(link).is(200)
	c.post(link, "password", "a third password").is(303)
	c.get(link).is(404).says("has been used")
	if got := c.post("/login", "name", "さくら", "password", "a third password", "next", "/queue").is(303); got.location != "/queue" {
		t.Errorf("logging in leads to %s", got.location)
	}
}

func (s *site) manage(t *testing.T) {
	visitor, owner, board := newClient(t, s.Server, nil), newClient(t, s.Server, s.owner), s.leaderboardPath(t)
	listed := func(page answer) bool { return len(page.where("id", s.path("bot-$bot"))) > 0 }
	owner.post(s.path("/bots/$bot/withdraw")).is(303)
	visitor.await(s.Server, board, "the bot has left", func(page answer) bool { return !listed(page) })
	owner.post(s.path("/submissions/$broken/activate")).is(409)
	owner.post(s.path("/submissions/$old/activate")).is(303)
	visitor.await(s.Server, board, "the bot is back", listed)
	visitor.get(s.path("/bots/$bot")).is(200).says("Rating of v1")

	owner.post(s.path("/submissions/$old/publish"), "public", "yes").is(303)
	visitor.get(s.path("/submissions/$old/source")).is(200).says(secretSource)
	visitor.get(s.path("/bots/$bot/diff?old=$old&new=$active")).is(403)
	visitor.await(s.Server, board, "it links to the published source", func(page answer) bool {
		return len(page.where("href", s.path("/submissions/$old/source"))) == 1
	})

	owner.post("/settings/delete", "proof", servertest.Password).is(303)
	visitor.get(s.path("/submissions/$old/source")).is(403)
	for _, path := range []string{"/matches/$match", "/matches/$match/frames", "/bots/$bot"} {
		if body := visitor.get(s.path(path)).is(200).body; strings.Contains(body, "田中") || !strings.Contains(body, "deleted-") {
			t.Errorf("%s still names the deleted user", path)
		}
	}
}
