package remote

import (
	"slices"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/detect"
	"github.com/botarena/botarena/internal/game/games"
	"github.com/botarena/botarena/internal/source"
)

func TestAnAddressIsReducedToItsSite(t *testing.T) {
	for address, want := range map[string]string{
		"Arena.example":                     "https://arena.example",
		"http://arena.example:81/api/v1/":   "http://arena.example:81",
		"https://me:pw@arena.example/a?b#c": "https://arena.example",
		"localhost:8080":                    "http://localhost:8080",
		"[::1]:8080/":                       "http://[::1]:8080",
		"localhost.example":                 "https://localhost.example",
		"file:///etc":                       "",
		"http://":                           "",
	} {
		if got, err := origin(address); got != want || (err != nil) != (want == "") {
			t.Errorf("origin(%q) is %q (%v), want %q", address, got, err, want)
		}
	}
}

func TestOnlyTheBotLeavesItsFolder(t *testing.T) {
	pacman, _ := games.All().Find("pacman")
	starter, _ := pacman.Starter("python")
	request := detect.Request{Role: "player", Files: source.Files{"bot.py": starter.Source, ".env": []byte("KEY=1"), "Bot.cs": []byte("class Bot {}")}}
	for runtime, want := range map[string][]string{"python": {"bot.py"}, "zig": {"Bot.cs", "bot.py"}} {
		sent, err := narrow(games.All(), wire.Contest{Game: "pacman", Runtimes: []wire.Runtime{{Name: runtime}}}, request)
		if err != nil || !slices.Equal(sent.Names(), want) {
			t.Errorf("a server with %s is sent %q (%v), want %q", runtime, sent.Names(), err, want)
		}
	}
}

func TestFollowingEnds(t *testing.T) {
	for name, c := range map[string]struct {
		status   string
		active   bool
		standing *wire.Row
		want     []Stage
	}{
		"in the queue":           {"queued", false, nil, []Stage{Accepted}},
		"playing":                {wire.StatusPlaying, true, nil, []Stage{Accepted}},
		"with a first rank":      {wire.StatusRanked, true, &wire.Row{Games: 2, Provisional: true}, []Stage{Accepted, Ranked}},
		"with all of few games":  {wire.StatusRanked, true, &wire.Row{Games: 20, Provisional: true}, []Stage{Accepted, Ranked, Placed}},
		"overtaken by a version": {wire.StatusPlaying, false, nil, []Stage{Accepted, Ranked, Placed}},
		"failed":                 {wire.StatusFailed, false, nil, []Stage{Accepted, Ranked, Placed}},
	} {
		submission := wire.Submission{Version: wire.Version{Status: c.status}, Active: c.active, Standing: c.standing}
		for _, stage := range []Stage{Accepted, Ranked, Placed} {
			if got := reached(submission, stage, 20); got != slices.Contains(c.want, stage) {
				t.Errorf("%s: reached %s is %t", name, stage, got)
			}
		}
	}
}
