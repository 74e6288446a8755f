package contest_test

import (
	"reflect"
	"testing"

	"github.com/botarena/botarena/internal/contest/ranking"
)

func TestARememberedRunGivesTheTableOfAFreshOne(t *testing.T) {
	a := start(t, "nim", true)
	a.Settle()
	ctx := t.Context()
	// Nobody is told of these matches, so the scheduler leaves them alone.
	run := must(a.Store.CurrentRun(ctx, a.c.ID, ""))
	addMatches := func(first, last int) {
		a.Exec(`INSERT INTO matches (id, contest_id, game_version_id, kind, status, run_id, job_id, league, seed, seats, ranks, fault_mask)
			SELECT n, contest_id, game_version_id, 'ladder', 'done', run_id, 0, league, n / 2, seats,
				CASE WHEN n % 3 = 0 THEN '{2,1}' WHEN n % 7 = 0 THEN '{1,1}' ELSE '{1,2}' END::smallint[], n % 5 / 3
			FROM (SELECT contest_id, game_version_id, run_id, league, seats FROM matches WHERE run_id = $1 ORDER BY id LIMIT 1) model,
				generate_series($2::bigint, $3) n`, run.ID, first, last)
	}
	void := func(id int) { a.Exec(`UPDATE matches SET status = 'void', voided_at = now() WHERE id = $1`, id) }
	gaveWay := 0
	memory := ranking.Memory{GiveWay: func() { gaveWay++ }}
	steps := []struct {
		what   string
		change func()
	}{
		{"the first matches", func() { addMatches(10_000, 15_000) }},
		{"voiding an old match and a new one", func() { void(10_001); void(14_999) }},
		{"a match that waits among many", func() {
			addMatches(16_000, 22_000)
			a.Exec(`UPDATE matches SET status = 'parked', ranks = NULL WHERE id = 18500`)
		}},
		{"its result", func() { a.Exec(`UPDATE matches SET status = 'done', ranks = '{2,1}' WHERE id = 18500`) }},
		{"later matches", func() { addMatches(23_000, 23_100) }},
		{"matches that turn up behind them", func() { addMatches(22_500, 22_510) }},
		{"voiding another", func() { void(17_000) }},
	}
	for _, step := range steps {
		step.change()
		got, want := must(memory.Fit(ctx, a.Store.Queries, a.c, run)), must(ranking.Fit(ctx, a.Store.Queries, a.c, run))
		if want.Run.Played < 5000-2 || !reflect.DeepEqual(got, want) {
			t.Errorf("after %s, %d matches give %+v, want %d and %+v", step.what, got.Run.Played, got.Players, want.Run.Played, want.Players)
		}
	}
	if gaveWay != 3 {
		t.Errorf("it gave way %d times, want once in each of the three fits that read 5,000 matches or more", gaveWay)
	}
}
