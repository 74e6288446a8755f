package web_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/sdkgame/sdktest"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

func tugBot(answer string) string {
	return "#include <stdio.h>\nint main(void) { for (int turn, strength; scanf(\"%d %d\", &turn, &strength) == 2; fflush(stdout)) printf(\"" +
		answer + "\\n\", strength); }\n"
}

func TestAnOrganiserHostsAnSDKGameFromItsURLInChromium(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, servertest.Options{Games: []string{}}), browsertest.New(t)
	pushed := map[string]string{}
	for name, content := range sdktest.Files("tug") {
		pushed[name] = string(content)
	}
	s.GitHub.Repository("ada/Tug-of-War").Push("main", pushed)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(s.URL + "/admin/games")
	b.Fill("[name=name]", "admin")
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")
	b.Fill("[name=url]", "https://github.com/ada/Tug-of-War")
	b.Follow("#install-url button")

	b.WaitForText("#licences", "The game has no licence")
	b.WaitUntil(`[...document.querySelectorAll("[name=level]:checked")].map((box) => box.value).join() === "2"`)
	b.Screenshot("sdk-offer")
	b.Click(`[name=level][value="1"]`)
	boss := filepath.Join(t.TempDir(), "my boss.c")
	check(t, os.WriteFile(boss, []byte(tugBot("PULL 0 %d")), 0o600))
	b.Upload("[name=boss1]", boss)
	b.Click("[name=accept_licences]")
	b.Follow("#confirm")
	s.Await("the game is installed", func() (any, bool) {
		version := must(s.Contests.Games.Versions(t.Context(), s.Admin))(t)[0]
		return version.Log, version.Status.Ended()
	})
	b.WaitForText("#status", "Ready")
	b.WaitForText("#log", "The boss of league 1 is botarena/bosses/boss1.c")
	b.WaitForText("#log", "config/level2/Boss.py cannot be the boss of league 2: it has been blanked out")
	b.Screenshot("sdk-installed")
	b.Follow("#open-contest")
	b.WaitFor("[name=answer_ms][type=hidden]")
	b.Fill("[name=slug]", "tug")
	b.Fill("[name=ladder_games]", "20")
	b.Follow("#settings .primary")

	grace := s.User("grace")
	visitor := newClient(t, s, nil)
	visitor.get("/contests/tug/rules").is(200).says("Your strength is 3", "as the rules say").omits("a script ran", "Welcome")
	visitor.get("/contests/tug/rules?league=2").is(200).says("Your strength is 6").linksTo("/contests/tug/starters/python?league=2")
	visitor.get("/contests/tug/starters/python?league=2").is(200).says("PULL 2")
	visitor.get("/contests/tug/rules?league=3").is(404)
	for league, strength := range map[string]string{"1": "`3`", "2": "`6`"} {
		visitor.get("/api/v1/games/tug-of-war/rules?league=" + league).is(200).says(strength)
		visitor.get("/api/v1/games/tug-of-war/starters/python?league=" + league).is(200).says("PULL " + league)
	}
	visitor.get("/api/v1/games/tug-of-war/starters/python?league=3").is(404)

	contestant := newClient(t, s, grace)
	contestant.get("/contests/tug/rules?league=2").linksTo("/contests/tug/submit?league=2&starter=c")
	contestant.get("/contests/tug/submit?league=2&starter=c").says("PULL 2")
	contestant.get("/contests/tug/submit?starter=c").omits("PULL 2")
	contestant.get("/contests/tug/workshop").says("Your strength is 3").omits("PULL 2")
	contestant.get("/contests/tug/workshop?division=2").says("Your strength is 6")

	confused := s.Outcome(s.Submit(grace, "tug", "1", "confused", tugBot("PUSH %d")))
	newClient(t, s, grace).get(fmt.Sprint("/submissions/", confused.ID)).says("faulted in all 3 trial matches", "Invalid input: expected PULL <force>")

	strong := s.Ranked(s.Submit(s.Admin, "tug", "1", "strong", tugBot("PULL %d")))
	page := fmt.Sprint("/bots/", strong.BotID)
	newClient(t, s, s.Admin).awaitText(s, page, "Welcome to the second league").says("The limit is 200 ms")
	newClient(t, s, s.Admin).get(page+"/compare").says("They play by the rules of League 2", "botarena compare GAME_FOLDER NEW OLD --league 2")
	b.Open(s.URL + page)
	b.WaitUntil(`document.querySelector("#welcome img").naturalWidth > 0`)
	b.Screenshot("sdk-welcome")
	b.SetLook(browsertest.Look{Width: 1280, Still: true, Dark: true})
	b.Follow("#welcome .button")
	b.WaitForText("main", "Your strength is 6")
	b.Screenshot("sdk-rules")

	// The workshop follows the bot into its league, and then the league that is chosen.
	b.Open(s.URL + "/contests/tug/workshop")
	workshop := openedWorkshop(t, b)
	b.WaitForText("#rules", "Your strength is 6")
	b.Click("[popovertarget=starters]")
	b.Click(`[value="starter:python"]`)
	workshop.inEditor(".cm-line", "PULL 2")
	b.WaitUntil(`((league) => { league.value = "1"; return league.dispatchEvent(new Event("change", { bubbles: true })) })(document.querySelector("[name=plays_in]"))`)
	b.WaitForText("#rules", "Your strength is 3")

	// The game's own viewer shows a red knot on a green field.
	trials := must(s.Contests.Matches.List(t.Context(), s.Admin, contest.MatchFilter{SubmissionID: strong.ID, Kind: contest.TrialMatch, Limit: 10}))(t)
	played := trials[len(trials)-1]
	b.Open(fmt.Sprint(s.URL, "/matches/", played.ID))
	b.WaitForColour(".player-frame", 0.5, 0.28, "#ff0000")
	b.WaitForColour(".player-frame", 0.1, 0.1, "#00aa00")
	b.Screenshot("sdk-match")
	if frames := visitor.get(fmt.Sprintf("/matches/%d/frames", played.ID)).is(200).text(); strings.Contains(frames, "PIXI") {
		t.Error("each replay carries the whole viewer")
	}
	embedCode := b.Text("#share .field:last-child code")

	b.Do("using a projector", chromedp.EmulateViewport(1920, 1080))
	b.Open(fmt.Sprint(s.URL, "/matches/", played.ID, "/theatre"))
	b.WaitForColour(".player-frame", 0.5, 0.28, "#ff0000")
	share := shareOfProjector(b, ".player-frame")
	t.Logf("the game takes %.0f%% of a projector", 100*share)
	if share < 0.7 {
		t.Error("that is less than 70%")
	}
	b.Screenshot("sdk-theatre")

	// Another site's page shows that viewer too, below the names.
	b.Open(blogWith(t, embedCode))
	b.WaitForColour("iframe", 0.5, 0.315, "#ff0000")
	b.WaitForColour("iframe", 0.15, 0.15, "#00aa00")
	b.Screenshot("sdk-embedded")

	// While a match is being played, the viewer moves the knot as more turns come.
	shift := 12 * (played.Players[1].Score - played.Players[0].Score)
	edge := (960 + float64(shift) + math.Copysign(190, float64(shift))) / 1920
	goOn := watchAgain(t, s, b, played)
	b.WaitForColour(".player-frame", 0.5, 0.28, "#ff0000")
	b.WaitForColour(".player-frame", edge, 0.28, "#00aa00")
	goOn()
	b.WaitForColour(".player-frame", edge, 0.28, "#ff0000")
	b.Screenshot("sdk-live")
}
