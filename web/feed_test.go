package web_test

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/topic"
	"github.com/botarena/botarena/web/browsertest"
)

const nimBoard = "/contests/nim/leaderboard/open"

// followedContest is a contest of Nim whose leaderboard is being watched.
type followedContest struct {
	*servertest.Server
	ada      *identity.User
	bot, run int64
}

func TestFollowingALeaderboard(t *testing.T) {
	t.Parallel()
	s := &followedContest{Server: servertest.Start(t, servertest.Options{Games: []string{"nim"}})}
	ada := s.NimPlayer("ada", 5)
	s.Settle()
	s.ada, s.bot, s.run = must(s.Store.UserByID(t.Context(), ada.OwnerID))(t), ada.BotID, rowsOf(t, s.Server, "nim", "open", 0)[0].RunID
	t.Run("a change is rendered once for each language", s.renderedOnce)
	t.Run("a browser shows it without fetching its page", s.inABrowser)
	t.Run("a private contest's goes only to those who may still see it", s.private)
	t.Run("a frozen table stands still", s.frozen)
	t.Run("no reader waits while a large table is read", s.large)
	t.Run("followers move on to the next run", s.nextRun)
}

// feed is the data of a stream's events. It closes when the stream ends.
type feed <-chan string

// follow opens the stream of a page's live part, as its script would.
func (c *client) follow(path string) feed {
	c.t.Helper()
	address, _ := attribute(c.get(path).is(200).where("id", "standings")[0], "data-live")
	request := must(http.NewRequestWithContext(c.t.Context(), http.MethodGet, c.site+address, nil))(c.t)
	request.Header = c.header.Clone()
	request.Header.Set("Accept", "text/event-stream")
	response := must(c.http.Do(request))(c.t) //nolint:bodyclose // closed below
	if response.StatusCode != http.StatusOK || !response.Uncompressed {
		c.t.Fatalf("%s: status %d, and compressed is %t", address, response.StatusCode, response.Uncompressed)
	}
	events := make(chan string, 100)
	go func() {
		defer response.Body.Close()
		defer close(events)
		lines := bufio.NewScanner(response.Body)
		lines.Buffer(nil, 1<<20)
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data: "); found {
				events <- data
			}
		}
	}()
	return events
}

// until returns the events up to the first that holds a text.
func (f feed) until(t *testing.T, text string) string {
	t.Helper()
	var seen string
	for !strings.Contains(seen, text) {
		select {
		case event, open := <-f:
			if !open {
				t.Fatalf("the stream ended without %q, after %q", text, seen)
			}
			seen += event
		case <-time.After(time.Minute):
			t.Fatalf("no event held %q, in %q", text, seen)
		}
	}
	return seen
}

// ends checks that the stream sends its reader back to the page and closes, and returns what it sent before.
func (f feed) ends(t *testing.T) string {
	t.Helper()
	seen := f.until(t, "changed")
	select {
	case event, open := <-f:
		if open {
			t.Errorf("the stream went on with %q", event)
		}
	case <-time.After(time.Minute):
		t.Error("the stream stayed open")
	}
	return seen
}

func (s *followedContest) rename(t *testing.T, name string) {
	s.Exec(`UPDATE bots SET name = $2 WHERE id = $1`, s.bot, name)
	check(t, s.Store.Notify(t.Context(), topic.Labels.Of(s.Contest("nim").ID)))
}

func (s *followedContest) renderedOnce(t *testing.T) {
	const each = 100
	english, japanese := newClient(t, s.Server, s.ada), newClient(t, s.Server, nil)
	japanese.header.Set("Accept-Language", "ja")
	var feeds []feed
	for range each {
		feeds = append(feeds, english.follow(nimBoard), japanese.follow(nimBoard+"?page=1"))
	}
	searching := japanese.follow(nimBoard + "?q=second")
	for _, f := range feeds {
		f.until(t, "ada")
	}
	before := s.Store.Pool.Stat().AcquireCount()
	s.rename(t, "second")
	for i, f := range feeds {
		table, heading := f.until(t, "second"), []string{">Rank<", ">順位<"}[i%2]
		if !strings.Contains(table, heading) || !strings.Contains(table, "house") || strings.Contains(table, "mine") {
			t.Fatalf("want a whole table under %s, with nobody's own row: %s", heading, table)
		}
	}
	if queries := s.Store.Pool.Stat().AcquireCount() - before; queries >= 2*each {
		t.Errorf("a change cost %d queries for %d followers", queries, 2*each)
	}
	if found := searching.until(t, "second"); strings.Contains(found, "house") {
		t.Errorf("a search's followers got other rows: %s", found)
	}
	// The owner asked for the page first, and its rows were kept.
	english.get(nimBoard)
	if own, others := english.get(nimBoard), newClient(t, s.Server, nil).get(nimBoard); !strings.Contains(own.body, `"mine`) || strings.Contains(others.body, `"mine`) {
		t.Errorf("only the owner's page must mark a row:\n%s\n%s", own.body, others.body)
	}
}

