package contest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
)

func TestTheLeaderboardIsAFreshFitAfterEveryRuling(t *testing.T) {
	a := start(t, "pacman", true)
	ada, bob := a.User("ada"), a.User("bob")
	first, second := a.Submit(ada, "pacman", "silver", "one", pacman()), a.Submit(ada, "pacman", "silver", "two", pacman("IDLE"))
	rival := a.Submit(bob, "pacman", "silver", "rival", pacman("CHATTY"))
	a.requireFreshFit("silver")
	if met := a.count("matches WHERE seats = ARRAY[$1, $2]::bigint[]", first, second); met != 0 {
		t.Errorf("one user's bots met %d times", met)
	}
	if odd := a.count(`(SELECT FROM matches WHERE kind = 'ladder' GROUP BY seed
		HAVING count(*) <> 2 OR min(seats[1]) <> min(seats[2]) OR min(seats[1]) = max(seats[1])) seeds`); odd != 0 {
		t.Errorf("%d seeds were not played once from each seat", odd)
	}

	a.refused(a.Contests.Rulings.Disqualify(t.Context(), bob, a.bot(first).ID, "envy"), problem.Forbidden, "organiser")
	a.refused(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(rival).ID, " "), problem.Invalid, "reason")
	a.check(a.Contests.Rulings.Disqualify(t.Context(), a.Admin, a.bot(rival).ID, "copied"))
	a.Until("the bot is gone", func() bool { return !a.shows("silver", rival) })
	a.requireFreshFit("silver")
	_, err := a.submit(bob, paste("rival", "silver", pacman()))
	a.refused(err, problem.Forbidden, "copied")
	a.check(a.Contests.Rulings.Reinstate(t.Context(), a.Admin, a.bot(rival).ID, "a mistake"))
	a.requireFreshFit("silver")

	played := must(a.Contests.Matches.List(t.Context(), nil, contest.MatchFilter{SubmissionID: first, Kind: contest.LadderMatch, Limit: 2}))
	a.check(a.Contests.Rulings.Void(t.Context(), a.Admin, played[0].ID, "power cut"))
	a.refused(a.Contests.Rulings.Void(t.Context(), a.Admin, played[0].ID, "again"), problem.Conflict, "does not count")
	a.requireFreshFit("silver")
	againID := must(a.Contests.Rulings.PlayAgain(t.Context(), a.Admin, played[1].ID, "a protest"))
	a.requireFreshFit("silver")
	again := must(a.Contests.Matches.Match(t.Context(), nil, againID))
	if again.Status != contest.MatchDone || *again.Seed != *played[1].Seed || !slices.Equal(seatsOf(again), seatsOf(played[1])) {
		t.Errorf("%+v was replayed as %+v", played[1], again)
	}

	a.check(a.Accounts.Delete(t.Context(), bob, "correct horse battery"))
	a.Until("the deleted user's bot is gone", func() bool { return !a.shows("silver", rival) })
	a.requireFreshFit("silver")
	if audited := a.count("audit_log WHERE action IN ('bot.disqualify', 'bot.reinstate', 'match.void', 'match.replay')"); audited != 4 {
		t.Errorf("%d of the 4 rulings are in the audit log", audited)
	}
}

// idleBoss makes the lowest league's house bots stand still, so that a simple bot is clearly above its boss.
func (a *arena) idleBoss() contest.Submission {
	t := a.t
	idle := a.Ranked(a.Submit(a.User("idler"), "pacman", "wood2", "idle", pacman("IDLE")))
	a.Settle()
	must(a.Store.Pool.Exec(t.Context(), `UPDATE submissions SET artifact_key = $1
		WHERE bot_id IN (SELECT id FROM bots WHERE owner_id = 1 AND division = 'wood2')`, must(a.Store.SubmissionByID(t.Context(), idle.ID)).ArtifactKey))
	must(a.Store.Pool.Exec(t.Context(), `UPDATE matches SET status = 'void', voided_at = now() WHERE run_id IS NOT NULL AND status = 'done' AND league = 'wood2'`))
	must(a.Store.Pool.Exec(t.Context(), `UPDATE bots SET active_id = NULL WHERE division <> 'wood2' AND name <> 'wood2'`))
	return idle
}

func TestPromotionNeedsConfidenceAndATrialUnderTheNextRules(t *testing.T) {
	a := start(t, "pacman", true)
	idle := a.idleBoss()
	a.configure(func(s *contest.AllSettings) { s.LadderGames = 20 })

	ada := a.User("ada")
	fit := a.Submit(ada, "pacman", "wood2", "fit", pacman())
	unfit := a.Submit(a.User("bob"), "pacman", "wood2", "unfit", pacman("ONE_PAC_ONLY"))
	a.Until("one bot is promoted and the other is told why not", func() bool {
		return strings.Contains(a.log(fit), "Promoted to Wood 1") && strings.Contains(a.log(unfit), "Not promoted")
	})
	if !strings.Contains(a.log(unfit), "crash") || a.bot(unfit).Division != "wood2" || a.bot(idle.ID).Division != "wood2" {
		t.Errorf("unfit is in %s and idle in %s:\n%s", a.bot(unfit).Division, a.bot(idle.ID).Division, a.log(unfit))
	}
	if games := a.count("matches WHERE $1 IN (seats[1], seats[2]) AND league = 'wood2' AND kind = 'ladder'", fit); games < 20 {
		t.Errorf("promoted after %d games, before the first checkpoint", games)
	}
	events := must(a.Contests.Following.Events(t.Context(), ada, 100))
	if first := events[len(events)-1]; first.Kind != contest.BotPromoted || first.Division != "wood1" || first.Subject.SubmissionID != fit {
		t.Errorf("its owner hears of %+v", events)
	}
	a.Until("it has left its old leaderboard", func() bool { return !a.shows("wood2", fit) })
	next := must(a.Store.SubmissionByID(t.Context(), a.Submit(ada, "pacman", "wood2", "fit", pacman("CHATTY"))))
	if next.Division == "wood2" {
		t.Error("a new version starts below its bot's league")
	}
}

func TestRolesShareARunAndAreShownApart(t *testing.T) {
	a := start(t, "yard", true)
	request := paste("both", "mrx", a.Starter("yard", "c"))
	request.Divisions = []string{"mrx", "police"}
	ids := must(a.Send(a.User("ada"), "yard", request))
	for i, division := range request.Divisions {
		a.requireFreshFit(division)
		if rows := a.rows(division); len(rows) != 3 || rows[0].Rank != 1 || rows[2].WorstRank != 3 || !a.shows(division, ids[i]) {
			t.Errorf("%s has %+v", division, rows)
		}
	}
	if misplaced := a.count(`matches m JOIN submissions s ON s.id = m.seats[1] WHERE s.division <> 'mrx'`); misplaced != 0 {
		t.Errorf("%d matches have the police in Mr. X's seat", misplaced)
	}
}
