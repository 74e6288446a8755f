package web_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/games"
	"github.com/botarena/botarena/internal/contest/workshop"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/match"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
	"github.com/botarena/botarena/internal/store"
	"github.com/botarena/botarena/web/browsertest"
	"github.com/botarena/botarena/web/parts"
)

// study is a Pac-Man league in which ada's bot was ahead of bob's, and then got worse while his got better.
type study struct {
	*servertest.Server
	b           *browsertest.Browser
	ada, bob    *identity.User
	own, rival  contest.Submission
	eager, idle string
}

func (s *study) edit(t *testing.T, text string) {
	t.Helper()
	desk := must(s.Contests.Workshop.DeskOf(t.Context(), s.ada, s.own.BotID))(t)
	must(desk.Replace(t.Context(), workshop.Contents{Files: source.Files{"bot.c": []byte(text)}}, 0))(t)
}

func (s *study) replay(t *testing.T, id int64) (contest.Match, *match.Replay) {
	t.Helper()
	m := must(s.Contests.Matches.Match(t.Context(), s.ada, id))(t)
	replay, _, err := s.Contests.Matches.Replay(t.Context(), m)
	check(t, err)
	return m, replay
}

// pressButton uses a form by keyboard, and waits for the next page.
func (s *study) pressButton(selector string) {
	s.b.WaitUntil(fmt.Sprintf(`(window.left = true) && (document.querySelector(%q).focus() ?? true)`, selector))
	s.b.Press(kb.Enter)
	s.b.WaitUntil("!window.left")
}

func TestAContestantLearnsFromLossesInChromium(t *testing.T) {
	t.Parallel()
	// One league, since bob's better bot can play enough matches to be promoted out of ada's.
	s := &study{Server: servertest.Start(t, servertest.Options{Games: []string{"pacman"}, Catalog: smallPacman(1)})}
	s.Configure("pacman", func(settings *contest.AllSettings) { settings.LadderGames = 10 })
	s.eager = "#define CHATTY\n" + string(must(os.ReadFile("../internal/contest/testdata/pacman.c"))(t))
	s.idle = "#define IDLE\n" + s.eager
	s.ada, s.bob = s.User("ada"), s.User("bob")
	s.b = newBrowser(t, s.Server, s.URL, s.ada)
	s.b.SetLook(browsertest.Look{Width: 1280, Still: true})
	s.Ranked(s.Submit(s.ada, "pacman", "wood2", "muncher", s.eager))
	s.rival = s.Ranked(s.Submit(s.bob, "pacman", "wood2", "gobbler", s.idle))
	s.Settle()

	s.b.Open(s.URL + parts.BotPath(s.rival.BotID))
	s.pressButton(`[action$="/star"] button`)
	s.Until("it is noted that bob is behind", func() bool {
		return must(s.Store.Pool.Exec(t.Context(), `SELECT FROM rivalries WHERE NOT ahead`))(t).RowsAffected() == 1
	})
	s.rival = s.Ranked(s.Submit(s.bob, "pacman", "wood2", "gobbler", s.eager))
	s.own = s.Ranked(s.Submit(s.ada, "pacman", "wood2", "muncher", s.idle))
	s.Settle()

	s.breakdown(t)
	s.rematch(t)
	s.continuation(t)
	s.traceback(t)
	s.following(t)
}

func (s *study) breakdown(t *testing.T) {
	s.b.Open(s.URL + parts.BotPath(s.own.BotID))
	s.b.Follow(`.tabs a[href$="/losses"]`)
	for _, want := range []string{"Worst losses", "Opponent", "Seat", "Map size, in cells", "Nothing yet. Chance could explain"} {
		s.b.WaitForText("main", want)
	}
	checkFitsAPhone(t, s.b, "losses")
	s.b.Follow("a.slowest")
	_, turn, _ := strings.Cut(s.b.Path(), "#turn=")
	s.b.WaitForText(".player-turn", "Turn "+turn+" /")

	// The first release did not store which turn was the slowest.
	s.Exec(`UPDATE matches SET players = (SELECT jsonb_agg(p - 'max_turn' ORDER BY n) FROM jsonb_array_elements(players) WITH ORDINALITY a (p, n))
		WHERE players IS NOT NULL`)
	page := newClient(t, s.Server, s.bob).get(parts.BotPath(s.own.BotID) + "/losses").body
	if !strings.Contains(page, "not stored") || strings.Contains(page, "/rematches") {
		t.Errorf("a rival should see that the turns are unknown, and no rematch:\n%s", page)
	}
}

