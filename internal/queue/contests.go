package queue

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/botarena/botarena/internal/contest"
	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/store"
)

// isOfContest holds for the jobs that fetch, build, play or assess for the contest $1.
const isOfContest = `((args->>'submission_id')::bigint IN (SELECT s.id FROM submissions s JOIN bots b ON b.id = s.bot_id WHERE b.contest_id = $1)
	OR (SELECT contest_id FROM matches WHERE id = (args->'match_ids'->>0)::bigint) = $1
	OR CASE args->>'task'
		WHEN '` + string(BuildReference) + `' THEN (SELECT contest_id FROM reference_bots WHERE id = (args->>'id')::bigint)
		WHEN '` + string(PlayReference) + `' THEN (SELECT r.contest_id FROM reference_series s JOIN runs r ON r.id = s.run_id WHERE s.id = (args->>'id')::bigint)
		WHEN '` + string(AnswerInputs) + `' THEN (SELECT c.contest_id FROM answer_sheets s JOIN answer_checks c ON c.id = s.check_id WHERE s.id = (args->>'id')::bigint)
	END = $1)`

// ParkedIn is Parked for the jobs of one contest.
func (q *Queue) ParkedIn(ctx context.Context, contestID int64) (jobs []contest.ParkedJob, err error) {
	defer problem.Doing(&err, "list the parked jobs of contest %d", contestID)
	return list(ctx, q, pgx.RowToStructByName[contest.ParkedJob], selectParked+` AND `+isOfContest+` ORDER BY id DESC`, contestID)
}

// ForgetContest deletes the jobs of a contest that is about to be deleted. Those that are running are not tried again.
func (q *Queue) ForgetContest(ctx context.Context, tx *store.Tx, contestID int64) (err error) {
	defer problem.Doing(&err, "forget the jobs of contest %d", contestID)
	_, err = tx.Pgx.Exec(ctx, `DELETE FROM river_job WHERE state <> 'completed' AND `+isOfContest, contestID)
	return err
}
