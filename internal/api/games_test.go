package api_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/server/servertest"
)

// digitsReferee has each seat name a digit twice, and the higher sum wins. A bot that says "boom"
// brings it down.
const digitsReferee = `import json, sys

def send(**message):
    print(json.dumps(message), flush=True)

for line in sys.stdin:
    scores = [0, 0]
    send(type="ask", requests=[{"seat": seat, "input": "0\n", "lines": 0} for seat in (0, 1)])
    input()
    for turn in (1, 2):
        send(type="frame", text="RULES secret", views=[{"text": "you are first"}, {"text": "you are second"}])
        send(type="ask", requests=[{"seat": seat, "input": f"{turn}\n", "prompt": "Name a digit"} for seat in (0, 1)])
        for answer in json.loads(input())["answers"]:
            digit = "".join(answer["lines"])
            assert digit != "boom", "the referee's own words"
            if digit not in list("0123456789"):
                send(type="violation", seat=answer["seat"], reason="that is no digit")
            scores[answer["seat"]] += int(digit) if digit in list("0123456789") else -99
    send(type="frame", text="over", views=[{"text": "done"}, {"text": "done"}])
    send(type="end", scores=scores)
`

func digitBot(answer string) string {
	return "#include <stdio.h>\nint main(void) { for (int n; scanf(\"%d\", &n) == 1; fflush(stdout)) if (n) puts(\"" + answer + "\"); }\n"
}

func digitsFolder(rules string, house ...string) map[string][]byte {
	manifest := "name = 'digits'\nseats = [2]\nreferee = 'referee.py'\nmany_matches = true\n"
	files := map[string][]byte{"referee.py": []byte(strings.Replace(digitsReferee, "RULES", rules, 1)), "rules.md": []byte(rules)}
	for _, digit := range house {
		manifest += fmt.Sprintf("[[house]]\nname = 'says%s'\npath = 'house%[1]s/bot.c'\n", digit)
		files["house"+digit+"/bot.c"] = []byte(digitBot(digit))
	}
	files["game.toml"] = []byte(manifest)
	return files
}

// install returns a version once it has ended.
func (s *site) install(request string) (version wire.GameVersion) {
	s.t.Helper()
	path := fmt.Sprint("/game-versions/", s.admin.want(202, "POST /games", request).id())
	s.Await("the check has ended", func() (any, bool) {
		version = as[wire.GameVersion](s.admin.get(path))
		return version, version.Status == wire.GameReady || version.Status == wire.GameFailed
	})
	return version
}

func (s *site) installReady(request string) wire.GameVersion {
	s.t.Helper()
	version := s.install(request)
	if version.Status != wire.GameReady {
		s.t.Fatalf("the game failed its check:\n%s", version.Log)
	}
	return version
}

// checkInstalledGames hosts a game from its installation to its replacement, on a server of its own, and
// adds the calls that it made to those that have succeeded.
func checkInstalledGames(t *testing.T, succeeded map[string]bool) {
	s := startAnother(t, servertest.Options{Games: []string{"nim"}})
	defer maps.Copy(succeeded, s.succeeded)
	checkBadGamesFail(t, s)
	checkAnSDKGameAsks(t, s)
	first := s.installReady(object("files", digitsFolder("old rules", "5", "3")))
	s.admin.get("/game-versions").has(`"number":1`, `"status":"failed"`)
	s.visitor.get("/games/digits/rules").has("old rules")
	s.admin.want(201, "POST /contests", object("slug", "digits", "game", "digits", "ladder_games", 4))

	grace := s.register("grace")
	submission := grace.want(202, "POST /contests/digits/submissions", object("bot", "nine", "source", digitBot("9"))).id()
	s.Ranked(submission)
	s.visitor.await("/contests/digits/divisions/open/leaderboard", "says3").has(`"bot":"nine"`)
	oldMatch := as[wire.Matches](s.visitor.get(fmt.Sprintf("/submissions/%d/matches", submission))).Matches[0].ID
	checkAPersonPlays(t, grace, as[wire.Submission](grace.get(fmt.Sprint("/submissions/", submission))).BotID)
	checkAFailingGameIsPaused(t, s, grace, first.ID)

	// An update comes from GitHub, and changes nothing until the contest is moved.
	pushed := map[string]string{"README.md": "games"}
	for name, content := range digitsFolder("new rules", "5", "4") {
		pushed["games/digits/"+name] = string(content)
	}
	s.GitHub.Repository("grace/games").Push("main", pushed)
	second := s.installReady(object("url", "https://github.com/grace/games/tree/main/games/digits"))
	if on := s.Contest("digits"); second.Number != 2 || on.GameVersionID != first.ID {
		t.Errorf("the update is number %d, and the contest is on version %d", second.Number, on.GameVersionID)
	}
	move := fmt.Sprint("/contests/digits/game-versions/", second.ID)
	s.admin.get(move).has("House bots: from says5, says3 to says5, says4", "Changed files: game.toml, referee.py, rules.md").lacks("obstacle")
	s.admin.want(422, fmt.Sprint("POST /contests/nim/game-versions/", second.ID), "")
	s.admin.want(204, "POST "+move, "")
	s.visitor.await("/contests/digits/divisions/open/leaderboard", "says4").has(`"bot":"nine"`).lacks("says3")
	s.visitor.get("/contests/digits/runs").has(`"state":"past"`)
	s.visitor.get(fmt.Sprintf("/matches/%d/replay", oldMatch)).has(`"format":2`, "old rules")
	s.admin.get("/jobs").lacks("the referee's own words")

	// A version that would strand bots is refused.
	leagued := digitsFolder("any", "5")
	leagued["game.toml"] = []byte(strings.Replace(string(leagued["game.toml"]), "[[house]]", "[[league]]\nname = 'gold'\n[[house]]", 1))
	third := s.installReady(object("files", leagued))
	s.admin.want(409, fmt.Sprint("POST /contests/digits/game-versions/", third.ID), "").has("bots in the division open")

	checkRetentionSparesFinals(t, s, oldMatch)
}

