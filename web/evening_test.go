package web_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/browsertest"
)

// nappingBot takes its time without using a core.
func nappingBot(seconds float64) string {
	return "import time\n" + strings.Replace(pelletBot, `    print("heading`, fmt.Sprintf("    time.sleep(%g)\n    print(\"heading", seconds), 1)
}

// awaitLaterTurn waits until the match that is being played has gone on from the turn that is shown now.
func awaitLaterTurn(b *browsertest.Browser) {
	b.WaitFor(".player-live-turn")
	b.WaitUntil(fmt.Sprintf(`document.querySelector(".player-live-turn").textContent !== %s`, quoted(b.Text(".player-live-turn"))))
}

func TestABusyEveningInChromium(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, servertest.Options{Games: []string{"pacman"}, NoWorker: true})
	s.Configure("pacman", func(settings *contest.AllSettings) {
		settings.League, settings.Limits.FirstAnswer, settings.Limits.Answer = "silver", 5*time.Second, 5*time.Second
	})
	s.AddWorker()
	ada := s.User("ada")
	fast := s.Ranked(s.Submit(ada, "pacman", "silver", "fast", pelletBot))
	b := newBrowser(t, s, s.URL, ada)
	b.SetLook(browsertest.Look{Width: 1280})

	b.Open(s.URL + workshopPath)
	w := openedWorkshop(t, b)
	w.paste(nappingBot(1))
	w.control(kb.Enter)
	awaitLaterTurn(b)
	b.Screenshot("live-workshop")
	w.paste(pelletBot)
	w.play()
	b.WaitUntil(`document.querySelector("#replay .player") && !document.querySelector(".player-live")`)

	var slow int64
	for i := range 5 {
		slow = s.Submit(s.User(fmt.Sprint("slow ", i)), "pacman", "silver", "thinker", nappingBot(2))
	}
	b.Open(fmt.Sprint(s.URL, "/submissions/", slow))
	b.WaitForText("#wait", "It should have its first rank in about")
	b.Screenshot("wait-submission")
	b.Open(s.URL + "/queue")
	b.WaitUntil(`[...document.querySelectorAll("#queue td.number")].some((cell) => /^[2-9]\d s$/.test(cell.textContent.trim()))`)
	checkFitsAPhone(t, b, "wait-queue")

	b.SetLook(browsertest.Look{Width: 1280})
	try := must(s.Contests.Matches.Try(t.Context(), s.Admin, s.Contest("pacman"), matches.TryRequest{Seats: []int64{slow, fast.ID}}))(t)
	b.Open(fmt.Sprint(s.URL, "/matches/", try))
	awaitLaterTurn(b)
	checkFitsAPhone(t, b, "live-match")
	check(t, s.Store.CancelMatches(t.Context(), []int64{try}))
	b.WaitForText("#waiting", "This match was called off")
}

// watchAgain opens a played match as a try-out that has just begun. The function that it returns plays the rest.
func watchAgain(t *testing.T, s *servertest.Server, b *browsertest.Browser, played contest.Match) (goOn func()) {
	replay, rules, err := s.Contests.Matches.Replay(t.Context(), played)
	check(t, err)
	frames := must(replay.Transcript(rules))(t).Frames
	m := store.NewMatch(must(s.Contests.Catalog.ContestByID(t.Context(), played.ContestID))(t), contest.TryMatch, played.League, 1, played.SubmissionIDs()...)
	check(t, s.Store.InTx(t.Context(), func(tx *store.Tx) error {
		m.ID = must(tx.NextMatchIDs(t.Context(), 1))(t)[0]
		// No worker takes this job, so the match stays pending.
		check(t, tx.Pgx.QueryRow(t.Context(), `INSERT INTO river_job (kind, args, max_attempts, queue) VALUES ('play', '{}', 1, 'nowhere') RETURNING id`).Scan(&m.JobID))
		return tx.CreateMatches(t.Context(), []store.Match{m})
	}))
	send := func(first int, batch []json.RawMessage) {
		must(s.Store.AddLiveFrames(t.Context(), store.LiveFrames{MatchID: m.ID, Take: 1, FirstFrame: first, Frames: batch}))(t)
	}
	send(0, frames[:1])
	b.Open(fmt.Sprint(s.URL, "/matches/", m.ID))
	return func() { send(1, frames[1:]) }
}