func (s *followedContest) inABrowser(t *testing.T) {
	b := newBrowser(t, s.Server, s.URL, s.ada)
	b.Open(s.URL + nimBoard)
	s.rename(t, "<b>third")
	b.WaitForText("tr.mine", "<b>third")
	s.NimPlayer("bob", 4)
	b.WaitForText("#standings", "bob")
	b.Screenshot("followed-leaderboard")
	if own := browsertest.Eval[int](b, `document.querySelectorAll("tr.mine").length`); own != 1 {
		t.Errorf("%d rows are marked as the reader's", own)
	}
	if fetches := browsertest.Eval[int](b, `performance.getEntriesByType("resource").filter((r) => r.initiatorType === "fetch").length`); fetches > 0 {
		t.Errorf("the page made %d fetches", fetches)
	}

	b.ExpectStatus(http.StatusNotFound)
	s.Configure("nim", func(settings *contest.AllSettings) { settings.Visibility = contest.Private })
	s.rename(t, "fourth")
	b.WaitForText("tr.mine", "fourth")
	s.Exec(`DELETE FROM credentials WHERE user_id = $1`, s.ada.ID)
	s.rename(t, "fifth")
	b.WaitForText("h1", "A dead end")
	s.Configure("nim", func(settings *contest.AllSettings) { settings.Visibility = contest.Public })
}

func (s *followedContest) private(t *testing.T) {
	leaving := newClient(t, s.Server, s.ada)
	visitor, stranger := newClient(t, s.Server, nil).follow(nimBoard), newClient(t, s.Server, s.User("stranger")).follow(nimBoard)
	participant, loggedOut := newClient(t, s.Server, s.ada).follow(nimBoard), leaving.follow(nimBoard)
	s.Configure("nim", func(settings *contest.AllSettings) { settings.Visibility = contest.Private })
	defer s.Configure("nim", func(settings *contest.AllSettings) { settings.Visibility = contest.Public })
	leaving.post("/logout").is(303)
	s.rename(t, hush)
	participant.until(t, hush)
	for _, outsider := range []feed{visitor, stranger, loggedOut} {
		if seen := outsider.ends(t); strings.Contains(seen, hush) {
			t.Errorf("an outsider was sent %s", seen)
		}
	}
	newClient(t, s.Server, nil).get(nimBoard + "/events").is(404)
}

func (s *followedContest) frozen(t *testing.T) {
	visitor := newClient(t, s.Server, nil).follow(nimBoard)
	check(t, s.Contests.Shows.Freeze(t.Context(), s.Admin, s.Contest("nim"), nil))
	visitor.until(t, "Frozen")
	s.NimPlayer("latecomer", 3)
	s.rename(t, "sixth")
	if seen := visitor.until(t, "sixth"); strings.Contains(seen, "latecomer") {
		t.Errorf("a frozen table shows a later bot: %s", seen)
	}
	check(t, s.Contests.Shows.Unfreeze(t.Context(), s.Admin, s.Contest("nim")))
	visitor.until(t, "latecomer")
}

// large writes the table by hand, under a freeze so that no refresh undoes it.
func (s *followedContest) large(t *testing.T) {
	ctx := t.Context()
	s.Settle()
	check(t, s.Contests.Shows.Freeze(ctx, s.Admin, s.Contest("nim"), nil))
	s.Exec(`WITH versions AS (
			INSERT INTO submissions (bot_id, version, status, division, public, url, source_hash, language, entry, artifact_key)
			SELECT bot_id, n, status, division, public, url, source_hash, language, entry, artifact_key
			FROM submissions, generate_series(2, 1001) n WHERE bot_id = $2 RETURNING id
		) INSERT INTO entries (run_id, submission_id, division, shown, rank, games) SELECT $1, id, 'open', true, 100, 1 FROM versions`, s.run, s.bot)
	const refresh = `UPDATE runs SET fitted_at = clock_timestamp() WHERE id = $1`
	s.Exec(refresh, s.run)
	visitor := newClient(t, s.Server, nil)
	visitor.http.Timeout = time.Minute
	visitor.get(nimBoard).is(200).says("1,005 bots")

	s.Exec(`UPDATE entries SET rating = 98765 WHERE run_id = $1 AND rank = 1`, s.run)
	s.Exec(refresh, s.run)
	holding := must(s.Store.Pool.Begin(ctx))(t)
	defer func() { _ = holding.Rollback(context.Background()) }()
	must(holding.Exec(ctx, `LOCK entries`))(t)
	visitor.get(nimBoard).is(200).says("1,005 bots")
	following := visitor.follow(nimBoard)
	check(t, holding.Rollback(ctx))
	if first := <-following; !strings.Contains(first, "98765") {
		t.Errorf("the first event does not bring the page up to date: %.2000s", first)
	}
	visitor.get(nimBoard).says("98765")
	s.Exec(`DELETE FROM entries WHERE run_id = $1 AND rank = 100`, s.run)
	check(t, s.Contests.Shows.Unfreeze(ctx, s.Admin, s.Contest("nim")))
}

func (s *followedContest) nextRun(t *testing.T) {
	visitor := newClient(t, s.Server, nil)
	before := visitor.follow(nimBoard)
	request := contest.RerunRequest{Divisions: []string{"open"}, Format: contest.RoundRobin, SeedsPerPair: 1}
	rerun := must(s.Contests.Reruns.Start(t.Context(), s.Admin, s.Contest("nim"), request))(t)
	s.Until("the rerun has finished", func() bool {
		var finished bool
		check(t, s.Store.Pool.QueryRow(t.Context(), `SELECT status = 'finished' FROM reruns WHERE id = $1`, rerun.ID).Scan(&finished))
		return finished
	})
	newClient(t, s.Server, s.Admin).post(fmt.Sprintf("/admin/reruns/%d/publish", rerun.ID)).is(303)
	before.ends(t)
	visitor.follow(nimBoard).until(t, `id="publication"`)
}
