package contest_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/contest/matches"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/roster"
	"github.com/botarena/botarena/internal/server/servertest"
)

// nimBot takes one stone, and says so on stderr. Each remark makes another source.
func nimBot(remark any) string {
	return fmt.Sprintf("#include <stdio.h>\n/* %v */\nint main(void) {\n\tint stones;\n"+
		"\twhile (scanf(\"%%d\", &stones) == 1) { fputs(\"thinking\\n\", stderr); puts(\"1\"); fflush(stdout); }\n}\n", remark)
}

func (k *class) send(name, bot string, remark any) (int64, error) {
	return k.submit(k.as(name), paste(bot, "open", nimBot(remark)))
}

func (k *class) omitted() map[string]contest.OmissionCause {
	causes := map[string]contest.OmissionCause{}
	for _, omission := range must(k.Contests.Reruns.Plan(k.t.Context(), k.teacher, k.c, roundRobin("open"))).Omissions {
		causes[omission.Bot] = omission.Cause
	}
	return causes
}

func TestATeamOwnsItsBotsAndCountsAsOneUser(t *testing.T) {
	k := startClass(t, "nim", true)
	ctx, teams := t.Context(), k.Contests.Teams
	for _, name := range []string{"ada", "bob", "cy"} {
		k.User(name)
	}
	_, err := teams.Create(ctx, k.as("ada"), k.c, "Red")
	k.refused(err, problem.Forbidden, "only the organisers")
	k.configure(func(s *contest.AllSettings) { s.TeamSize, s.BotsPerUser = 2, 1 })
	_, err = teams.Create(ctx, k.as("ada"), k.c, "house")
	k.refused(err, problem.Conflict, "is taken")

	solo := k.Ranked(must(k.send("bob", "solo", 0)))
	red := must(teams.Create(ctx, k.as("ada"), k.c, "Red"))
	k.refused(teams.Accept(ctx, k.as("bob"), k.c, red), problem.NotFound, "no such invitation")
	k.check(teams.Invite(ctx, k.as("ada"), k.c, "BOB"))
	k.refused(teams.Invite(ctx, k.as("ada"), k.c, "cy"), problem.Conflict, "at most 2")
	k.check(teams.Accept(ctx, k.as("bob"), k.c, red))
	if k.bot(solo.ID).ActiveID != 0 || k.omitted()["solo"] != contest.OmittedJoinedTeam {
		t.Error("Bob's own bot plays beside his team's")
	}
	k.refused(k.Contests.Submissions.Reactivate(ctx, k.as("bob"), solo.ID), problem.Conflict, "is in a team")
	_, err = k.Contests.Submissions.Source(ctx, k.as("ada"), solo.ID)
	k.refused(err, problem.Forbidden, "not published")

	// Two members at once: different bots share the limit of one, and the same bot gets two versions.
	atOnce := func(bots ...string) (ids []int64) {
		ids = make([]int64, 2)
		var sending sync.WaitGroup
		for i, name := range []string{"ada", "bob"} {
			sending.Go(func() {
				var err error
				ids[i], err = k.send(name, bots[i], fmt.Sprint(name, bots))
				if err != nil {
					k.refused(err, problem.Conflict, "limit of bots")
				}
			})
		}
		sending.Wait()
		return slices.DeleteFunc(ids, func(id int64) bool { return id == 0 })
	}
	accepted := atOnce("one", "two")
	if len(accepted) != 1 {
		t.Fatalf("the team got %d bots", len(accepted))
	}
	bot := k.bot(accepted[0])
	both := atOnce(bot.Name, bot.Name)
	if one, other := k.Ranked(both[0]), k.Ranked(both[1]); one.Version+other.Version != 2+3 || one.Owner != "Red" || other.BotID != bot.ID {
		t.Errorf("the members' versions are %+v and %+v", one.Summary, other.Summary)
	}

	k.configure(func(s *contest.AllSettings) { s.BotsPerUser = 0 })
	second := k.Ranked(must(k.send("bob", "second", 1)))
	k.Settle()
	played := k.matches(nil, contest.MatchFilter{SubmissionID: second.ID, Kind: contest.LadderMatch, Limit: 100})
	for _, m := range played {
		if m.Seated[0].OwnerID == m.Seated[1].OwnerID {
			t.Errorf("the team met itself in match %d", m.ID)
		}
	}
	reads := func(name string) bool {
		_, err := k.Contests.Submissions.Source(ctx, k.as(name), second.ID)
		logs := must(k.Contests.Matches.Stderr(ctx, k.as(name), played[0]))
		if stderr := strings.Contains(fmt.Sprintf("%s", logs), "thinking"); stderr != (err == nil) {
			t.Errorf("%s reads the stderr: %t, and for the source gets %v", name, stderr, err)
		}
		return err == nil
	}
	if !reads("ada") || reads("cy") || len(must(k.Contests.Submissions.BotsOf(ctx, k.as("ada").ID))) != 2 {
		t.Error("what Bob sent is not Ada's too, or is an outsider's")
	}

	k.check(teams.Leave(ctx, k.as("bob"), k.c))
	if reads("bob") || k.bot(second.ID).ActiveID == 0 {
		t.Error("the team's bot did not stay with it")
	}
	k.check(k.Contests.Submissions.Reactivate(ctx, k.as("bob"), solo.ID))
	k.check(k.Accounts.Delete(ctx, k.as("ada"), servertest.Password))
	if k.bot(second.ID).ActiveID != 0 || k.omitted()["second"] != contest.OmittedEmptyTeam {
		t.Error("a team of nobody plays on")
	}
	_, err = teams.Create(ctx, k.as("cy"), k.c, "red") // it would give him their source
	k.refused(err, problem.Conflict, "is taken")
	k.passDeadline()
	_, err = teams.Create(ctx, k.as("cy"), k.c, "Blue")
	k.refused(err, problem.Forbidden, "deadline has passed")

	// An organiser's slip after the deadline can be undone.
	must(k.Contests.Participants.Save(ctx, k.teacher, k.c, roster.Person{Name: "bob", Team: "Green"}))
	must(k.Contests.Participants.Save(ctx, k.teacher, k.c, roster.Person{Name: "bob"}))
	request := roundRobin("open")
	request.AsOf = k.c.Deadline
	entrants := must(k.Contests.Reruns.Plan(ctx, k.teacher, k.c, request)).Leagues[0].Entrants
	if !slices.ContainsFunc(entrants, func(e contest.Entrant) bool { return e.SubmissionID == solo.ID }) {
		t.Errorf("Bob's bot is not among %+v", entrants)
	}
}

