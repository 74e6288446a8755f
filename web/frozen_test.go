package web_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/submissions"
	"github.com/botarena/botarena/internal/identity"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/server/servertest"
	"github.com/botarena/botarena/internal/source"
)

// seesAhead is a bot that plays perfectly once fewer than some stones are left. Whoever sees further wins against it
// and does better against the house, so the order of such bots is no matter of luck.
func seesAhead(stones int) string {
	return fmt.Sprintf(`#include <stdio.h>
int main(void) {
    for (int stones; scanf("%%d", &stones) == 1; fflush(stdout)) printf("%%d\n", stones < %d && stones %% 4 ? stones %% 4 : 1);
}
`, stones)
}

// Behind a freeze and after the deadline, bob uses an extension to overtake ada, who follows him.
func TestAFreezeHoldsForLossesRivalsAndExtensions(t *testing.T) {
	t.Parallel()
	s, ctx := &finalNight{Server: servertest.Start(t, servertest.Options{Games: []string{"nim"}})}, t.Context()
	s.Configure("nim", func(settings *contest.AllSettings) { settings.LadderGames = 24 })
	ada := s.User("ada")
	adas := s.Ranked(s.Submit(ada, "nim", "open", "ada", seesAhead(8)))
	bobs := s.Ranked(s.Submit(s.User("bob"), "nim", "open", "bob", seesAhead(0)))
	check(t, s.Contests.Following.Star(ctx, ada, bobs.BotID))
	s.Settle()
	s.Until("a refresh has noted that ada is ahead", func() bool {
		return must(s.Store.Pool.Exec(ctx, `SELECT FROM rivalries WHERE NOT ahead`))(t).RowsAffected() == 1
	})

	check(t, s.Contests.Shows.Freeze(ctx, s.Admin, s.Contest("nim"), nil))
	s.Configure("nim", func(settings *contest.AllSettings) { settings.Deadline = new(time.Now()) })
	must(s.Contests.Participants.Extend(ctx, s.Admin, s.Contest("nim"), "bob", new(time.Now().Add(time.Hour))))(t)
	late := submissions.Request{Bot: "ada", Divisions: []string{"open"}, Files: must(source.FromPaste([]byte(seesAhead(99))))(t)}
	if _, err := s.Send(ada, "nim", late); problem.From(err) == nil {
		t.Errorf("ada has no extension, but her late version gets the answer %v", err)
	}

	follower, visitor := s.as(t, ada), s.as(t, nil)
	losses := fmt.Sprint("/bots/", adas.BotID, "/losses")
	told := func() map[string]string {
		said := s.standings(visitor)
		delete(said, fmt.Sprint("/bots/", bobs.BotID, "/opponents")) // It goes on to his new version, with no games.
		said["her rivals"] = follower.get("/following").is(200).text()
		for name, reader := range map[string]*client{"ada": follower, "a visitor": visitor, "an organiser": s.as(t, s.Admin)} {
			said["her losses, to "+name] = reader.get(losses).is(200).text()
		}
		// The page keeps a report until the table changes, so the service is asked too.
		row := must(s.Contests.Standings.LatestRow(ctx, adas.ID))(t)
		for _, reader := range []*identity.User{nil, ada, s.Admin} {
			report := must(s.Contests.Losses.Report(ctx, reader, s.Contest("nim"), *row))(t)
			said["her report"] += fmt.Sprintln(report.Overall.Games, report.Lost, len(report.Worst))
		}
		return said
	}
	before := told()

	bob := must(s.Store.UserByID(ctx, bobs.OwnerID))(t) // with his extension
	stronger := s.Ranked(s.Submit(bob, "nim", "open", "bob", seesAhead(99)))
	duels := contest.MatchFilter{SubmissionID: adas.ID, OpponentSubmissionID: stronger.ID, Kind: contest.LadderMatch, Limit: 2}
	s.Until("bob's new version has played ada's twice", func() bool {
		return len(must(s.Contests.Matches.List(ctx, ada, duels))(t)) == duels.Limit
	})
	for what, now := range told() {
		if now != before[what] {
			t.Errorf("%s: changed from\n%s\nto\n%s", what, before[what], now)
		}
	}
	visitor.get(fmt.Sprint("/bots/", bobs.BotID, "/opponents")).says("No rated match has been played yet")
	visitor.get("/contests/nim").omits("Winners")
	s.Ranked(s.Submit(s.Admin, "nim", "open", "newcomer", seesAhead(0)))
	visitor.get("/users/admin").says("ranked after the freeze").omits("being placed")

	check(t, s.Contests.Shows.Unfreeze(ctx, s.Admin, s.Contest("nim")))
	follower.awaitText(s.Server, "/following", "v2 passed").says("Ahead of you")
	if told()["her report"] == before["her report"] {
		t.Error("after the freeze, ada's losses to the new version are still left out")
	}
}