func checkBadGamesFail(t *testing.T, s *site) {
	s.admin.want(422, "POST /games", "{}")
	s.admin.want(422, "POST /games", object("files", map[string][]byte{"../game.toml": nil}))
	for says, edit := range map[string][2]string{
		"game.toml, line 2":         {"game.toml", "name = 'digits'\nseats = 2"},
		"name of a built-in game":   {"game.toml", "name = 'yard'\nseats = [2]\nreferee = 'referee.py'"},
		"NameError: name 'nothing'": {"referee.py", "input()\nnothing"},
	} {
		files := digitsFolder("rules")
		files[edit[0]] = []byte(edit[1])
		if version := s.install(object("files", files)); version.Status != wire.GameFailed || !strings.Contains(version.Log, says) {
			t.Errorf("got %s with %q, want a failure that says %q", version.Status, version.Log, says)
		}
	}
	s.admin.want(422, "POST /contests", object("slug", "digits", "game", "digits")).has("there is no game")
}

func checkAPersonPlays(t *testing.T, grace person, bot int64) {
	path := fmt.Sprint("/human-games/", grace.want(202, fmt.Sprintf("POST /bots/%d/human-games", bot), "").id())
	grace.await(path, `"your_turn":true`).has("you are second", `"input":"0\n1\n"`, "Name a digit").lacks("secret", "you are first")
	grace.want(422, "POST "+path+"/moves", object("number", 0, "line", "ten")).has("that is no digit")
	grace.want(422, "POST "+path+"/moves", object("number", 0, "line", "boom")).has("cannot read that answer").lacks("own words")
	grace.want(204, "POST "+path+"/moves", object("number", 0, "line", "7"))
	grace.want(409, "POST "+path+"/moves", object("number", 0, "line", "8"))
	grace.await(path, `"your_turn":true,"number":1`)
	grace.want(204, "POST "+path+"/moves", object("number", 1, "line", "1"))
	over := as[wire.HumanGame](grace.await(path, `"status":"done"`).lacks("secret"))
	if players := over.Match.Players; players[0].Score != 18 || players[1].Score != 8 || len(over.Frames) != 4 {
		t.Errorf("the game ended as %+v, with %d frames", players, len(over.Frames))
	}
}

func checkAFailingGameIsPaused(t *testing.T, s *site, grace person, version int64) {
	s.Settle()
	path := fmt.Sprint("/game-versions/", version)
	var waiting int64
	// Grace cannot pause it by herself.
	senders := append(slices.Repeat([]person{grace}, contest.FailuresToPause), s.register("alan"))
	for i, sender := range senders {
		s.admin.get(path).has(`"paused":false`)
		waiting = sender.want(202, "POST /contests/digits/submissions", object("bot", fmt.Sprint("bomb", i), "source", digitBot("boom"))).id()
		sender.await(fmt.Sprint("/submissions/", waiting), "not held against the bot").lacks("own words")
		if i == 0 {
			s.admin.await("/jobs", "the referee's own words").has(`"attempt":1`)
		}
	}
	s.admin.get(path).has(`"paused":true`)
	s.admin.get(path+"/failures").has("AssertionError: the referee's own words", "exited with code 1", `"seed":"`)
	s.visitor.get("/contests/digits").has(`"game_paused":true`)
	house := as[wire.Leaderboard](s.visitor.get("/contests/digits/divisions/open/leaderboard")).Rows[0]
	grace.want(409, fmt.Sprintf("POST /bots/%d/human-games", house.BotID), "").has("paused")

	held := grace.want(202, "POST /contests/digits/submissions", object("bot", "eight", "source", digitBot("8"))).id()
	grace.await(fmt.Sprint("/submissions/", held), `"status":"trial"`)
	s.admin.want(204, "POST "+path+"/resume", "")
	s.Ranked(held)
	for id := waiting - contest.FailuresToPause; id <= waiting; id++ {
		servertest.Check(t, s.Contests.Rulings.Reject(t.Context(), s.Admin, id, "it brings the referee down"))
	}
}

func checkRetentionSparesFinals(t *testing.T, s *site, oldMatch int64) {
	rerun := fmt.Sprint("/reruns/", s.admin.want(202, "POST /contests/digits/reruns", object("divisions", []string{"open"}, "format", "round_robin", "seeds_per_pair", 1)).id())
	s.admin.await(rerun, `"status":"finished"`)
	s.admin.want(204, "POST "+rerun+"/publish?final=true", "")
	count := func(where string) (replays int) {
		row := s.Store.Pool.QueryRow(t.Context(), `SELECT count(*) FROM replays JOIN matches m ON m.id = match_id WHERE `+where)
		servertest.Check(t, row.Scan(&replays))
		return replays
	}
	const ofTheFinal = `recorded AND kind = 'rerun'`
	finals, builtIn := count(ofTheFinal), count(`NOT recorded`)
	servertest.Check(t, s.Store.TrimRecordedReplays(t.Context(), 0))
	if left := count(`recorded`); finals == 0 || left != finals || count(`NOT recorded`) < builtIn {
		t.Errorf("%d recorded replays are left, and the final has %d", left, finals)
	}
	s.visitor.want(404, fmt.Sprintf("GET /matches/%d/replay", oldMatch), "").has("deleted to make room")
}
