package api_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/backup"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store/storetest"
)

func TestAnInstalledGameOutlivesItsWorkersAndItsServer(t *testing.T) {
	s := start(t, servertest.Options{Games: []string{}, NoWorker: true})
	request := object("files", digitsFolder("the rules", "5", "3"))

	// The referee is in Python and the bots are in C, so this worker can only build bots.
	s.AddWorker("c")
	reply := s.admin.want(202, "POST /games", request)
	s.admin.await(fmt.Sprint("/game-versions/", reply.id()), `"status":"failed"`).has("need one worker with python, c")

	stopWorker := s.AddWorker("c", "python")
	s.installReady(request)
	s.admin.want(201, "POST /contests", object("slug", "digits", "game", "digits", "ladder_games", 4))
	grace := s.register("grace")
	submission := grace.want(202, "POST /contests/digits/submissions", object("bot", "nine", "source", digitBot("9"))).id()
	bot := s.Ranked(submission).BotID
	s.Settle()

	// Another worker takes a person's game over half way.
	path := fmt.Sprint("/human-games/", grace.want(202, fmt.Sprintf("POST /bots/%d/human-games", bot), "").id())
	grace.await(path, `"your_turn":true`)
	grace.want(204, "POST "+path+"/moves", object("number", 0, "line", "7"))
	grace.await(path, `"your_turn":true,"number":1`)
	stopWorker()
	s.AddWorker("c", "python")
	grace.want(204, "POST "+path+"/moves", object("number", 1, "line", "1"))
	over := as[wire.HumanGame](grace.await(path, `"status":"done"`)).Match
	if over.Players[0].Score != 18 || over.Players[1].Score != 8 {
		t.Errorf("the game ended as %+v, want 18 to 8", over.Players)
	}

	var saved bytes.Buffer
	servertest.Check(t, backup.Write(t.Context(), s.Store.Pool, &saved))
	address := storetest.EmptyURL(t)
	servertest.Check(t, backup.Restore(t.Context(), storetest.Connect(t, address), &saved))
	restored := startAnother(t, servertest.Options{Games: []string{}, DatabaseURL: address})
	restored.visitor.get("/games/digits/rules").has("the rules")
	replay := fmt.Sprintf("/matches/%d/replay", over.ID)
	if got, want := restored.visitor.get(replay).body, s.visitor.get(replay).body; got != want {
		t.Errorf("the restored replay is\n%s\nwant\n%s", got, want)
	}
	restored.Ranked(restored.logIn("grace").want(202, "POST /contests/digits/submissions", object("bot", "six", "source", digitBot("6"))).id())
	restored.visitor.await("/contests/digits/divisions/open/leaderboard", `"bot":"six"`).has(`"bot":"nine"`, "says5")
}