func (s *study) rematch(t *testing.T) {
	losses := s.URL + parts.BotPath(s.own.BotID) + "/losses"
	s.edit(t, s.eager+"\nnot C")
	s.b.Open(losses)
	s.b.Follow("#rematch .primary")
	s.b.WaitFor("#unready")
	s.b.WaitFor(`[data-waiting="0"]`)

	s.edit(t, s.eager+"\n/* mended */")
	s.b.Open(losses)
	s.pressButton("#rematch .primary")
	s.b.WaitFor(`[data-waiting="0"]`)
	checkFitsAPhone(t, s.b, "rematch")

	ctx := t.Context()
	bot := must(s.Contests.Submissions.Bot(ctx, s.own.BotID))(t)
	rematch := must(s.Contests.Matches.Rematches(ctx, s.ada, bot, 1))(t)[0]
	mended := 0
	for _, change := range must(s.Contests.Matches.Changes(ctx, rematch))(t) {
		want := change.Lost.SubmissionIDs()
		want[change.Seat] = rematch.NewID
		if again := change.Again; !slices.Equal(again.SubmissionIDs(), want) || *again.Seed != *change.Lost.Seed || again.RunID != 0 {
			t.Errorf("match %d does not repeat %d, unrated", again.ID, change.Lost.ID)
		}
		// Scores cannot tell, since on some maps two eager bots block each other from the first turn on.
		_, lost := s.replay(t, change.Lost.ID)
		if _, again := s.replay(t, change.Again.ID); again.Replies[change.Seat][0].Line == lost.Replies[change.Seat][0].Line {
			t.Errorf("match %d was played by the idle code", change.Again.ID)
		}
		if change.Again.Players[change.Seat].Rank == 1 {
			mended++
		}
	}
	if lost := must(s.Contests.Standings.LatestRow(ctx, s.own.ID))(t).Losses; len(rematch.LostIDs) != lost {
		t.Errorf("%d of %d losses were played again", len(rematch.LostIDs), lost)
	}
	if shown := s.b.Text("#mended"); shown != fmt.Sprint(mended) {
		t.Errorf("the page says that %s are mended, and %d are", shown, mended)
	}
}

func (s *study) continuation(t *testing.T) {
	const turn = 6
	filter := contest.MatchFilter{SubmissionID: s.own.ID, Kind: contest.LadderMatch, Limit: 1}
	original, before := s.replay(t, must(s.Contests.Matches.List(t.Context(), s.ada, filter))(t)[0].ID)
	seat := original.SeatOf(s.own.ID)
	s.b.Open(fmt.Sprint(s.URL, parts.MatchPath(original.ID), "#turn=", turn))
	s.b.WaitForText(".player-ending", "Ended on turn")
	s.b.WaitUntil(fmt.Sprintf(`document.querySelector("#continue [name=turn]").value === "%d"`, turn))
	s.pressButton("#continue button")
	s.b.WaitForText("#continued", fmt.Sprintf("match %d before turn %d", original.ID, turn))
	s.b.WaitForText(".player-turn", fmt.Sprintf("Turn %d /", turn))
	if logs := browsertest.Eval[int](s.b, `document.querySelectorAll(".player-stderr").length`); logs != 1 {
		t.Errorf("ada sees the stderr of %d seats", logs)
	}
	var id int64
	must(fmt.Sscanf(s.b.Path(), "/matches/%d", &id))(t)
	checkFitsAPhone(t, s.b, "continued")

	continued, after := s.replay(t, id)
	for i := range turn {
		for each := range 2 {
			isNew := each == seat && i == turn-1
			if same := after.Replies[each][i].Line == before.Replies[each][i].Line; same == isNew {
				t.Errorf("turn %d, seat %d: %q was %q", i+1, each, after.Replies[each][i].Line, before.Replies[each][i].Line)
			}
		}
	}
	idleAnswer, lastAnswer := before.Replies[seat][0].Line, after.Replies[seat][len(after.Replies[seat])-1].Line
	if continued.Seated[1-seat].SubmissionID != original.Seated[1-seat].SubmissionID || lastAnswer == idleAnswer {
		t.Errorf("the new code should play to the end, against the same opponent; it ended with %q in %+v", lastAnswer, continued)
	}

	path, ada := parts.MatchPath(original.ID)+"/continue", newClient(t, s.Server, s.ada)
	for _, refused := range []struct {
		seat   int
		turn   string
		status int
	}{{2 - seat, "3", http.StatusForbidden}, {seat + 1, "201", 422}, {seat + 1, "-1", 422}, {seat + 1, "x", 422}, {3, "3", 422}} {
		if got := ada.post(path, "seat", fmt.Sprint(refused.seat), "turn", refused.turn); got.status != refused.status {
			t.Errorf("%+v: status %d", refused, got.status)
		}
	}
}

func (s *study) traceback(t *testing.T) {
	const crashing = "import sys\nprint('@draw cell 1 1', file=sys.stderr)\ndef plan():\n    return 1 // 0\ninput()\nplan()\nprint('MOVE')\n"
	failed := s.Outcome(s.Submit(s.ada, "pacman", "wood2", "muncher", crashing))
	s.b.Open(s.URL + parts.SubmissionPath(failed.ID))
	if shown := s.b.Text("#traceback"); !strings.HasPrefix(shown, "Traceback") || !strings.Contains(shown, "ZeroDivisionError") {
		t.Errorf("the failed trial shows %q", shown)
	}
	s.b.WaitFor(`#traceback a[href$="#L4"]`)
	checkFitsAPhone(t, s.b, "traceback")
	for _, path := range []string{parts.SubmissionPath(failed.ID), "/api/v1" + parts.SubmissionPath(failed.ID)} {
		if got := newClient(t, s.Server, s.bob).get(path); got.status != http.StatusOK || strings.Contains(got.body, "ZeroDivisionError") {
			t.Errorf("%s gives a rival the status %d, and %s", path, got.status, got.body)
		}
	}
}

