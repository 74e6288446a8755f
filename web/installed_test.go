package web_test

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/game"
	"github.com/botarena/botarena/internal/game/folders"
	"github.com/botarena/botarena/internal/locale"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/web/browsertest"
)

// zipped saves a game as people send one: in a folder, in an archive.
func zipped(t *testing.T, files map[string][]byte) string {
	path := filepath.Join(t.TempDir(), "game.zip")
	file := must(os.Create(path))(t)
	archive := zip.NewWriter(file)
	for name, content := range files {
		must(must(archive.Create("my game/" + name))(t).Write(content))(t)
	}
	check(t, archive.Close())
	check(t, file.Close())
	return path
}

func TestAnOrganiserHostsAShippedGameInChromium(t *testing.T) {
	t.Parallel()
	s, b := servertest.Start(t, servertest.Options{Games: []string{}}), browsertest.New(t)
	b.SetLook(browsertest.Look{Width: 1280, Still: true})
	b.Open(s.URL + "/admin/games")
	b.Fill("[name=name]", "admin")
	b.Fill("[name=password]", servertest.Password)
	b.Follow("main .primary")

	b.Follow("#shipped [value=reversi] + button")
	b.WaitForText("#log", "The referee builds")
	s.Settle()
	b.WaitForText("#status", "Ready")
	b.Screenshot("installed-version")
	b.Follow("#open-contest")
	b.Fill("[name=slug]", "club")
	b.Fill("[name=ladder_games]", "2")
	b.Follow("#settings .primary")

	b.Open(s.URL + "/contests/club/rules")
	b.WaitUntil(`document.querySelector("main img")?.naturalWidth > 0`)
	s.Settle()
	b.Open(s.URL + "/contests/club/matches")
	b.Follow("a.watch")
	b.WaitUntil(`document.querySelectorAll(".player-stage circle").length >= 4`)
	oldMatch := b.Path()

	// A person is refused an illegal move, and then clicks a legal one.
	b.Open(s.URL + "/play")
	b.Follow(`form[action^="/bots/"] button`)
	b.WaitFor("#game[data-state=asking]")
	b.ExpectStatus(422)
	b.Fill(".player-typing input", "z9")
	b.Click(".player-typing button")
	b.WaitForText("#refusal", "Choose from")
	b.Screenshot("installed-play")
	b.WaitUntil(`window.before = document.querySelector(".player-typing pre").textContent`)
	b.Click(".player-stage [role=button]")
	b.WaitUntil(`document.querySelector("#game[data-state=asking] .player-typing pre")?.textContent.length > 0 &&
		document.querySelector(".player-typing pre").textContent !== window.before`)

	update := must(folders.Files("reversi"))(t)
	update["rules.md"] = []byte("Shorter rules.")
	b.Open(s.URL + "/admin/games")
	b.Upload("[name=archive]", zipped(t, update))
	b.Follow("#install-upload .primary")
	b.WaitForText("#log", "The referee builds")
	s.Until("the update is ready", func() bool { return must(s.Contests.Games.Versions(t.Context(), s.Admin))(t)[0].Status.Ended() })
	b.WaitForText("#contests", "on version 1")
	b.Follow("#contests .button")
	b.WaitForText("#changes", "Changed files: rules.md")
	b.Screenshot("installed-move")
	b.Follow("#move .primary")
	b.Open(s.URL + "/contests/club/rules")
	b.WaitForText("main", "Shorter rules.")
	b.Open(s.URL + oldMatch)
	b.WaitUntil(`document.querySelectorAll(".player-stage circle").length >= 4`)

	check(t, s.Store.TrimRecordedReplays(t.Context(), 0))
	b.ExpectStatus(404)
	b.Open(s.URL + oldMatch)
	b.WaitForText("[data-replay]", "deleted to make room")

	resumeAPausedGame(t, s, b)
}

func resumeAPausedGame(t *testing.T, s *servertest.Server, b *browsertest.Browser) {
	s.Settle()
	c := s.Contest("club")
	failed := must(s.Store.Matches(t.Context(), nil, contest.MatchFilter{ContestID: c.ID, Limit: 1}, contest.Run{}))(t)[0]
	failure := &game.RefereeError{Reason: locale.Verbatim("the referee exited with code 1"), Stderr: "IndexError: <b>row</b> 9"}
	for range contest.FailuresToPause {
		check(t, s.Store.AddRefereeFailure(t.Context(), failed, failure))
		must(s.Store.CountFailedDeal(t.Context(), failed))(t)
	}
	b.Open(s.URL + "/contests/club")
	b.WaitForText("main", "paused")
	b.Screenshot("installed-paused-contest")
	b.Open(fmt.Sprint(s.URL, "/admin/games/", c.GameVersionID))
	b.WaitForText("main", fmt.Sprint(failed.Seed))
	b.WaitUntil(`document.querySelector("main").textContent.includes("IndexError: <b>row</b> 9")`)
	b.Screenshot("installed-paused")
	b.Follow(`form[action$="/resume"] button`)
	if must(s.Contests.Games.Version(t.Context(), s.Admin, c.GameVersionID))(t).PausedAt != nil {
		t.Error("the game is still paused")
	}
}