func (k *class) extend(name string, until time.Time) string {
	return must(k.Contests.Participants.Extend(k.t.Context(), k.teacher, k.c, name, &until)).EN
}

func (k *class) entrantsOf(rerunID int64) (ids []int64) {
	entrants, _, err := k.Contests.Reruns.Field(k.t.Context(), k.finished(rerunID))
	k.check(err)
	for _, entrant := range entrants {
		if entrant.Owner != "house" {
			ids = append(ids, entrant.SubmissionID)
		}
	}
	return ids
}

func TestFinalsRespectAnExtensionToItsLastMoment(t *testing.T) {
	k := startClass(t, "nim", true)
	ctx := t.Context()
	k.mustImport("name,team\nada,Red\nbob,Red\ncy,\n")
	punctual := k.Ranked(must(k.send("cy", "cy", 0))).ID
	deadline := k.passDeadline()
	_, err := k.Contests.Participants.Extend(ctx, k.teacher, k.c, "ada", &deadline)
	k.refused(err, problem.Invalid, "must end after the deadline")
	k.extend("ada", deadline.Add(time.Hour))

	request := roundRobin("open")
	request.AsOf = &deadline
	final := k.startRerun(request)
	k.Ranked(must(k.send("bob", "red", 1)))
	_, err = k.send("cy", "cy", 2)
	k.refused(err, problem.Forbidden, "the deadline passed")
	progress := must(k.Contests.Reruns.Progress(ctx, k.teacher, final))
	if progress.Status != contest.RerunWaiting || len(progress.Awaited) != 1 || !strings.Contains(progress.Awaited[0].Why.EN, "The extension of Red") {
		t.Fatalf("the final is %s, and awaits %+v", progress.Status, progress.Awaited)
	}

	// A request arrives at the extension's very end, and is read only once that is well past.
	arrival := must(k.Contests.Submissions.Arrive(ctx, k.as("ada"), k.c, time.Now()))
	var end time.Time
	k.check(k.Store.Pool.QueryRow(ctx, `SELECT arrived_at FROM arrivals`).Scan(&end))
	k.extend("bob", end)
	_, err = k.send("ada", "red", 3)
	k.refused(err, problem.Forbidden, "the deadline passed")
	k.Await("the final waits only for the request", func() (any, bool) {
		awaited := must(k.Contests.Reruns.Progress(ctx, k.teacher, final)).Awaited
		return awaited, len(awaited) == 1 && strings.Contains(awaited[0].Why.EN, "still being read")
	})
	last := must(k.Contests.Submissions.Submit(ctx, k.as("ada"), arrival, paste("red", "open", nimBot(4))))[0]
	arrival.Close(ctx)
	if got := k.entrantsOf(final); !slices.Equal(got, []int64{punctual, last}) {
		t.Errorf("the entrants are %v, want %d and %d", got, punctual, last)
	}

	// An extension that comes after the entrants were fixed keeps that rerun from being the final, also once it has ended.
	if warning := k.extend("cy", deadline.Add(time.Hour)); !strings.Contains(warning, "already fixed its entrants") {
		t.Errorf("the organiser is told %q", warning)
	}
	k.refused(k.Contests.Reruns.Publish(ctx, k.teacher, final, nil), problem.Conflict, "without the extension of cy")
	late := k.Ranked(must(k.send("cy", "cy", 5)))
	k.extend("cy", late.AcceptedAt)
	k.Until("the extension is well past", func() bool { return time.Since(late.AcceptedAt) > contest.RecordingTime })
	k.refused(k.Contests.Reruns.Publish(ctx, k.teacher, final, nil), problem.Conflict, "without the extension of cy")
	k.check(k.Contests.Reruns.Discard(ctx, k.teacher, final))
	final = k.startRerun(request)
	if got := k.entrantsOf(final); !slices.Equal(got, []int64{last, late.ID}) {
		t.Errorf("the entrants are %v, want %d and %d", got, last, late.ID)
	}
	k.check(k.Contests.Reruns.Publish(ctx, k.teacher, final, nil))
	if warning := k.extend("cy", deadline.Add(time.Hour)); !strings.Contains(warning, "already been published") {
		t.Errorf("the organiser is told %q", warning)
	}
}