func (s *study) following(t *testing.T) {
	s.Settle()
	row := must(s.Contests.Standings.LatestRow(t.Context(), s.own.ID))(t)
	for _, faults := range []int{1, 9, 10} {
		// In one transaction, so that no refresh comes between the two.
		check(t, s.Store.InTx(t.Context(), func(tx *store.Tx) error {
			must(tx.Pgx.Exec(t.Context(), `UPDATE entries SET faults = $1 WHERE submission_id = $2`, faults, s.own.ID))(t)
			return tx.AddFaultings(t.Context(), row.RunID)
		}))
	}
	s.b.Follow(`.masthead a[href="/following"]`)
	events := browsertest.Eval[[]string](s.b, `[...document.querySelectorAll("[data-event]")].map((e) => e.dataset.event)`)
	// Bob's new version may have passed both of ada's.
	if want := []string{"faulting", "faulting", "failed", "passed"}; !slices.Equal(events, want) && !slices.Equal(events, append(want, "passed")) {
		t.Errorf("the events are %q, want %q", events, want)
	}
	s.b.WaitForText("[data-event=passed]", "bob/gobbler v2 passed ada/muncher v")
	s.b.WaitForText("#rivals", "Ahead of you")
	checkFitsAPhone(t, s.b, "following")
	if events := must(s.Contests.Following.Events(t.Context(), s.bob, 10))(t); len(events) != 0 {
		t.Errorf("bob, who follows nobody, hears of %+v", events)
	}
	s.b.Follow("#rivals button")
	s.b.WaitForText("main", "star it as a rival")
}

func TestAnInstalledGameIsBrokenDownAndContinued(t *testing.T) {
	t.Parallel()
	s, ctx := servertest.Start(t, servertest.Options{Games: []string{}}), t.Context()
	installed := must(s.Contests.Games.Install(ctx, s.Admin, games.Request{Shipped: "lightcycles"}))(t)
	s.Await("the game is installed", func() (any, bool) {
		var status string
		check(t, s.Store.Pool.QueryRow(ctx, `SELECT status FROM game_versions WHERE id = $1`, installed).Scan(&status))
		return status, status == "ready"
	})
	rules, _, err := s.Contests.Catalog.Game(ctx, "lightcycles")
	check(t, err)
	settings := contest.DefaultSettings(rules)
	settings.LadderGames = 16
	c := must(s.Contests.Settings.Create(ctx, s.Admin, "club", "lightcycles", settings))(t)
	division := c.Game.Divisions[0].Name
	// The admin's own bot, so that she sees a rerun before it is published.
	version := s.Ranked(s.Submit(s.Admin, c.Slug, division, "rider", s.Starter(c.Slug, "c")))
	s.Settle()

	row := must(s.Contests.Standings.LatestRow(ctx, version.ID))(t)
	report := must(s.Contests.Losses.Report(ctx, nil, c, *row))(t)
	if len(report.Deals) != 1 || report.Deals[0].Name.EN != "wall cells" || report.Untagged != 0 || report.Overall.Games != row.Games {
		t.Errorf("wanted all %d matches by the referee's tag, and got %+v", row.Games, report)
	}

	lost := report.Worst[0]
	from := contest.Continuation{MatchID: lost.ID, Seat: lost.SeatOf(version.ID), Turn: 1}
	id := must(s.Contests.Matches.Continue(ctx, s.Admin, from, version.ID))(t)
	s.Settle()
	if frames := newClient(t, s, nil).get(parts.MatchPath(id) + "/frames").body; !strings.Contains(frames, "Fewer than two riders were left.") {
		t.Errorf("the continued match does not say why it ended: %.300s", frames)
	}

	request := contest.RerunRequest{Divisions: []string{division}, Format: contest.RoundRobin, SeedsPerPair: 1}
	must(s.Contests.Reruns.Start(ctx, s.Admin, s.Contest(c.Slug), request))(t)
	s.Await("the rerun has played a match of hers", func() (any, bool) {
		err := s.Store.Pool.QueryRow(ctx, `SELECT match_id, seat FROM match_seats WHERE submission_id = $1 AND rank IS NOT NULL AND run_id <> $2`,
			version.ID, row.RunID).Scan(&from.MatchID, &from.Seat)
		return err, err == nil
	})
	if _, err := s.Contests.Matches.Continue(ctx, s.Admin, from, version.ID); !problem.Is(err, problem.Conflict) {
		t.Errorf("an unpublished rerun's seed would get out: %v", err)
	}
}
