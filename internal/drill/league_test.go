//go:build linux && drill

package drill

import (
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/localdb"
)

const leastMatches = 2000

// league is a contest in full swing: a web process, three workers in their own role, and a PostgreSQL.
type league struct {
	data      string
	postgres  *localdb.Server
	url       string
	workerURL string
	db        database
	nim       nim
	web       *process
	site      site
	workers   []worker
	entrants  []entrant
}

// entrant is an accepted submission, and what it has to end as.
type entrant struct {
	owner site
	id    int64
	// failure is a part of its log, or empty for a sound bot.
	failure string
}

func TestLeagueOutlivesFaults(t *testing.T) {
	l := openLeague(t)
	for _, fault := range faults {
		l.enterWave(t)
		t.Logf("%s: %s", fault.name, fault.cause(t, l))
		l.awaitResult(t)
	}
	for l.settle(t); l.played(t) < leastMatches; l.settle(t) {
		l.enterWave(t)
	}

	l.checkOutcomes(t)
	l.checkCounts(t)
	l.checkBlame(t)
	for _, w := range l.workers {
		w.terminate(t)
	}
	l.web.terminate(t)
	t.Logf("%d submissions, %d matches, %d jobs run again", len(l.entrants), l.played(t), l.db.count(t, `FROM drill_retries`))
}

func openLeague(t *testing.T) *league {
	l := &league{data: t.TempDir()}
	l.postgres = must(localdb.Start(t.Context(), l.data))(t)
	t.Cleanup(func() { check(t, l.postgres.Stop()) })
	// localdb's URL names a descriptor, which does not outlive Stop.
	descriptor := must(url.Parse(l.postgres.URL()))(t).Query().Get("host")
	l.url = strings.Replace(l.postgres.URL(), url.QueryEscape(descriptor), url.QueryEscape(must(os.Readlink(descriptor))(t)), 1)
	l.db = connect(t, l.url)
	l.web, l.site = serve(t, "--database-url", l.url, "--workers", "0", "--worker-role", "worker", "--worker-password", "unused")
	l.workerURL = asRole(t, l.url, "worker")
	l.db.setLadderGames(t, 40)
	// The drill's own record of each result written and each job run again, which the platform knows nothing of.
	l.db.execute(t, `CREATE TABLE drill_results (match_id bigint);
		CREATE TABLE drill_unstorable (match_id bigint);
		CREATE FUNCTION drill_record() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$BEGIN
			IF NEW.id IN (TABLE drill_unstorable) THEN RAISE 'the drill refuses this result'; END IF;
			INSERT INTO drill_results VALUES (NEW.id); RETURN NULL; END$$;
		CREATE TRIGGER drill_record AFTER INSERT OR UPDATE OF players ON matches FOR EACH ROW
			WHEN (NEW.players IS NOT NULL) EXECUTE FUNCTION drill_record();
		CREATE TABLE drill_retries (job_id bigint);
		CREATE FUNCTION drill_retry() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS
			'BEGIN INSERT INTO drill_retries VALUES (NEW.id); RETURN NULL; END';
		CREATE TRIGGER drill_retry AFTER UPDATE ON river_job FOR EACH ROW
			WHEN (NEW.attempt > greatest(OLD.attempt, 1)) EXECUTE FUNCTION drill_retry()`)
	for range 3 {
		l.workers = append(l.workers, l.startWorker(t))
	}
	return l
}

func (l *league) startWorker(t *testing.T, args ...string) worker {
	return startWorker(t, l.db, l.workerURL, args...)
}

func (l *league) played(t *testing.T) int { return l.db.count(t, `FROM matches WHERE status = 'done'`) }

// enterWave has a new user send sound bots of both games, and two that fail for reasons of their own.
func (l *league) enterWave(t *testing.T) {
	name := fmt.Sprint("user", len(l.entrants))
	owner := l.site.register(t, name)
	enter := func(e entry, failure string) {
		e.Source += map[string]string{"c": "// ", "python": "# "}[e.Language] + name + "\n" // so that no build is cached
		l.entrants = append(l.entrants, entrant{owner, owner.submit(t, e), failure})
	}
	enter(starter(t, "pacman", "wood2", "c"), "")
	enter(starter(t, "yard", "mrx", "c"), "")
	enter(starter(t, "yard", "police", "python"), "")
	enter(entry{"pacman", "typo", "wood2", "c", "int main(void) { return misspelt; }\n"}, "misspelt")
	enter(entry{"pacman", "quitter", "wood2", "python", "input()\nraise SystemExit(7)\n"}, "code 7")
}