func TestParticipantStates(t *testing.T) {
	versions := func(statuses ...contest.SubmissionStatus) (all []contest.VersionProgress) {
		for _, status := range statuses {
			all = append(all, contest.VersionProgress{Status: status})
		}
		return all
	}
	for _, c := range []struct {
		bot  contest.BotProgress
		want contest.ParticipantState
	}{
		{contest.BotProgress{Versions: versions(contest.Failed)}, contest.StateBroken},
		{contest.BotProgress{Versions: versions(contest.Failed, contest.Building)}, contest.StateWaiting},
		{contest.BotProgress{Versions: versions(contest.Playing), ActiveID: 1}, contest.StateWaiting},
		{contest.BotProgress{Versions: versions(contest.Ranked, contest.Failed), ActiveID: 1, Rank: 2, Games: 10, Faults: 5}, contest.StateRanked},
		{contest.BotProgress{Versions: versions(contest.Ranked), ActiveID: 1, Rank: 2, Games: 10, Faults: 6}, contest.StateBroken},
		{contest.BotProgress{Versions: versions(contest.Ranked)}, contest.StateWithdrawn},
		{contest.BotProgress{Versions: versions(contest.Ranked), ActiveID: 1, Disqualified: true}, contest.StateWithdrawn},
	} {
		if got := (contest.ParticipantProgress{Bots: []contest.BotProgress{c.bot}}).State(); got != c.want {
			t.Errorf("%+v is %s, want %s", c.bot, got, c.want)
		}
	}
}

func TestATeamIsNoWayRoundTheLimits(t *testing.T) {
	k := startClass(t, "nim", false)
	ctx := t.Context()
	k.configure(func(s *contest.AllSettings) { s.TeamSize = 2 })
	k.mustImport("name,team\nada,Red\nbob,Red\ncy,\n")
	for i := range 3 {
		must(k.Contests.Teams.Create(ctx, k.as("cy"), k.c, fmt.Sprint("Team ", i)))
		k.Exec(`INSERT INTO bots (contest_id, owner_id, role, name, name_key, division) VALUES ($1, $2, 'player', 'b', 'b', 'open')`,
			k.c.ID, k.as("cy").Teams[k.c.ID])
		k.check(k.Contests.Teams.Leave(ctx, k.as("cy"), k.c))
	}
	_, err := k.Contests.Teams.Create(ctx, k.as("cy"), k.c, "One more")
	k.refused(err, problem.RateLimited, "founded 3 teams")

	stop := k.AddWorker()
	red := k.Ranked(must(k.send("ada", "red", 0))).ID
	stop()
	try := func(name string) error {
		_, err := k.Contests.Matches.Try(ctx, k.as(name), k.c, matches.TryRequest{Seats: []int64{red, red}})
		return err
	}
	for range matches.MaxOpenRequests {
		k.check(try("ada"))
	}
	k.refused(try("bob"), problem.RateLimited, "under way")
	k.check(try("cy"))
}

func TestOnlyAnExtensionKeepsPromotionOpen(t *testing.T) {
	k := startClass(t, "pacman", true)
	k.idleBoss()
	k.mustImport("name\nada\nbob\n")
	extended, other := k.Submit(k.as("ada"), "pacman", "wood2", "a", pacman()), k.Submit(k.as("bob"), "pacman", "wood2", "b", pacman())
	k.Settle()
	k.extend("ada", k.passDeadline().Add(time.Hour))
	k.configure(func(s *contest.AllSettings) { s.LadderGames = 20 })
	k.Await("Ada is promoted", func() (any, bool) { return k.log(extended), strings.Contains(k.log(extended), "Promoted to Wood 1") })
	k.Await("Bob has had as many games", func() (any, bool) {
		rows := k.rows("wood2")
		return rows, slices.ContainsFunc(rows, func(row contest.Row) bool { return row.SubmissionID == other && row.Games >= 20 })
	})
	if log := k.log(other); strings.Contains(log, "above the boss") {
		t.Errorf("Bob's bot rose after the deadline:\n%s", log)
	}
}
