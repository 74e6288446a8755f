package store_test

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }

// Deleting a contest must work whatever is in it, so this holds every key in the schema to what that needs.
func TestEveryKeyLetsAContestBeDeleted(t *testing.T) {
	named := []string{ // by DeleteContest itself
		"contests", "announcements", "arrivals", "reruns", "runs", "bots", "activations", "division_moves", "rerun_omissions", "submissions",
		"submission_steps", "rating_history", "comparisons", "entries", "matches", "match_seats", "replays", "match_logs", "moves", "questions",
		"referee_failures",
	}
	pool := storetest.Connect(t, storetest.URL(t))
	rows, err := pool.Query(t.Context(), `WITH RECURSIVE deleted AS (
			SELECT unnest($1::text[]::regclass[])::oid AS id
			UNION SELECT conrelid FROM pg_constraint JOIN deleted ON id = confrelid WHERE confdeltype = 'c' AND conrelid <> 'users'::regclass
		) SELECT conname || ' needs ON DELETE CASCADE' FROM pg_constraint
			WHERE confrelid IN (TABLE deleted) AND confdeltype IN ('a', 'r') AND conrelid <> ALL($1::text[]::regclass[])
		UNION ALL SELECT conname || ' needs an index that begins with its column' FROM pg_constraint
			WHERE confrelid IN ('bots'::regclass, 'submissions'::regclass, 'matches'::regclass) AND NOT EXISTS (
				SELECT FROM pg_index WHERE indrelid = conrelid AND indkey[0] = conkey[1] AND (indpred IS NULL OR pg_get_expr(indpred, indrelid) =
					format('(%s IS NOT NULL)', (SELECT attname FROM pg_attribute WHERE attrelid = conrelid AND attnum = conkey[1]))))
		UNION ALL SELECT conname || ' must be looked at by deleteUnused' FROM pg_constraint
			WHERE confrelid IN ('sources'::regclass, 'artifacts'::regclass) AND conrelid NOT IN ('submissions'::regclass, 'entries'::regclass)`, named)
	if err != nil {
		t.Fatal(err)
	}
	faults, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(faults) > 0 {
		t.Errorf("%q, %v", faults, err)
	}
}
