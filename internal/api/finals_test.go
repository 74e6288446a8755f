package api_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/api/wire"
	"github.com/botarena/botarena/internal/server/servertest"
)

// The requests are held up behind a lock until the deadline has passed, as a busy server holds them up.
func TestAHundredPastesBeforeTheDeadlineAllCount(t *testing.T) {
	const users, each = 5, 20
	s := start(t, servertest.Options{Games: []string{"pacman"}, NoWorker: true})
	large := string(servertest.Must(os.ReadFile("../bench/bots/greedy.cpp"))(t)) + strings.Repeat("// a line of a long bot's many comments\n", 900)
	var people []person
	for i := range users {
		people = append(people, s.register(fmt.Sprint("user", i)))
	}
	deadline := time.Now().Add(time.Hour)
	s.admin.want(200, "PATCH /contests/pacman", object("deadline", deadline))
	busy := servertest.Must(s.Store.Pool.Begin(t.Context()))(t)
	servertest.Must(busy.Exec(t.Context(), `SELECT FROM users FOR NO KEY UPDATE`))(t)

	statuses := make([]int, users*each)
	var sending sync.WaitGroup
	for i := range statuses {
		request := servertest.Must(http.NewRequest(http.MethodPost, s.URL+wire.Prefix+"/contests/pacman/submissions",
			strings.NewReader(object("bot", fmt.Sprint("bot", i), "source", large))))(t)
		request.Header.Set("Authorization", "Bearer "+people[i%users].token)
		sending.Go(func() {
			if response, err := http.DefaultClient.Do(request); err == nil {
				statuses[i] = response.StatusCode
				response.Body.Close()
			}
		})
	}
	s.Await("all have arrived", func() (any, bool) {
		var arrived int
		servertest.Check(t, busy.QueryRow(t.Context(), `SELECT count(*) FROM arrivals`).Scan(&arrived))
		return arrived, arrived == len(statuses)
	})
	servertest.Must(busy.Exec(t.Context(), `UPDATE contests SET deadline = clock_timestamp()`))(t)
	servertest.Check(t, busy.Commit(t.Context()))
	sending.Wait()
	for i, status := range statuses {
		if status != http.StatusAccepted {
			t.Errorf("paste %d was answered with %d", i, status)
		}
	}
	people[0].want(403, "POST /contests/pacman/submissions", object("bot", "late", "source", large)).has("deadline passed")
	closed := as[wire.Contest](s.admin.get("/contests/pacman")).Deadline
	plan := s.admin.want(200, "POST /contests/pacman/reruns/plan", object("divisions", []string{"wood2"}, "format", "round_robin", "seeds_per_pair", 1, "as_of", closed))
	if awaited := as[wire.RerunPlan](plan).Awaited; len(awaited) < len(statuses) {
		t.Errorf("finals would wait for %d submissions", len(awaited))
	}
}

func TestPatchesOfDifferentSettingsAreBothKept(t *testing.T) {
	s := start(t, servertest.Options{Games: []string{"nim"}, NoWorker: true})
	for round := 1; round <= 20; round++ {
		var both sync.WaitGroup
		for _, body := range []string{object("title", fmt.Sprint(round)), object("bots_per_user", round)} {
			admin := s.admin
			admin.site = &site{Server: s.Server, t: t} // a site notes its calls without a lock
			both.Go(func() { admin.call("PATCH /contests/nim", body) })
		}
		both.Wait()
		if c := as[wire.Contest](s.admin.get("/contests/nim")); c.Title != fmt.Sprint(round) || c.BotsPerUser != round {
			t.Fatalf("round %d left the title %q and the limit %d", round, c.Title, c.BotsPerUser)
		}
	}
	s.admin.want(409, "PATCH /contests/nim", object("title", "stale", "revision", 1))
	s.admin.want(422, "PATCH /contests/nim", object("deadline", "9999-12-31T23:00:00-05:00")).has("9998")
	s.visitor.get("/contests").lacks("revision")
}