// settle waits until no work is left, the standings are fresh, and the scheduler has had time to plan more.
func (l *league) settle(t *testing.T) {
	for _, e := range l.entrants {
		e.owner.outcome(t, e.id)
	}
	const due = `FROM (SELECT FROM river_job WHERE finalized_at IS NULL
		UNION ALL SELECT FROM matches WHERE status = 'pending'
		UNION ALL SELECT FROM runs r WHERE coalesce(fitted_at, '-infinity') < (SELECT max(finished_at) FROM matches WHERE run_id = r.id)
		UNION ALL SELECT FROM matches WHERE finished_at > now() - interval '5 seconds') due`
	for last := -1; l.db.count(t, due) > 0; last = l.played(t) {
		await(t, "the league to move on or settle", func() bool { return l.played(t) > last || l.db.count(t, due) == 0 })
	}
}

func (l *league) checkOutcomes(t *testing.T) {
	for _, e := range l.entrants {
		o := e.owner.outcome(t, e.id)
		if (o.Status == "ranked") != (e.failure == "") || !strings.Contains(o.Log, e.failure) {
			t.Errorf("submission %d, which should fail with %q, is %s:\n%s", e.id, e.failure, o.Status, o.Log)
		}
	}
	l.db.forbid(t, "a house bot without a rank", `SELECT s.id, status FROM submissions s JOIN bots b ON b.id = bot_id
		WHERE owner_id = 1 AND status <> 'ranked'`)
	l.db.forbid(t, "a bot with fewer games than the ladder owes it", `SELECT submission_id, wins + draws + losses
		FROM entries e JOIN bots b ON b.active_id = submission_id AND b.division = e.division JOIN contests c ON c.id = b.contest_id
		WHERE owner_id <> 1 AND wins + draws + losses < ladder_games`)
	l.db.forbid(t, "a parked job", `SELECT id, kind, errors FROM river_job WHERE state IN ('discarded', 'cancelled')`)
}

// neededMatches leaves out those of a trial that came after its first sound one.
const neededMatches = `(SELECT * FROM matches m WHERE NOT (kind = 'trial' AND status = 'cancelled' AND EXISTS (
	SELECT FROM matches sound WHERE job_id = m.job_id AND id < m.id AND status = 'done'
		AND fault_mask & (1 << (array_position(seats, subject_id) - 1)) = 0))) matches`

func (l *league) checkCounts(t *testing.T) {
	l.db.forbid(t, "a planned match that was not played", `SELECT id, kind, status FROM `+neededMatches+` WHERE status <> 'done'`)
	l.db.forbid(t, "a match whose result was not written exactly once", `SELECT id, count(match_id)
		FROM `+neededMatches+` LEFT JOIN drill_results ON match_id = id GROUP BY id HAVING count(match_id) <> 1`)
	l.db.forbid(t, "a match without a replay", `SELECT id FROM `+neededMatches+` EXCEPT SELECT match_id FROM replays`)
	l.db.forbid(t, "a match that was planned twice", `SELECT seed FROM matches GROUP BY kind, seed, league, seats HAVING count(*) > 1`)
	l.db.forbid(t, "a standing that differs from its matches", `
		SELECT run_id, submission_id, wins, draws, losses, won, drawn, lost FROM entries FULL JOIN (
			SELECT run_id, submission_id, count(*) FILTER (WHERE points = 2) AS won,
				count(*) FILTER (WHERE points = 1) AS drawn, count(*) FILTER (WHERE points = 0) AS lost
			FROM match_seats, unnest(half_points) points
			WHERE run_id IS NOT NULL GROUP BY 1, 2) tally USING (run_id, submission_id)
		WHERE (wins, draws, losses) IS DISTINCT FROM (coalesce(won, 0), coalesce(drawn, 0), coalesce(lost, 0))`)
	admin := l.site.logIn(t, "admin", adminPassword)
	for _, id := range column[int64](t, l.db, `SELECT id FROM `+neededMatches+` WHERE job_id IN (TABLE drill_retries)`) {
		admin.call(t, fmt.Sprint("/matches/", id, "/replay"), nil)
	}
}

func (l *league) checkBlame(t *testing.T) {
	var broken []int64
	for _, e := range l.entrants {
		if e.failure != "" {
			broken = append(broken, e.id)
		}
	}
	l.db.forbid(t, "a sound bot that was blamed", `SELECT id, submission_id, players->seat::integer
		FROM matches JOIN match_seats ON match_id = id WHERE faulted AND submission_id <> ALL($1)`, broken)
}
